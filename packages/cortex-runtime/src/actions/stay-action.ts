import type { Agent } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import { requirePositive } from '@mobwise/world-core/internal';
import { ActionOutcome } from '../core/action';
import type { Mind } from '../core/mind';
import { isWithin } from '../core/whereabouts';
import { nameOfCell } from '../core/words';
import { type Place, placeReader } from './places';
import { Pursuit } from './pursuit';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface StayOptions<A extends Agent = Agent> extends WalkingOptions {
  readonly place: Place<A>;
  /** How near is there, in blocks. It walks back when it has been pushed out of this and by over a block. Default 1. */
  readonly radius?: number;
}

interface Stay {
  place: Point;
  readonly pursuit: Pursuit;
  /** Where it came to rest. That is outside the radius if nothing can stand within it. */
  restsAt: Point | undefined;
  isCutOff: boolean;
}

const REPATH_TICKS = 10;
const SLACK = 1;

/** Goes to a place and stays there, or as near as it can get. It succeeds only when it has no place. Priority 7. */
export class StayAction<A extends Agent = Agent> extends WalkingAction<A, Stay> {
  private readonly placeOf: (mind: Mind<A>) => Point | undefined;
  private readonly radius: number;

  constructor(options: StayOptions<A>) {
    super(options, 'stay', 7);
    this.placeOf = placeReader('place', options.place);
    this.radius = requirePositive('radius', options.radius ?? 1);
  }

  protected applies(mind: Mind<A>): boolean {
    return this.placeOf(mind) !== undefined;
  }

  protected begin(mind: Mind<A>): Stay {
    const { x, y, z } = this.placeOf(mind)!;
    const stay = { place: { x, y, z }, pursuit: new Pursuit(REPATH_TICKS), restsAt: undefined, isCutOff: false };
    this.tick(mind, stay);
    return stay;
  }

  tick(mind: Mind<A>, stay: Stay): ActionOutcome {
    const { position } = mind.agent;
    const place = this.placeOf(mind);
    if (place === undefined) return ActionOutcome.SUCCESS;
    if (!isWithin(place, stay.place, SLACK / 2)) {
      stay.place = { x: place.x, y: place.y, z: place.z };
      stay.restsAt = undefined;
    }
    if (stay.restsAt !== undefined && isWithin(position, stay.restsAt, SLACK)) return ActionOutcome.RUNNING;

    const status = isWithin(position, place, this.radius) ? 'ARRIVED' : stay.pursuit.headFor(mind, place);
    stay.restsAt = status === 'ARRIVED' ? { x: position.x, y: position.y, z: position.z } : undefined;
    if (status === 'ARRIVED') stay.pursuit.stop(mind);
    if (status === 'STUCK') return ActionOutcome.failed('STUCK');
    const wasCutOff = stay.isCutOff;
    stay.isCutOff = status === 'APPROACHING' || status === 'WAITING';
    return stay.isCutOff && !wasCutOff ? ActionOutcome.blocked('NO_PATH') : ActionOutcome.RUNNING;
  }

  protected inWords({ place, restsAt, isCutOff }: Stay): string {
    if (isCutOff) return `keeping as near as it can to ${nameOfCell(place)}`;
    return `${restsAt ? 'staying at' : 'going to'} ${nameOfCell(place)}`;
  }
}
