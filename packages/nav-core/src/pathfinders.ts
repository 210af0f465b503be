import type { VoxelWorld } from '@mobwise/world-core';
import { storeOf } from '@mobwise/world-core/internal';
import { CACHE_CAP_BYTES, graphCacheOf } from './graph/nav-graph-cache';
import type { Goal } from './request/goals';
import { type NavigationRequest, requestFault } from './request/navigation-request';
import type { SearchControl } from './request/search-control';
import { invalidResult, type PathResult } from './results/path-result';
import { claimGraphCache, interruptionOf, plan } from './search/planner';

function findPath(request: NavigationRequest, control: SearchControl | undefined): PathResult {
  const fault = requestFault(request);
  if (fault !== undefined) return invalidResult(fault);
  const cache = claimGraphCache(storeOf(request.world));
  try {
    return plan(cache, request, interruptionOf(control));
  } finally {
    cache.release();
  }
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
}

/** Plans on the calling thread, for a mob that walks. */
export class DiscreteGroundPathfinder {
  findPath(request: NavigationRequest, control?: SearchControl): PathResult {
    const mode = request?.mode ?? 'GROUND';
    if (mode === 'GROUND') return findPath(request, control);
    return invalidResult(requestFault(request) ?? `mode must be GROUND here; EntityPathfinder plans for ${mode}`);
  }
}

/** What this thread's searches have memoised about a world, and the most that they will keep. */
export function plannerMemory(world: VoxelWorld): { readonly bytes: number; readonly capBytes: number } {
  return { bytes: graphCacheOf(storeOf(world)).bytes, capBytes: CACHE_CAP_BYTES };
}
