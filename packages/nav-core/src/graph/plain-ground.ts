import { type CellBounds, WORLD_LIMIT } from '@mobwise/world-core/internal';
import { DrySteps } from '../moves/dry-steps';
import type { MoveSink, MoveSource } from '../moves/move';
import { leapSourcesOf } from '../moves/move-sources';
import { STEP_BITS } from '../moves/packed-steps';
import { FEET } from '../space/columns';
import { isWholeLevel, LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import { ColumnIndex, tileOf } from './column-index';
import { resized } from './growth';

/** What `stepsFrom` returns for a place whose moves the graph has to find. */
export const NOT_PLAIN = -1;

/*
 * A column has one word for each storey of sixteen cells, which holds the packed steps of the place last asked about in
 * it. Their spare bits hold a tag for the cell that its feet are in, and the sign is set if it is not plain.
 */
const TAG_BITS = 0x00088888;
const UNPLAIN = 1 << 31;
/** By cell of the storey: its number, and one more bit so that a word of 0 matches no cell. */
const TAGS = Int32Array.from({ length: 16 }, (_, cell) => Number.parseInt((16 | cell).toString(2), 16) << 3);

/**
 * The steps from places that have only air and plain cubes within two cells, as most places do. Those steps have no
 * terrain that costs anything, so all eight fit in one word, and the place needs no node or edges in the graph.
 */
export class PlainGround implements MoveSink {
  /** False if this agent type has no such places. */
  readonly applies: boolean;
  readonly dry: DrySteps;
  /** The stamp of the search under way. */
  stamp = 0;

  private readonly index = new ColumnIndex(4);
  /** By tile of the index: the stamp of the last search that asked about it. */
  private usedAt: Int32Array = new Int32Array(64);
  private readonly leaps: readonly MoveSource[];
  private hasLeap = false;
  /** The cells that bear on a step or on the terrain where it ends, counted up from one under the deepest floor. */
  private readonly layers: number;

  constructor(private readonly space: Space) {
    const { walks, climbsWalls, cellsTall, apexCells } = space.agent;
    this.dry = new DrySteps(space);
    this.applies = walks && !climbsWalls && this.dry.applies;
    this.leaps = this.applies ? leapSourcesOf(space) : [];
    this.layers = FEET + 2 + Math.max(cellsTall, apexCells, 2);
  }

  get bytes(): number {
    return this.index.bytes + this.usedAt.byteLength;
  }

  stepsFrom(x: number, level: number, z: number): number {
    if (!isWholeLevel(level)) return NOT_PLAIN;
    const y = level >> LEVEL_SHIFT;
    const column = this.index.locate(x, y, z);
    let word = this.index.heads[column]!;
    if ((word & TAG_BITS) !== TAGS[y & 15]) word = this.survey(column, x, level, z);
    this.usedAt[tileOf(column)] = this.stamp;
    return word < 0 ? NOT_PLAIN : word & STEP_BITS;
  }

  addMove(): void {
    this.hasLeap = true;
  }

  addUnloaded(): void {
    this.hasLeap = true;
  }

  /** Forgets the places within the bounds. */
  forget(bounds: CellBounds): void {
    const { heads } = this.index;
    this.index.forEachIn(bounds, (_, column) => {
      heads[column] = 0;
    });
  }

  /** Whether a search with a later stamp than this one may have asked about a place within the bounds. */
  wasUsedSince(stamp: number, bounds: CellBounds): boolean {
    let used = false;
    this.index.forEachIn(bounds, (_, column) => {
      used ||= this.usedAt[tileOf(column)]! > stamp;
    });
    return used;
  }

  /** Keeps only the tiles that were searched most recently, within `bytes`. */
  evict(bytes: number): void {
    const { index, usedAt } = this;
    if (this.bytes <= bytes) return;
    const byRecency = Array.from({ length: index.tileCount }, (_, tile) => tile + 1);
    byRecency.sort((a, b) => usedAt[b]! - usedAt[a]!);
    // Half is left free, as in the graph.
    const kept = byRecency.slice(0, (index.tileCount * bytes) / this.bytes / 2);
    index.keepOnly(kept);
    this.usedAt = Int32Array.from([0, ...kept.map((tile) => usedAt[tile]!)]);
  }

  private survey(column: number, x: number, level: number, z: number): number {
    if (tileOf(column) >= this.usedAt.length) this.usedAt = resized(this.usedAt, 4 * tileOf(column));
    const steps = this.findSteps(x, level, z);
    const word = TAGS[(level >> LEVEL_SHIFT) & 15]! | (steps < 0 ? UNPLAIN : steps);
    this.index.heads[column] = word;
    return word;
  }

  private findSteps(x: number, level: number, z: number): number {
    const { blocks, agent } = this.space;
    const { leaps } = this;
    const y = level >> LEVEL_SHIFT;
    if (Math.max(Math.abs(x), Math.abs(z)) >= WORLD_LIMIT) return NOT_PLAIN;
    if (!blocks.isPlain(x - 2, y - FEET - 1, z - 2, this.layers, agent.span + 4)) return NOT_PLAIN;
    this.hasLeap = false;
    for (let i = 0; i < leaps.length; i++) leaps[i]!.findMoves(x, level, z, this);
    return this.hasLeap ? NOT_PLAIN : this.dry.stepsAmongCubes(x, y, z);
  }
}
