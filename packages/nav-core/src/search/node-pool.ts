import { grown, resized } from '../graph/growth';
import { LEVEL, NODE_DOUBLES, NODE_WORDS, PARENT, PARENT_SHIFT, X, Z } from '../graph/layout';

/*
 * A node of the pool is laid out as a graph's node is, so whatever measures a place can read either. Only word 2
 * differs. It holds the node's state in bits 0-1, and above those the graph's node for the same place, if that is known.
 */
export const STATUS = 2;
export const STATE_MASK = 3;
export const GRAPH_NODE_SHIFT = 2;

/** The states. A node is withheld if every way to it that has been found passes the length limit. */
export const UNREACHED = 0;
export const WITHHELD = 1;
export const OPEN = 2;
export const CLOSED = 3;

/** The first place that a pass meets is its start. */
export const START = 1;

const FIRST_NODES = 2 ** 12;
/** The hash table begins with 2 to this power of slots. At most a quarter are in use, so most probes end at once. */
const FIRST_SLOT_BITS = 11;

/** The constants of the R2 sequence, which spread a patch of ground evenly over the slots. */
function hashOf(x: number, level: number, z: number): number {
  return (Math.imul(x, 0xc13fa9a9) + Math.imul(z, 0x91e10da5) + Math.imul(level, 0x019e3779)) | 0;
}

/**
 * The places that one pass of A* has met, numbered from 1 in that order. Every pass uses the same memory again, so a
 * search finds its nodes in the processor's cache. Node 0 stands for any place that has not been met.
 */
export class NodePool {
  words: Int32Array = new Int32Array(FIRST_NODES * NODE_WORDS);
  costs: Float64Array = new Float64Array(this.words.buffer);
  floats: Float32Array = new Float32Array(this.words.buffer);
  /** By node: the packed steps from it that its parent has made needless. */
  covered: Int32Array = new Int32Array(FIRST_NODES);
  count = 1;

  private slots = new Int32Array(4 * FIRST_NODES);
  /** A hash shifted down by this many bits and masked is a slot. */
  private shift = 0;
  private mask = 0;

  clear(): void {
    this.count = 1;
    this.costs[0] = Number.POSITIVE_INFINITY;
    this.resetSlots(FIRST_SLOT_BITS);
  }

  /** Makes room for this many more nodes, which may replace the arrays. */
  reserve(nodes: number): void {
    if ((this.count + nodes) << 2 > this.mask) this.grow(this.count + nodes);
  }

  /** The node of a place, or 0. */
  find(x: number, level: number, z: number): number {
    return this.slots[this.slotOf(x, level, z)]!;
  }

  /** The node of a place. A new one is `UNREACHED`, has an infinite cost, and takes room that was reserved. */
  nodeAt(x: number, level: number, z: number): number {
    const slot = this.slotOf(x, level, z);
    const { slots, words } = this;
    if (slots[slot] !== 0) return slots[slot]!;
    const node = this.count++;
    const at = node * NODE_WORDS;
    slots[slot] = node;
    this.costs[node * NODE_DOUBLES] = Number.POSITIVE_INFINITY;
    words[at + STATUS] = UNREACHED;
    words[at + X] = x;
    words[at + LEVEL] = level;
    words[at + Z] = z;
    return node;
  }

  stateOf(node: number): number {
    return this.words[node * NODE_WORDS + STATUS]! & STATE_MASK;
  }

  setState(node: number, state: number): void {
    const at = node * NODE_WORDS + STATUS;
    this.words[at] = (this.words[at]! & ~STATE_MASK) | state;
  }

  /** 0 for the start. */
  parentOf(node: number): number {
    return this.words[node * NODE_WORDS + PARENT]! >> PARENT_SHIFT;
  }

  /** How many nodes the route to this one has. */
  depthOf(node: number): number {
    let depth = 0;
    for (let each = node; each !== 0; each = this.parentOf(each)) depth++;
    return depth;
  }

  /** 0 if only plain steps have led to the place, which the graph then need not hold. */
  graphNodeOf(node: number): number {
    return this.words[node * NODE_WORDS + STATUS]! >> GRAPH_NODE_SHIFT;
  }

  private slotOf(x: number, level: number, z: number): number {
    const { slots, words, mask } = this;
    for (let slot = (hashOf(x, level, z) >> this.shift) & mask; ; slot = (slot + 1) & mask) {
      const at = slots[slot]! * NODE_WORDS;
      if (at === 0 || ((words[at + X]! ^ x) | (words[at + LEVEL]! ^ level) | (words[at + Z]! ^ z)) === 0) return slot;
    }
  }

  private resetSlots(bits: number): void {
    this.shift = 32 - bits;
    this.mask = (1 << bits) - 1;
    if (this.mask >= this.slots.length) this.slots = new Int32Array(1 << bits);
    else this.slots.fill(0, 0, 1 << bits);
  }

  private grow(nodes: number): void {
    // A small table grows fourfold, which saves hashing the same nodes again and again.
    this.resetSlots(32 - Math.clz32(nodes << 2) + (nodes < FIRST_NODES ? 1 : 0));
    while ((this.mask >> 2) * NODE_WORDS >= this.words.length) {
      this.words = grown(this.words);
      this.covered = resized(this.covered, this.words.length / NODE_WORDS);
      this.costs = new Float64Array(this.words.buffer);
      this.floats = new Float32Array(this.words.buffer);
    }
    const { slots, words } = this;
    for (let node = 1, at = NODE_WORDS; node < this.count; node++, at += NODE_WORDS)
      slots[this.slotOf(words[at + X]!, words[at + LEVEL]!, words[at + Z]!)] = node;
  }
}
