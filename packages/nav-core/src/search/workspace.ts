import { NodePool } from './node-pool';
import { OpenSet } from './open-set';

/** What a place that a search has met takes in its workspace, with the arrays' spare room. */
const PLACE_BYTES = 128;
/** A workspace that has grown past this is let go after its search. */
const MOST_KEPT_BYTES = 32 * 2 ** 20;

/** A thread has more than one only if a search has run inside another. */
const spare: Workspace[] = [];

/** The memory that A* works in. All the searches of a thread take turns with it, whatever their world or agent type. */
export class Workspace {
  nodes: NodePool = new NodePool();
  open: OpenSet = new OpenSet();
  /** The nodes expanded so far, in order. */
  expanded: Int32Array = new Int32Array(1024);

  /** The caller must `release` it. */
  static claim(): Workspace {
    return spare.pop() ?? new Workspace();
  }

  /** What the pass under way needs. Unlike the arrays' sizes, it does not depend on earlier searches. */
  get bytes(): number {
    return this.nodes.count * PLACE_BYTES;
  }

  release(): void {
    if (2 * this.nodes.words.byteLength > MOST_KEPT_BYTES) Object.assign(this, new Workspace());
    spare.push(this);
  }
}
