import { DOUBLE_ZERO } from '@mobwise/world-core/internal';

/** A binary heap of nodes, least key first. A node whose key improves is pushed again; the caller skips the old entry. */
export class OpenHeap {
  size = 0;
  /**
   * The key for the next `push`. It is a field because a double argument is allocated wherever `push` is not inlined.
   */
  nextKey: number = DOUBLE_ZERO;
  /** Entries are at 1 to `size`. */
  nodes: Int32Array = new Int32Array(256);
  private keys = new Float64Array(256);

  get leastKey(): number {
    return this.keys[1]!;
  }

  /** Adds a node with the key `nextKey`. */
  push(node: number): void {
    let at = ++this.size;
    if (at === this.nodes.length) this.grow();
    const { nodes, keys, nextKey: key } = this;
    for (; at > 1 && keys[at >> 1]! > key; at >>= 1) {
      keys[at] = keys[at >> 1]!;
      nodes[at] = nodes[at >> 1]!;
    }
    keys[at] = key;
    nodes[at] = node;
  }

  pop(): number {
    const { nodes, keys } = this;
    const top = nodes[1]!;
    const last = this.size--;
    const key = keys[last]!;
    let at = 1;
    for (let child = 2; child < last; child = at << 1) {
      // Arithmetic rather than a branch, which would be mispredicted half the time.
      child += +(keys[child + 1]! < keys[child]!);
      if (keys[child]! >= key) break;
      keys[at] = keys[child]!;
      nodes[at] = nodes[child]!;
      at = child;
    }
    keys[at] = key;
    nodes[at] = nodes[last]!;
    return top;
  }

  private grow(): void {
    const [nodes, keys] = [new Int32Array(this.nodes.length * 2), new Float64Array(this.keys.length * 2)];
    nodes.set(this.nodes);
    keys.set(this.keys);
    this.nodes = nodes;
    this.keys = keys;
  }
}
