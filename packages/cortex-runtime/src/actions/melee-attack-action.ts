import { type Agent, CommonBlackboardKeys as Keys, TargetSensor } from '@mobwise/cortex-sensing';
import { copyOf } from '@mobwise/cortex-sensing/internal';
import type { Entity } from '@mobwise/world-core';
import { requireFinite, requireFunction, requireNumber, requireTicks } from '@mobwise/world-core/internal';
import { BehaviourKeys } from '../behaviour-keys';
import type { Mind } from '../mind';
import { nameOfEntity } from '../words';
import { type Action, type ActionOptions, ActionOutcome } from './action';

export interface MeleeAttackOptions<A extends Agent = Agent> extends ActionOptions {
  /** Deals the blow. It is called only for a hit. */
  readonly strike: (agent: A, target: Entity) => void;
  /** The widest gap between the two boxes that a blow crosses, in blocks. Default 2. */
  readonly reach?: number;
  /** The gap at which it begins to swing. The default, half its reach, lets the target move during the wind-up. */
  readonly engageReach?: number;
  /** Default 6. */
  readonly windUpTicks?: number;
  /** Counted from the blow, hit or miss. Default 20. */
  readonly cooldownTicks?: number;
}

interface Swing {
  readonly target: Entity;
  readonly landsAt: number;
}

const hasClearLine = TargetSensor.lineOfSight();

function canHit(agent: Agent, target: Entity, reach: number): boolean {
  const from = agent.position;
  const to = target.position;
  const sideways = (agent.box.width + target.box.width) / 2 + reach;
  return (
    Math.abs(to.x - from.x) <= sideways &&
    Math.abs(to.z - from.z) <= sideways &&
    to.y <= from.y + agent.box.height + reach &&
    to.y + target.box.height >= from.y - reach &&
    hasClearLine(agent, target)
  );
}

/** Faces the target, winds up and strikes once. A miss fails with BLOCKED. It is LOCKED, with priority 20. */
export class MeleeAttackAction<A extends Agent = Agent> implements Action<A, Swing> {
  readonly name: string;
  readonly priority: number;
  readonly category = 'LOCKED';
  private readonly strike: (agent: A, target: Entity) => void;
  private readonly reach: number;
  private readonly engageReach: number;
  private readonly windUpTicks: number;
  private readonly cooldownTicks: number;

  constructor(options: MeleeAttackOptions<A>) {
    this.name = options.name ?? 'attack';
    this.priority = requireFinite('priority', options.priority ?? 20);
    this.strike = requireFunction('strike', options.strike);
    this.reach = requireNumber('reach', options.reach ?? 2, 0);
    this.engageReach = requireNumber('engageReach', options.engageReach ?? this.reach / 2, 0);
    this.windUpTicks = requireTicks('windUpTicks', options.windUpTicks ?? 6);
    this.cooldownTicks = requireTicks('cooldownTicks', options.cooldownTicks ?? 20, 0);
  }

  canStart({ agent, blackboard, cooldowns }: Mind<A>): boolean {
    const target = blackboard.get(Keys.TARGET);
    if (target === undefined || !target.alive || blackboard.get(Keys.TARGET_VISIBLE) === false) return false;
    return cooldowns.isReady(this.name) && canHit(agent, target, this.engageReach);
  }

  start(mind: Mind<A>): Swing {
    const target = mind.blackboard.get(Keys.TARGET)!;
    mind.blackboard.set(BehaviourKeys.LOOK_AT, copyOf(target.position));
    return { target, landsAt: mind.age + this.windUpTicks };
  }

  tick(mind: Mind<A>, { target, landsAt }: Swing): ActionOutcome {
    if (!target.alive) return ActionOutcome.failed('TARGET_LOST');
    if (mind.age < landsAt) return ActionOutcome.RUNNING;
    mind.cooldowns.start(this.name, this.cooldownTicks);
    if (!canHit(mind.agent, target, this.reach)) return ActionOutcome.failed('BLOCKED');
    this.strike(mind.agent, target);
    return ActionOutcome.SUCCESS;
  }

  stop(mind: Mind<A>): void {
    mind.blackboard.remove(BehaviourKeys.LOOK_AT);
  }

  describe(_mind: Mind<A>, { target }: Swing): string {
    return `striking at ${nameOfEntity(target)}`;
  }
}
