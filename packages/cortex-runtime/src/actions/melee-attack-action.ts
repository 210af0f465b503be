import { type Agent, CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import type { Entity } from '@mobwise/world-core';
import { requireFinite, requireFunction, requireNumber, requireTicks } from '@mobwise/world-core/internal';
import { type Action, type ActionOptions, ActionOutcome } from '../core/action';
import type { Control } from '../core/controls';
import type { Mind } from '../core/mind';
import { nameOfEntity } from '../core/words';
import { lookAt, lookAway } from './gaze';
import { canHit, ENGAGE_REACH, type Reach } from './reach';

/** `Victim` is the type of whatever the agent's sensor takes as a target. */
export interface MeleeAttackOptions<A extends Agent = Agent, Victim extends Entity = Entity> extends ActionOptions {
  /** Deals the blow. It is called only for a hit. */
  readonly strike: (agent: A, target: Victim) => void;
  /** Called as each swing begins, for a host that shows it. */
  readonly onSwing?: (agent: A, target: Victim) => void;
  /** The widest gap between the two boxes that a blow crosses, in blocks. Default 2. */
  readonly reach?: number;
  /** The gap at which it begins to swing. The default, half its reach, lets the target move during the wind-up. */
  readonly engageReach?: number;
  /** Replaces `engageReach` for a gap above or below the agent. A blow crosses as much more there as it does sideways. */
  readonly verticalReach?: number;
  /** Default 6. */
  readonly windUpTicks?: number;
  /** Counted from the blow, hit or miss. Default 20. */
  readonly cooldownTicks?: number;
}

interface Swing<Victim> {
  readonly target: Victim;
  readonly landsAt: number;
}

/**
 * Faces the target, winds up and strikes once. A miss fails with BLOCKED. It claims only LOOK, so a chase keeps up with
 * the target during the swing. It is LOCKED, with priority 20.
 */
export class MeleeAttackAction<A extends Agent = Agent, Victim extends Entity = Entity>
  implements Action<A, Swing<Victim>>
{
  readonly name: string;
  readonly priority: number;
  readonly claims: readonly Control[];
  readonly category = 'LOCKED';
  private readonly strike: (agent: A, target: Victim) => void;
  private readonly onSwing: ((agent: A, target: Victim) => void) | undefined;
  private readonly reach: Reach;
  private readonly engageReach: Reach;
  private readonly windUpTicks: number;
  private readonly cooldownTicks: number;

  constructor(options: MeleeAttackOptions<A, Victim>) {
    this.name = options.name ?? 'attack';
    this.priority = requireFinite('priority', options.priority ?? 20);
    this.claims = options.claims ?? ['LOOK'];
    this.strike = requireFunction('strike', options.strike);
    this.onSwing = options.onSwing && requireFunction('onSwing', options.onSwing);
    const reach = requireNumber('reach', options.reach ?? 2, 0);
    const engageReach = requireNumber('engageReach', options.engageReach ?? reach / 2, 0);
    const vertical = requireNumber('verticalReach', options.verticalReach ?? engageReach, 0);
    this.engageReach = { sideways: engageReach, vertical };
    this.reach = {
      sideways: reach,
      vertical: options.verticalReach === undefined ? reach : vertical + reach - engageReach,
    };
    this.windUpTicks = requireTicks('windUpTicks', options.windUpTicks ?? 6);
    this.cooldownTicks = requireTicks('cooldownTicks', options.cooldownTicks ?? 20, 0);
  }

  canStart({ agent, blackboard, cooldowns }: Mind<A>): boolean {
    const target = blackboard.get(Keys.TARGET);
    if (target === undefined || !target.alive || blackboard.get(Keys.TARGET_VISIBLE) === false) return false;
    blackboard.set(ENGAGE_REACH, this.engageReach);
    return cooldowns.isReady(this.name) && canHit(agent, target, this.engageReach);
  }

  start(mind: Mind<A>): Swing<Victim> {
    const target = mind.blackboard.get(Keys.TARGET) as Victim;
    lookAt(mind.blackboard, target);
    this.onSwing?.(mind.agent, target);
    return { target, landsAt: mind.age + this.windUpTicks };
  }

  tick(mind: Mind<A>, { target, landsAt }: Swing<Victim>): ActionOutcome {
    if (!target.alive) return ActionOutcome.failed('TARGET_LOST');
    lookAt(mind.blackboard, target);
    if (mind.age < landsAt) return ActionOutcome.RUNNING;
    mind.cooldowns.start(this.name, this.cooldownTicks);
    if (!canHit(mind.agent, target, this.reach)) return ActionOutcome.failed('BLOCKED');
    this.strike(mind.agent, target);
    return ActionOutcome.SUCCESS;
  }

  stop(mind: Mind<A>): void {
    lookAway(mind.blackboard);
  }

  describe(_mind: Mind<A>, { target }: Swing<Victim>): string {
    return `striking at ${nameOfEntity(target)}`;
  }
}
