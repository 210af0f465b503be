import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { grown } from '../graph/growth';
import * as At from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import type { PathNode } from '../results/path-result';
import type { EdgeCosts } from './edge-costs';
import { OpenSet } from './open-set';
import { appendMove, pathNode, placeOf, restingMove } from './route';
import type { Targets } from './targets';

/** What `advance` returns in place of a node that reaches a goal. */
export const EMPTIED = 0;
export const PAUSED = -1;

/** Allows for the rounding of `TRAVELLED`, so that a route exactly as long as the limit is within it. */
const LENGTH_TOLERANCE = 1 + 1e-5;

/** The least saving that counts. A smaller one is only rounding error from adding the same steps in another order. */
const WORTHWHILE = 1e-9;

/**
 * From this weight up, the open set uses buckets. Their error is then small beside the error that the weight allows.
 */
export const ROUGH_WEIGHT = 1.15;
/** The first bucket begins at most this far below the start's key, in blocks. */
const MAX_KEY_FALL = 128;

/** The length of an edge, indexed by its `SQUARE_MASK` field. */
const SHORT_LENGTH = Float64Array.from({ length: At.SQUARE_MASK + 1 }, (_, square) => Math.sqrt(square));

/** An estimate to use in place of the goals' own, which may also keep the search out of places. */
export interface Guide {
  /** What `measure` found. */
  readonly estimate: number;
  /** Sets `estimate` for a node that is being reached from another. False if the search should not go there. */
  measure(words: Int32Array, node: number, from: number): boolean;
}

/** Weighted A* with no reopening, over any agent type's graph. It runs in slices, and allocates nothing per node. */
export class AStar {
  /** The nodes expanded so far, in order. */
  expanded: Int32Array = new Int32Array(256);
  expandedCount = 0;
  /** How many nodes were not opened because the route to them would pass the length limit. */
  withheld = 0;
  /**
   * A node is dropped if the length that it has left cannot bring the route within this distance of a goal. It is
   * infinite until the caller sets it, which it does once the length limit has withheld a node.
   */
  mustComeWithin: number = Number.POSITIVE_INFINITY;

  private readonly open = new OpenSet();
  /** The next node to expand, if it has already been taken out of `open`. Otherwise 0. */
  private front = 0;
  /** What `siftEdges` found. */
  private promising = new Int32Array(32);
  /** The result of `measureEdge`. That call is too rare to be inlined, so returning the double would allocate it. */
  private measured = DOUBLE_ZERO;
  private start = 0;
  private weight = 1.5;
  private maxLength = DOUBLE_ZERO;
  private countsPenalties = true;
  private guide: Guide | undefined = undefined;
  // A node's stamp is one of these three, or else it is from an earlier search.
  private withheldStamp = 0;
  private openStamp = 0;
  private closedStamp = 0;

  constructor(
    private readonly graph: NavGraph,
    private readonly targets: Targets,
    private readonly edgeCosts: EdgeCosts,
  ) {}

  /** Without `countsPenalties` it finds the shortest route rather than the cheapest, still avoiding what is forbidden. */
  begin(start: number, weight: number, maxLength: number, countsPenalties: boolean, guide: Guide | undefined): void {
    const { graph } = this;
    this.guide = guide;
    this.start = start;
    this.weight = weight;
    this.maxLength = maxLength * LENGTH_TOLERANCE;
    this.countsPenalties = countsPenalties;
    this.withheldStamp = ++graph.lastStamp;
    this.openStamp = ++graph.lastStamp;
    this.closedStamp = ++graph.lastStamp;
    this.expandedCount = 0;
    this.withheld = 0;
    this.mustComeWithin = Number.POSITIVE_INFINITY;

    graph.costs[start * At.NODE_DOUBLES] = 0;
    graph.floats[start * At.NODE_WORDS + At.TRAVELLED] = 0;
    graph.words[start * At.NODE_WORDS + At.PARENT] = 0;
    graph.words[start * At.NODE_WORDS + At.STAMP] = this.openStamp;
    this.clearOpen();
    this.front = start;
  }

  /** Expands up to `budget` nodes. Returns the node at which a goal was reached, or `EMPTIED`, or `PAUSED`. */
  advance(budget: number): number {
    const { graph, open, targets, openStamp } = this;
    const limit = this.expandedCount + budget;
    while (limit > this.expanded.length) this.expanded = grown(this.expanded);
    const prunes = this.mustComeWithin < Number.POSITIVE_INFINITY;
    let node = this.front || open.pop();
    for (; node !== 0; node = open.pop()) {
      if (graph.words[node * At.NODE_WORDS + At.STAMP] !== openStamp) continue;
      if (targets.isReached(node) || this.expandedCount === limit) break;
      graph.words[node * At.NODE_WORDS + At.STAMP] = this.closedStamp;
      if (prunes && this.isHopeless(node)) {
        this.withheld++;
        continue;
      }
      this.expanded[this.expandedCount++] = node;
      if (!graph.isExpanded(node)) graph.expand(node);
      this.relaxEdges(node, this.siftEdges(node));
    }
    this.front = node;
    if (node === 0) return EMPTIED;
    return targets.isReached(node) ? node : PAUSED;
  }

  /** Whether this search has found a way to the node. */
  hasReached(node: number): boolean {
    const stamp = this.graph.words[node * At.NODE_WORDS + At.STAMP];
    return stamp === this.openStamp || stamp === this.closedStamp;
  }

  openNodes(): number[] {
    const { words } = this.graph;
    const nodes = new Set([this.front, ...this.open.nodes()]);
    return [...nodes].filter((node) => words[node * At.NODE_WORDS + At.STAMP] === this.openStamp);
  }

  /** Sorts the open nodes again. Call it after the wanted goals have changed. */
  reorder(): void {
    const { graph, targets } = this;
    const nodes = this.openNodes();
    this.clearOpen();
    for (const node of nodes)
      this.open.push(node, graph.costs[node * At.NODE_DOUBLES]! + this.weight * targets.estimate(graph.words, node));
  }

  /** How many nodes the route to this one has. */
  depthOf(node: number): number {
    const { words } = this.graph;
    let depth = 0;
    for (let each = node; each !== 0; each = words[each * At.NODE_WORDS + At.PARENT]! >> At.PARENT_SHIFT) depth++;
    return depth;
  }

  routeTo(end: number): PathNode[] {
    const { graph } = this;
    const { words, space } = graph;
    const chain: number[] = [];
    for (let node = end; node !== 0; node = words[node * At.NODE_WORDS + At.PARENT]! >> At.PARENT_SHIFT)
      chain.push(node);
    const { x, level, z } = placeOf(graph, chain[chain.length - 1]!);
    const nodes = [pathNode(space, x, level, z, restingMove(space, x, level, z))];
    for (let index = chain.length - 2; index >= 0; index--) {
      const node = chain[index]!;
      appendMove(nodes, graph, chain[index + 1]!, node, words[node * At.NODE_WORDS + At.PARENT]! & At.MOVE_MASK);
    }
    return nodes;
  }

  /** The cost of the route to a node. It includes penalties even if the search ignored them. */
  costTo(end: number): number {
    const { graph, edgeCosts } = this;
    let cost = graph.costs[end * At.NODE_DOUBLES]!;
    for (let node = end; !this.countsPenalties && node !== this.start; ) {
      const parent = graph.words[node * At.NODE_WORDS + At.PARENT]! >> At.PARENT_SHIFT;
      if (edgeCosts.allows(parent, node, graph.edges[graph.edgeBetween(parent, node) + At.EDGE_TERRAIN]!))
        cost += edgeCosts.penalty;
      node = parent;
    }
    return cost;
  }

  private clearOpen(): void {
    const { weight, guide, start } = this;
    const { words } = this.graph;
    // Keys begin at the weight times the start's estimate, and fall towards the estimate itself on the way to the goal.
    const estimate = guide?.measure(words, start, start) ? guide.estimate : this.targets.estimate(words, start);
    const base = Math.max(estimate, weight * estimate - MAX_KEY_FALL) - 1;
    this.open.reset(weight < ROUGH_WEIGHT ? Number.POSITIVE_INFINITY : base);
    this.front = 0;
  }

  /**
   * Lists in `promising` the node's edges that may improve the node that they lead to, and returns how many. About two
   * in three do not, in an order that a processor cannot predict, so the loop uses arithmetic and no branches.
   */
  private siftEdges(node: number): number {
    const { words, costs, details, edges } = this.graph;
    const start = details[node * At.DETAIL_WORDS + At.OUT_START]!;
    const end = details[node * At.DETAIL_WORDS + At.OUT_END]!;
    if (end - start > this.promising.length) this.promising = new Int32Array(end - start);
    const { promising, openStamp } = this;
    const costHere = costs[node * At.NODE_DOUBLES]! + WORTHWHILE;
    let count = 0;
    for (let edge = start; edge < end; edge += At.EDGE_WORDS) {
      const link = edges[edge + At.EDGE_LINK]!;
      const next = link >> At.NODE_SHIFT;
      const stamp = words[next * At.NODE_WORDS + At.STAMP]!;
      const leastCost = costHere + SHORT_LENGTH[(link >> At.SQUARE_SHIFT) & At.SQUARE_MASK]!;
      promising[count] = edge;
      count += +(stamp < openStamp) | (+(stamp === openStamp) & +(leastCost < costs[next * At.NODE_DOUBLES]!));
    }
    return count;
  }

  private relaxEdges(node: number, count: number): void {
    const { graph, open, promising, targets, edgeCosts, weight, maxLength, withheldStamp, openStamp, guide } = this;
    const { words, costs, floats, edges } = graph;
    const pricedMask = edgeCosts.mask;
    const costHere = costs[node * At.NODE_DOUBLES]!;
    const travelledHere = floats[node * At.NODE_WORDS + At.TRAVELLED]!;
    for (let i = 0; i < count; i++) {
      const edge = promising[i]!;
      const link = edges[edge + At.EDGE_LINK]!;
      const next = link >> At.NODE_SHIFT;
      const nextAt = next * At.NODE_WORDS;
      const stamp = words[nextAt + At.STAMP]!;
      const terrain = edges[edge + At.EDGE_TERRAIN]!;
      const square = (link >> At.SQUARE_SHIFT) & At.SQUARE_MASK;
      if (square === 0) this.measureEdge(node, next);
      const length = square === 0 ? this.measured : SHORT_LENGTH[square]!;
      let cost = costHere + length;
      if ((terrain & pricedMask) !== 0) {
        if (!edgeCosts.allows(node, next, terrain)) continue;
        if (this.countsPenalties) cost += edgeCosts.penalty;
      }
      if (stamp === openStamp && cost > costs[next * At.NODE_DOUBLES]! - WORTHWHILE) continue;

      const travelled = travelledHere + length;
      if (travelled > maxLength) {
        if (stamp >= withheldStamp) continue;
        words[nextAt + At.STAMP] = withheldStamp;
        this.withheld++;
        continue;
      }
      if (guide !== undefined && !guide.measure(words, next, node)) continue;
      if (stamp === withheldStamp) this.withheld--;
      costs[next * At.NODE_DOUBLES] = cost;
      floats[nextAt + At.TRAVELLED] = travelled;
      words[nextAt + At.PARENT] = (node << At.PARENT_SHIFT) | (link & At.MOVE_MASK);
      words[nextAt + At.STAMP] = openStamp;
      open.push(next, cost + weight * (guide === undefined ? targets.estimate(words, next) : guide.estimate));
    }
  }

  private measureEdge(from: number, to: number): void {
    this.measured = this.graph.distance(from, to);
  }

  private isHopeless(node: number): boolean {
    const { words, floats } = this.graph;
    const { wanted } = this.targets;
    const spare = this.maxLength - floats[node * At.NODE_WORDS + At.TRAVELLED]!;
    for (let i = 0; i < wanted.length; i++) {
      if (wanted[i]!.measure(words, node).leastRemaining(spare) <= this.mustComeWithin) return false;
    }
    return true;
  }
}
