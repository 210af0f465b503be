import type { VoxelWorld } from '@mobwise/world-core';
import { type BlockReader, refuse, storeOf } from '@mobwise/world-core/internal';
import { CACHE_CAP_BYTES } from './graph/graph-budget';
import { graphCacheOf } from './graph/nav-graph-cache';
import type { Goal } from './request/goals';
import {
  type NavigationRequest,
  requestFault,
  type SearchRequest,
  withoutLengthLimit,
} from './request/navigation-request';
import type { SearchControl } from './request/search-control';
import { editsWorld } from './request/terraform';
import { invalidResult, type PathResult } from './results/path-result';
import { type Reachability, reachabilityOf } from './results/reachability';
import { claimGraphCache, interruptionOf, plan } from './search/planner';
import { type SharedSearch, searchBlocks } from './search/shared-search';
import { SlicedSearch } from './terraform/sliced-search';

function findPath(request: NavigationRequest, control: SearchControl | undefined): PathResult {
  const fault = requestFault(request);
  return fault === undefined ? answer(request, control, true) : invalidResult(fault);
}

function answer(request: NavigationRequest, control: SearchControl | undefined, wantsRoute: boolean): PathResult {
  if (editsWorld(request.terraform)) return new SlicedSearch(storeOf(request.world), request, control).finish();
  const cache = claimGraphCache(storeOf(request.world));
  try {
    return plan(cache, request, interruptionOf(control), wantsRoute);
  } finally {
    cache.release();
  }
}

/** Searches a world that another thread may be editing, for a request that is known to be sound. */
export function searchSharedWorld(
  blocks: BlockReader,
  request: SearchRequest,
  control?: SearchControl,
  wantsRoute = true,
): SharedSearch {
  if (!editsWorld(request.terraform)) return searchBlocks(blocks, request, control, wantsRoute);
  const search = new SlicedSearch(blocks, request, control);
  return { result: search.finish(), raced: search.raced };
}

/** Begins a search that the caller advances in slices, on its own thread. */
export function beginSearch(
  request: NavigationRequest,
  control?: SearchControl,
): Pick<SlicedSearch, 'advance' | 'best' | 'visited'> {
  const fault = requestFault(request);
  if (fault === undefined) return new SlicedSearch(storeOf(request.world), request, control);
  return { advance: () => invalidResult(fault), best: () => invalidResult(fault), visited: 0 };
}

/**
 * Plans on the calling thread, in any mode. It holds no state: what a search learns is kept with the world, for every
 * pathfinder on the thread.
 */
export class EntityPathfinder {
  findPath(request: NavigationRequest, control?: SearchControl): PathResult {
    return findPath(request, control);
  }

  /**
   * Searches for several goals on one frontier and one budget. Of those reached, the route with the fewest nodes wins;
   * if none is, the one that ends nearest by Manhattan distance.
   */
  findPathToAny(request: Omit<NavigationRequest, 'goal'>, goals: readonly Goal[], control?: SearchControl): PathResult {
    return findPath({ ...request, goal: { goal: 'anyOf', goals } }, control);
  }

  /**
   * Whether any route leads to the goal, however long. It is far quicker than finding one, and ignores
   * `limits.maxPathLength`. Throws a `RangeError` that names the field if the request is invalid.
   */
  reachability(request: NavigationRequest, control?: SearchControl): Reachability {
    refuse(requestFault(request));
    return reachabilityOf(answer(withoutLengthLimit(request), control, false));
  }
}

/** Plans on the calling thread, for a mob that walks. */
export class DiscreteGroundPathfinder {
  findPath(request: NavigationRequest, control?: SearchControl): PathResult {
    const mode = request?.mode ?? 'GROUND';
    if (mode === 'GROUND') return findPath(request, control);
    return invalidResult(requestFault(request) ?? `mode must be GROUND here; EntityPathfinder plans for ${mode}`);
  }
}

/** What this thread's searches have memoised about a world, and the most that they will keep about all worlds. */
export function plannerMemory(world: VoxelWorld): { readonly bytes: number; readonly capBytes: number } {
  return { bytes: graphCacheOf(storeOf(world)).bytes, capBytes: CACHE_CAP_BYTES };
}
