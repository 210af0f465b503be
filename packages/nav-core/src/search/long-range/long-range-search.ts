import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import type { TerrainCostTable } from '../../profiles/terrain-cost-table';
import type { PathResult, PathStop } from '../../results/path-result';
import { EMPTIED, ROUGH_WEIGHT } from '../a-star';
import type { SearchRun } from '../search-run';
import { RegionPlanner } from './region-planner';

/**
 * A pass turns to the regions once it has expanded this many nodes, and this many more for each block that it has
 * come nearer. Until then, building regions would cost more than it saves.
 */
const STRUGGLE = 768;
/** The same for a flier or a fish, whose nodes have three times the edges. */
const STRUGGLE_IN_THE_OPEN = 256;
/** The same within `SHORT_LIMIT`, where a pass soon ends by itself. */
const STRUGGLE_IF_SHORT = 1536;
/**
 * The same for a walker that jumps gaps or dives, within `SHORT_LIMIT`. Masks cover less of its ground, so its regions
 * cost more to build again after an edit than most such searches do.
 */
const STRUGGLE_IF_AGILE = 4096;
const STRUGGLE_PER_BLOCK = 4;
/** Up to this length limit, a search for a goal that it cannot arrive at soon runs out of places by itself. */
const SHORT_LIMIT = 128;
/** A corridor's estimate is closer than a straight line, so a guided pass needs only this share of the weight. */
const GUIDED_WEIGHT = 0.9;
/** A route that costs this many times what its corridor promised has met something that regions do not show. */
const DISAPPOINTMENT = 1.6;
/** How many blocks nearer the regions must come to an unreachable goal for a second pass to be worth making. */
const WORTHWHILE_GAIN = 4;
/** How many nodes to try for a nearer miss, where the regions show none and where they do. */
const PATIENCE = 128;
const PATIENCE_WITH_HOPE = 8192;

/**
 * Brings the regions in when A* struggles. They either lay a corridor for a second, guided pass, or show why there is
 * no route. Every choice depends on the request and the blocks alone, and never on which regions were already built.
 */
export class LongRangeSearch {
  readonly regions: RegionPlanner;
  /** Why the request has no route, once the regions have shown it. */
  stop: PathStop | undefined = undefined;
  /** Whether the unguided pass must begin again, because a guided one has overwritten its state. */
  mustRestart = false;
  /** A route that a guided pass found but that may be far from the best. */
  fallback: PathResult | undefined = undefined;

  private wasConsulted = false;
  private hasFinding = false;
  private patience = 0;
  private startRemaining = DOUBLE_ZERO;
  private costTable!: TerrainCostTable;
  private hasInfluences = false;

  constructor(private readonly run: SearchRun) {
    this.regions = new RegionPlanner(run.graph);
  }

  begin(costTable: TerrainCostTable, hasInfluences: boolean): void {
    this.costTable = costTable;
    this.hasInfluences = hasInfluences;
    this.stop = this.fallback = undefined;
    this.wasConsulted = this.hasFinding = this.mustRestart = false;
    this.startRemaining = -1;
    this.regions.reset();
  }

  /** Is called between the slices of the unguided pass. Returns the request's result, if it has one. */
  review(): PathResult | undefined {
    const { run } = this;
    if (this.stop !== undefined)
      return run.bestPartial.sinceProgress >= this.patience ? run.partial('PARTIAL', this.stop) : undefined;
    if (this.wasConsulted || !this.isStruggling()) return undefined;
    this.wasConsulted = true;
    return this.consult();
  }

  /** For a pass that has run out of places: whether it would have without its length limit and with every chunk loaded. */
  provesSealed(): boolean {
    if (this.hasFinding) return this.stop === 'FRONTIER_EXHAUSTED';
    return this.beginRegions() && this.regions.mayBeSealed && this.regions.connect() === 'sealed';
  }

  /** How a search with no length limit would stop, if the regions alone can tell. */
  reachability(): PathStop | undefined {
    const { regions, run } = this;
    if (!this.beginRegions()) return undefined;
    const finding = regions.connect();
    if (finding === 'sealed') return 'FRONTIER_EXHAUSTED';
    if (finding !== 'connected') return finding === 'unloaded' ? 'CHUNK_UNLOADED' : 'FRONTIER_TRUNCATED';
    // Regions know nothing of influences or of breath, and either can shut the way that they found.
    const mayDrown = run.graph.space.agent.floats && regions.wentUnderwater;
    return this.hasInfluences || mayDrown ? undefined : 'REACHED';
  }

  private isStruggling(): boolean {
    const { aStar, bestPartial, graph, start } = this.run;
    const least = this.leastStruggle();
    if (aStar.expandedCount < least) return false;
    if (this.startRemaining < 0) this.startRemaining = bestPartial.target.measure(graph.words, start).remaining;
    const gained = Math.max(this.startRemaining - bestPartial.remaining, 0);
    return aStar.expandedCount >= least + STRUGGLE_PER_BLOCK * gained;
  }

  private leastStruggle(): number {
    const { walks, jumpGap, divesOnBreath } = this.run.graph.space.agent;
    if (!walks) return STRUGGLE_IN_THE_OPEN;
    if (this.run.limits.maxPathLength > SHORT_LIMIT) return STRUGGLE;
    return jumpGap > 0 || divesOnBreath ? STRUGGLE_IF_AGILE : STRUGGLE_IF_SHORT;
  }

  private beginRegions(): boolean {
    const { start, targets, limits, interruption } = this.run;
    return this.regions.begin(start, targets.all, this.costTable, limits.maxVisited, interruption);
  }

  private consult(): PathResult | undefined {
    const { run, regions } = this;
    const { maxPathLength, heuristicWeight } = run.limits;
    const mayGuide = heuristicWeight >= ROUGH_WEIGHT && run.targets.all.length === 1;
    const mayApproach = mayGuide && maxPathLength > SHORT_LIMIT && !this.hasInfluences;
    const isInRange = run.targets.estimate(run.graph.words, run.start) <= maxPathLength;
    if (!(isInRange || mayApproach) || !this.beginRegions()) return undefined;
    if (!isInRange || regions.isGoalUnloaded) return mayApproach ? this.approachOutOfReach(isInRange) : undefined;

    this.hasFinding = true;
    const finding = mayGuide ? regions.route(maxPathLength, mayApproach) : regions.connect();
    if (finding === 'connected') return mayGuide ? this.followToGoal() : undefined;
    if (finding !== 'sealed' && !(finding === 'unloaded' && mayApproach)) return undefined;
    this.stop = finding === 'sealed' ? 'FRONTIER_EXHAUSTED' : 'CHUNK_UNLOADED';
    return this.endNear(regions.approach(maxPathLength), mayGuide);
  }

  /** For a goal that lies beyond the length limit or in an unloaded chunk, so that no search can arrive. */
  private approachOutOfReach(isInRange: boolean): PathResult | undefined {
    const { regions } = this;
    const { maxPathLength } = this.run.limits;
    const isSealed = regions.mayBeSealed && regions.connect() === 'sealed';
    const left = regions.approach(maxPathLength);
    if (isSealed || regions.obstacle === 'sealed') this.stop = 'FRONTIER_EXHAUSTED';
    else if (!isInRange && regions.wasWithheld) this.stop = 'LENGTH_BOUNDED';
    else if (regions.isGoalUnloaded && regions.metUnloaded) this.stop = 'CHUNK_UNLOADED';
    else return undefined;
    this.hasFinding = true;
    return this.endNear(left, true);
  }

  private beginGuidedPass(): void {
    const weight = Math.max(this.run.limits.heuristicWeight * GUIDED_WEIGHT, ROUGH_WEIGHT);
    this.run.beginPass(weight, true, this.regions.corridor);
  }

  private followToGoal(): PathResult | undefined {
    const { run } = this;
    const { corridor } = this.regions;
    this.beginGuidedPass();
    for (let end = -1; end !== EMPTIED; ) {
      const cutShort = this.cutShort();
      if (cutShort !== undefined) return cutShort;
      end = run.advance();
      if (end <= 0) continue;
      const result = run.found(end, run.targets.all[0]!);
      if (result.cost <= DISAPPOINTMENT * corridor.expectedCost) return result;
      this.fallback = result;
      break;
    }
    // The length limit or an influence has shut the corridor, or has made it dear.
    this.mustRestart = true;
    return undefined;
  }

  /** Ends the route near a goal that cannot be reached. `left` is how near the corridor comes. */
  private endNear(left: number, mayGuide: boolean): PathResult | undefined {
    const { run } = this;
    const { bestPartial, targets } = run;
    const { corridor } = this.regions;
    const hasHope = left + WORTHWHILE_GAIN < bestPartial.remaining;
    this.patience = hasHope ? PATIENCE_WITH_HOPE : PATIENCE;
    if (!hasHope || !mayGuide) return this.review();

    const unguided = run.partial('PARTIAL', this.stop!);
    const unguidedRemaining = bestPartial.remaining;
    this.beginGuidedPass();
    let reachedEndAt = Number.POSITIVE_INFINITY;
    for (let end = -1; end !== EMPTIED && !run.isSpent; ) {
      const interrupted = run.interruption.check();
      if (interrupted !== undefined) return { ...unguided, status: interrupted, stop: 'FRONTIER_TRUNCATED' };
      end = run.advance();
      bestPartial.review(targets.all);
      // The length limit can keep the pass from the corridor's last region.
      if (corridor.isNearEnd || run.aStar.withheld > 0) reachedEndAt = Math.min(reachedEndAt, run.visited);
      if (Math.min(run.visited - reachedEndAt, bestPartial.sinceProgress) >= 2 * PATIENCE) break;
    }
    if (bestPartial.remaining < unguidedRemaining) return run.partial('PARTIAL', this.stop!);
    return { ...unguided, visited: run.visited };
  }

  /** The result of a guided pass that the caller or the budget has ended. */
  private cutShort(): PathResult | undefined {
    const { run } = this;
    const status = run.interruption.check() ?? (run.isSpent ? 'PARTIAL' : undefined);
    if (status === undefined) return undefined;
    run.bestPartial.review(run.targets.all);
    return run.partial(status, 'FRONTIER_TRUNCATED');
  }
}
