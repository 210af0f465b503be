import { allocate } from './memory';

/** An inclusive box of cells. */
export interface CellBounds {
  minX: number;
  minY: number;
  minZ: number;
  maxX: number;
  maxY: number;
  maxZ: number;
}

/** How many of the latest changes are kept. A reader that falls further behind must forget all that it derived. */
const CAPACITY = 4096;
const BEGUN = 0;
const COMMITTED = 1;
const LAYOUT = 2;
const HEADER = 3;
const ENTRY = 6;

/**
 * Where the world changed, revision by revision, in shared memory. A change is announced before its first write and
 * committed after its last, so a reader on another thread that saw any part of it also finds it here.
 *
 * Revisions here are 32 bits wide and wrap: compare them for equality, or through `(a - b) | 0`.
 */
export class Journal {
  private readonly words: Int32Array;

  constructor(readonly buffer: ArrayBufferLike = allocate((HEADER + CAPACITY * ENTRY) * 4)) {
    this.words = new Int32Array(buffer);
  }

  /** The latest change that may have touched memory. */
  get begun(): number {
    return Atomics.load(this.words, BEGUN);
  }

  /** The latest change that is complete. */
  get committed(): number {
    return Atomics.load(this.words, COMMITTED);
  }

  /** Goes up whenever readers need something that shared memory cannot bring them: a page, a directory, a state. */
  get layout(): number {
    return Atomics.load(this.words, LAYOUT);
  }

  begin(bounds: CellBounds): void {
    const { words } = this;
    const revision = (words[BEGUN]! + 1) | 0;
    const at = HEADER + (revision & (CAPACITY - 1)) * ENTRY;
    words[at] = bounds.minX;
    words[at + 1] = bounds.minY;
    words[at + 2] = bounds.minZ;
    words[at + 3] = bounds.maxX;
    words[at + 4] = bounds.maxY;
    words[at + 5] = bounds.maxZ;
    Atomics.store(words, BEGUN, revision);
  }

  commit(): void {
    Atomics.store(this.words, COMMITTED, this.words[BEGUN]!);
  }

  bumpLayout(): void {
    Atomics.add(this.words, LAYOUT, 1);
  }

  /** Copies out where `revision` changed the world. False if that entry has been overwritten. */
  read(revision: number, out: CellBounds): boolean {
    const { words } = this;
    const at = HEADER + (revision & (CAPACITY - 1)) * ENTRY;
    out.minX = words[at]!;
    out.minY = words[at + 1]!;
    out.minZ = words[at + 2]!;
    out.maxX = words[at + 3]!;
    out.maxY = words[at + 4]!;
    out.maxZ = words[at + 5]!;
    // Checked after the copy, with one entry to spare for the change that the owner may be announcing now.
    return (this.begun - revision) >>> 0 < CAPACITY - 1;
  }
}
