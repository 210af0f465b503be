import { type BlockReader, CONTACT, FLOAT_HEIGHT, TRAPDOOR_HEIGHT } from '@mobwise/world-core/internal';
import type { AgentType } from './agent-type';
import { type Clearance, KEEP_TRAPDOORS, NO_FIT } from './clearance';
import { type Columns, cellBits, FEET, MAX_STACKED_HEIGHT, ODD_SHIFT, STACK_CELLS, unplain } from './columns';
import type { Holds } from './holds';
import { LEVEL_SHIFT, levelOf, NO_LEVEL } from './levels';

/** Finds the places of one agent type: the heights in a column at which it can be. */
export class Places {
  private readonly heights: number[] = [];
  private readonly bodyCells: number;
  private readonly isStacked: boolean;

  constructor(
    private readonly blocks: BlockReader,
    private readonly columns: Columns,
    private readonly clearance: Clearance,
    private readonly holds: Holds,
    private readonly agent: AgentType,
  ) {
    this.isStacked = agent.cellsTall <= MAX_STACKED_HEIGHT;
    this.bodyCells = this.isStacked ? cellBits(FEET, FEET + agent.cellsTall - 1) : 0;
  }

  /**
   * Adds the level of every centred place whose feet are in cell `y`, highest first. Straight moves end only at these.
   */
  collect(x: number, y: number, z: number, levels: number[]): void {
    const { agent } = this;
    if (!agent.walks) {
      const level = this.restingLevel(x, y, z);
      if (level !== NO_LEVEL) levels.push(level);
      return;
    }
    if (this.isStacked && !agent.climbsWalls) {
      const stack = this.columns.union(x, y - FEET, z, agent.span);
      if (stack & this.bodyCells) return;
      if ((unplain(stack) & (this.bodyCells | (1 << (FEET - 1)))) === 0) {
        if (stack & (1 << (FEET - 1)) && this.isInWorld(y)) levels.push(y << LEVEL_SHIFT);
        return;
      }
    }
    const heights = this.likelyHeights(x, y, z);
    for (let i = heights.length - 1; i >= 0; i--)
      if (this.isPlace(x, heights[i]!, z)) levels.push(levelOf(heights[i]!));
  }

  /** Runs `collect` on a range of cells, from the top down. Bit masks let it skip plain air and rock. */
  collectBetween(x: number, z: number, lowest: number, highest: number, levels: number[]): void {
    const { agent } = this;
    const needsFloor = agent.walks && !agent.climbsWalls;
    for (let top = highest; top >= lowest; top -= STACK_CELLS - 1) {
      // Bit 0 of the stack is the cell under the lowest one that this pass collects.
      const bottom = top - STACK_CELLS + 1;
      const stack = this.columns.union(x, bottom, z, agent.span);
      const likely = ~stack & (needsFloor ? (stack << 1) | unplain(stack) | (unplain(stack) << 1) : -1);
      for (let y = top; y > bottom && y >= lowest; y--) if ((likely >> (y - bottom)) & 1) this.collect(x, y, z, levels);
    }
  }

  /** Whether a walker can be at this height: it fits, and something keeps it up. */
  isPlace(x: number, y: number, z: number): boolean {
    const { clearance, holds, agent } = this;
    const nudge = clearance.fit(x, y, z);
    if (!this.isInWorld(y)) return false;
    if (nudge === NO_FIT) return y - Math.floor(y) === TRAPDOOR_HEIGHT && this.standsOnShutLeaf(x, y, z);
    if (clearance.isSupported(x, y, z, nudge)) return true;
    const cell = Math.floor(y);
    if (y === cell)
      return holds.hangs(x, cell, z) || (agent.dives ? holds.isBuoyant(x, cell, z) : holds.isDiving(x, cell, z));
    if (y === cell + TRAPDOOR_HEIGHT && this.standsOnShutLeaf(x, y, z)) return true;
    return agent.floats && y === cell + FLOAT_HEIGHT && this.isAfloat(x, cell, z, nudge);
  }

  /**
   * The level of a flier or a diver in cell `y`, which is the lowest at which it fits. `NO_LEVEL` if it cannot be
   * there.
   */
  restingLevel(x: number, y: number, z: number): number {
    const { agent } = this;
    if (this.isStacked) {
      const stack = this.columns.union(x, y - FEET, z, agent.span);
      if (stack & this.bodyCells) return NO_LEVEL;
      if (((stack >> ODD_SHIFT) & this.bodyCells) === 0) return this.isInElement(x, y, z) ? y << LEVEL_SHIFT : NO_LEVEL;
    }
    for (const height of this.likelyHeights(x, y, z)) {
      if (this.clearance.fit(x, height, z) !== NO_FIT)
        return this.isInElement(x, height, z) ? levelOf(height) : NO_LEVEL;
    }
    return NO_LEVEL;
  }

  /** The level that a floater in a fluid would bob up to, if that is within `maxCells` and nothing is in the way. */
  surfaceOver(x: number, y: number, z: number, maxCells: number): number {
    const { clearance, holds, agent } = this;
    let top = Math.floor(y);
    if (!agent.floats || !holds.isBuoyant(x, top, z)) return NO_LEVEL;
    while (top - Math.floor(y) < maxCells && holds.isBuoyant(x, top + 1, z)) top++;
    const surface = top + FLOAT_HEIGHT;
    const isOpen = !holds.isBuoyant(x, top + 1, z) && this.isPlace(x, surface, z);
    return isOpen && (surface <= y || clearance.passes(x, y, z, x, surface, z)) ? levelOf(surface) : NO_LEVEL;
  }

  /** Whether a leaping swimmer in this cell is out of the water. */
  isBreach(x: number, y: number, z: number): boolean {
    return this.agent.breaches && !this.holds.isBuoyant(x, y, z);
  }

  isInWorld(y: number): boolean {
    const { minY, height } = this.blocks;
    return y >= minY && y + this.agent.height <= minY + height + CONTACT;
  }

  /** Whether an open trapdoor that the mob can shut would be its floor. */
  private standsOnShutLeaf(x: number, y: number, z: number): boolean {
    const { clearance } = this;
    if (!clearance.sawTrapdoor || clearance.shutsLeaves) return false;
    clearance.shutsLeaves = true;
    const stands = clearance.stands(x, y, z);
    clearance.shutsLeaves = false;
    return stands;
  }

  /** Whether this is the top cell of a fluid, and too deep to wade. */
  private isAfloat(x: number, y: number, z: number, nudge: number): boolean {
    const { clearance, holds } = this;
    if (!holds.isBuoyant(x, y, z) || holds.isBuoyant(x, y + 1, z)) return false;
    clearance.gather(x, z, x, z, y, y, y, KEEP_TRAPDOORS);
    return !clearance.isSupported(x, y, z, nudge);
  }

  /** Whether the body is in its medium. A fish must be wholly in water, and an amphibian must have its feet in it. */
  private isInElement(x: number, y: number, z: number): boolean {
    const { holds, agent } = this;
    const feet = Math.floor(y);
    if (!this.isInWorld(y)) return false;
    if (!agent.dives) return true;
    if (agent.walks) return holds.isBuoyant(x, feet, z);
    if (this.isBreach(x, feet, z)) return y === feet && holds.isFlooded(x, feet - 1, z);
    const isPlain = y === feet && this.isStacked;
    if (isPlain && (this.columns.flooded(x, feet - FEET, z, agent.span) & this.bodyCells) === this.bodyCells)
      return true;
    for (let cell = feet; cell < y + agent.height - CONTACT; cell++) if (!holds.isFlooded(x, cell, z)) return false;
    return true;
  }

  /**
   * The heights in cell `y` that could be places, lowest first: the cell's floor, the tops of shapes, and the floating
   * height.
   */
  private likelyHeights(x: number, y: number, z: number): readonly number[] {
    const { heights, clearance } = this;
    heights.length = 0;
    heights.push(y);
    if (this.agent.floats) heights.push(y + FLOAT_HEIGHT);
    clearance.gather(x, z, x, z, y, y, y, KEEP_TRAPDOORS);
    if (clearance.sawTrapdoor) heights.push(y + TRAPDOOR_HEIGHT);
    const { boxes, length } = clearance.colliders;
    for (let i = 0; i < length; i += 6) {
      const top = boxes[i + 4]!;
      if (top > y && top < y + 1 && !heights.includes(top)) heights.push(top);
    }
    return heights.length > 2 ? heights.sort((a, b) => a - b) : heights;
  }
}
