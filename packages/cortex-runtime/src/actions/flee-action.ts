import { type Agent, CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import type { Entity, Point } from '@mobwise/world-core';
import { requirePositive, requireTicks } from '@mobwise/world-core/internal';
import { ActionOutcome } from '../core/action';
import type { Mind } from '../core/mind';
import { believedTargetPosition, isWithin } from '../core/whereabouts';
import { nameOfEntity } from '../core/words';
import { type PlaceFinder, placeFinder, type StandableOption } from './places';
import { Retreat } from './retreat';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface FleeOptions<A extends Agent = Agent> extends WalkingOptions, StandableOption<A> {
  /** It succeeds once the target is farther than this, in blocks. Default 16. */
  readonly safeDistance?: number;
  /** How often it reconsiders its direction. Default 20. */
  readonly repathTicks?: number;
}

interface Fleeing<A extends Agent> {
  threat: Entity;
  readonly retreat: Retreat<A>;
}

/** Runs from the target, turning aside from ways that are shut. It fails with NO_PATH when cornered. Priority 15. */
export class FleeAction<A extends Agent = Agent> extends WalkingAction<A, Fleeing<A>> {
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

  protected begin(mind: Mind<A>): Fleeing<A> {
    const fleeing = {
      threat: mind.blackboard.get(Keys.TARGET)!,
      retreat: new Retreat(this.findPlace, this.repathTicks),
    };
    this.tick(mind, fleeing);
    return fleeing;
  }

  tick(mind: Mind<A>, fleeing: Fleeing<A>): ActionOutcome {
    const threat = this.threatNear(mind);
    if (threat === undefined) return ActionOutcome.SUCCESS;
    fleeing.threat = mind.blackboard.get(Keys.TARGET)!;
    return fleeing.retreat.runFrom(mind, threat) ? ActionOutcome.RUNNING : ActionOutcome.failed('NO_PATH');
  }

  protected inWords({ threat }: Fleeing<A>): string {
    return `fleeing from ${nameOfEntity(threat)}`;
  }

  private threatNear({ agent, blackboard }: Mind<A>): Point | undefined {
    const position = believedTargetPosition(blackboard);
    return position && isWithin(agent.position, position, this.safeDistance) ? position : undefined;
  }
}
