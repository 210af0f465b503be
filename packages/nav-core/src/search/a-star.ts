import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { grown } from '../graph/growth';
import * as At from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { NOT_PLAIN } from '../graph/plain-ground';
import { HEADING_SHIFT, headingsOf, stepsCoveredBy, stepX, stepZ, TOP_MASK } from '../moves/packed-steps';
import { TerrainBit } from '../profiles/terrain';
import { FEET } from '../space/columns';
import { LEVEL_SHIFT } from '../space/levels';
import type { EdgeCosts } from './edge-costs';
import {
  CLOSED,
  GRAPH_NODE_SHIFT,
  type NodePool,
  OPEN,
  START,
  STATE_MASK,
  STATUS,
  UNREACHED,
  WITHHELD,
} from './node-pool';
import type { OpenSet } from './open-set';
import type { Targets } from './targets';
import type { Workspace } from './workspace';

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

/** The length of a plain step, indexed by its `top`, plus 8 if it is diagonal. */
const STEP_LENGTH = Float64Array.from({ length: 16 }, (_, at) => Math.sqrt(1 + (at >> 3) + ((at & 7) - FEET) ** 2));
/** All the terrain that a plain step has. */
const PLAIN_TERRAIN = TerrainBit.WALKABLE | At.ANY_EDGE;

/** An estimate to use in place of the goals' own, which may also keep the search out of places. */
export interface Guide {
  /** What `measure` found. */
  readonly estimate: number;
  /** Sets `estimate` for a node that is being reached from another. False if the search should not go there. */
  measure(words: Int32Array, node: number, from: number): boolean;
  /** Is called as a node is about to be expanded. False if the search has left it behind. */
  admits(node: number): boolean;
}

/**
 * Weighted A* with no reopening, for any agent type. It takes packed steps on plain ground, and the graph's edges
 * elsewhere. It runs in slices, and allocates nothing per node. Its nodes are those of `nodes`, not of the graph.
 */
export class AStar {
  workspace!: Workspace;
  nodes!: NodePool;
  expandedCount = 0;
  /** How many nodes were not opened because the route to them would pass the length limit. */
  withheld = 0;
  /**
   * A node is dropped if the length that it has left cannot bring the route within this distance of a goal. It is
   * infinite until the caller sets it, which it does once the length limit has withheld a node.
   */
  mustComeWithin: number = Number.POSITIVE_INFINITY;

  private open!: OpenSet;
  /** The next node to expand, if it has already been taken out of `open`. Otherwise 0. */
  private front = 0;
  /** The edges that `siftEdges` found, and then the nodes that an expansion has improved. */
  private found = new Int32Array(32);
  /** The result of `measureEdge`. That call is too rare to be inlined, so returning the double would allocate it. */
  private measured = DOUBLE_ZERO;
  private weight = 1.5;
  private maxLength = DOUBLE_ZERO;
  private countsPenalties = true;
  private takesPlainSteps = false;
  private guide: Guide | undefined = undefined;
  /** Marks the graph's nodes that this pass has met. The `PARENT` word of such a node holds its node in the pool. */
  private stamp = 0;

  constructor(
    private readonly graph: NavGraph,
    private readonly targets: Targets,
    private readonly edgeCosts: EdgeCosts,
  ) {}

  /**
   * `start` is a node of the graph. Without `countsPenalties` it finds the shortest route rather than the cheapest,
   * still avoiding what is forbidden.
   */
  begin(start: number, weight: number, maxLength: number, countsPenalties: boolean, guide: Guide | undefined): void {
    const { graph } = this;
    const { nodes, open } = this.workspace;
    this.nodes = nodes;
    this.open = open;
    this.guide = guide;
    this.weight = weight;
    this.maxLength = maxLength * LENGTH_TOLERANCE;
    this.countsPenalties = countsPenalties;
    this.takesPlainSteps = graph.plain.applies && (this.edgeCosts.mask & PLAIN_TERRAIN) === 0;
    this.stamp = graph.plain.stamp = ++graph.lastStamp;
    this.expandedCount = 0;
    this.withheld = 0;
    this.mustComeWithin = Number.POSITIVE_INFINITY;

    nodes.clear();
    this.meet(start);
    nodes.costs[START * At.NODE_DOUBLES] = 0;
    nodes.floats[START * At.NODE_WORDS + At.TRAVELLED] = 0;
    nodes.words[START * At.NODE_WORDS + At.PARENT] = 0;
    nodes.covered[START] = 0;
    nodes.setState(START, OPEN);
    this.clearOpen();
    this.front = START;
  }

  /** Expands up to `budget` nodes. Returns the node at which a goal was reached, or `EMPTIED`, or `PAUSED`. */
  advance(budget: number): number {
    const { nodes, open, targets, workspace, guide } = this;
    const limit = this.expandedCount + budget;
    while (limit > workspace.expanded.length) workspace.expanded = grown(workspace.expanded);
    const prunes = this.mustComeWithin < Number.POSITIVE_INFINITY;
    let node = this.front || open.pop();
    for (; node !== 0; node = open.pop()) {
      if (nodes.stateOf(node) !== OPEN) continue;
      if (targets.isReached(nodes.words, node) || this.expandedCount === limit) break;
      nodes.setState(node, CLOSED);
      if (guide !== undefined && !guide.admits(node)) continue;
      if (prunes && this.isHopeless(node)) {
        this.withheld++;
        continue;
      }
      workspace.expanded[this.expandedCount++] = node;
      const steps = this.takesPlainSteps ? this.plainStepsFrom(node) : NOT_PLAIN;
      this.openImproved(node, steps === NOT_PLAIN ? this.relaxEdges(node) : this.relaxSteps(node, steps));
    }
    this.front = node;
    if (node === 0) return EMPTIED;
    return targets.isReached(nodes.words, node) ? node : PAUSED;
  }

  /** Whether this search has found a way to a node of the graph. */
  hasReached(graphNode: number): boolean {
    const { words } = this.graph;
    const at = graphNode * At.NODE_WORDS;
    return this.nodes.stateOf(this.nodes.find(words[at + At.X]!, words[at + At.LEVEL]!, words[at + At.Z]!)) >= OPEN;
  }

  openNodes(): number[] {
    const nodes = new Set([this.front, ...this.open.nodes()]);
    return [...nodes].filter((node) => this.nodes.stateOf(node) === OPEN);
  }

  /** Sorts the open nodes again. Call it after the wanted goals have changed. */
  reorder(): void {
    const { words, costs } = this.nodes;
    const nodes = this.openNodes();
    this.clearOpen();
    for (const node of nodes)
      this.open.push(node, costs[node * At.NODE_DOUBLES]! + this.weight * this.targets.estimate(words, node));
  }

  /** The cost of the route to a node. It includes penalties even if the search ignored them. */
  costTo(end: number): number {
    const { graph, nodes, edgeCosts } = this;
    let cost = nodes.costs[end * At.NODE_DOUBLES]!;
    for (let node = end; !this.countsPenalties && node !== START; node = nodes.parentOf(node)) {
      const [from, to] = [nodes.graphNodeOf(nodes.parentOf(node)), nodes.graphNodeOf(node)];
      const edge = from === 0 || to === 0 ? 0 : graph.edgeBetween(from, to);
      if (edge !== 0 && edgeCosts.allows(from, to, graph.edges[edge + At.EDGE_TERRAIN]!)) cost += edgeCosts.penalty;
    }
    return cost;
  }

  private clearOpen(): void {
    const { weight, guide } = this;
    const { words } = this.nodes;
    // Keys begin at the weight times the start's estimate, and fall towards the estimate itself on the way to the goal.
    const estimate = guide?.measure(words, START, START) ? guide.estimate : this.targets.estimate(words, START);
    const base = Math.max(estimate, weight * estimate - MAX_KEY_FALL) - 1;
    this.open.reset(weight < ROUGH_WEIGHT ? Number.POSITIVE_INFINITY : base);
    this.front = 0;
  }

  private plainStepsFrom(node: number): number {
    const { words } = this.nodes;
    const at = node * At.NODE_WORDS;
    return this.graph.plain.stepsFrom(words[at + At.X]!, words[at + At.LEVEL]!, words[at + At.Z]!);
  }

  /** Lists in `found` the nodes to which the steps give a better way, and returns how many. */
  private relaxSteps(node: number, steps: number): number {
    const { nodes, found, maxLength } = this;
    nodes.reserve(8);
    const { words, costs, floats, covered } = nodes;
    const { moves } = this.graph.plain.dry;
    const x = words[node * At.NODE_WORDS + At.X]!;
    const level = words[node * At.NODE_WORDS + At.LEVEL]!;
    const z = words[node * At.NODE_WORDS + At.Z]!;
    const costHere = costs[node * At.NODE_DOUBLES]!;
    const travelledHere = floats[node * At.NODE_WORDS + At.TRAVELLED]!;
    let count = 0;
    for (let rest = headingsOf(steps) & headingsOf(steps ^ covered[node]!); rest !== 0; ) {
      const at = 31 - Math.clz32(rest);
      rest ^= 1 << at;
      const top = (steps >> at) & TOP_MASK;
      const next = nodes.nodeAt(x + stepX(at), level + ((top - FEET) << LEVEL_SHIFT), z + stepZ(at));
      const length = STEP_LENGTH[(((at >> HEADING_SHIFT) & 1) << 3) | top]!;
      const status = words[next * At.NODE_WORDS + STATUS]!;
      const isCheaper = costHere + length + WORTHWHILE < costs[next * At.NODE_DOUBLES]!;
      if ((+isCheaper & +((status & STATE_MASK) !== CLOSED)) === 0) continue;
      if (travelledHere + length > maxLength) {
        this.withhold(next);
        continue;
      }
      costs[next * At.NODE_DOUBLES] = costHere + length;
      floats[next * At.NODE_WORDS + At.TRAVELLED] = travelledHere + length;
      words[next * At.NODE_WORDS + At.PARENT] = (node << At.PARENT_SHIFT) | moves[top]!;
      covered[next] = stepsCoveredBy(steps, at);
      found[count++] = next;
    }
    return count;
  }

  /** The same for the node's edges in the graph. */
  private relaxEdges(node: number): number {
    const { graph, nodes, edgeCosts, maxLength } = this;
    const from = nodes.graphNodeOf(node) || this.addToGraph(node);
    if (!graph.isExpanded(from)) graph.expand(from);
    const promising = this.siftEdges(from, node);
    nodes.reserve(promising);
    const { found } = this;
    const { edges } = graph;
    const { words, costs, floats, covered } = nodes;
    const costHere = costs[node * At.NODE_DOUBLES]!;
    const travelledHere = floats[node * At.NODE_WORDS + At.TRAVELLED]!;
    let count = 0;
    for (let i = 0; i < promising; i++) {
      const link = edges[found[i]! + At.EDGE_LINK]!;
      const terrain = edges[found[i]! + At.EDGE_TERRAIN]!;
      const to = link >> At.NODE_SHIFT;
      const square = (link >> At.SQUARE_SHIFT) & At.SQUARE_MASK;
      if (square === 0) this.measureEdge(from, to);
      const length = square === 0 ? this.measured : At.SHORT_LENGTH[square]!;
      let cost = costHere + length;
      if ((terrain & edgeCosts.mask) !== 0) {
        if (!edgeCosts.allows(from, to, terrain)) continue;
        if (this.countsPenalties) cost += edgeCosts.penalty;
      }
      const next = this.meet(to);
      if (cost + WORTHWHILE >= costs[next * At.NODE_DOUBLES]! || nodes.stateOf(next) === CLOSED) continue;
      if (travelledHere + length > maxLength) {
        this.withhold(next);
        continue;
      }
      costs[next * At.NODE_DOUBLES] = cost;
      floats[next * At.NODE_WORDS + At.TRAVELLED] = travelledHere + length;
      words[next * At.NODE_WORDS + At.PARENT] = (node << At.PARENT_SHIFT) | (link & At.MOVE_MASK);
      covered[next] = 0;
      found[count++] = next;
    }
    return count;
  }

  /**
   * Lists in `found` the edges of a graph's node that may improve the node that they lead to, and returns how many.
   * About two in three do not, in an order that a processor cannot predict, so the loop uses arithmetic and no branches.
   */
  private siftEdges(from: number, node: number): number {
    const { words: graphWords, details, edges } = this.graph;
    const { words, costs } = this.nodes;
    const start = details[from * At.DETAIL_WORDS + At.OUT_START]!;
    const end = details[from * At.DETAIL_WORDS + At.OUT_END]!;
    if (end - start > this.found.length) this.found = new Int32Array(end - start);
    const { found, stamp } = this;
    const costHere = costs[node * At.NODE_DOUBLES]! + WORTHWHILE;
    let count = 0;
    for (let edge = start; edge < end; edge += At.EDGE_WORDS) {
      const link = edges[edge + At.EDGE_LINK]!;
      const at = (link >> At.NODE_SHIFT) * At.NODE_WORDS;
      const next = graphWords[at + At.PARENT]! & -+(graphWords[at + At.STAMP] === stamp);
      const leastCost = costHere + At.SHORT_LENGTH[(link >> At.SQUARE_SHIFT) & At.SQUARE_MASK]!;
      const isOpen = +((words[next * At.NODE_WORDS + STATUS]! & STATE_MASK) !== CLOSED);
      found[count] = edge;
      count += isOpen & +(leastCost < costs[next * At.NODE_DOUBLES]!);
    }
    return count;
  }

  /** Opens the first `count` nodes of `found`, which have been reached from `from`, unless the guide refuses them. */
  private openImproved(from: number, count: number): void {
    const { found, open, targets, guide, weight } = this;
    const { words, costs } = this.nodes;
    for (let i = 0; i < count; i++) {
      const node = found[i]!;
      const status = words[node * At.NODE_WORDS + STATUS]!;
      if ((status & STATE_MASK) === WITHHELD) this.withheld--;
      words[node * At.NODE_WORDS + STATUS] = (status & ~STATE_MASK) | OPEN;
      if (guide !== undefined && !guide.measure(words, node, from)) continue;
      const estimate = guide === undefined ? targets.estimate(words, node) : guide.estimate;
      open.push(node, costs[node * At.NODE_DOUBLES]! + weight * estimate);
    }
  }

  private withhold(node: number): void {
    if (this.nodes.stateOf(node) !== UNREACHED) return;
    this.nodes.setState(node, WITHHELD);
    this.withheld++;
  }

  /** The pool's node for a node of the graph. */
  private meet(graphNode: number): number {
    const { words } = this.graph;
    const at = graphNode * At.NODE_WORDS;
    if (words[at + At.STAMP] === this.stamp) return words[at + At.PARENT]!;
    const node = this.nodes.nodeAt(words[at + At.X]!, words[at + At.LEVEL]!, words[at + At.Z]!);
    this.nodes.words[node * At.NODE_WORDS + STATUS]! |= graphNode << GRAPH_NODE_SHIFT;
    words[at + At.STAMP] = this.stamp;
    words[at + At.PARENT] = node;
    return node;
  }

  private addToGraph(node: number): number {
    const { words } = this.nodes;
    const at = node * At.NODE_WORDS;
    const graphNode = this.graph.nodeAt(words[at + At.X]!, words[at + At.LEVEL]!, words[at + At.Z]!);
    this.meet(graphNode);
    return graphNode;
  }

  private measureEdge(from: number, to: number): void {
    this.measured = this.graph.distance(from, to);
  }

  private isHopeless(node: number): boolean {
    const { words, floats } = this.nodes;
    const { wanted } = this.targets;
    const spare = this.maxLength - floats[node * At.NODE_WORDS + At.TRAVELLED]!;
    for (let i = 0; i < wanted.length; i++) {
      if (wanted[i]!.measure(words, node).leastRemaining(spare) <= this.mustComeWithin) return false;
    }
    return true;
  }
}
