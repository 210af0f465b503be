import { type Agent, CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import type { Entity, Point } from '@mobwise/world-core';
import { requirePositive, requireTicks } from '@mobwise/world-core/internal';
import type { Mind } from '../mind';
import { nameOfEntity } from '../words';
import { ActionOutcome } from './action';
import { believedTargetPosition, type PlaceFinder, placeFinder, pointAway, type StandableOption } from './places';
import { isWithin, Trip } from './trip';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface FleeOptions<A extends Agent = Agent> extends WalkingOptions, StandableOption<A> {
  /** It succeeds once the target is farther than this, in blocks. Default 16. */
  readonly safeDistance?: number;
  /** How often it reconsiders its direction. Default 20. */
  readonly repathTicks?: number;
}

interface Fleeing {
  readonly threat: Entity;
  trip: Trip | undefined;
  repathAt: number;
  /** The index in `DASHES` of the next one to try. */
  nextDash: number;
}

/** Ways to run, best first: a turn from straight away in degrees, and a length in blocks. */
const DASHES = [10, 4].flatMap((length) => [0, 30, -30, 60, -60, 90, -90, 120, -120].map((turn) => ({ turn, length })));

/** Runs from the target, turning aside from ways that are shut. It fails with NO_PATH when cornered. Priority 15. */
export class FleeAction<A extends Agent = Agent> extends WalkingAction<A, Fleeing> {
  private readonly safeDistance: number;
  private readonly repathTicks: number;
  private readonly findPlace: PlaceFinder<A>;

  constructor(options: FleeOptions<A> = {}) {
    super(options, 'flee', 15);
    this.safeDistance = requirePositive('safeDistance', options.safeDistance ?? 16);
    this.repathTicks = requireTicks('repathTicks', options.repathTicks ?? 20);
    this.findPlace = placeFinder(options);
  }

  protected applies(mind: Mind<A>): boolean {
    return this.threatNear(mind) !== undefined;
  }

  protected begin(mind: Mind<A>): Fleeing {
    const fleeing = { threat: mind.blackboard.get(Keys.TARGET)!, trip: undefined, repathAt: 0, nextDash: 0 };
    this.tick(mind, fleeing);
    return fleeing;
  }

  tick(mind: Mind<A>, fleeing: Fleeing): ActionOutcome {
    const threat = this.threatNear(mind);
    if (threat === undefined) return ActionOutcome.SUCCESS;
    const outcome = fleeing.trip?.check(mind);
    if (outcome?.status === 'RUNNING' && mind.age < fleeing.repathAt) return outcome;
    if (outcome !== undefined && outcome.status !== 'FAILED') fleeing.nextDash = 0;

    const { position } = mind.agent;
    const away = Math.atan2(position.z - threat.z, position.x - threat.x);
    while (fleeing.nextDash < DASHES.length) {
      const { turn, length } = DASHES[fleeing.nextDash++]!;
      const place = this.findPlace(mind.agent, pointAway(position, away + (turn * Math.PI) / 180, length));
      if (place === undefined) continue;
      fleeing.trip = Trip.begin(mind, place);
      fleeing.repathAt = mind.age + this.repathTicks;
      return ActionOutcome.RUNNING;
    }
    return ActionOutcome.failed('NO_PATH');
  }

  protected inWords({ threat }: Fleeing): string {
    return `fleeing from ${nameOfEntity(threat)}`;
  }

  private threatNear({ agent, blackboard }: Mind<A>): Point | undefined {
    const position = believedTargetPosition(blackboard);
    return position && isWithin(agent.position, position, this.safeDistance) ? position : undefined;
  }
}
