import { type Agent, CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import type { Entity, Point } from '@mobwise/world-core';
import { DOUBLE_ZERO, requireCount, requireNumber, requireTicks } from '@mobwise/world-core/internal';
import { ActionOutcome } from '../core/action';
import type { Mind } from '../core/mind';
import { believedTargetPosition, isWithin } from '../core/whereabouts';
import { nameOfEntity } from '../core/words';
import { Pursuit, type PursuitStatus } from './pursuit';
import { ENGAGE_REACH, hasClearLine, isLevelWith } from './reach';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface ChaseOptions extends WalkingOptions {
  /**
   * It stands still while a target in sight is this near, in blocks between their positions. Default: near enough for
   * the agent's `MeleeAttackAction` to swing, and with at most 0.9 between their boxes.
   */
  readonly stopDistance?: number;
  /** The least time between two requests for a route. Default 5. */
  readonly repathTicks?: number;
  /** Adds to that for each block to the target, because a far chaser loses little by an old route. Default 0. */
  readonly repathTicksPerBlock?: number;
  /**
   * How long it waits at the nearest place to an unreachable target, before it fails with NO_PATH. With 0 it fails
   * without walking there. Default: 200 for an agent that has a goal and so can choose another, and otherwise for ever.
   */
  readonly waitTicks?: number;
}

interface Chasing {
  target: Entity;
  readonly pursuit: Pursuit;
  /** Whether the latest search found no route. */
  isCutOff: boolean;
  /** The agent's age when it began to wait. */
  waitingSince: number | undefined;
  /** Where the target was a tick ago. A host's entities do not always state their velocity. */
  targetX: number;
  targetZ: number;
}

/** The widest gap between the two boxes at which it stops, in blocks. */
const STOP_GAP = 0.9;
/** It stops at this share of a melee attack's reach, so that a small shift by either leaves the target in reach. */
const REACH_SHARE = 0.9;
/** It does not stop beside a target that is moving away faster than this, in blocks a tick. */
const RECEDING_SPEED = 0.03;
/** It has lost a hidden target once it is this near to the last sighting, in blocks. */
const SIGHTING_RANGE = 1.5;
/** How long it waits for an unreachable target that it cannot see, or when it has other goals to turn to. */
const SHORT_WAIT_TICKS = 200;

/**
 * Runs at the target, or to where it was last seen, and fails with TARGET_LOST if it gets there and sees nothing. If no
 * route leads to the target, it reports NO_PATH, goes as near as it can and waits. Priority 12.
 */
export class ChaseAction<A extends Agent = Agent> extends WalkingAction<A, Chasing> {
  private readonly stopDistance: number | undefined;
  private readonly repathTicks: number;
  private readonly repathTicksPerBlock: number;
  private readonly waitTicks: number | undefined;

  constructor(options: ChaseOptions = {}) {
    super(options, 'chase', 12);
    const { stopDistance, repathTicks = 5, repathTicksPerBlock = 0, waitTicks } = options;
    this.stopDistance = stopDistance === undefined ? undefined : requireNumber('stopDistance', stopDistance, 0);
    this.repathTicks = requireTicks('repathTicks', repathTicks);
    this.repathTicksPerBlock = requireNumber('repathTicksPerBlock', repathTicksPerBlock, 0);
    this.waitTicks = waitTicks === undefined ? undefined : requireCount('waitTicks', waitTicks, 0);
  }

  /** A chase begins only with the target in sight. Following up a sighting is a search's work. */
  protected applies({ blackboard }: Mind<A>): boolean {
    return believedTargetPosition(blackboard) !== undefined && blackboard.get(Keys.TARGET_VISIBLE) !== false;
  }

  protected begin(mind: Mind<A>): Chasing {
    const target = mind.blackboard.get(Keys.TARGET)!;
    const pursuit = new Pursuit(this.repathTicks, this.repathTicksPerBlock);
    const chasing = {
      target,
      pursuit,
      isCutOff: false,
      waitingSince: undefined,
      targetX: DOUBLE_ZERO,
      targetZ: DOUBLE_ZERO,
    };
    chasing.targetX = target.position.x;
    chasing.targetZ = target.position.z;
    this.tick(mind, chasing);
    return chasing;
  }

  tick(mind: Mind<A>, chasing: Chasing): ActionOutcome {
    const { agent, blackboard } = mind;
    const believed = believedTargetPosition(blackboard);
    if (believed === undefined) return ActionOutcome.failed('TARGET_LOST');
    const target = blackboard.get(Keys.TARGET)!;
    const isHidden = blackboard.get(Keys.TARGET_VISIBLE) === false;
    const isReceding = this.track(agent, target, chasing);

    if (isHidden && isWithin(agent.position, believed, this.stopDistance ?? SIGHTING_RANGE)) {
      return ActionOutcome.failed('TARGET_LOST');
    }
    if (!isHidden && !isReceding && this.isBeside(mind, target)) {
      chasing.pursuit.stop(mind);
      chasing.waitingSince = undefined;
      return ActionOutcome.RUNNING;
    }
    // The sensor rests during a swing, so the sighting of a target in view may be a few ticks old.
    const place: Point = isHidden ? believed : target.position;
    return this.outcomeOf(chasing.pursuit.headFor(mind, place), mind, chasing, isHidden);
  }

  protected inWords({ target, pursuit, waitingSince }: Chasing): string {
    if (waitingSince !== undefined) return `waiting as near as it can get to ${nameOfEntity(target)}`;
    return `${pursuit.isMoving ? 'chasing' : 'standing by'} ${nameOfEntity(target)}`;
  }

  /** Notes where the target is, and says whether it has moved away from the agent since the last tick. */
  private track({ position }: A, target: Entity, chasing: Chasing): boolean {
    const { x, z } = target.position;
    const dx = x - position.x;
    const dz = z - position.z;
    const away = (x - chasing.targetX) * dx + (z - chasing.targetZ) * dz;
    const isSame = target === chasing.target;
    chasing.target = target;
    chasing.targetX = x;
    chasing.targetZ = z;
    return isSame && away > RECEDING_SPEED * Math.sqrt(dx * dx + dz * dz);
  }

  private isBeside({ agent, blackboard }: Mind<A>, target: Entity): boolean {
    if (this.stopDistance !== undefined) return isWithin(agent.position, target.position, this.stopDistance);
    const reach = blackboard.get(ENGAGE_REACH);
    const gap = reach === undefined ? STOP_GAP : Math.min(STOP_GAP, reach.sideways * REACH_SHARE);
    const range = (agent.box.width + target.box.width) / 2 + gap;
    const acrossSquared = (target.position.x - agent.position.x) ** 2 + (target.position.z - agent.position.z) ** 2;
    if (acrossSquared > range * range || !isLevelWith(agent, target, reach?.vertical ?? 0)) return false;
    // A blow does not pass through a door or a pane, even if the agent senses the target behind it.
    return reach === undefined || hasClearLine(agent, target);
  }

  private outcomeOf(status: PursuitStatus, mind: Mind<A>, chasing: Chasing, isHidden: boolean): ActionOutcome {
    const wasCutOff = chasing.isCutOff;
    chasing.isCutOff = status === 'APPROACHING' || status === 'WAITING';
    chasing.waitingSince = status === 'WAITING' ? (chasing.waitingSince ?? mind.age) : undefined;
    if (status === 'STUCK') return ActionOutcome.failed('STUCK');
    if (status === 'ARRIVED' && isHidden) return ActionOutcome.failed('TARGET_LOST');
    if (!chasing.isCutOff) return ActionOutcome.RUNNING;

    const waited = mind.age - (chasing.waitingSince ?? mind.age);
    const patience = this.waitTicks ?? (mind.goal === undefined ? Number.POSITIVE_INFINITY : SHORT_WAIT_TICKS);
    if (waited >= patience) return ActionOutcome.failed('NO_PATH');
    if (isHidden && waited >= SHORT_WAIT_TICKS) return ActionOutcome.failed('TARGET_LOST');
    return wasCutOff ? ActionOutcome.RUNNING : ActionOutcome.blocked('NO_PATH');
  }
}
