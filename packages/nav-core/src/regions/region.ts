import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { LEVEL_SHIFT, LEVELS_PER_BLOCK } from '../space/levels';

/*
 * A region's record is one Int32Array that holds nothing of the thread that built it:
 *
 *   header    the bounds of its places, and how long the parts below are
 *   masks     for each column within the bounds, a bit for each cell of the section that has a place at `LIFT`
 *   others    the `placeKey`s of its places at other heights, in ascending order
 *   gates     for each, the x, level and z of its middle exit, and where its exits end
 *   exits     for each, the x, level and z of a place outside the region that one move leads to
 */
export const MIN_X = 0;
export const MIN_Y = 1;
export const MIN_Z = 2;
export const MAX_X = 3;
export const MAX_Y = 4;
export const MAX_Z = 5;
export const LIFT = 6;
export const FLAGS = 7;
export const OTHERS_START = 8;
export const GATES_START = 9;
export const EXITS_START = 10;
export const HEADER_WORDS = 11;

export const GATE_WORDS = 4;
export const GATE_END = 3;
export const EXIT_WORDS = 3;

/** The flags: an unloaded chunk may hide a move out of the region, and a move from one of its places is UNDERWATER. */
export const MEETS_UNLOADED = 1;
export const GOES_UNDERWATER = 2;

/** What the objects of a region and of its record take on the heap, and what a gate's link does. */
const OBJECT_BYTES = 400;
const LINK_BYTES = 8;
const NO_RECORD = new Int32Array(HEADER_WORDS + 1);

/** Names a place within its section. */
export function placeKey(x: number, level: number, z: number): number {
  return ((level & (16 * LEVELS_PER_BLOCK - 1)) << 8) | ((z & 15) << 4) | (x & 15);
}

/** Whether a place is one of the region's. */
export function recordHolds(record: Int32Array, x: number, level: number, z: number): boolean {
  const y = level >> LEVEL_SHIFT;
  const east = x - record[MIN_X]!;
  const south = z - record[MIN_Z]!;
  if ((east | south | (y - record[MIN_Y]!) | (record[MAX_X]! - x) | (record[MAX_Y]! - y) | (record[MAX_Z]! - z)) < 0)
    return false;
  if ((level & (LEVELS_PER_BLOCK - 1)) !== record[LIFT]) return holdsOther(record, placeKey(x, level, z));
  const column = south * (record[MAX_X]! - record[MIN_X]! + 1) + east;
  return ((record[HEADER_WORDS + column]! >> (y & 15)) & 1) !== 0;
}

function holdsOther(record: Int32Array, key: number): boolean {
  for (let low = record[OTHERS_START]!, high = record[GATES_START]!; low < high; ) {
    const middle = low + ((high - low) >>> 1);
    if (record[middle] === key) return true;
    if (record[middle]! < key) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** Where a gate leads: mostly to one region, and otherwise to a list, which may be empty. Undefined until it is known. */
export type Link = Region | readonly Region[] | undefined;

/**
 * Places of one kind in one section, joined by moves that can be made both ways, so that each can be reached from every
 * other. The moves that leave it are its exits, and exits that end close together make one gate.
 */
export class Region {
  /** Whether a change or an eviction has dropped it. Links to it must then be worked out again. */
  isStale = false;
  /** By gate. */
  links: Link[];
  /** The tick of its map's clock at which a search last went through it. */
  usedAt = 0;

  // Each search marks regions with a stamp of its own, so nothing is cleared between searches.
  queuedStamp = 0;
  /** The least key with which a way in has been queued. */
  queuedKey: number = DOUBLE_ZERO;
  reachedStamp = 0;
  /** The search's latest way in, as an index into its own list. */
  lastVisit = 0;
  floodStamp = 0;
  corridorStamp = 0;
  corridorIndex = 0;

  readonly minX: number;
  readonly minY: number;
  readonly minZ: number;
  readonly maxX: number;
  readonly maxY: number;
  readonly maxZ: number;

  /** @param kind From `TerrainKinds`. */
  constructor(
    public record: Int32Array,
    readonly kind: number,
  ) {
    this.minX = record[MIN_X]!;
    this.minY = record[MIN_Y]!;
    this.minZ = record[MIN_Z]!;
    this.maxX = record[MAX_X]!;
    this.maxY = record[MAX_Y]!;
    this.maxZ = record[MAX_Z]!;
    this.links = new Array((record[EXITS_START]! - record[GATES_START]!) / GATE_WORDS).fill(undefined);
  }

  /** The cost of travelling one block in it. */
  get rate(): number {
    return Math.abs(this.kind);
  }

  get isWet(): boolean {
    return this.kind < 0;
  }

  get meetsUnloaded(): boolean {
    return (this.record[FLAGS]! & MEETS_UNLOADED) !== 0;
  }

  get goesUnderwater(): boolean {
    return (this.record[FLAGS]! & GOES_UNDERWATER) !== 0;
  }

  get bytes(): number {
    return OBJECT_BYTES + this.record.byteLength + this.links.length * LINK_BYTES;
  }

  has(x: number, level: number, z: number): boolean {
    return recordHolds(this.record, x, level, z);
  }

  /** Whether any of its places lies in these columns, both ends included. */
  hasColumnIn(west: number, north: number, east: number, south: number): boolean {
    const { record, minX, minZ, maxX, maxZ } = this;
    const isIn = (x: number, z: number): boolean => x >= west && x <= east && z >= north && z <= south;
    for (let z = minZ, at = HEADER_WORDS; z <= maxZ; z++)
      for (let x = minX; x <= maxX; x++, at++) if (record[at] !== 0 && isIn(x, z)) return true;
    const others = record.subarray(record[OTHERS_START], record[GATES_START]);
    return others.some((key) => isIn((minX & ~15) + (key & 15), (minZ & ~15) + ((key >> 4) & 15)));
  }

  /** Lets go of its memory, as other regions may still link to it. */
  drop(): void {
    this.isStale = true;
    this.record = NO_RECORD;
    this.links = [];
  }
}
