import { distanceSquared } from '@mobwise/world-core/internal';
import { copyGoal, type Goal, isPointGoal } from '../request/goals';
import type { PathSearch } from '../search/path-search';
import type { Target } from '../search/targets';

interface Aimed {
  readonly goal: Goal;
  readonly reachRange: number;
  readonly revision: number;
  readonly target: Target;
}

const lastAimed = new WeakMap<PathSearch, Aimed>();

/** For the goals that fields answer. Points in one cell can snap to different places, so they must be equal. */
function isIdentical(a: Goal, b: Goal): boolean {
  if (isPointGoal(a) || isPointGoal(b)) return isPointGoal(a) && isPointGoal(b) && distanceSquared(a, b) === 0;
  if (a.goal !== 'near' || b.goal !== 'near') return false;
  return a.range === b.range && a.snap === b.snap && distanceSquared(a.point, b.point) === 0;
}

/**
 * The target of a single goal, in the world as it is at `revision`. A crowd asks for the same goal many times in a row,
 * and it is snapped only once. The target's `node` is not to be used, as an eviction may have renumbered it.
 */
export function targetOf(search: PathSearch, goal: Goal, reachRange: number, revision: number): Target {
  const last = lastAimed.get(search);
  if (last?.revision === revision && last.reachRange === reachRange && isIdentical(last.goal, goal)) return last.target;
  search.targets.aimAt(goal, reachRange);
  const target = search.targets.all[0]!;
  lastAimed.set(search, { goal: copyGoal(goal), reachRange, revision, target });
  return target;
}
