/** Mobs are hashed by squares of this many blocks, as a shift. */
export const SQUARE_SHIFT = 1;
export const NOBODY = -1;

// A mob's record in `CrowdGrid.poses`: one cache line, which is all that a neighbour reads of it.
export const X = 0;
export const Y = 1;
export const Z = 2;
export const WIDTH = 3;
export const HEIGHT = 4;
/** The unit vector along which its route takes it; 0 on a vertical segment. */
export const HEADING_X = 5;
export const HEADING_Z = 6;
/** How far it goes on that heading; negative if it has no route. */
export const DISTANCE_LEFT = 7;
export const POSE = 8;

// Its record in `links`.
const NEXT = 0;
const PREVIOUS = 1;
/** The square that it is filed under, or `NOBODY`. */
const SQUARE = 2;
const LINK = 3;

const INITIAL_SLOTS = 16;
const BUCKETS_PER_SLOT = 8;
/** The low two bits of each axis of a square's key: its place in a tile of four by four squares. */
const IN_TILE = (3 << 15) | 3;

/** 15 bits an axis, which keeps it a small integer. Squares far apart may share a key, harmlessly. */
export function squareKey(squareX: number, squareZ: number): number {
  return ((squareX & 0x7fff) << 15) | (squareZ & 0x7fff);
}

/** Where the mobs of one world are: a hash of linked lists in typed arrays, so that moving about allocates nothing. */
export class CrowdGrid {
  poses: Float64Array = new Float64Array(INITIAL_SLOTS * POSE);
  /** The widest box that has joined. */
  widest = 0;
  private links = new Int32Array(INITIAL_SLOTS * LINK);
  private buckets = new Int32Array(INITIAL_SLOTS * BUCKETS_PER_SLOT).fill(NOBODY);
  private slotsUsed = 0;
  private readonly freeSlots: number[] = [];

  /** Returns the new mob's slot. It is in no square until it is filed. */
  join(): number {
    if (this.freeSlots.length === 0 && this.slotsUsed * POSE === this.poses.length) this.grow();
    const slot = this.freeSlots.pop() ?? this.slotsUsed++;
    this.poses[slot * POSE + DISTANCE_LEFT] = -1;
    this.links[slot * LINK + SQUARE] = NOBODY;
    return slot;
  }

  resize(slot: number, width: number, height: number): void {
    this.poses[slot * POSE + WIDTH] = width;
    this.poses[slot * POSE + HEIGHT] = height;
    this.widest = Math.max(this.widest, width);
  }

  leave(slot: number): void {
    this.unfile(slot);
    this.freeSlots.push(slot);
  }

  file(slot: number, square: number): void {
    this.unfile(slot);
    this.link(slot, square);
  }

  firstIn(square: number): number {
    return this.skipTo(square, this.buckets[this.bucketOf(square)]!);
  }

  nextIn(square: number, slot: number): number {
    return this.skipTo(square, this.links[slot * LINK + NEXT]!);
  }

  private skipTo(square: number, first: number): number {
    const { links } = this;
    let slot = first;
    while (slot !== NOBODY && links[slot * LINK + SQUARE] !== square) slot = links[slot * LINK + NEXT]!;
    return slot;
  }

  private link(slot: number, square: number): void {
    const { links, buckets } = this;
    const bucket = this.bucketOf(square);
    const first = buckets[bucket]!;
    links[slot * LINK + NEXT] = first;
    links[slot * LINK + PREVIOUS] = NOBODY;
    links[slot * LINK + SQUARE] = square;
    if (first !== NOBODY) links[first * LINK + PREVIOUS] = slot;
    buckets[bucket] = slot;
  }

  unfile(slot: number): void {
    const { links } = this;
    const square = links[slot * LINK + SQUARE]!;
    if (square === NOBODY) return;
    const next = links[slot * LINK + NEXT]!;
    const previous = links[slot * LINK + PREVIOUS]!;
    if (previous === NOBODY) this.buckets[this.bucketOf(square)] = next;
    else links[previous * LINK + NEXT] = next;
    if (next !== NOBODY) links[next * LINK + PREVIOUS] = previous;
    links[slot * LINK + SQUARE] = NOBODY;
  }

  private grow(): void {
    const { poses, links, slotsUsed } = this;
    this.poses = new Float64Array(poses.length * 2);
    this.poses.set(poses);
    this.links = new Int32Array(links.length * 2).fill(NOBODY);
    this.buckets = new Int32Array(this.buckets.length * 2).fill(NOBODY);
    for (let slot = 0; slot < slotsUsed; slot++) {
      if (links[slot * LINK + SQUARE] !== NOBODY) this.link(slot, links[slot * LINK + SQUARE]!);
    }
  }

  /** Only the tile is hashed, so its sixteen buckets lie together, and a look round reads a cache line or two. */
  private bucketOf(square: number): number {
    const tile = Math.imul(square & ~IN_TILE, 0x9e3779b1) >>> Math.clz32(this.buckets.length - 1);
    return tile ^ (((square >> 13) & 12) | (square & 3));
  }
}
