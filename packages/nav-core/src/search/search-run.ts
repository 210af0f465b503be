import type { NavGraph } from '../graph/nav-graph';
import type { GroundSearchLimits } from '../request/limits';
import { createResult, type PathResult, type PathStatus, type PathStop } from '../results/path-result';
import { AStar, type Guide } from './a-star';
import { BestPartialNode } from './best-partial-node';
import type { EdgeCosts } from './edge-costs';
import type { Interruption } from './interruption';
import { positionOf } from './route';
import type { Target, Targets } from './targets';

/** The graph that one search may build before it ends as FRONTIER_TRUNCATED: on the ground, about a million places. */
export const SEARCH_CEILING_BYTES: number = 256 * 2 ** 20;

/** Nodes expanded between looks at the clock, the signal and the progress made. */
export const SLICE = 128;

/** One request's use of A*: it may make several passes, which share one budget. */
export class SearchRun {
  readonly aStar: AStar;
  readonly bestPartial: BestPartialNode;
  start = 0;
  limits!: GroundSearchLimits;
  interruption!: Interruption;
  /** The nodes expanded by all passes so far. */
  visited = 0;

  constructor(
    readonly graph: NavGraph,
    readonly targets: Targets,
    edgeCosts: EdgeCosts,
  ) {
    this.aStar = new AStar(graph, targets, edgeCosts);
    this.bestPartial = new BestPartialNode(graph, this.aStar, edgeCosts);
  }

  get isSpent(): boolean {
    return this.visited + 1 > this.limits.maxVisited || this.graph.bytes > SEARCH_CEILING_BYTES;
  }

  begin(start: number, limits: GroundSearchLimits, interruption: Interruption): void {
    this.start = start;
    this.limits = limits;
    this.interruption = interruption;
    this.visited = 0;
  }

  beginPass(weight: number, countsPenalties: boolean, guide?: Guide): void {
    const { targets } = this;
    targets.want(targets.all);
    this.aStar.begin(this.start, weight, this.limits.maxPathLength, countsPenalties, guide);
    this.bestPartial.begin(this.start, targets.all);
  }

  /** Runs one slice of the pass, and returns what `AStar.advance` does. */
  advance(): number {
    const { aStar } = this;
    const before = aStar.expandedCount;
    const end = aStar.advance(Math.min(SLICE, Math.floor(this.limits.maxVisited - this.visited)) | 0);
    this.visited += aStar.expandedCount - before;
    const { onVisit } = this.interruption.control;
    for (let i = before; onVisit !== undefined && i < aStar.expandedCount; i++)
      onVisit(positionOf(this.graph, aStar.expanded[i]!));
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

  private result(status: PathStatus, stop: PathStop, end: number, target: Target): PathResult {
    const { aStar } = this;
    const goal = target.point ?? positionOf(this.graph, end);
    return createResult(status, stop, aStar.routeTo(end), aStar.costTo(end), this.visited, goal);
  }
}
