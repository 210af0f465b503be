import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { LEVEL, NODE_WORDS } from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { pocketOf } from '../space/levels';
import type { AStar } from './a-star';
import type { EdgeCosts } from './edge-costs';
import { START } from './node-pool';
import type { Target } from './targets';

/** A route ends off-centre only if that brings it this many blocks nearer, so that it does not end pressed to a fence. */
const POCKET_HANDICAP = 3;

/**
 * Where a partial route ends: the expanded node with the least distance remaining, and then the fewest nodes. A place
 * that would hurt is chosen only if it is the start and no safe place can be reached.
 */
export class BestPartialNode {
  node = 0;
  target!: Target;
  remaining: number = DOUBLE_ZERO;
  /** How many nodes have been expanded since the last that came nearer. */
  sinceProgress = 0;
  private reviewed = 0;

  constructor(
    private readonly graph: NavGraph,
    private readonly search: AStar,
    private readonly edgeCosts: EdgeCosts,
  ) {}

  begin(targets: readonly Target[]): void {
    this.node = START;
    this.target = targets[0]!;
    this.remaining = Number.POSITIVE_INFINITY;
    this.sinceProgress = 0;
    this.reviewed = 0;
    this.consider(START, targets);
  }

  /** Looks at the nodes expanded since the last call. Done between slices, so a short search never pays for it. */
  review(targets: readonly Target[]): void {
    const { expandedCount } = this.search;
    const { expanded } = this.search.workspace;
    for (; this.reviewed < expandedCount; this.reviewed++) {
      this.sinceProgress++;
      this.consider(expanded[this.reviewed]!, targets);
    }
  }

  get sideways(): number {
    return this.target.measure(this.search.nodes.words, this.node).sideways;
  }

  /** The last safe node before the route first enters harm. With no way to the goal, crossing harm gains nothing. */
  get nodeShortOfHarm(): number {
    const { graph, edgeCosts } = this;
    const { nodes } = this.search;
    let end = this.node;
    let isRetreating = false;
    for (let node = end, parent = nodes.parentOf(node); parent !== 0; node = parent, parent = nodes.parentOf(node)) {
      const graphNode = nodes.graphNodeOf(node);
      isRetreating ||= graphNode !== 0 && (graph.terrainOf(graphNode) & edgeCosts.harmful) !== 0;
      if (!isRetreating || !this.isSafeToStay(parent)) continue;
      end = parent;
      isRetreating = false;
    }
    return end;
  }

  /** A place that a plain step leads to is always safe. */
  private isSafeToStay(node: number): boolean {
    const graphNode = this.search.nodes.graphNodeOf(node);
    return graphNode === 0 || this.edgeCosts.isSafeToStay(graphNode);
  }

  private consider(node: number, targets: readonly Target[]): void {
    const handicap = pocketOf(this.search.nodes.words[node * NODE_WORDS + LEVEL]!) === 0 ? 0 : POCKET_HANDICAP;
    for (let i = 0; i < targets.length; i++) {
      const remaining = targets[i]!.measure(this.search.nodes.words, node).remaining + handicap;
      if (remaining > this.remaining || !this.isSafeToStay(node)) continue;
      if (remaining < this.remaining) this.sinceProgress = 0;
      else if (this.search.nodes.depthOf(node) >= this.search.nodes.depthOf(this.node)) continue;
      this.node = node;
      this.target = targets[i]!;
      this.remaining = remaining;
    }
  }
}
