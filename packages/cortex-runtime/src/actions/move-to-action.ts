import { type Agent, type BlackboardKey, CommonBlackboardKeys } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import { requireNumber } from '@mobwise/world-core/internal';
import { ActionOutcome } from '../core/action';
import type { Mind } from '../core/mind';
import { isWithin } from '../core/whereabouts';
import { nameOfCell } from '../core/words';
import { Trip } from './trip';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface MoveToOptions extends WalkingOptions {
  /** Where it reads its destination. Default `DESTINATION`. */
  readonly key?: BlackboardKey<Point>;
  /** How near is there, in blocks. Default 1. */
  readonly radius?: number;
}

interface Errand {
  trip: Trip;
}

/** A destination that has moved less than this, in blocks, is the same one. */
const SAME_PLACE = 0.5;

/** Walks to the destination on the blackboard, turning at once if that moves, and removes it on arrival. Priority 10. */
export class MoveToAction<A extends Agent = Agent> extends WalkingAction<A, Errand> {
  private readonly key: BlackboardKey<Point>;
  private readonly radius: number;

  constructor(options: MoveToOptions = {}) {
    super(options, 'move to', 10);
    this.key = options.key ?? CommonBlackboardKeys.DESTINATION;
    this.radius = requireNumber('radius', options.radius ?? 1, 0);
  }

  protected applies({ blackboard }: Mind<A>): boolean {
    return blackboard.has(this.key);
  }

  protected begin(mind: Mind<A>): Errand {
    return { trip: Trip.begin(mind, mind.blackboard.get(this.key)!) };
  }

  tick(mind: Mind<A>, errand: Errand): ActionOutcome {
    const destination = mind.blackboard.get(this.key);
    if (destination === undefined) return ActionOutcome.failed('PRECONDITION');
    if (!isWithin(destination, errand.trip.goal, SAME_PLACE)) errand.trip = Trip.begin(mind, destination);
    const isThere = isWithin(mind.agent.position, destination, this.radius);
    const outcome = isThere ? ActionOutcome.SUCCESS : errand.trip.check(mind);
    if (outcome.status === 'SUCCESS') mind.blackboard.remove(this.key);
    return outcome;
  }

  protected inWords({ trip }: Errand): string {
    return `walking to ${nameOfCell(trip.goal)}`;
  }
}
