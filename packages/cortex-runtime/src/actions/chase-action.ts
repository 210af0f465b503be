import { type Agent, CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import type { Entity } from '@mobwise/world-core';
import { requireNumber, requireTicks } from '@mobwise/world-core/internal';
import type { Mind } from '../mind';
import { nameOfEntity } from '../words';
import { ActionOutcome } from './action';
import { believedTargetPosition } from './places';
import { isWithin, Trip } from './trip';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface ChaseOptions extends WalkingOptions {
  /** It stands still while a target in sight is this near, in blocks. Default 1.5. */
  readonly stopDistance?: number;
  /** The least time between two requests for a route. Default 5. */
  readonly repathTicks?: number;
}

interface Chasing {
  target: Entity;
  /** Undefined while it stands beside the target. */
  trip: Trip | undefined;
  repathAt: number;
}

/** The target must have moved this far, in blocks, to be worth a new route. */
const REPATH_DISTANCE = 1;
const ARRIVED_WAIT_TICKS = 10;

/**
 * Runs at the target, or to where it was last seen. It fails with TARGET_LOST if it gets there and sees nothing, and
 * with NO_PATH as soon as the target is proved unreachable. Priority 12.
 */
export class ChaseAction<A extends Agent = Agent> extends WalkingAction<A, Chasing> {
  private readonly stopDistance: number;
  private readonly repathTicks: number;

  constructor(options: ChaseOptions = {}) {
    super(options, 'chase', 12);
    this.stopDistance = requireNumber('stopDistance', options.stopDistance ?? 1.5, 0);
    this.repathTicks = requireTicks('repathTicks', options.repathTicks ?? 5);
  }

  /** A sighting that has already been run down is not worth a second chase. */
  protected applies({ blackboard }: Mind<A>): boolean {
    return believedTargetPosition(blackboard) !== undefined && blackboard.get(Keys.TARGET_VISIBLE) !== false;
  }

  protected begin(mind: Mind<A>): Chasing {
    const chasing = { target: mind.blackboard.get(Keys.TARGET)!, trip: undefined, repathAt: mind.age };
    this.tick(mind, chasing);
    return chasing;
  }

  tick(mind: Mind<A>, chasing: Chasing): ActionOutcome {
    const { agent, blackboard } = mind;
    const position = believedTargetPosition(blackboard);
    if (position === undefined) return ActionOutcome.failed('TARGET_LOST');
    chasing.target = blackboard.get(Keys.TARGET)!;
    const isHidden = blackboard.get(Keys.TARGET_VISIBLE) === false;

    if (isWithin(agent.position, position, this.stopDistance)) {
      if (isHidden) return ActionOutcome.failed('TARGET_LOST');
      if (chasing.trip !== undefined) mind.mover.cancel();
      chasing.trip = undefined;
      return ActionOutcome.RUNNING;
    }

    const outcome = chasing.trip?.check(mind);
    if (outcome?.status === 'FAILED') return outcome;
    if (chasing.trip === undefined || !isWithin(position, chasing.trip.goal, REPATH_DISTANCE)) {
      if (mind.age < chasing.repathAt) return ActionOutcome.RUNNING;
      chasing.trip = Trip.begin(mind, position);
      chasing.repathAt = mind.age + this.repathTicks;
    } else if (outcome?.status === 'SUCCESS') {
      if (isHidden) return ActionOutcome.failed('TARGET_LOST');
      // It has arrived and is still not beside the target: it was pushed away, or the target is overhead.
      chasing.trip = undefined;
      chasing.repathAt = mind.age + ARRIVED_WAIT_TICKS;
    }
    return ActionOutcome.RUNNING;
  }

  protected inWords({ target, trip }: Chasing): string {
    return `${trip ? 'chasing' : 'standing by'} ${nameOfEntity(target)}`;
  }
}
