import type { Point } from '@mobwise/world-core';
import type { BlockReader, CellBounds } from '@mobwise/world-core/internal';
import type { GoalBounds } from '../goals/goal-test';
import { wasReadSince } from '../graph/invalidation';
import type { NavGraphCache } from '../graph/nav-graph-cache';
import { MAX_AVOID_RADIUS } from '../influences/influences';
import type { SearchRequest } from '../request/navigation-request';
import type { SearchControl } from '../request/search-control';
import { createResult, type PathResult } from '../results/path-result';
import type { AgentType } from '../space/agent-type';
import { claimGraphCache, interruptionOf, type MobSettings, plan, searchFor } from './planner';

/**
 * How many times to search when edits keep landing where the search reads. After that, a shortened route is returned.
 */
const ATTEMPTS = 4;
const ANY_HEIGHT = { minY: -(2 ** 13), maxY: 2 ** 13 };

export interface SharedSearch {
  readonly result: PathResult;
  /** True if edits kept the result from being what a search of the present world would give. It is still safe to follow. */
  readonly raced: boolean;
}

/** Where the owning thread has been changing the world since the cache caught up, at any height. */
function changesInFlight({ blocks, revision }: NavGraphCache, { influences }: MobSettings): CellBounds[] {
  const margin = influences?.length ? MAX_AVOID_RADIUS : 0;
  const changes: CellBounds[] = [];
  blocks.journal.visitChanges(revision, blocks.journal.begun, ({ minX, minZ, maxX, maxZ }) => {
    changes.push({ ...ANY_HEIGHT, minX: minX - margin, minZ: minZ - margin, maxX: maxX + margin, maxZ: maxZ + margin });
  });
  return changes;
}

function isNear({ x, z }: Pick<Point, 'x' | 'z'>, change: CellBounds, agent: AgentType): boolean {
  const reach = agent.reachSideways + agent.span;
  return (
    x > change.minX - reach && x < change.maxX + reach + 1 && z > change.minZ - reach && z < change.maxZ + reach + 1
  );
}

/** A goal without bounds reads no blocks but those round the nodes that the search visited. */
function isGoalNear({ minX, minZ, maxX, maxZ }: GoalBounds, change: CellBounds, agent: AgentType): boolean {
  const nearest = { x: Math.max(minX, Math.min(change.minX, maxX)), z: Math.max(minZ, Math.min(change.minZ, maxZ)) };
  return Number.isFinite(maxX - minX) && isNear(nearest, change, agent);
}

const isWholeRoute = ({ found, nodes }: PathResult): boolean => found && nodes.length > 0;

/** Keeps the part of a result that is clear of the changes. A proof depends on the whole world, so it is never kept. */
function salvage(result: PathResult, changes: readonly CellBounds[], agent: AgentType): PathResult {
  const { status, nodes, cost, visited, goal } = result;
  const doubtful = nodes.findIndex((node) => changes.some((change) => isNear(node, change, agent)));
  if (doubtful < 0 && isWholeRoute(result)) return result;
  const kept = doubtful < 0 ? nodes : nodes.slice(0, Math.max(doubtful, 1));
  const keptCost = (cost * (kept.length - 1)) / Math.max(nodes.length - 1, 1);
  return createResult(result.found ? 'PARTIAL' : status, 'FRONTIER_TRUNCATED', kept, keptCost, visited, goal);
}

/**
 * Searches a world that another thread may be editing, for a request that is known to be sound. A search that raced an
 * edit to anything it read is done again; if that cannot help, only the part of it that the edits spared is returned.
 */
export function searchBlocks(
  blocks: BlockReader,
  request: SearchRequest,
  control?: SearchControl,
  wantsRoute = true,
): SharedSearch {
  const interruption = interruptionOf(control);
  const cache = claimGraphCache(blocks);
  try {
    for (let attempt = 1; ; attempt++) {
      const { graph, targets, longRange } = searchFor(cache, request);
      const oldStamp = graph.lastStamp;
      const result = plan(cache, request, interruption, wantsRoute);
      if (blocks.journal.begun === cache.revision || result.status === 'FAILED') return { result, raced: false };

      const { agent } = graph.space;
      const goals = targets.all.map(({ bounds }) => bounds);
      const changes = changesInFlight(cache, request).filter(
        (change) =>
          isNear(request.start, change, agent) ||
          goals.some((bounds) => isGoalNear(bounds, change, agent)) ||
          wasReadSince(graph, oldStamp, change) ||
          // A route is checked place by place, but a proof rests on the regions.
          (!isWholeRoute(result) && longRange.regions.wasRead(change)),
      );
      if (changes.length === 0) return { result, raced: false };
      const searched = cache.revision;
      cache.catchUp();
      if (attempt === ATTEMPTS || cache.revision === searched)
        return { result: salvage(result, changes, agent), raced: true };
    }
  } finally {
    cache.release();
  }
}
