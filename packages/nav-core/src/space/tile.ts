import { type BlockReader, CONTACT, FLOAT_HEIGHT, Trait } from '@mobwise/world-core/internal';
import type { AgentType } from './agent-type';
import { type Clearance, KEEP_TRAPDOORS } from './clearance';
import type { Holds } from './holds';
import { SAMPLES } from './sample-grid';
import { rowBits, type TileMask } from './tile-mask';

/** Cells that hurt, hold or carry a body. An off-centre way keeps out of them and off them, so it needs no price for them. */
export const KEPT_OUT_OF: number =
  Trait.LAVA |
  Trait.FIRE |
  Trait.DAMAGING |
  Trait.POWDER_SNOW |
  Trait.COBWEB |
  Trait.HONEY |
  Trait.PLATFORM |
  Trait.BUBBLES_UP |
  Trait.BUBBLES_DOWN;
/** How far over such a cell the feet must be, in blocks. A carpet is enough. */
const KEEP_ABOVE = 1 / 32;

// An obstacle is a shape grown by the body's box. It covers BITS in the rows from FIRST_ROW to LAST_ROW, and there
// the feet cannot be between LOW and TOP. They can rest on TOP if IS_FLOOR is 1.
const BITS = 0;
const FIRST_ROW = 1;
const LAST_ROW = 2;
const LOW = 3;
const TOP = 4;
const IS_FLOOR = 5;
const OBSTACLE = 6;

/** Whether the box at `at` covers only part of its cell, seen from above. A slab's does not; a stair's top does. */
export function isThinBox(boxes: Float64Array, at: number): boolean {
  return boxes[at + 3]! - boxes[at]! < 1 || boxes[at + 5]! - boxes[at + 2]! < 1;
}

/** The obstacles that a body meets anywhere in one tile, read once and then drawn into masks at any height. */
export class Tile {
  x = 0;
  z = 0;
  /** The heights, within those read, at which the body may be able to rest. Highest first. */
  readonly heights: number[] = [];

  private obstacles = new Float64Array(64 * OBSTACLE);
  private length = 0;

  constructor(
    private readonly blocks: BlockReader,
    private readonly clearance: Clearance,
    private readonly holds: Holds,
    private readonly agent: AgentType,
  ) {}

  /** Reads the tile of the place at x, z, for feet from `lowY` to `highY`. */
  read(x: number, z: number, lowY: number, highY: number): this {
    const { clearance, agent } = this;
    this.x = x;
    this.z = z;
    this.length = 0;
    clearance.gather(x - 1, z - 1, x + 1, z + 1, lowY, highY, Number.NEGATIVE_INFINITY, KEEP_TRAPDOORS);
    const { colliders, traitsSeen } = clearance;
    const shapes = colliders.length;
    if (traitsSeen & (KEPT_OUT_OF | Trait.CAUTIOUS) || agent.mode === 'WATER') this.gatherBarredCells(lowY, highY);
    const { boxes, length } = colliders;
    for (let at = 0; at < length; at += 6) this.addObstacle(boxes, at, at < shapes && this.isFloor(boxes, at));
    this.findHeights(lowY, highY);
    return this;
  }

  /** Removes the positions at which the body would touch something with its feet anywhere from `lowY` to `highY`. */
  keepClear(mask: TileMask, lowY: number, highY: number): TileMask {
    const { obstacles } = this;
    const { rows } = mask;
    for (let at = 0; at < this.length; at += OBSTACLE) {
      if (obstacles[at + TOP]! <= lowY + CONTACT || obstacles[at + LOW]! >= highY - CONTACT) continue;
      const clear = ~obstacles[at + BITS]!;
      for (let j = obstacles[at + FIRST_ROW]! | 0, last = obstacles[at + LAST_ROW]! | 0; j <= last; j++)
        rows[j]! &= clear;
    }
    return mask;
  }

  /** Sets `out` to the positions at which the body can rest with its feet at `y`. */
  standingRoom(out: TileMask, y: number): TileMask {
    const cell = Math.floor(y);
    out.fill(false);
    if (this.agent.floats && this.holds.isBuoyant(this.x, cell, this.z)) {
      // A floater cannot stay under the surface. At the surface it floats wherever it cannot wade.
      if (this.holds.isBuoyant(this.x, cell + 1, this.z)) return out;
      if (y === cell + FLOAT_HEIGHT) this.keepClear(out.fill(true), cell - KEEP_ABOVE, cell);
    } else if (this.isWeightless(y)) out.fill(true);
    this.addFloors(out, y);
    return this.keepClear(out, y, y);
  }

  /** Whether the body needs no floor at this height: it flies, or it swims in three dimensions. */
  isWeightless(y: number): boolean {
    const { agent } = this;
    return !agent.walks || (agent.dives && this.holds.isBuoyant(this.x, Math.floor(y), this.z));
  }

  /** Whether a floater at this height is held up by the water. */
  isAfloat(y: number): boolean {
    const cell = Math.floor(y);
    return this.agent.floats && y === cell + FLOAT_HEIGHT && this.holds.isBuoyant(this.x, cell, this.z);
  }

  private addFloors({ rows }: TileMask, y: number): void {
    const { obstacles } = this;
    for (let at = 0; at < this.length; at += OBSTACLE) {
      if (obstacles[at + TOP] !== y || obstacles[at + IS_FLOOR] === 0) continue;
      const bits = obstacles[at + BITS]! | 0;
      for (let j = obstacles[at + FIRST_ROW]! | 0, last = obstacles[at + LAST_ROW]! | 0; j <= last; j++)
        rows[j]! |= bits;
    }
  }

  /** Adds a box for each cell that the body must keep out of. A fish must also keep out of dry ones. */
  private gatherBarredCells(lowY: number, highY: number): void {
    const { blocks, agent } = this;
    const { colliders } = this.clearance;
    for (let x = this.x - 1; x <= this.x + agent.span; x++) {
      for (let z = this.z - 1; z <= this.z + agent.span; z++) {
        for (let y = Math.floor(lowY) - 1; y < highY + agent.height; y++) {
          const traits = blocks.traitsAt(x, y, z);
          const isWitherRose = (traits & (Trait.CAUTIOUS | Trait.SHAPE)) === Trait.CAUTIOUS;
          if (traits & KEPT_OUT_OF || isWitherRose) colliders.add(x, y, z, x + 1, y + 1 + KEEP_ABOVE, z + 1);
          else if (agent.mode === 'WATER' && (traits & (Trait.WATER | Trait.CUBE)) === 0)
            colliders.add(x, y, z, x + 1, y + 1, z + 1);
        }
      }
    }
  }

  /** Dripstone hurts to land on. A door that the body can open is gathered as open, but it may really be shut. */
  private isFloor(boxes: Float64Array, at: number): boolean {
    const barred = this.agent.opens | Trait.CAUTIOUS;
    if ((this.clearance.traitsSeen & barred) === 0 || !isThinBox(boxes, at)) return true;
    return (
      (this.blocks.traitsAt(Math.floor(boxes[at]!), Math.floor(boxes[at + 1]!), Math.floor(boxes[at + 2]!)) &
        barred) ===
      0
    );
  }

  private addObstacle(boxes: Float64Array, at: number, isFloor: boolean): void {
    const { clearance, agent } = this;
    const { samples } = agent;
    const half = agent.width / 2 - CONTACT;
    const centreX = clearance.centre(this.x);
    const centreZ = clearance.centre(this.z);
    const first = Math.max(samples.firstFrom(boxes[at]! - centreX - half), 0);
    const last = Math.min(samples.firstFrom(boxes[at + 3]! - centreX + half), SAMPLES) - 1;
    const firstRow = Math.max(samples.firstFrom(boxes[at + 2]! - centreZ - half), 0);
    const lastRow = Math.min(samples.firstFrom(boxes[at + 5]! - centreZ + half), SAMPLES) - 1;
    if (first > last || firstRow > lastRow) return;
    if (this.length === this.obstacles.length) {
      const larger = new Float64Array(this.length * 2);
      larger.set(this.obstacles);
      this.obstacles = larger;
    }
    const { obstacles, length } = this;
    obstacles[length + BITS] = rowBits(first, last);
    obstacles[length + FIRST_ROW] = firstRow;
    obstacles[length + LAST_ROW] = lastRow;
    obstacles[length + LOW] = boxes[at + 1]! - agent.height;
    obstacles[length + TOP] = boxes[at + 4]!;
    obstacles[length + IS_FLOOR] = +isFloor;
    this.length += OBSTACLE;
  }

  private findHeights(lowY: number, highY: number): void {
    const { obstacles, agent } = this;
    this.heights.length = 0;
    for (let at = 0; at < this.length; at += OBSTACLE)
      if (obstacles[at + IS_FLOOR] === 1) this.addHeight(obstacles[at + TOP]!, lowY, highY);
    if (agent.walks && (this.clearance.traitsSeen & agent.buoyantIn) === 0) return;
    for (let cell = Math.floor(lowY); cell <= highY; cell++) {
      if (this.isWeightless(cell)) this.addHeight(cell, lowY, highY);
      else if (this.isAfloat(cell + FLOAT_HEIGHT)) this.addHeight(cell + FLOAT_HEIGHT, lowY, highY);
    }
  }

  private addHeight(y: number, lowY: number, highY: number): void {
    const { heights, blocks } = this;
    const isInWorld = y >= blocks.minY && y + this.agent.height <= blocks.minY + blocks.height + CONTACT;
    if (y < lowY - CONTACT || y > highY + CONTACT || !isInWorld || heights.includes(y)) return;
    let index = heights.length;
    for (; index > 0 && heights[index - 1]! < y; index--) heights[index] = heights[index - 1]!;
    heights[index] = y;
  }
}
