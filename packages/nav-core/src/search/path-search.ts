import type { Point } from '@mobwise/world-core';
import type { NavGraph } from '../graph/nav-graph';
import type { TerrainCostTable } from '../profiles/terrain-cost-table';
import type { GroundSearchLimits } from '../request/limits';
import type { SearchRequest } from '../request/navigation-request';
import { createResult, type PathResult, type PathStatus, type PathStop } from '../results/path-result';
import { AStar, EMPTIED, PAUSED } from './a-star';
import { BestPartialNode } from './best-partial-node';
import { EdgeCosts } from './edge-costs';
import type { Interruption } from './interruption';
import { positionOf } from './route';
import { Snap } from './snap';
import { type Target, Targets } from './targets';
import { UnreachabilityProof } from './unreachability-proof';

/** The graph that one search may build before it ends as FRONTIER_TRUNCATED: on the ground, about a million places. */
export const SEARCH_CEILING_BYTES: number = 256 * 2 ** 20;

/** Nodes expanded between looks at the clock, the signal and the progress made. */
const SLICE = 128;
/** A search that stalls within this many blocks of its goal has probably met the wall of an enclosure. */
const AT_THE_WALL = 12;
/** How many places to flood backwards for each slice without progress. */
const FLOOD = 4;
/**
 * Once a goal is proved sealed, how many nodes to try for a nearer miss: just outside the enclosure, for each block
 * that it reaches, which is enough to go round it; and elsewhere.
 */
const PATIENCE_OUTSIDE = 32;
const PATIENCE_ELSEWHERE = 8192;
const JUST_OUTSIDE = 4;

/** Answers requests on one graph: runs A*, as often as it takes to be sure, and says truly why it stopped. */
export class PathSearch {
  readonly snap: Snap;
  readonly targets: Targets;
  readonly edgeCosts: EdgeCosts;
  private readonly aStar: AStar;
  private readonly bestPartial: BestPartialNode;
  private readonly proof: UnreachabilityProof;

  private start = 0;
  private limits!: GroundSearchLimits;
  private interruption!: Interruption;
  private visited = 0;

  constructor(readonly graph: NavGraph) {
    this.snap = new Snap(graph.space);
    this.targets = new Targets(graph, this.snap);
    this.edgeCosts = new EdgeCosts(graph);
    this.aStar = new AStar(graph, this.targets, this.edgeCosts);
    this.bestPartial = new BestPartialNode(graph, this.aStar, this.edgeCosts);
    this.proof = new UnreachabilityProof(graph, this.aStar, this.edgeCosts);
  }

  run(
    request: SearchRequest,
    costTable: TerrainCostTable,
    limits: GroundSearchLimits,
    interruption: Interruption,
  ): PathResult {
    const { graph, snap, targets, edgeCosts } = this;
    targets.aimAt(request.goal, limits.reachRange);
    if (!snap.find(request.start, true)) return this.strandedAt(request.start);
    this.start = graph.nodeAt(snap.x, snap.level, snap.z);
    this.limits = limits;
    this.interruption = interruption;
    this.visited = 0;
    this.proof.reset();
    edgeCosts.begin(costTable, request.influences, request.start);

    const quick = this.pass(limits.heuristicWeight, true, true);
    return quick.stop === 'LENGTH_BOUNDED' ? this.makeSure(quick) : quick;
  }

  /**
   * A* keeps one way to each place, the cheapest that it has seen, so it can lose a route that the limit only just
   * allows: to the weight, or to a longer way round a penalty. A search for the shortest route loses none.
   */
  private makeSure(quick: PathResult): PathResult {
    const { targets, edgeCosts, limits } = this;
    const wasExact = limits.heuristicWeight <= 1;
    if (
      (wasExact && !edgeCosts.metPenalty) ||
      targets.estimate(this.graph.words, this.start) > limits.maxPathLength + 1
    )
      return quick;
    const shortest = this.pass(1, false, false);
    if (!shortest.found) {
      const { status, stop } = shortest;
      return { ...quick, status, stop: stop === 'FRONTIER_TRUNCATED' ? stop : quick.stop, visited: this.visited };
    }
    const cheapest = wasExact || !edgeCosts.metPenalty ? shortest : this.pass(1, true, false);
    return cheapest.found ? cheapest : { ...shortest, visited: this.visited };
  }

  /** One run of A*. Without `wantsPartial` it looks only where a whole route could still be within the limit. */
  private pass(weight: number, countsPenalties: boolean, wantsPartial: boolean): PathResult {
    const { aStar, bestPartial, targets } = this;
    targets.want(targets.all);
    aStar.begin(this.start, weight, this.limits.maxPathLength, countsPenalties);
    bestPartial.begin(this.start, targets.all);
    if (!wantsPartial) aStar.mustComeWithin = 0;
    for (;;) {
      const interrupted = this.interruption.check();
      if (interrupted !== undefined) return this.partial(interrupted, 'FRONTIER_TRUNCATED');
      const end = this.advance();
      if (end > 0) return targets.all.length === 1 ? this.found(end, targets.all[0]!) : this.bestAlternative(end);
      bestPartial.review(targets.all);
      if (end === EMPTIED) return this.partial('PARTIAL', this.whyEmptied(wantsPartial));
      if (this.isSpent) return this.partial('PARTIAL', 'FRONTIER_TRUNCATED');
      if (!wantsPartial) continue;
      if (aStar.withheld > 0) aStar.mustComeWithin = bestPartial.remaining;
      if (bestPartial.sinceProgress >= SLICE / 2 && this.givesUpOnSealedGoal())
        return this.partial('PARTIAL', 'FRONTIER_EXHAUSTED');
    }
  }

  private advance(): number {
    const { aStar } = this;
    const before = aStar.expandedCount;
    const end = aStar.advance(Math.min(SLICE, Math.floor(this.limits.maxVisited - this.visited)) | 0);
    this.visited += aStar.expandedCount - before;
    const { onVisit } = this.interruption.control;
    for (let i = before; onVisit !== undefined && i < aStar.expandedCount; i++)
      onVisit(positionOf(this.graph, aStar.expanded[i]!));
    return end;
  }

  private get isSpent(): boolean {
    return this.visited + 1 > this.limits.maxVisited || this.graph.bytes > SEARCH_CEILING_BYTES;
  }

  /** Spends a little on proving the goal sealed, and once it is, a little more on ending the route near it. */
  private givesUpOnSealedGoal(): boolean {
    const { bestPartial, proof } = this;
    if (bestPartial.sideways <= AT_THE_WALL) proof.tryRoom(this.targets.all);
    proof.advance(this.targets.all, FLOOD);
    if (proof.state !== 'sealed') return false;
    return (
      bestPartial.sinceProgress >=
      (bestPartial.sideways <= proof.extent + JUST_OUTSIDE ? PATIENCE_OUTSIDE * (proof.extent + 1) : PATIENCE_ELSEWHERE)
    );
  }

  private whyEmptied(triesProof: boolean): PathStop {
    const { aStar, proof, edgeCosts } = this;
    if (aStar.withheld === 0 && !edgeCosts.metUnloaded) return 'FRONTIER_EXHAUSTED';
    // The proof gets about the effort that the search had, and enough for any room.
    if (triesProof) proof.advance(this.targets.all, Math.max(this.visited, 1024));
    return aStar.withheld > 0 ? 'LENGTH_BOUNDED' : 'CHUNK_UNLOADED';
  }

  /** Having reached one goal, goes on while another could still be reached in fewer nodes. */
  private bestAlternative(firstEnd: number): PathResult {
    const { aStar, graph, proof, targets } = this;
    const stride = graph.space.agent.jumpGap + 1;
    let best: PathResult | undefined;
    const canBeatBest = (target: Target, node: number, depth: number): boolean =>
      depth + target.measure(graph.words, node).leastMoves(stride) < best!.nodes.length;

    for (let end = firstEnd; end !== EMPTIED; end = this.advance()) {
      if (end !== PAUSED) {
        const reached = targets.reachedAt(end)!;
        if (best === undefined || aStar.depthOf(end) < best.nodes.length) best = this.found(end, reached);
        targets.want(targets.wanted.filter((target) => target !== reached && canBeatBest(target, this.start, 1)));
        if (targets.wanted.length === 0) break;
        aStar.reorder();
        proof.reset();
      } else {
        proof.tryRoom(targets.wanted);
        if (proof.state === 'sealed') break;
      }
      const isWorthGoingOn = aStar.openNodes().some((node) => {
        const depth = aStar.depthOf(node);
        return targets.wanted.some((target) => canBeatBest(target, node, depth));
      });
      if (!isWorthGoingOn || this.isSpent || this.interruption.check() !== undefined) break;
    }
    return { ...best!, visited: this.visited };
  }

  private found(end: number, target: Target): PathResult {
    return this.result('FOUND', 'REACHED', end, target);
  }

  /** A proof stands, whatever then ended the hunt for a nearer miss; but a caller's interruption is reported as such. */
  private partial(status: PathStatus, stop: PathStop): PathResult {
    const isProved = status === 'PARTIAL' && this.proof.state === 'sealed';
    const { bestPartial } = this;
    if (!isProved && stop !== 'FRONTIER_EXHAUSTED')
      return this.result(status, stop, bestPartial.node, bestPartial.target);
    return this.result(status, 'FRONTIER_EXHAUSTED', bestPartial.nodeShortOfHarm, bestPartial.target);
  }

  private result(status: PathStatus, stop: PathStop, end: number, target: Target): PathResult {
    const { aStar } = this;
    return createResult(
      status,
      stop,
      aStar.routeTo(end),
      aStar.costTo(end),
      this.visited,
      target.point ?? positionOf(this.graph, end),
    );
  }

  /** The result for a start that has no place: in rock, over the void, out of water, or in an unloaded chunk. */
  private strandedAt({ x, y, z }: Point): PathResult {
    const stop = this.graph.space.isLoaded(this.snap.x, this.snap.z) ? 'FRONTIER_EXHAUSTED' : 'CHUNK_UNLOADED';
    return createResult(
      'PARTIAL',
      stop,
      [{ x, y, z, movement: 'WALK' }],
      0,
      0,
      this.targets.all[0]!.point ?? { x, y, z },
    );
  }
}
