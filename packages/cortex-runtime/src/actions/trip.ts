import { copyOf } from '@mobwise/cortex-sensing/internal';
import type { Point } from '@mobwise/world-core';
import { distanceSquared } from '@mobwise/world-core/internal';
import { ActionOutcome } from '../core/action';
import type { Mind } from '../core/mind';

/** A route that fell short is continued only if it ended this much nearer than the one before, in blocks. */
const LEAST_PROGRESS = 1;

/** Whether `Trip.check` would answer RUNNING. It reads only the mover, which saves a cache miss on most ticks. */
export function isUnderWay({ mover }: Mind): boolean {
  return mover.active && !mover.targetUnreachable;
}

/** One walk to a point. It trusts the mover to say when it is stuck, because only the mover can tell a detour from a stall. */
export class Trip {
  readonly goal: Point;
  private nearest = Number.POSITIVE_INFINITY;

  /** For a mover that is already on its way. */
  constructor(goal: Point) {
    this.goal = copyOf(goal);
  }

  /** Sends the mover on its way. */
  static begin({ mover }: Mind, goal: Point): Trip {
    const trip = new Trip(goal);
    mover.moveTo(trip.goal);
    return trip;
  }

  /** Call it once a tick, and return what it says. A route that fell short is continued while that gains ground. */
  check(mind: Mind): ActionOutcome {
    const { mover } = mind;
    if (isUnderWay(mind)) return ActionOutcome.RUNNING;
    if (mover.targetUnreachable) return ActionOutcome.failed('NO_PATH');
    switch (mover.state) {
      case 'COMPLETED':
        return ActionOutcome.SUCCESS;
      case 'PARTIAL':
        return this.carryOn(mind);
      case 'STUCK':
        return ActionOutcome.failed('STUCK');
      case 'FAILED':
        return ActionOutcome.failed('NO_PATH');
      default:
        return ActionOutcome.failed('BLOCKED');
    }
  }

  private carryOn({ agent, mover }: Mind): ActionOutcome {
    const distance = Math.sqrt(distanceSquared(agent.position, this.goal));
    if (distance > this.nearest - LEAST_PROGRESS) return ActionOutcome.failed('NO_PATH');
    this.nearest = distance;
    mover.moveTo(this.goal);
    return ActionOutcome.RUNNING;
  }
}
