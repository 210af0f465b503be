import type { Point } from '@mobwise/world-core';
import type { NavGraph } from '../graph/nav-graph';
import type { GroundSearchLimits } from '../request/limits';
import { createResult, type PathResult, type PathStatus, type PathStop } from '../results/path-result';
import { AStar, type Guide, PAUSED } from './a-star';
import { BestPartialNode } from './best-partial-node';
import type { EdgeCosts } from './edge-costs';
import type { Interruption } from './interruption';
import { positionOf, routeTo } from './route';
import type { Target, Targets } from './targets';

/** The memory that one search may fill before it ends as FRONTIER_TRUNCATED: on the ground, up to two million places. */
export const SEARCH_CEILING_BYTES: number = 256 * 2 ** 20;

/** Nodes expanded between looks at the clock, the signal and the progress made. */
export const SLICE = 128;
/** Where nodes are slow, a slice is cut into steps of about this many milliseconds. */
const STEP_MILLIS = 1;

/** One request's use of A*: it may make several passes, which share one budget. */
export class SearchRun {
  readonly aStar: AStar;
  readonly bestPartial: BestPartialNode;
  /** The graph's node for the start. */
  start = 0;
  limits!: GroundSearchLimits;
  interruption!: Interruption;
  /** The nodes expanded by all passes so far. */
  visited = 0;
  /** Whether one slice may take long, as with a wide box or many influences. */
  private hasSlowNodes = false;
  /** How many nodes to expand between looks at the clock, if so. */
  private step = 1;

  constructor(
    readonly graph: NavGraph,
    readonly targets: Targets,
    edgeCosts: EdgeCosts,
  ) {
    this.aStar = new AStar(graph, targets, edgeCosts);
    this.bestPartial = new BestPartialNode(graph, this.aStar, edgeCosts);
  }

  get isSpent(): boolean {
    return this.visited + 1 > this.limits.maxVisited || this.isOverCeiling;
  }

  get isOverCeiling(): boolean {
    return this.graph.bytes + this.aStar.workspace.bytes > SEARCH_CEILING_BYTES;
  }

  begin(start: number, limits: GroundSearchLimits, interruption: Interruption, hasSlowNodes: boolean): void {
    this.hasSlowNodes = hasSlowNodes;
    this.step = 1;
    this.start = start;
    this.limits = limits;
    this.interruption = interruption;
    this.visited = 0;
  }

  beginPass(weight: number, countsPenalties: boolean, guide?: Guide): void {
    const { targets } = this;
    targets.want(targets.all);
    this.aStar.begin(this.start, weight, this.limits.maxPathLength, countsPenalties, guide);
    this.bestPartial.begin(targets.all);
  }

  /** Runs one slice of the pass, and returns what `AStar.advance` does. */
  advance(): number {
    const { aStar } = this;
    const before = aStar.expandedCount;
    const budget = Math.min(SLICE, Math.floor(this.limits.maxVisited - this.visited)) | 0;
    const end = this.hasSlowNodes ? this.advanceInSteps(budget) : aStar.advance(budget);
    this.visited += aStar.expandedCount - before;
    const { onVisit } = this.interruption.control;
    for (let i = before; onVisit !== undefined && i < aStar.expandedCount; i++)
      onVisit(this.positionOf(aStar.workspace.expanded[i]!));
    return end;
  }

  found(end: number, target: Target): PathResult {
    return this.result('FOUND', 'REACHED', end, target);
  }

  /** The route to the best node that `bestPartial` has reviewed. */
  partial(status: PathStatus, stop: PathStop): PathResult {
    const { bestPartial } = this;
    const end = stop === 'FRONTIER_EXHAUSTED' ? bestPartial.nodeShortOfHarm : bestPartial.node;
    return this.result(status, stop, end, bestPartial.target);
  }

  /** The slice ends on the same node as it would in one go, unless the search is interrupted, so timing decides no route. */
  private advanceInSteps(budget: number): number {
    for (let left = budget; ; ) {
      const began = performance.now();
      const step = Math.min(this.step, left);
      const end = this.aStar.advance(step);
      this.step = performance.now() - began < STEP_MILLIS ? Math.min(this.step * 2, SLICE) : Math.max(step >> 1, 1);
      left -= step;
      if (end !== PAUSED || left <= 0 || this.interruption.check() !== undefined) return end;
    }
  }

  private result(status: PathStatus, stop: PathStop, end: number, target: Target): PathResult {
    const { aStar } = this;
    const goal = target.point ?? this.positionOf(end);
    const nodes = routeTo(this.graph.space, aStar.nodes, end);
    return createResult(status, stop, nodes, aStar.costTo(end), this.visited, goal);
  }

  private positionOf(node: number): Point {
    return positionOf({ space: this.graph.space, words: this.aStar.nodes.words }, node);
  }
}
