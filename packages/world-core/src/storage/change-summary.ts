import { BOUNDS_WORDS, type CellBounds, include, readBounds, writeBounds } from './cell-bounds';

/** The most areas that are kept. Beyond this, the older half are merged into larger ones. */
const MAX_AREAS = 1024;
/** The smallest area is a chunk. Each larger size is four times as wide. */
const CHUNK_SHIFT = 4;
const SHIFT_STEP = 2;

/*
 * The shared words are a version and then two tables. The owner writes the table that the version does not select,
 * and then raises the version. A table has the last revision that it covers, its count of areas, and the areas.
 */
const VERSION = 0;
const COVERED = 0;
const COUNT = 1;
const TABLE_HEADER = 2;
const AREA_WORDS = BOUNDS_WORDS + 1;
const TABLE_WORDS = TABLE_HEADER + MAX_AREAS * AREA_WORDS;
export const SUMMARY_WORDS: number = 1 + 2 * TABLE_WORDS;

/** The box around all the changes in one square of the map, and the revision of the latest. */
interface Area {
  readonly bounds: CellBounds;
  revision: number;
}

/** Names the square that holds the box's corner, in the finest grid whose squares are as wide as the box. */
function squareOf({ minX, minZ, maxX, maxZ }: CellBounds, minShift: number): number {
  let shift = minShift;
  while (Math.max(maxX - minX, maxZ - minZ) >> shift > 0) shift += SHIFT_STEP;
  return (shift * 2 ** 22 + ((minX >> shift) & 0x3fffff)) * 2 ** 22 + ((minZ >> shift) & 0x3fffff);
}

function addTo(areas: Map<number, Area>, bounds: CellBounds, revision: number, minShift: number): void {
  const square = squareOf(bounds, minShift);
  const area = areas.get(square);
  if (area === undefined) {
    areas.set(square, { bounds: { ...bounds }, revision });
    return;
  }
  include(area.bounds, bounds);
  if (((revision - area.revision) | 0) > 0) area.revision = revision;
}

/**
 * Every change that a world has had, in a fixed amount of shared memory. Changes near each other are merged into one
 * box, so a reader that has fallen behind the journal forgets too much only around the places that did change.
 */
export class ChangeSummary {
  /** Kept by the owning thread alone. */
  private areas = new Map<number, Area>();

  constructor(private readonly words: Int32Array) {}

  add(bounds: CellBounds, revision: number): void {
    addTo(this.areas, bounds, revision, CHUNK_SHIFT);
  }

  /** Lets readers see all that was added. `covered` is the revision of the last. */
  publish(covered: number): void {
    if (this.areas.size > MAX_AREAS) this.mergeOldest();
    const { words } = this;
    const version = (words[VERSION]! + 1) | 0;
    const table = 1 + (version & 1) * TABLE_WORDS;
    words[table + COVERED] = covered;
    words[table + COUNT] = this.areas.size;
    let at = table + TABLE_HEADER;
    for (const { bounds, revision } of this.areas.values()) {
      writeBounds(words, at, bounds);
      words[at + BOUNDS_WORDS] = revision;
      at += AREA_WORDS;
    }
    Atomics.store(words, VERSION, version);
  }

  /** Visits, in `box`, each area that changed after `since`. Returns the last revision that those cover. */
  visitSince(since: number, box: CellBounds, visit: (change: CellBounds) => void): number {
    const table = this.copyTable();
    for (let at = TABLE_HEADER; at < TABLE_HEADER + table[COUNT]! * AREA_WORDS; at += AREA_WORDS) {
      if (((table[at + BOUNDS_WORDS]! - since) | 0) > 0) visit(readBounds(table, at, box));
    }
    return table[COVERED]!;
  }

  private copyTable(): Int32Array {
    for (;;) {
      const version = Atomics.load(this.words, VERSION);
      const start = 1 + (version & 1) * TABLE_WORDS;
      const table = this.words.slice(start, start + TABLE_WORDS);
      if (Atomics.load(this.words, VERSION) === version) return table;
    }
  }

  private mergeOldest(): void {
    const newestFirst = [...this.areas].sort(([, a], [, b]) => (b.revision - a.revision) | 0);
    for (let shift = CHUNK_SHIFT + SHIFT_STEP; this.areas.size > MAX_AREAS; shift += SHIFT_STEP) {
      const oldest = new Map<number, Area>();
      for (const [, { bounds, revision }] of newestFirst.slice(MAX_AREAS / 2)) addTo(oldest, bounds, revision, shift);
      if (oldest.size > MAX_AREAS / 2) continue;
      this.areas = oldest;
      for (const [, { bounds, revision }] of newestFirst.slice(0, MAX_AREAS / 2)) this.add(bounds, revision);
    }
  }
}
