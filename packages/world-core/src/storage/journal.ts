import { BOUNDS_WORDS, type CellBounds, emptyBounds, readBounds, writeBounds } from './cell-bounds';
import { ChangeSummary, SUMMARY_WORDS } from './change-summary';
import { allocate } from './memory';

/** How many of the latest changes are kept exactly. A reader that falls further behind gets the summary. */
const CAPACITY = 4096;
/** The summary is brought up to date after this many changes, well before they leave the ring. */
const SUMMARY_PERIOD = 2048;
const BEGUN = 0;
const COMMITTED = 1;
const LAYOUT = 2;
const HEADER = 3;
/** An entry is two boxes: the cells that changed, and those that another thread may have misread meanwhile. */
const CHANGED = 0;
const DISTURBED = BOUNDS_WORDS;
const ENTRY_WORDS = 2 * BOUNDS_WORDS;
const SUMMARY = HEADER + CAPACITY * ENTRY_WORDS;

function entryOf(revision: number): number {
  return HEADER + (revision & (CAPACITY - 1)) * ENTRY_WORDS;
}

/**
 * Where the world changed, revision by revision, in shared memory. A change is announced before its first write and
 * committed after its last, so a reader on another thread that saw any part of it also finds it here.
 *
 * Revisions here are 32 bits wide and wrap: compare them for equality, or through `(a - b) | 0`.
 */
export class Journal {
  readonly buffer: ArrayBufferLike;
  private readonly words: Int32Array;
  private readonly summary: ChangeSummary;
  private readonly box = emptyBounds();
  /** Which of an entry's boxes this thread goes by. */
  private readonly view: number;

  /** The owning thread makes a new journal, and any other thread opens its buffer. */
  constructor(opened?: ArrayBufferLike) {
    this.buffer = opened ?? allocate((SUMMARY + SUMMARY_WORDS) * 4);
    this.view = opened ? DISTURBED : CHANGED;
    this.words = new Int32Array(this.buffer);
    this.summary = new ChangeSummary(this.words.subarray(SUMMARY));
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

  begin(changed: CellBounds, disturbed: CellBounds = changed): void {
    const { words } = this;
    const revision = (words[BEGUN]! + 1) | 0;
    writeBounds(words, entryOf(revision) + CHANGED, changed);
    writeBounds(words, entryOf(revision) + DISTURBED, disturbed);
    Atomics.store(words, BEGUN, revision);
  }

  commit(): void {
    const revision = this.words[BEGUN]!;
    Atomics.store(this.words, COMMITTED, revision);
    if ((revision & (SUMMARY_PERIOD - 1)) === 0) this.summarise(revision);
  }

  bumpLayout(): void {
    Atomics.add(this.words, LAYOUT, 1);
  }

  /**
   * Visits boxes that cover every change after `since`, up to and including `until`. They are exact for the latest
   * 4,096 changes, and merged with their neighbours before that. `visit` must copy a box in order to keep it.
   */
  visitChanges(since: number, until: number, visit: (change: CellBounds) => void): void {
    const { box } = this;
    for (let seen = since | 0; ((until - seen) | 0) > 0; ) {
      if (this.read((seen + 1) | 0, box)) {
        visit(box);
        seen = (seen + 1) | 0;
      } else {
        seen = this.summary.visitSince(seen, box, visit);
      }
    }
  }

  /** Copies out where `revision` changed the world. False if that entry has been overwritten. */
  read(revision: number, out: CellBounds): boolean {
    readBounds(this.words, entryOf(revision) + this.view, out);
    // Checked after the copy, with one entry to spare for the change that the owner may be announcing now.
    return (this.begun - revision) >>> 0 < CAPACITY - 1;
  }

  private summarise(latest: number): void {
    const box = emptyBounds();
    for (let age = SUMMARY_PERIOD - 1; age >= 0; age--) {
      const revision = (latest - age) | 0;
      this.summary.add(readBounds(this.words, entryOf(revision) + DISTURBED, box), revision);
    }
    this.summary.publish(latest);
  }
}
