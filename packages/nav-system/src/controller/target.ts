import type { Goal } from '@mobwise/nav-core';
import { copyGoal, isPointGoal } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import { distance, Vector } from '@mobwise/world-core/internal';

function sameCell(a: Point, b: Point): boolean {
  return (
    Math.floor(a.x) === Math.floor(b?.x) && Math.floor(a.y) === Math.floor(b.y) && Math.floor(a.z) === Math.floor(b.z)
  );
}

/** Whether two goals would be searched for alike. `b` has not been validated. */
function sameGoal(a: Goal, b: Goal): boolean {
  if (isPointGoal(a) || isPointGoal(b)) return isPointGoal(a) && isPointGoal(b) && sameCell(a, b);
  switch (a.goal) {
    case 'column':
      return b.goal === a.goal && Math.floor(a.x) === Math.floor(b.x) && Math.floor(a.z) === Math.floor(b.z);
    case 'anyOf':
      return (
        b.goal === a.goal &&
        a.goals.length === b.goals?.length &&
        a.goals.every((each, index) => sameGoal(each, b.goals[index]!))
      );
    default:
      return b.goal === a.goal && a.range === b.range && sameCell(a.point, b.point);
  }
}

/** How far a place is from meeting a goal, in a straight line; 0 if it does. */
export function shortfall(goal: Goal, place: Point): number {
  if (isPointGoal(goal)) return distance(goal, place);
  switch (goal.goal) {
    case 'near':
      return Math.max(0, distance(goal.point, place) - goal.range);
    case 'awayFrom':
      return Math.max(0, goal.range - distance(goal.point, place));
    case 'column':
      return Math.hypot(
        Math.max(0, Math.abs(Math.floor(goal.x) + 0.5 - place.x) - 0.5),
        Math.max(0, Math.abs(Math.floor(goal.z) + 0.5 - place.z) - 0.5),
      );
    default:
      return goal.goals.reduce((least, each) => Math.min(least, shortfall(each, place)), Number.POSITIVE_INFINITY);
  }
}

function centreOf(goal: Goal): Point | undefined {
  if (isPointGoal(goal)) return goal;
  return goal.goal === 'near' ? goal.point : undefined;
}

/** A controller's goal. A point is kept in place, so that chasing one allocates nothing. */
export class Target {
  /** Live, if it is a point. */
  goal: Goal | undefined = undefined;
  /** Goes up whenever the goal changes enough to need another search. */
  version = 0;
  private readonly point = new Vector();

  /** Takes in the goal if it needs no other search than the present one does. */
  absorbs(goal: Goal): boolean {
    if (this.goal === undefined || !sameGoal(this.goal, goal)) return false;
    if (!isPointGoal(goal)) return true;
    // Text would pass for a number in the comparison of cells.
    if (typeof goal.x !== 'number' || typeof goal.y !== 'number' || typeof goal.z !== 'number') return false;
    this.movePoint(goal);
    return true;
  }

  /** Whether the goal has moved no more than `range` blocks from an earlier one. */
  isNear(earlier: Goal, range: number): boolean {
    const [now, then] = [centreOf(this.goal!), centreOf(earlier)];
    return now !== undefined && then !== undefined && distance(now, then) <= range;
  }

  set(goal: Goal): void {
    if (isPointGoal(goal)) this.movePoint(goal);
    this.goal = isPointGoal(goal) ? this.point : copyGoal(goal);
    this.version++;
  }

  clear(): void {
    this.goal = undefined;
    this.version++;
  }

  /** A copy that will not change. */
  snapshot(): Goal | undefined {
    return this.goal === this.point ? copyGoal(this.point) : this.goal;
  }

  /** Not `Vector.copy`, which users' points of every shape would slow down. */
  private movePoint({ x, y, z }: Point): void {
    this.point.x = x;
    this.point.y = y;
    this.point.z = z;
  }
}
