import { centreOf } from '@mobwise/nav-cache/internal';
import type { Goal } from '@mobwise/nav-core';
import { copyGoal, type GoalTest, goalTest, isPointGoal, sameGoal } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import { distance, Vector } from '@mobwise/world-core/internal';
import type { Motor } from '../following/motor';
import type { EndReason } from './outcome';

/** A mob that has moved no further than this, in blocks, is still where its last navigation ended. */
const STAY_RANGE = 0.75;
/** The endings after which searching again from the same place would give the same answer. */
const BLOCKED: ReadonlySet<EndReason | undefined> = new Set(['UNREACHABLE', 'CHUNK_UNLOADED', 'GAVE_UP'] as const);

/** A controller's goal, and what has been learnt about it. A point is kept in place, so that moving it is cheap. */
export class Target {
  /** Live, if it is a point. */
  goal: Goal | undefined = undefined;
  /** Goes up whenever the goal changes enough to need another search. */
  version = 0;
  /** Whether the latest search for this goal proved that no route leads to it. */
  isUnreachable = false;

  private hasBeenUnreachable = false;
  /** How the last navigation to this goal ended, and where the mob then was. */
  private lastEnding: EndReason | undefined = undefined;
  private readonly endedAt = new Vector();
  private readonly point = new Vector();
  /** Made when it is first needed. */
  private cachedTest: GoalTest | undefined = undefined;

  constructor(
    private readonly motor: Motor,
    private reachRange: number,
  ) {}

  /** Whether the mob is at the goal, or has stayed where it arrived. */
  get isReached(): boolean {
    if (this.lastEnding === 'ARRIVED' && this.hasStayed) return true;
    try {
      this.cachedTest ??= this.testOf(this.goal!);
      return this.cachedTest.isMet(this.motor.mob.position);
    } catch {
      // A user's goal has thrown. The search calls it too, and ends the navigation with its error.
      return false;
    }
  }

  /** Whether the mob is still where it found no way on to this goal. */
  get isBlocked(): boolean {
    return BLOCKED.has(this.lastEnding) && this.hasStayed;
  }

  /** Call it when `limits.reachRange` or the mob's box has changed. */
  configure(reachRange: number): void {
    this.reachRange = reachRange;
    this.cachedTest = undefined;
  }

  /** How far a place is from a goal, in blocks, or 0 if a user's goal throws. The default is the present goal. */
  distanceFrom(place: Point, goal: Goal = this.goal!): number {
    try {
      return this.testOf(goal).distance(place);
    } catch {
      return 0;
    }
  }

  /** Replaces the goal, with a valid one or with none. */
  set(goal: Goal | undefined): void {
    if (goal !== undefined && isPointGoal(goal)) {
      this.movePoint(goal);
      this.goal = this.point;
    } else {
      this.goal = goal && copyGoal(goal);
    }
    this.version++;
    this.isUnreachable = this.hasBeenUnreachable = false;
    this.lastEnding = this.cachedTest = undefined;
  }

  /** Takes in a goal, which need not be valid, if the search for the present one would serve for it too. */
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
    const now = centreOf(this.goal!);
    const then = centreOf(earlier);
    return now !== undefined && then !== undefined && distance(now, then) <= range;
  }

  /** A copy that will not change. */
  snapshot(): Goal | undefined {
    return this.goal === this.point ? copyGoal(this.point) : this.goal;
  }

  /** Records what a search found. Returns true the first time that this goal is proved out of reach. */
  noteProof(isUnreachable: boolean): boolean {
    const isNews = isUnreachable && !this.hasBeenUnreachable;
    this.isUnreachable = isUnreachable;
    this.hasBeenUnreachable ||= isUnreachable;
    return isNews;
  }

  noteEnding(reason: EndReason, travelled: boolean): void {
    // A mob that is asked back on every tick keeps its first place, or a current could carry it off a little at a time.
    if (this.lastEnding !== 'ARRIVED' || travelled) this.endedAt.copy(this.motor.mob.position);
    this.lastEnding = reason;
  }

  private testOf(goal: Goal): GoalTest {
    const { blocks, mob } = this.motor;
    return goalTest(goal, { blocks, box: mob.box, reachRange: this.reachRange });
  }

  private get hasStayed(): boolean {
    return distance(this.endedAt, this.motor.mob.position) <= STAY_RANGE;
  }

  /** It does not use `Vector.copy`, which users' points of every shape would slow down. */
  private movePoint({ x, y, z }: Point): void {
    const { point } = this;
    if (point.x !== x || point.y !== y || point.z !== z) this.cachedTest = undefined;
    point.x = x;
    point.y = y;
    point.z = z;
  }
}
