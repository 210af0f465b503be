import type { Goal } from '@mobwise/nav-core';
import { copyGoal, type GoalTest, goalTest, isPointGoal, sameGoal } from '@mobwise/nav-core/internal';
import type { Point, Steerable } from '@mobwise/world-core';
import { distance, storeOf, Vector } from '@mobwise/world-core/internal';

/** Judges places against a goal, for one mob. */
export function testOf(goal: Goal, { world, box }: Steerable): GoalTest {
  return goalTest(goal, { blocks: storeOf(world), box });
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
