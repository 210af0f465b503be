import type { BlockReader } from '@mobwise/world-core/internal';
import type { NavGraph } from '../graph/nav-graph';
import { graphCacheOf, type NavGraphCache } from '../graph/nav-graph-cache';
import { resolveCapabilities } from '../profiles/capabilities';
import { resolveProfile } from '../profiles/profile';
import { costTableOf, type TerrainCostTable } from '../profiles/terrain-cost-table';
import { resolveLimits } from '../request/limits';
import type { SearchRequest } from '../request/navigation-request';
import { SearchControl } from '../request/search-control';
import { failedResult, type PathResult } from '../results/path-result';
import { withProofReach } from '../results/proof-reach';
import { withinBreath } from './breath-search';
import { Interruption } from './interruption';
import { PathSearch } from './path-search';
import { Workspace } from './workspace';

/** What a request says about its mob, apart from where it is and where it is going. */
export type MobSettings = Omit<SearchRequest, 'start' | 'goal'>;

const searches = new WeakMap<NavGraph, PathSearch>();
const NEVER_INTERRUPTED = new Interruption(SearchControl.NONE);

export function interruptionOf(control: SearchControl | undefined): Interruption {
  return control == null || control === SearchControl.NONE ? NEVER_INTERRUPTED : new Interruption(control);
}

/** Brings the cache up to date and takes it for one piece of work, which must end with `cache.release()`. */
export function claimGraphCache(blocks: BlockReader): NavGraphCache {
  const cache = graphCacheOf(blocks);
  cache.claim();
  cache.catchUp();
  return cache;
}

export function searchFor(
  cache: NavGraphCache,
  { box, mode = 'GROUND', capabilities, profile }: MobSettings,
): PathSearch {
  const graph = cache.graphFor(box, mode, resolveCapabilities(capabilities), resolveProfile(profile));
  let search = searches.get(graph);
  if (search === undefined) {
    search = new PathSearch(graph);
    searches.set(graph, search);
  }
  return search;
}

export function costTableFor({ profile, mode = 'GROUND' }: MobSettings): TerrainCostTable {
  return costTableOf(resolveProfile(profile), mode);
}

/**
 * Searches for a request that is known to be sound. Whatever a user's code throws becomes a FAILED result. Without
 * `wantsRoute` only the result's `stop` matters, and it may have no nodes.
 */
export function plan(
  cache: NavGraphCache,
  request: SearchRequest,
  interruption: Interruption,
  wantsRoute = true,
): PathResult {
  const search = searchFor(cache, request);
  const wasEmpty = search.graph.nodeCount === 1;
  const workspace = Workspace.claim();
  search.passes.aStar.workspace = workspace;
  try {
    const limits = resolveLimits(request.limits);
    let result = search.run(request, costTableFor(request), limits, interruption, wantsRoute);
    if (search.edgeCosts.metUnderwater) result = withinBreath(search, request.start, result, limits, interruption);
    if (wasEmpty || result.stop !== 'FRONTIER_TRUNCATED' || !search.passes.isOverCeiling)
      return withProofReach(result, search.longRange.regions.reach);
  } catch (error) {
    return failedResult(error);
  } finally {
    workspace.release();
  }
  // Earlier searches used part of the memory ceiling. A result must not depend on them, so search again on a new graph.
  cache.dropLatest();
  return plan(cache, request, interruption, wantsRoute);
}
