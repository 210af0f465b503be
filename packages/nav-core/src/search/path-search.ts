import type { Point } from '@mobwise/world-core';
import type { NavGraph } from '../graph/nav-graph';
import type { TerrainCostTable } from '../profiles/terrain-cost-table';
import type { GroundSearchLimits } from '../request/limits';
import type { SearchRequest } from '../request/navigation-request';
import { createResult, type PathResult, type PathStatus, type PathStop } from '../results/path-result';
import { EMPTIED, PAUSED } from './a-star';
import { EdgeCosts } from './edge-costs';
import type { Interruption } from './interruption';
import { LongRangeSearch } from './long-range/long-range-search';
import { START } from './node-pool';
import { SearchRun, SLICE } from './search-run';
import { Snap } from './snap';
import { type Target, Targets } from './targets';
import { UnreachabilityProof } from './unreachability-proof';

/** A search that stalls within this many blocks of its goal has probably met the wall of an enclosure. */
const AT_THE_WALL = 12;
/** How many places to flood backwards for each slice without progress. */
const FLOOD = 4;
/**
 * After a goal is proved sealed, the search tries this many more nodes for a nearer partial route. Just outside the
 * enclosure the figure is for each block of its extent, which is enough to go round it. Elsewhere it is a total.
 */
const PATIENCE_OUTSIDE = 32;
const PATIENCE_ELSEWHERE = 8192;
const JUST_OUTSIDE = 4;
/** A box that covers more cells than this makes every step of a search slow. A ravager covers twelve. */
const LARGE_BOX_CELLS = 16;

/** Answers requests on one graph. It runs A* again where one pass cannot be trusted, and reports why it stopped. */
export class PathSearch {
  readonly snap: Snap;
  readonly targets: Targets;
  readonly edgeCosts: EdgeCosts;
  readonly longRange: LongRangeSearch;
  readonly passes: SearchRun;
  private readonly proof: UnreachabilityProof;

  constructor(readonly graph: NavGraph) {
    this.snap = new Snap(graph.space);
    this.targets = new Targets(graph, this.snap);
    this.edgeCosts = new EdgeCosts(graph);
    this.passes = new SearchRun(graph, this.targets, this.edgeCosts);
    this.longRange = new LongRangeSearch(this.passes);
    this.proof = new UnreachabilityProof(graph, this.passes.aStar, this.edgeCosts);
  }

  run(
    request: SearchRequest,
    costTable: TerrainCostTable,
    limits: GroundSearchLimits,
    interruption: Interruption,
    wantsRoute: boolean,
  ): PathResult {
    const { graph, snap, edgeCosts, longRange } = this;
    longRange.begin(costTable, Boolean(request.influences?.length));
    const { span, cellsTall } = graph.space.agent;
    const isLarge = interruption.isPossible && span * span * cellsTall > LARGE_BOX_CELLS;
    const unplaced = this.place(request, limits, isLarge ? interruption : undefined);
    if (unplaced !== undefined) return unplaced;
    const hasSlowNodes = isLarge || (interruption.isPossible && Boolean(request.influences?.length));
    this.passes.begin(graph.nodeAt(snap.x, snap.level, snap.z), limits, interruption, hasSlowNodes);
    this.proof.reset();
    edgeCosts.begin(costTable, request.influences, request.start);

    const stop = wantsRoute ? undefined : longRange.reachability();
    if (stop !== undefined) return createResult(stop === 'REACHED' ? 'FOUND' : 'PARTIAL', stop, [], 0, 0, undefined);
    const quick = this.pass(limits.heuristicWeight, true, true);
    const { fallback } = longRange;
    if (fallback !== undefined && !(quick.found && quick.cost < fallback.cost))
      return { ...fallback, visited: quick.visited };
    return quick.stop === 'LENGTH_BOUNDED' ? this.makeSure(quick) : quick;
  }

  /** Snaps the goals and then the start. Returns the result, if the search ends there. */
  private place(
    { start, goal }: SearchRequest,
    { reachRange }: GroundSearchLimits,
    interruption: Interruption | undefined,
  ): PathResult | undefined {
    const { snap } = this;
    snap.interruption = interruption;
    try {
      this.targets.aimAt(goal, reachRange);
      const isPlaced = snap.find(start, true);
      const status = interruption?.check();
      if (status !== undefined) return { ...this.strandedAt(start), status, stop: 'FRONTIER_TRUNCATED' };
      return isPlaced ? undefined : this.strandedAt(start);
    } finally {
      snap.interruption = undefined;
    }
  }

  /**
   * A* keeps one way to each place, the cheapest that it has seen, so it can lose a route that the limit only just
   * allows: to the weight, or to a longer way round a penalty. A search for the shortest route loses none.
   */
  private makeSure(quick: PathResult): PathResult {
    const { targets, edgeCosts } = this;
    const { limits } = this.passes;
    const wasExact = limits.heuristicWeight <= 1;
    if (
      (wasExact && !edgeCosts.metPenalty) ||
      targets.estimate(this.graph.words, this.passes.start) > limits.maxPathLength + 1
    )
      return quick;
    const shortest = this.pass(1, false, false);
    if (!shortest.found) {
      const { status, stop } = shortest;
      return {
        ...quick,
        status,
        stop: stop === 'FRONTIER_TRUNCATED' ? stop : quick.stop,
        visited: this.passes.visited,
      };
    }
    const cheapest = wasExact || !edgeCosts.metPenalty ? shortest : this.pass(1, true, false);
    return cheapest.found ? cheapest : { ...shortest, visited: this.passes.visited };
  }

  /** One run of A*. Without `wantsPartial` it looks only where a whole route could still be within the limit. */
  private pass(weight: number, countsPenalties: boolean, wantsPartial: boolean): PathResult {
    const { passes, targets, longRange } = this;
    const { aStar, bestPartial } = passes;
    passes.beginPass(weight, countsPenalties);
    if (!wantsPartial) aStar.mustComeWithin = 0;
    for (;;) {
      const interrupted = this.passes.interruption.check();
      if (interrupted !== undefined) return this.partial(interrupted, 'FRONTIER_TRUNCATED');
      const end = this.passes.advance();
      if (end > 0)
        return targets.all.length === 1 ? this.passes.found(end, targets.all[0]!) : this.bestAlternative(end);
      bestPartial.review(targets.all);
      if (end === EMPTIED) return this.partial('PARTIAL', this.whyEmptied(wantsPartial));
      if (this.passes.isSpent) return this.partial('PARTIAL', 'FRONTIER_TRUNCATED');
      if (!wantsPartial) continue;
      if (aStar.withheld > 0) aStar.mustComeWithin = bestPartial.remaining;
      if (bestPartial.sinceProgress >= SLICE / 2 && this.givesUpOnSealedGoal())
        return this.partial('PARTIAL', 'FRONTIER_EXHAUSTED');
      const result = this.proof.state === 'sealed' && longRange.stop === undefined ? undefined : longRange.review();
      if (result !== undefined) return result;
      if (longRange.mustRestart) passes.beginPass(weight, countsPenalties);
      longRange.mustRestart = false;
    }
  }

  /**
   * Advances the proof that the goal is sealed. Returns true once it holds and the partial route has stopped improving.
   */
  private givesUpOnSealedGoal(): boolean {
    const { proof } = this;
    const { bestPartial } = this.passes;
    if (bestPartial.sideways <= AT_THE_WALL) proof.tryRoom(this.targets.all);
    // Regions prove larger enclosures, but know nothing of influences.
    if (this.edgeCosts.hasInfluences) proof.advance(this.targets.all, FLOOD);
    if (proof.state !== 'sealed') return false;
    return (
      bestPartial.sinceProgress >=
      (bestPartial.sideways <= proof.extent + JUST_OUTSIDE ? PATIENCE_OUTSIDE * (proof.extent + 1) : PATIENCE_ELSEWHERE)
    );
  }

  private whyEmptied(triesProof: boolean): PathStop {
    const { proof, edgeCosts } = this;
    const { aStar } = this.passes;
    if (aStar.withheld === 0 && !edgeCosts.metUnloaded) return 'FRONTIER_EXHAUSTED';
    if (triesProof) {
      // With influences, the flood gets about the effort that the search had.
      if (edgeCosts.hasInfluences) proof.advance(this.targets.all, Math.max(this.passes.visited, 1024));
      else proof.tryRoom(this.targets.all);
      if (proof.state === 'sealed' || this.longRange.provesSealed()) return 'FRONTIER_EXHAUSTED';
    }
    return aStar.withheld > 0 ? 'LENGTH_BOUNDED' : 'CHUNK_UNLOADED';
  }

  /** Continues a search that has reached one goal, for as long as another could still be reached in fewer nodes. */
  private bestAlternative(firstEnd: number): PathResult {
    const { graph, proof, targets } = this;
    const { aStar } = this.passes;
    const stride = graph.space.agent.jumpGap + 1;
    let best: PathResult | undefined;
    const canBeatBest = (target: Target, node: number, depth: number): boolean =>
      depth + target.measure(aStar.nodes.words, node).leastMoves(stride) < best!.nodes.length;

    for (let end = firstEnd; end !== EMPTIED; end = this.passes.advance()) {
      if (end !== PAUSED) {
        const reached = targets.reachedAt(aStar.nodes.words, end)!;
        if (best === undefined || aStar.nodes.depthOf(end) < best.nodes.length) best = this.passes.found(end, reached);
        targets.want(targets.wanted.filter((target) => target !== reached && canBeatBest(target, START, 1)));
        if (targets.wanted.length === 0) break;
        aStar.reorder();
        proof.reset();
      } else {
        proof.tryRoom(targets.wanted);
        if (proof.state === 'sealed') break;
      }
      const isWorthGoingOn = aStar.openNodes().some((node) => {
        const depth = aStar.nodes.depthOf(node);
        return targets.wanted.some((target) => canBeatBest(target, node, depth));
      });
      if (!isWorthGoingOn || this.passes.isSpent || this.passes.interruption.check() !== undefined) break;
    }
    return { ...best!, visited: this.passes.visited };
  }

  /**
   * Builds a partial result. A finished proof makes it FRONTIER_EXHAUSTED, unless the caller interrupted the search.
   */
  private partial(status: PathStatus, stop: PathStop): PathResult {
    if (status !== 'PARTIAL') return this.passes.partial(status, stop);
    const isProved = stop === 'FRONTIER_EXHAUSTED' || this.proof.state === 'sealed';
    return this.passes.partial(status, isProved ? 'FRONTIER_EXHAUSTED' : (this.longRange.stop ?? stop));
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
