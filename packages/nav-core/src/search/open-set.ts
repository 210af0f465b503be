import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { grown } from '../graph/growth';
import { OpenHeap } from './open-heap';

const BUCKETS_PER_BLOCK = 16;
/** The buckets cover keys over a range of 256 blocks. */
const BUCKETS = 4096;

/** An entry is a node, and where the next entry of its bucket lies. Position 0 ends the list. */
const ENTRY_WORDS = 2;

/**
 * The nodes that a search has yet to expand, least key first. A node whose key improves is pushed again, and the caller
 * skips the old entry.
 *
 * A weighted search need not tell close keys apart, so it files them in buckets a sixteenth of a block wide, newest
 * first, which takes no comparisons. Keys beyond the buckets, and all those of an exact search, go on a heap.
 */
export class OpenSet {
  private readonly heap = new OpenHeap();
  private readonly buckets = new Int32Array(BUCKETS);
  private entries: Int32Array = new Int32Array(512 * ENTRY_WORDS);
  private entryEnd = ENTRY_WORDS;
  /** The key at which bucket 0 begins. */
  private base = DOUBLE_ZERO;
  /** Buckets outside this range are empty. */
  private lowest = BUCKETS;
  private highest = -1;

  /**
   * Empties the set. The buckets will begin at `base`. An infinite `base` turns them off, which makes the order exact.
   */
  reset(base: number): void {
    if (this.lowest <= this.highest) this.buckets.fill(0, this.lowest, this.highest + 1);
    this.heap.size = 0;
    this.entryEnd = ENTRY_WORDS;
    this.base = base;
    this.lowest = BUCKETS;
    this.highest = -1;
  }

  push(node: number, key: number): void {
    const offset = (key - this.base) * BUCKETS_PER_BLOCK;
    if (offset >= 0 && offset < BUCKETS) {
      this.file(node, offset | 0);
    } else {
      this.heap.nextKey = key;
      this.heap.push(node);
    }
  }

  /** Takes out the first node. 0 if there is none. */
  pop(): number {
    const { buckets, heap, highest } = this;
    let bucket = this.lowest;
    while (bucket <= highest && buckets[bucket] === 0) bucket++;
    this.lowest = bucket;
    if (heap.size > 0 && (bucket > highest || heap.leastKey < this.base)) return heap.pop();
    if (bucket > highest) return 0;
    const entry = buckets[bucket]!;
    buckets[bucket] = this.entries[entry + 1]!;
    return this.entries[entry]!;
  }

  /** Every node in it, some more than once. */
  nodes(): number[] {
    const { buckets, entries, heap } = this;
    const nodes = [...heap.nodes.subarray(1, heap.size + 1)];
    for (let bucket = this.lowest; bucket <= this.highest; bucket++) {
      for (let entry = buckets[bucket]!; entry !== 0; entry = entries[entry + 1]!) nodes.push(entries[entry]!);
    }
    return nodes;
  }

  private file(node: number, bucket: number): void {
    const entry = this.entryEnd;
    if (entry === this.entries.length) this.entries = grown(this.entries);
    this.entries[entry] = node;
    this.entries[entry + 1] = this.buckets[bucket]!;
    this.buckets[bucket] = entry;
    this.entryEnd = entry + ENTRY_WORDS;
    this.lowest = Math.min(this.lowest, bucket);
    this.highest = Math.max(this.highest, bucket);
  }
}
