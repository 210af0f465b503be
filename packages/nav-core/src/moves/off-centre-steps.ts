import { BANK_HEIGHT, CONTACT, Trait } from '@mobwise/world-core/internal';
import { heightOf, LEVEL_SHIFT, levelOf, pocketOf } from '../space/levels';
import { MAX_DROP, Patches } from '../space/pockets';
import { SAMPLES } from '../space/sample-grid';
import type { Space } from '../space/space';
import type { Tile } from '../space/tile';
import { TileMask } from '../space/tile-mask';
import { Move, STEP_X, STEP_Z } from './move';

const FLUID = Trait.WATER | Trait.LAVA;

/** Takes the off-centre moves from one place, as they are found. */
export interface OffCentreSink {
  /** Whether a move to this place has been added already. A sink that cannot tell cheaply may leave this out. */
  hasMove?(x: number, level: number, z: number): boolean;
  addOffCentreMove(x: number, level: number, z: number, move: number, brushed: number): void;
  addUnloaded(): void;
}

/** The patches that a move joins, and its movement codes: within the first, between the two, and within the second. */
export interface InspectedMove {
  readonly from: TileMask;
  readonly to: TileMask;
  readonly leaves: number;
  readonly move: number;
  readonly arrives: number;
}

/**
 * Moves between patches of standing room beside thin shapes: see `Pockets`. A body may go anywhere in its patch, and
 * from its edge into the next tile, up a ledge or down a drop. `OffCentreTrace` finds the line that it then takes.
 */
export class OffCentreSteps {
  /** The tile that moves start in, and the one that the move last tried ends in. */
  private readonly here: Tile;
  private readonly there: Tile;
  private readonly fromPatches = new Patches();
  private readonly toPatches = new Patches();
  private readonly reached = new TileMask();
  /** Of the move last tried: the positions that the body can leave from, and those that it can arrive at. */
  readonly leaving: TileMask = new TileMask();
  readonly entering: TileMask = new TileMask();

  // Of the place that moves start from. The heights are in blocks.
  private patch: TileMask;
  private y = 0;
  private highestY = 0;
  private lowestY = 0;
  private isWeightless = false;
  private isAfloat = false;

  constructor(private readonly space: Space) {
    this.here = space.pockets.createTile();
    this.there = space.pockets.createTile();
    this.patch = this.fromPatches.masks[0]!;
  }

  /** Returns false if no thin shape is near the place, which then has no such moves. */
  findMoves(x: number, level: number, z: number, sink: OffCentreSink): boolean {
    const { space } = this;
    if (!space.pockets.isNearThinShape(x, level >> LEVEL_SHIFT, z)) return false;
    if (!this.standAt(x, level, z)) return true;
    this.findMovesInto(this.here, sink);
    for (let direction = 0; direction < 4; direction++) {
      const dx = STEP_X[direction]!;
      const dz = STEP_Z[direction]!;
      if (!space.isLoaded(x + dx, z + dz)) {
        // An unloaded chunk counts as a wall. It hides a move only if the body can come up against it.
        if (this.patch.extendsTo(dx, dz, (space.agent.span - space.agent.width) / 2)) sink.addUnloaded();
      } else if (this.patch.extendsTo(dx, dz, 0.5)) this.findMovesInto(this.readTile(dx, dz), sink);
    }
    return true;
  }

  /**
   * Works out one move again, and sets `leaving` and `entering` for it. Undefined if
   * the blocks no longer allow it.
   */
  inspect(x: number, level: number, z: number, toX: number, toLevel: number, toZ: number): InspectedMove | undefined {
    if (!this.standAt(x, level, z)) return undefined;
    const tile = this.readTile(toX - x, toZ - z);
    const toY = heightOf(toLevel);
    const { masks, count } = this.space.pockets.split(tile, toY, this.toPatches);
    const to = masks[pocketOf(toLevel)]!;
    if (pocketOf(toLevel) >= count || !this.reaches(tile, toY) || !to.intersects(this.reached)) return undefined;
    tile.keepClear(this.entering.copy(to), toY, Math.max(this.y, toY));
    const [leaves, arrives] = [this.restingMove(this.here, this.y), this.restingMove(tile, toY)];
    return { from: this.patch, to, leaves, move: this.moveTo(tile, toY), arrives };
  }

  /** Sets the place that moves start from. False if it has no patch, as on a ladder. */
  private standAt(x: number, level: number, z: number): boolean {
    const { agent, holds, pockets } = this.space;
    const { stepHeight, jumpHeight, maxFall } = agent.capabilities;
    const { here } = this;
    const y = heightOf(level);
    const feet = level >> LEVEL_SHIFT;
    const atFeet = holds.layerTraits(x, feet, z);
    this.y = y;
    // In a ladder or a vine, a jump becomes a climb, which ends at the top of the cell.
    const hopLimit = Math.min(y + jumpHeight, atFeet & Trait.CLIMBABLE ? feet + 1 : Number.POSITIVE_INFINITY);
    this.highestY = agent.walks ? Math.max(y + stepHeight, atFeet & FLUID ? feet + BANK_HEIGHT : hopLimit) : feet + 1;
    this.lowestY = y - (agent.walks ? Math.min(maxFall, MAX_DROP) : 1);
    here.read(x, z, this.lowestY, this.highestY);
    this.isWeightless = here.isWeightless(y);
    this.isAfloat = here.isAfloat(y);
    const { masks, count } = pockets.split(here, y, this.fromPatches);
    this.patch = masks[pocketOf(level)]!;
    return pocketOf(level) < count && !this.patch.isEmpty;
  }

  private readTile(dx: number, dz: number): Tile {
    const { here } = this;
    return dx === 0 && dz === 0 ? here : this.there.read(here.x + dx, here.z + dz, this.lowestY, this.highestY);
  }

  private findMovesInto(tile: Tile, sink: OffCentreSink): void {
    const { reached, entering } = this;
    for (const y of tile.heights) {
      if ((tile === this.here && y === this.y) || !this.reaches(tile, y)) continue;
      if (!tile.standingRoom(entering, y).intersects(reached)) continue;
      // Most often the room is one patch around a centre, to which a straight step leads already.
      if (sink.hasMove?.(tile.x, levelOf(y), tile.z) && entering.isOnePiece && entering.has(SAMPLES / 2, SAMPLES / 2))
        continue;
      const { masks, count } = this.space.pockets.splitRoom(entering, tile, y, this.toPatches);
      for (let pocket = 0; pocket < count; pocket++) {
        if (!masks[pocket]!.intersects(reached)) continue;
        const move = this.moveTo(tile, y);
        const brushed = move === Move.STEP_UP ? this.overHop(tile, y) : 0;
        sink.addOffCentreMove(tile.x, levelOf(y) + pocket, tile.z, move, brushed);
      }
    }
  }

  /** Sets `reached` to the positions in a tile that the body gets to at `toY` by rising, moving over and dropping. */
  private reaches(tile: Tile, toY: number): boolean {
    const { here, y, leaving, reached } = this;
    // A flier or a swimmer changes height within its own tile.
    if (tile !== here && toY !== y && this.isWeightless && tile.isWeightless(toY)) return false;
    const peak = Math.max(y, toY);
    here.keepClear(leaving.copy(this.patch), y, peak);
    return !tile.keepClear(reached.spread(leaving, tile.x - here.x, tile.z - here.z), toY, peak).isEmpty;
  }

  private moveTo(tile: Tile, toY: number): number {
    const { stepHeight } = this.space.agent.capabilities;
    const rise = toY - this.y;
    const resting = this.restingMove(tile, toY);
    if (resting !== Move.WALK) return rise < -1 - CONTACT ? Move.FALL : resting;
    if (rise > (this.isAfloat || this.isWeightless ? 0 : stepHeight + CONTACT)) return Move.STEP_UP;
    return rise < -stepHeight - CONTACT ? Move.FALL : Move.WALK;
  }

  /** The terrain that the head meets in a hop onto a tile. */
  private overHop(tile: Tile, toY: number): number {
    const { here, y, space } = this;
    return space.terrain.overhead(here.x, here.z, tile.x, tile.z, y, toY, y + space.agent.apex);
  }

  private restingMove(tile: Tile, y: number): number {
    if (tile.isWeightless(y)) return this.space.agent.dives ? Move.SWIM : Move.FLY;
    return tile.isAfloat(y) ? Move.SWIM : Move.WALK;
  }
}
