import {
  type BlockReader,
  CONTACT,
  isPlainColumn,
  isSubmerged,
  TRAITS_OF_STATE,
  Trait,
  UNPLAIN_SHIFT,
  waterLevelOf,
} from '@mobwise/world-core/internal';
import { namespaced } from '../profiles/profile';
import { TerrainBit as Bit, HARMFUL_TERRAIN } from '../profiles/terrain';
import type { AgentType } from './agent-type';
import { type Columns, cellBits, FEET, MAX_STACKED_HEIGHT, ODD_SHIFT, WET_SHIFT } from './columns';
import { heightOf, isWholeLevel, LEVEL_SHIFT, pocketOf } from './levels';

/** Water below this height is deep. It is ten blocks below the game's sea level. */
const DEEP_WATER_Y = 53;

/** In blocks. */
const THIN_COVER = 0.2;

const TERRAIN_OF_TRAIT: readonly (readonly [trait: number, terrain: number])[] = [
  [Trait.WATER, Bit.WATER],
  [Trait.LAVA, Bit.LAVA],
  [Trait.FIRE, Bit.FIRE],
  [Trait.DAMAGING, Bit.DAMAGING],
  [Trait.CAUTIOUS, Bit.DAMAGE_CAUTIOUS],
  [Trait.POWDER_SNOW, Bit.POWDER_SNOW],
  [Trait.HONEY, Bit.STICKY_HONEY],
  [Trait.COBWEB, Bit.COBWEB],
  [Trait.FENCE, Bit.FENCE],
  [Trait.RAIL, Bit.RAIL],
  [Trait.COCOA, Bit.COCOA],
  [Trait.TRAPDOOR | Trait.PAD, Bit.TRAPDOOR],
  [Trait.BUBBLES_DOWN, Bit.BUBBLE_COLUMN],
  [Trait.STALAGMITE, Bit.STALAGMITE],
  [Trait.FARMLAND, Bit.FARMLAND],
];

const TERRAIN_OF_STATE = TRAITS_OF_STATE.map((traits) => {
  if (traits & (Trait.DOOR | Trait.GATE)) return traits & Trait.OPEN ? Bit.DOOR_OPEN : Bit.WALKABLE_DOOR;
  let terrain = 0;
  for (const [trait, bit] of TERRAIN_OF_TRAIT) if (traits & trait) terrain |= bit;
  return terrain;
});

/** A cell with any of these traits adds its cost to a move that only passes through it. */
export const BRUSHED_TRAITS: number =
  Trait.WATER | Trait.LAVA | Trait.FIRE | Trait.DAMAGING | Trait.CAUTIOUS | Trait.POWDER_SNOW | Trait.COBWEB;
const NOT_BRUSHED = Bit.FENCE | Bit.STICKY_HONEY | Bit.RAIL | Bit.COCOA | Bit.TRAPDOOR;

/** The terrain bits that a place gets from having this terrain in the cells around it. */
function marginOf(terrain: number): number {
  return (
    (terrain & (Bit.FIRE | Bit.LAVA) ? Bit.FIRE_IN_NEIGHBOR : 0) |
    (terrain & Bit.DAMAGING ? Bit.DAMAGING_IN_NEIGHBOR : 0) |
    (terrain & Bit.WATER ? Bit.WATER_BORDER : 0) |
    (terrain & Bit.DAMAGE_CAUTIOUS)
  );
}

/** Tells which types of terrain a place or a move has, as `TerrainBit`s. */
export class TerrainSurvey {
  /** The terrain that the profile's `blockTerrain` gives each block name, and the same cached by stored state. */
  private readonly chosen = new Map<string, number>();
  private readonly chosenByState = new Map<number, number>();

  constructor(
    private readonly blocks: BlockReader,
    private readonly columns: Columns,
    private readonly agent: AgentType,
  ) {
    for (const [name, type] of Object.entries(agent.blockTerrain ?? {})) this.chosen.set(namespaced(name), Bit[type]);
  }

  /** The terrain of a place. It comes from the cells that the body is in, its floor, and the cells all around. */
  ofPlace(x: number, level: number, z: number): number {
    if (pocketOf(level) !== 0) return this.ofPocket(x, level - pocketOf(level), z);
    const { agent, columns } = this;
    const y = level >> LEVEL_SHIFT;
    if (agent.cellsTall > MAX_STACKED_HEIGHT || agent.blockTerrain) return this.survey(x, level, z);
    if (!isWholeLevel(level))
      return this.isInPlainWater(x, y, z) ? this.withDepth(Bit.WATER, x, level, z) : this.survey(x, level, z);
    const layers = Math.max(agent.cellsTall, 2) + 1;
    if (this.blocks.isPlain(x - 1, y - 1, z - 1, layers, agent.span + 2)) return 0;
    const around = columns.union(x - 1, y - FEET, z - 1, agent.span + 2);
    if ((around >> ODD_SHIFT) & cellBits(FEET - 1, FEET - 2 + layers)) return this.survey(x, level, z);
    const isWet = (columns.union(x, y - FEET, z, agent.span) >> WET_SHIFT) & cellBits(FEET, FEET + agent.cellsTall - 1);
    return isWet ? this.withDepth(Bit.WATER, x, level, z) : Bit.WATER_BORDER;
  }

  /** The terrain that the body passes through between two places. The first place's own cells are left out. */
  ofPassage(x0: number, z0: number, x1: number, z1: number, lowY: number, highY: number): number {
    const { span, height } = this.agent;
    let terrain = 0;
    for (let x = Math.min(x0, x1); x < Math.max(x0, x1) + span; x++) {
      for (let z = Math.min(z0, z1); z < Math.max(z0, z1) + span; z++) {
        const isStart = x >= x0 && x < x0 + span && z >= z0 && z < z0 + span;
        if (isStart && (x0 !== x1 || z0 !== z1)) continue;
        terrain |= this.ofFloor(x, Math.floor(lowY - CONTACT), z) & Bit.FIRE;
        for (let y = Math.floor(lowY); y < highY + height - CONTACT; y++) terrain |= this.ofCell(x, y, z);
      }
    }
    return terrain & ~NOT_BRUSHED;
  }

  /** The harmful terrain in the cells of one place's square that the feet cross, from `lowY` up to `highY`. */
  harmIn(x: number, z: number, lowY: number, highY: number): number {
    const { span } = this.agent;
    let terrain = 0;
    for (let i = x; i < x + span; i++) {
      for (let j = z; j < z + span; j++) for (let y = Math.floor(lowY); y < highY; y++) terrain |= this.ofCell(i, y, j);
    }
    return terrain & HARMFUL_TERRAIN;
  }

  /**
   * The fire and lava that the head meets between two places, as the feet rise from `y` to `apex`. A shape is a roof that
   * shields what is over it, unless it is below `ledgeY`, the highest floor on the way.
   */
  overhead(x0: number, z0: number, x1: number, z1: number, y: number, ledgeY: number, apex: number): number {
    const { span, height } = this.agent;
    let terrain = 0;
    for (let x = Math.min(x0, x1); x < Math.max(x0, x1) + span; x++) {
      for (let z = Math.min(z0, z1); z < Math.max(z0, z1) + span; z++) {
        for (let cell = Math.ceil(y + height - CONTACT); cell < apex + height - CONTACT; cell++) {
          const traits = this.blocks.traitsAt(x, cell, z);
          if (traits & Trait.SHAPE) {
            if (cell >= ledgeY && (traits & (Trait.OPEN | Trait.CLIMBABLE)) === 0) break;
          } else if (traits & (Trait.FIRE | Trait.LAVA)) terrain |= this.ofCell(x, cell, z);
        }
      }
    }
    return terrain;
  }

  /** A body on the very rim of a pool counts as in it, or routes would edge along rims to save the water's cost. */
  private ofPocket(x: number, level: number, z: number): number {
    const terrain = this.survey(x, level, z) | Bit.NARROW;
    const under = this.blocks.traitsAt(x, (level - 1) >> LEVEL_SHIFT, z);
    return this.agent.walks && (under & (Trait.WATER | Trait.SHAPE)) === Trait.WATER ? terrain | Bit.WATER : terrain;
  }

  /** Whether feet in this cell are wet, with nothing odd around the body however high in the cell they are. */
  private isInPlainWater(x: number, y: number, z: number): boolean {
    const { agent, blocks } = this;
    const cells = agent.cellsTall + 2;
    const own = blocks.outlineAt(x, y, z, 1, agent.span);
    if (((own >> UNPLAIN_SHIFT) & ~own & 1) === 0) return false;
    const around = this.columns.union(x - 1, y - FEET, z - 1, agent.span + 2);
    return ((around >> ODD_SHIFT) & cellBits(FEET - 1, FEET - 2 + cells)) === 0;
  }

  private survey(x: number, level: number, z: number): number {
    const { span, height } = this.agent;
    const feet = level >> LEVEL_SHIFT;
    const head = Math.floor(heightOf(level) + height - CONTACT);
    const top = Math.max(head, feet + 1);
    // The top of a fence is in the cell above its own, and a landing tramples farmland through a thin cover.
    const feltBelow = Bit.FENCE | (heightOf(level) - feet < THIN_COVER ? Bit.FARMLAND : 0);
    let inside = 0;
    let around = 0;
    for (let i = -1; i <= span; i++) {
      for (let j = -1; j <= span; j++) {
        if (this.chosen.size === 0 && isPlainColumn(this.blocks, x + i, feet - 1, top, z + j)) continue;
        const isOwn = i >= 0 && i < span && j >= 0 && j < span;
        for (let y = feet - 1; y <= top; y++) {
          const terrain = this.ofCell(x + i, y, z + j);
          around |= terrain;
          if (isOwn && y >= feet && y <= head) inside |= terrain & ~Bit.FENCE;
        }
        if (isOwn)
          inside |= isWholeLevel(level)
            ? this.ofFloor(x + i, feet - 1, z + j)
            : this.ofCell(x + i, feet - 1, z + j) & feltBelow;
      }
    }
    const margin = marginOf(around);
    return inside & Bit.WATER ? this.withDepth(inside, x, level, z) | (margin & ~Bit.WATER_BORDER) : inside | margin;
  }

  /** Adds what a place in water has besides WATER. */
  private withDepth(terrain: number, x: number, level: number, z: number): number {
    const { blocks, agent } = this;
    const feet = level >> LEVEL_SHIFT;
    const flows = agent.walks && !agent.dives && this.isNearFlow(x, feet, z);
    const water = terrain | (feet < DEEP_WATER_Y ? Bit.DEEP_WATER : 0) | (flows ? Bit.CURRENT : 0);
    const y = heightOf(level);
    const [centreX, centreZ] = [x + (agent.span >> 1), z + (agent.span >> 1)];
    if (agent.floats) return water | (isSubmerged(blocks, centreX, y, centreZ, agent.height) ? Bit.UNDERWATER : 0);
    const isLifted = agent.walks && blocks.traitsAt(centreX, Math.ceil(y), centreZ) & Trait.BUBBLES_UP;
    return water | (isLifted ? Bit.BUBBLE_COLUMN : 0);
  }

  /** A source has a current too if it feeds flowing water, so this looks a cell further than the body. */
  private isNearFlow(x: number, feet: number, z: number): boolean {
    const { blocks, agent } = this;
    for (let i = -1; i <= agent.span; i++) {
      for (let j = -1; j <= agent.span; j++) {
        if (waterLevelOf(blocks.stateAt(x + i, feet, z + j)) + waterLevelOf(blocks.stateAt(x + i, feet + 1, z + j)) > 0)
          return true;
      }
    }
    return false;
  }

  /**
   * The terrain that a floor gives. A block with no shape is no floor, and a waterlogged floor does not wet the feet.
   */
  private ofFloor(x: number, y: number, z: number): number {
    return this.blocks.traitsAt(x, y, z) & Trait.SHAPE ? this.ofCell(x, y, z) & ~Bit.WATER : 0;
  }

  private ofCell(x: number, y: number, z: number): number {
    const own = TERRAIN_OF_STATE[this.blocks.stateAt(x, y, z)]!;
    if (this.chosen.size === 0) return own;
    const state = this.blocks.storedStateAt(x, y, z);
    let chosen = this.chosenByState.get(state);
    if (chosen === undefined) {
      chosen = this.chosen.get(this.blocks.nameOf(state)) ?? 0;
      if (this.blocks.isLoaded(x, z)) this.chosenByState.set(state, chosen);
    }
    return chosen || own;
  }
}
