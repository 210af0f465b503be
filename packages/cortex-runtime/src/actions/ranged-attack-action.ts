import { type Agent, CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import type { Entity, Point } from '@mobwise/world-core';
import { requireFunction, requireNumber, requirePositive, requireTicks } from '@mobwise/world-core/internal';
import { ActionOutcome } from '../core/action';
import type { Mind } from '../core/mind';
import { believedTargetPosition, isWithin } from '../core/whereabouts';
import { nameOfEntity } from '../core/words';
import { lookAt, lookAway } from './gaze';
import { type PlaceFinder, placeFinder, type StandableOption } from './places';
import { Pursuit } from './pursuit';
import { hasClearLine } from './reach';
import { Retreat } from './retreat';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface RangedAttackOptions<A extends Agent = Agent, Victim extends Entity = Entity>
  extends WalkingOptions,
    StandableOption<A> {
  /** Looses the shot. It is called only with a clear line to the target, and whether it hits is the host's to say. */
  readonly shoot: (agent: A, target: Victim) => void;
  /** It backs away from a target that is nearer than this, in blocks. Default 5. */
  readonly minRange?: number;
  /** It closes in on a target that is farther than this, and does not shoot. Default 15. */
  readonly maxRange?: number;
  /** How long it must have the target in range and in sight before a shot. Default 20. */
  readonly drawTicks?: number;
  /** From a shot until it draws again. Default 20. */
  readonly cooldownTicks?: number;
}

interface Skirmish<A extends Agent> {
  target: Entity;
  readonly pursuit: Pursuit;
  /** Present while it backs away. */
  retreat: Retreat<A> | undefined;
  /** A cornered agent stands its ground until this age. */
  corneredUntil: number;
  /** The age at which the shot is ready; undefined while it is not drawing. */
  loosesAt: number | undefined;
  /** Whether its last shot had no clear line, so that it must find another place. */
  isScreened: boolean;
}

const REPATH_TICKS = 10;
const CORNERED_TICKS = 40;
/** Once it moves, it goes this share of the way into its band of range, so that it does not dither at the edge. */
const BAND_MARGIN = 0.25;

/**
 * Keeps between two ranges of the target and shoots at it, on the move too. It claims MOVE and LOOK, and fails with
 * TARGET_LOST when the target goes out of sight. Priority 18.
 */
export class RangedAttackAction<A extends Agent = Agent, Victim extends Entity = Entity> extends WalkingAction<
  A,
  Skirmish<A>
> {
  private readonly shoot: (agent: A, target: Victim) => void;
  private readonly minRange: number;
  private readonly maxRange: number;
  private readonly drawTicks: number;
  private readonly cooldownTicks: number;
  private readonly findPlace: PlaceFinder<A>;
  /** The name of the cooldown between shots, which must not keep the action from starting. */
  private readonly reload: string;

  constructor(options: RangedAttackOptions<A, Victim>) {
    super({ claims: ['MOVE', 'LOOK'], ...options }, 'shoot', 18);
    this.shoot = requireFunction('shoot', options.shoot);
    this.maxRange = requirePositive('maxRange', options.maxRange ?? 15);
    this.minRange = requireNumber('minRange', options.minRange ?? Math.min(5, this.maxRange / 3), 0, this.maxRange);
    this.drawTicks = requireTicks('drawTicks', options.drawTicks ?? 20, 0);
    this.cooldownTicks = requireTicks('cooldownTicks', options.cooldownTicks ?? 20, 0);
    this.findPlace = placeFinder(options);
    this.reload = `${this.name} reload`;
  }

  protected applies({ blackboard }: Mind<A>): boolean {
    return believedTargetPosition(blackboard) !== undefined && blackboard.get(Keys.TARGET_VISIBLE) !== false;
  }

  protected begin({ blackboard }: Mind<A>): Skirmish<A> {
    const target = blackboard.get(Keys.TARGET)!;
    lookAt(blackboard, target);
    const pursuit = new Pursuit(REPATH_TICKS);
    return { target, pursuit, retreat: undefined, corneredUntil: 0, loosesAt: undefined, isScreened: false };
  }

  tick(mind: Mind<A>, skirmish: Skirmish<A>): ActionOutcome {
    if (!this.applies(mind)) return ActionOutcome.failed('TARGET_LOST');
    skirmish.target = mind.blackboard.get(Keys.TARGET)!;
    lookAt(mind.blackboard, skirmish.target);
    const outcome = this.keepDistance(mind, skirmish, skirmish.target.position);
    this.draw(mind, skirmish);
    return outcome;
  }

  protected override finish({ blackboard }: Mind<A>): void {
    lookAway(blackboard);
  }

  protected inWords({ target, pursuit, retreat }: Skirmish<A>): string {
    const doing = retreat ? 'backing away from' : pursuit.isMoving ? 'closing in on' : 'shooting at';
    return `${doing} ${nameOfEntity(target)}`;
  }

  private keepDistance(mind: Mind<A>, skirmish: Skirmish<A>, place: Point): ActionOutcome {
    const { agent, mover } = mind;
    const { pursuit } = skirmish;
    const margin = (this.maxRange - this.minRange) * BAND_MARGIN;
    skirmish.isScreened &&= !hasClearLine(agent, skirmish.target);
    const isTooNear = isWithin(agent.position, place, this.minRange + (skirmish.retreat ? margin : 0));
    if (isTooNear && !skirmish.isScreened && mind.age >= skirmish.corneredUntil) {
      pursuit.stop(mind);
      skirmish.retreat ??= new Retreat(this.findPlace, 2 * REPATH_TICKS);
      if (skirmish.retreat.runFrom(mind, place)) return ActionOutcome.RUNNING;
      skirmish.corneredUntil = mind.age + CORNERED_TICKS;
    }
    if (skirmish.retreat !== undefined) mover.cancel();
    skirmish.retreat = undefined;

    const isTooFar = !isWithin(agent.position, place, this.maxRange - (pursuit.isMoving ? margin : 0));
    if (!isTooFar && !skirmish.isScreened) pursuit.stop(mind);
    else if (pursuit.headFor(mind, place) === 'STUCK') return ActionOutcome.failed('STUCK');
    return ActionOutcome.RUNNING;
  }

  private draw({ agent, age, cooldowns }: Mind<A>, skirmish: Skirmish<A>): void {
    const { target } = skirmish;
    const canDraw = !skirmish.isScreened && isWithin(agent.position, target.position, this.maxRange);
    skirmish.loosesAt =
      canDraw && cooldowns.isReady(this.reload) ? (skirmish.loosesAt ?? age + this.drawTicks) : undefined;
    if (skirmish.loosesAt === undefined || age < skirmish.loosesAt) return;
    skirmish.loosesAt = undefined;
    skirmish.isScreened = !hasClearLine(agent, target);
    if (skirmish.isScreened) return;
    cooldowns.start(this.reload, this.cooldownTicks);
    this.shoot(agent, target as Victim);
  }
}
