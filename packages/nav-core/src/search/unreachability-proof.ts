import { grown } from '../graph/growth';
import { expandIncoming } from '../graph/incoming';
import * as At from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import type { AStar } from './a-star';
import type { EdgeCosts } from './edge-costs';
import { visitGoalPlaces } from './goal-places';
import type { Target } from './targets';

/** The most places that an enclosure can have and still be proved sealed: a floor 128 blocks square. */
const MAX_ENCLOSURE = 16_384;
/** How far a room reaches from a goal inside it, in blocks. Larger enclosures are proved too, but later. */
const ROOM_EXTENT = 8;

/**
 * Tries to prove that nothing leads to the goals, by flooding backwards from them until the flood either closes or
 * meets the forward search. On open terrain that is the only way to such a proof, as the forward search never ends.
 */
export class UnreachabilityProof {
  state: 'unstarted' | 'flooding' | 'sealed' | 'unprovable' = 'unstarted';
  /** How far the enclosure reaches sideways from its goal, in blocks. */
  extent = 0;

  private queue: Int32Array = new Int32Array(256);
  private targets: readonly Target[] = [];
  private size = 0;
  private head = 0;
  private tail = 0;
  private stamp = 0;

  constructor(
    private readonly graph: NavGraph,
    private readonly forward: AStar,
    private readonly edgeCosts: EdgeCosts,
  ) {}

  reset(): void {
    this.state = 'unstarted';
  }

  /** Floods up to `budget` more places, nearest first. */
  advance(targets: readonly Target[], budget: number): void {
    if (this.state === 'unstarted') this.seed(targets);
    for (let spent = 0; spent < budget && this.isFlooding(); spent++) this.floodFrom(this.queue[this.head++]!);
    this.isFlooding();
  }

  /**
   * Floods for as long as the enclosure may be a single room. It goes depth first, which in the open gets clear of
   * any room in a few steps, and so wastes little on a goal that is merely hard to reach.
   */
  tryRoom(targets: readonly Target[]): void {
    if (this.state === 'unstarted') this.seed(targets);
    while (this.isFlooding() && this.extent <= ROOM_EXTENT) this.floodFrom(this.queue[--this.tail]!);
  }

  /** Whether the flood is still going. It also marks the goal as sealed once the queue is empty. */
  private isFlooding(): boolean {
    if (this.state === 'flooding' && this.head === this.tail) this.state = 'sealed';
    return this.state === 'flooding';
  }

  private seed(targets: readonly Target[]): void {
    this.state = 'flooding';
    this.stamp = ++this.graph.lastStamp;
    this.targets = targets;
    this.extent = 0;
    this.size = 0;
    this.head = 0;
    this.tail = 0;
    for (const target of targets)
      if (visitGoalPlaces(this.graph, target, (node) => this.add(node)) !== 'all') this.state = 'unprovable';
  }

  private floodFrom(node: number): void {
    const { graph, edgeCosts } = this;
    expandIncoming(graph, node);
    const { reverse, edges } = graph;
    const end = reverse[node * At.DETAIL_WORDS + At.IN_END]!;
    for (let edge = reverse[node * At.DETAIL_WORDS + At.IN_START]!; edge < end; edge += At.EDGE_WORDS) {
      const source = edges[edge + At.EDGE_LINK]! >> At.NODE_SHIFT;
      const terrain = edges[edge + At.EDGE_TERRAIN]!;
      if (source === 0) this.state = 'unprovable';
      else if ((terrain & edgeCosts.mask) === 0 || edgeCosts.allows(source, node, terrain)) this.add(source);
    }
  }

  private add(node: number): void {
    const reverse = this.graph.coverReverse();
    if (reverse[node * At.DETAIL_WORDS + At.REVERSE_STAMP] === this.stamp) return;
    if (++this.size > MAX_ENCLOSURE || this.forward.hasReached(node)) this.state = 'unprovable';
    reverse[node * At.DETAIL_WORDS + At.REVERSE_STAMP] = this.stamp;
    if (this.tail === this.queue.length) this.queue = grown(this.queue);
    this.queue[this.tail++] = node;
    let nearest = Number.POSITIVE_INFINITY;
    for (let i = 0; i < this.targets.length; i++)
      nearest = Math.min(nearest, this.targets[i]!.measure(this.graph.words, node).sideways);
    this.extent = Math.max(this.extent, nearest);
  }
}
