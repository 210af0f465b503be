import type { Point } from '@mobwise/world-core';
import {
  type BlockReader,
  CONTACT,
  FLOAT_HEIGHT,
  SHAPE_OF_STATE,
  SHAPES,
  Trait,
  UNPLAIN_SHIFT,
} from '@mobwise/world-core/internal';
import { type AgentType, NUDGE_X, NUDGE_Z } from './agent-type';
import { type Clearance, KEEP_TRAPDOORS } from './clearance';
import { FEET } from './columns';
import type { Holds } from './holds';
import { heightOf, levelOf, MAX_POCKET, NO_LEVEL, pocketOf } from './levels';
import type { Places } from './places';
import { SAMPLES } from './sample-grid';
import { isThinBox, KEPT_OUT_OF, Tile } from './tile';
import { TileMask } from './tile-mask';

/** The room that a route keeps around the body where it can, in samples: about a fifth of a block. */
export const AMPLE_ROOM = 6;

/** The deepest drop that is looked for off the lattice, in blocks, however far the body may fall. */
export const MAX_DROP = 16;

/** By shape: whether any box of it is thin. */
const IS_THIN = Uint8Array.from(SHAPES, (boxes) => +boxes.some((_, at) => at % 6 === 0 && isThinBox(boxes, at)));

const AROUND_NUDGE = NUDGE_X.map((offsetX, nudge) => new TileMask().surround(offsetX, NUDGE_Z[nudge]!));

/** The connected patches of one tile's standing room at one height, by pocket number. */
export class Patches {
  /** Mask 0 is the patch around the centred place, and is empty if there is no such place. */
  readonly masks: readonly TileMask[] = Array.from({ length: MAX_POCKET + 1 }, () => new TileMask());
  /** One more than the highest pocket number. */
  count = 1;
}

/**
 * Finds the places that lie off the lattice.
 *
 * Among shapes that cover their whole cell, a body can always slide to the centre of a square of cells, so the centred
 * places are all that a search needs. Beside a thin shape it cannot. There the standing room of each tile is split
 * into connected patches, and every patch that lacks the centred place is a place of its own: a pocket.
 */
export class Pockets {
  /** How many cells under the feet a thin shape still matters, as something to drop onto or past. */
  private readonly cellsBelow: number;
  private readonly tile: Tile;
  private readonly patches = new Patches();
  private readonly room = new TileMask();
  private readonly seed = new TileMask();
  private readonly outlines = new Int32Array(9);
  private readonly part = new TileMask();

  constructor(
    private readonly blocks: BlockReader,
    private readonly clearance: Clearance,
    private readonly holds: Holds,
    private readonly places: Places,
    private readonly agent: AgentType,
  ) {
    this.tile = this.createTile();
    this.cellsBelow = agent.walks ? Math.min(Math.ceil(agent.capabilities.maxFall) + 1, FEET) : 1;
  }

  createTile(): Tile {
    return new Tile(this.blocks, this.clearance, this.holds, this.agent);
  }

  /** Whether a thin shape is near enough to matter to feet in cell `y`. Pockets exist only where one is. */
  isNearThinShape(x: number, y: number, z: number): boolean {
    return this.hasThinShape(x, z, y - this.cellsBelow, y + this.agent.cellsTall);
  }

  /** Splits the standing room of a tile at height `y`. The tile must have been read for that height. */
  split(tile: Tile, y: number, out: Patches): Patches {
    return this.splitRoom(tile.standingRoom(this.room, y), tile, y, out);
  }

  /** The same, for a caller that has the standing room already. It empties `room`. */
  splitRoom(room: TileMask, { x, z }: Tile, y: number, out: Patches): Patches {
    const { masks } = out;
    const centred = masks[0]!.fill(false);
    let seed = this.centreOf(room, x, y, z);
    out.count = 1;
    while (!room.isEmpty) {
      const part = room.takeFirstPart(out.count <= MAX_POCKET ? masks[out.count]! : this.part);
      if (seed?.intersects(part)) {
        centred.copy(part);
        seed = undefined;
      } else if (out.count <= MAX_POCKET) out.count++;
    }
    if (out.count > 1 && !(this.isNearThinShape(x, Math.floor(y), z) && this.isOverSafeGround(x, y, z))) out.count = 1;
    return out;
  }

  /** Adds the level of every pocket in a column whose feet are in the cells from `lowest` to `highest`. */
  collectBetween(x: number, z: number, lowest: number, highest: number, levels: number[]): void {
    if (!this.hasThinShape(x, z, lowest - this.cellsBelow, highest + this.agent.cellsTall)) return;
    const tile = this.tile.read(x, z, lowest, highest + 1 - 2 * CONTACT);
    for (const y of tile.heights) {
      if (!this.isNearThinShape(x, Math.floor(y), z)) continue;
      const { count } = this.split(tile, y, this.patches);
      for (let pocket = 1; pocket < count; pocket++) levels.push(levelOf(y) + pocket);
    }
  }

  /**
   * The level of the place whose patch a body at this point is in, or would drop into within `maxDrop` blocks.
   * `NO_LEVEL` if the body does not fit at the point. The point must lie in the tile at x, z.
   */
  levelUnder(x: number, z: number, point: Point, maxDrop: number): number {
    const { clearance } = this;
    const feetY = heightOf(levelOf(point.y));
    const surface = Math.floor(feetY) + FLOAT_HEIGHT;
    const tile = this.tile.read(x, z, feetY - maxDrop, Math.max(feetY, surface));
    for (const y of tile.heights) {
      if (!tile.isAfloat(y) && (y > feetY || !(tile.isWeightless(y) || this.hasFloorAt(tile, point, y)))) continue;
      const { masks, count } = this.split(tile, y, this.patches);
      this.seed.surround(point.x - clearance.centre(x), point.z - clearance.centre(z));
      tile.keepClear(this.seed, y, Math.max(y, feetY));
      for (let pocket = 0; pocket < count; pocket++)
        if (masks[pocket]!.intersects(this.seed)) return levelOf(y) + pocket;
    }
    return NO_LEVEL;
  }

  /** Where a body stands at a place: in the roomiest part of a pocket, or else at the centre with its nudge. */
  positionOf(x: number, level: number, z: number): Point {
    const { clearance } = this;
    const y = heightOf(level);
    if (pocketOf(level) === 0) {
      const nudge = clearance.nudgeAt(x, y, z);
      return { x: clearance.centre(x) + NUDGE_X[nudge]!, y, z: clearance.centre(z) + NUDGE_Z[nudge]! };
    }
    const { masks, count } = this.split(this.tile.read(x, z, y, y), y, this.patches);
    // A pocket is missing only if an edit raced the search, whose result is then thrown away.
    if (pocketOf(level) >= count) return { x: clearance.centre(x), y, z: clearance.centre(z) };
    const { samples } = this.agent;
    const sample = this.roomiestSample(masks[pocketOf(level)]!);
    return {
      x: clearance.centre(x) + samples.offsetOf(sample % SAMPLES),
      y,
      z: clearance.centre(z) + samples.offsetOf(Math.floor(sample / SAMPLES)),
    };
  }

  /** Of the samples furthest from the patch's edge, the nearest to the tile's centre, as `SAMPLES * row + column`. */
  private roomiestSample(patch: TileMask): number {
    const { room, part } = this;
    const { samples } = this.agent;
    room.copy(patch);
    for (let depth = 0; depth < AMPLE_ROOM && !part.copy(room).erode().isEmpty; depth++) room.copy(part);
    let best = 0;
    let least = Number.POSITIVE_INFINITY;
    for (let j = 0; j < SAMPLES; j++) {
      for (let bits = room.rows[j]!; bits !== 0; bits &= bits - 1) {
        const i = 31 - Math.clz32(bits & -bits);
        const square = samples.offsetOf(i) ** 2 + samples.offsetOf(j) ** 2;
        if (square >= least) continue;
        least = square;
        best = SAMPLES * j + i;
      }
    }
    return best;
  }

  /** A walker may stand with its centre past the edge of its floor, but only where a slip would not hurt it. */
  private isOverSafeGround(x: number, y: number, z: number): boolean {
    const { walks, capabilities } = this.agent;
    const bottom = Math.floor(y - Math.min(capabilities.maxFall, MAX_DROP) - CONTACT);
    for (let cell = Math.floor(y); walks && cell >= bottom; cell--) {
      const traits = this.holds.layerTraits(x, cell, z);
      if (traits & (KEPT_OUT_OF | Trait.SHAPE | Trait.WATER)) return (traits & KEPT_OUT_OF) === 0;
    }
    return !walks;
  }

  /** The samples around a point can be on a ledge that the point itself just misses. */
  private hasFloorAt(tile: Tile, { x, z }: Point, y: number): boolean {
    this.clearance.gather(tile.x - 1, tile.z - 1, tile.x + 1, tile.z + 1, y, y, y, KEEP_TRAPDOORS);
    return !this.clearance.isClear(x, z, x, z, y - 4 * CONTACT, y);
  }

  /** The samples around the centred place at this height, if there is one. */
  private centreOf(room: TileMask, x: number, y: number, z: number): TileMask | undefined {
    const { places, clearance, agent } = this;
    if (agent.nudges === 1 && !room.intersects(AROUND_NUDGE[0]!)) return undefined;
    const isPlace = agent.walks ? places.isPlace(x, y, z) : places.restingLevel(x, Math.floor(y), z) === levelOf(y);
    return isPlace ? AROUND_NUDGE[clearance.nudgeAt(x, y, z)] : undefined;
  }

  /** Looks in the columns that a body can touch from the tile at x, z, in the cells from `bottom` to `top`. */
  private hasThinShape(x: number, z: number, bottom: number, top: number): boolean {
    const { blocks, outlines } = this;
    const { span } = this.agent;
    for (let y = bottom; y <= top; y += 16) {
      const cells = Math.min(top - y + 1, 16);
      if (blocks.isPlain(x - 1, y, z - 1, cells, span + 2)) continue;
      if (span === 1) blocks.outlinesAround(x, y, z, cells, outlines);
      for (let j = z - 1, column = 0; j <= z + span; j++) {
        for (let i = x - 1; i <= x + span; i++, column++) {
          const outline = span === 1 ? outlines[column]! : blocks.outlineAt(i, y, j, cells, 1);
          for (let odd = outline & (outline >> UNPLAIN_SHIFT) & ((1 << cells) - 1); odd !== 0; odd &= odd - 1)
            if (IS_THIN[SHAPE_OF_STATE[blocks.stateAt(i, y + 31 - Math.clz32(odd & -odd), j)]!] === 1) return true;
        }
      }
    }
    return false;
  }
}
