import type { Goal, GroundSearchLimits } from '@mobwise/nav-core';
import { isPointGoal, ROUGH_WEIGHT } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import type { BlockReader } from '@mobwise/world-core/internal';
import type { ControllerSettings } from '../../settings';

/** The most places that a far or a widened search expands, unless the mob's own limits allow more. */
export const MAX_WIDE_VISITS: number = 2 ** 19;
/** The most blocks that one plan spans in a straight line. A goal that is further still takes several. */
const MAX_SPAN = 2048;

/** The middle of a goal that has one. Only such goals can be planned for over regions. */
function middleOf(goal: Goal): Pick<Point, 'x' | 'z'> | undefined {
  if (isPointGoal(goal) || goal.goal === 'column' || goal.goal === 'nearColumn') return goal;
  return goal.goal === 'near' ? goal.point : goal.goal === 'sight' ? goal.block : undefined;
}

/**
 * The limits with which to plan the whole way to a far goal at once. Undefined if the goal is near, if the user has
 * set `maxPathLength` or `maxVisited`, or if regions could not guide the search, which would then be slow.
 */
export function farLimits(
  { limits, options, maxDetour, terraform }: ControllerSettings,
  blocks: BlockReader,
  start: Point,
  goal: Goal,
  hasInfluences: boolean,
): GroundSearchLimits | undefined {
  const middle = middleOf(goal);
  const hasOwnLimits = (options.limits?.maxPathLength ?? options.limits?.maxVisited) !== undefined;
  if (middle === undefined || hasOwnLimits) return undefined;
  const span = Math.hypot(middle.x - start.x, middle.z - start.z);
  if (span <= limits.maxPathLength || terraform !== undefined || limits.heuristicWeight < ROUGH_WEIGHT)
    return undefined;
  if (hasInfluences && (span > MAX_SPAN || !blocks.isLoaded(Math.floor(middle.x), Math.floor(middle.z))))
    return undefined;
  // A power of two, so that a crowd's requests are of few kinds.
  const maxPathLength = Math.min(2 ** Math.ceil(Math.log2(span)), MAX_SPAN) + maxDetour;
  return { ...limits, maxPathLength, maxVisited: MAX_WIDE_VISITS };
}
