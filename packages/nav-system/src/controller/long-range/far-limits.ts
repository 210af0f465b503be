import type { Goal, GroundSearchLimits } from '@mobwise/nav-core';
import { isPointGoal, ROUGH_WEIGHT } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import type { BlockReader } from '@mobwise/world-core/internal';
import type { ControllerSettings } from '../../settings';

/** The most places that a far or a widened search expands, unless the mob's own limits allow more. */
export const MAX_WIDE_VISITS: number = 2 ** 19;
/** The most blocks that one plan spans in a straight line. A goal that is further still takes several. */
const MAX_SPAN = 2048;
/** How many times the way across and then up or down a route with edits may be. */
const EDITING_ROOM = 1.5;

/** The middle of a goal that has one. Only such goals can be planned for over regions. */
function middleOf(goal: Goal): { x: number; y?: number; z: number } | undefined {
  if (isPointGoal(goal) || goal.goal === 'column' || goal.goal === 'nearColumn') return goal;
  return goal.goal === 'near' ? goal.point : goal.goal === 'sight' ? goal.block : undefined;
}

function hasOwnLimits({ options }: ControllerSettings): boolean {
  return (options.limits?.maxPathLength ?? options.limits?.maxVisited) !== undefined;
}

/**
 * The limits with which a mob that edits plans for a near goal. They leave room to go across and then up or down. With
 * less, the only route that fits may be a tunnel on the slant, which takes several times as long.
 */
export function withRoomToEdit(
  limits: GroundSearchLimits,
  settings: ControllerSettings,
  start: Point,
  goal: Goal,
): GroundSearchLimits {
  const middle = settings.terraform === undefined || hasOwnLimits(settings) ? undefined : middleOf(goal);
  if (middle === undefined) return limits;
  const span = Math.hypot(middle.x - start.x, middle.z - start.z);
  const wanted = EDITING_ROOM * (span + Math.abs((middle.y ?? start.y) - start.y));
  if (span > limits.maxPathLength + 1 || wanted <= limits.maxPathLength) return limits;
  return { ...limits, maxPathLength: 2 ** Math.ceil(Math.log2(wanted)) };
}

/**
 * The limits with which to plan the whole way to a far goal at once. Undefined if the goal is near, if the user has
 * set `maxPathLength` or `maxVisited`, or if regions could not guide the search, which would then be slow.
 */
export function farLimits(
  settings: ControllerSettings,
  blocks: BlockReader,
  start: Point,
  goal: Goal,
  hasInfluences: boolean,
): GroundSearchLimits | undefined {
  const { limits, maxDetour, terraform } = settings;
  const middle = middleOf(goal);
  if (middle === undefined || hasOwnLimits(settings)) return undefined;
  const span = Math.hypot(middle.x - start.x, middle.z - start.z);
  if (span <= limits.maxPathLength || terraform !== undefined || limits.heuristicWeight < ROUGH_WEIGHT)
    return undefined;
  if (hasInfluences && (span > MAX_SPAN || !blocks.isLoaded(Math.floor(middle.x), Math.floor(middle.z))))
    return undefined;
  // A power of two, so that a crowd's requests are of few kinds.
  const maxPathLength = Math.min(2 ** Math.ceil(Math.log2(span)), MAX_SPAN) + maxDetour;
  return { ...limits, maxPathLength, maxVisited: MAX_WIDE_VISITS };
}
