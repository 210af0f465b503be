import type { Entity, Point } from '@mobwise/world-core';
import { distanceSquared, requireFunction, requireNumber, requireTicks } from '@mobwise/world-core/internal';
import { type Agent, copyOf, isSameEntity, staggeredWait } from '../agent';
import type { Blackboard } from '../blackboard/blackboard';
import { BlackboardKey } from '../blackboard/blackboard-key';
import { forgetSighting, CommonBlackboardKeys as Keys } from '../blackboard/common-keys';
import type { Sensor } from '../sensor';
import { type LineOfSightOptions, lineOfSight, type Visibility } from './line-of-sight';
import { nearestMatching, type Selector } from './selector';
import type { Validity } from './target-predicates';

export interface TargetSensorOptions<A extends Agent = Agent> {
  readonly selector: Selector<A>;
  /** Ticks between runs of the selector. It also runs as soon as the target dies or becomes invalid. Default 10. */
  readonly retargetInterval?: number;
  /** Tested on the target every tick. Without it, the last-seen keys are never written. */
  readonly visibility?: Visibility<A>;
  /** Drops a target that is farther than this, in blocks, and takes none that is. Default: never. */
  readonly forgetBeyond?: number;
  /** Drops a target unseen for longer than this, and takes none that is out of sight. Default: never. */
  readonly forgetAfterUnseenTicks?: number;
}

/** What the sensor keeps for one agent. */
interface Tracking {
  /** The level's tick when the sensor last ran. */
  tick: number;
  ticksUntilScan: number;
  target: Entity | undefined;
  /** Whether the level listed the target when it was taken, so that its absence now means that it has left. */
  wasListed: boolean;
  /** When the target was last in sight, or else when it was taken. */
  seenTick: number;
}

const TRACKING = BlackboardKey.of<Tracking>('_target_sensor');

/** Stores a copy, unless the one there already has these coordinates. */
function record(blackboard: Blackboard, key: BlackboardKey<Point>, point: Point): void {
  const kept = blackboard.get(key);
  if (kept?.x !== point.x || kept.y !== point.y || kept.z !== point.z) blackboard.set(key, copyOf(point));
}

/** Finds a target, keeps it under `TARGET`, and records where it is and where it was last seen. */
export class TargetSensor<A extends Agent = Agent> implements Sensor<A> {
  /** Keeps the current target while `validity` accepts it, or else takes the nearest one within `range` blocks. */
  static nearestMatching<A extends Agent = Agent>(range: number, validity: Validity<A>): Selector<A> {
    return nearestMatching(range, validity);
  }

  /** Whether a ray from eye to eye misses every collision shape. An unloaded chunk stops it, and stays unloaded. */
  static lineOfSight(options?: LineOfSightOptions): Visibility {
    return lineOfSight(options);
  }

  private readonly selector: Selector<A>;
  private readonly retargetInterval: number;
  private readonly visibility: Visibility<A> | undefined;
  private readonly forgetBeyond: number;
  private readonly forgetAfterUnseenTicks: number;
  /** What a new target must pass, lest one that has just been forgotten be taken straight back. */
  private readonly notices: Visibility | undefined;

  constructor({
    selector,
    retargetInterval = 10,
    visibility,
    forgetBeyond = Number.POSITIVE_INFINITY,
    forgetAfterUnseenTicks = Number.POSITIVE_INFINITY,
  }: TargetSensorOptions<A>) {
    this.retargetInterval = requireTicks('retargetInterval', retargetInterval);
    this.selector = requireFunction('selector', selector);
    this.visibility = visibility === undefined ? undefined : requireFunction('visibility', visibility);
    this.forgetBeyond = requireNumber('forgetBeyond', forgetBeyond, 0);
    this.forgetAfterUnseenTicks = requireNumber('forgetAfterUnseenTicks', forgetAfterUnseenTicks, 0);

    const needsSight = Number.isFinite(forgetAfterUnseenTicks);
    if (needsSight && !visibility) throw new TypeError('forgetAfterUnseenTicks needs a visibility predicate');
    this.notices =
      needsSight || Number.isFinite(forgetBeyond)
        ? (agent, entity) => this.isNear(agent, entity) && (!needsSight || visibility!(agent as A, entity))
        : undefined;
  }

  tick(agent: A, blackboard: Blackboard): void {
    const { tick } = agent.level;
    let tracking = blackboard.get(TRACKING);
    let mustScan = false;
    if (tracking === undefined) {
      tracking = this.beginTracking(agent, blackboard);
      mustScan = true;
    } else {
      // Ticks on which the sensor was skipped count too.
      tracking.ticksUntilScan -= Math.max(tick - tracking.tick, 1);
      tracking.tick = tick;
      if (tracking.ticksUntilScan <= 0) {
        tracking.ticksUntilScan = ((tracking.ticksUntilScan % this.retargetInterval) | 0) + this.retargetInterval;
        mustScan = true;
      }
    }

    const given = blackboard.get(Keys.TARGET);
    if (given !== tracking.target) this.take(given, agent, blackboard, tracking);
    if (given !== undefined && !this.isValid(given, agent, tracking)) {
      // There is nothing to search for after a death that the agent watched.
      if (!given.alive && blackboard.get(Keys.TARGET_VISIBLE)) forgetSighting(blackboard);
      this.take(undefined, agent, blackboard, tracking);
      mustScan = true;
    }
    if (mustScan) this.scan(agent, blackboard, tracking);
    if (tracking.target === undefined || this.watch(agent, blackboard, tracking)) return;

    this.take(undefined, agent, blackboard, tracking);
    this.scan(agent, blackboard, tracking);
    if (tracking.target !== undefined) this.watch(agent, blackboard, tracking);
  }

  private beginTracking(agent: A, blackboard: Blackboard): Tracking {
    const { tick } = agent.level;
    if (!Number.isFinite(tick)) throw new TypeError(`agent.level.tick must be a number, not ${tick}`);
    const ticksUntilScan = staggeredWait(agent, this.retargetInterval);
    const tracking = { tick, ticksUntilScan, target: undefined, wasListed: false, seenTick: tick };
    blackboard.set(TRACKING, tracking);
    return tracking;
  }

  private isNear(agent: Agent, entity: Entity): boolean {
    return distanceSquared(agent.position, entity.position) <= this.forgetBeyond ** 2;
  }

  private isValid(target: Entity, agent: A, tracking: Tracking): boolean {
    if (!target.alive || !this.isNear(agent, target)) return false;
    if (tracking.wasListed && agent.level.entities.has?.(target) === false) return false;
    return this.selector.validity === undefined || this.selector.validity(target, agent);
  }

  private scan(agent: A, blackboard: Blackboard, tracking: Tracking): void {
    const chosen = this.selector(agent, blackboard, this.notices) ?? undefined;
    if (chosen === tracking.target) return;
    if (!chosen?.alive) this.take(undefined, agent, blackboard, tracking);
    else if (this.notices?.(agent, chosen) ?? true) this.take(chosen, agent, blackboard, tracking);
  }

  private take(target: Entity | undefined, agent: A, blackboard: Blackboard, tracking: Tracking): void {
    tracking.target = target;
    blackboard.set(Keys.TARGET, target);
    blackboard.remove(Keys.TARGET_VISIBLE);
    if (target === undefined) return;
    tracking.wasListed = agent.level.entities?.has?.(target) ?? false;
    tracking.seenTick = agent.level.tick;
    const lastSeen = blackboard.get(Keys.LAST_SEEN_TARGET);
    if (lastSeen !== undefined && !isSameEntity(lastSeen, target)) forgetSighting(blackboard);
  }

  /** Records the target. False if it has been out of sight for too long. */
  private watch(agent: A, blackboard: Blackboard, tracking: Tracking): boolean {
    const target = tracking.target!;
    const { tick } = agent.level;
    record(blackboard, Keys.LAST_KNOWN_TARGET_POS, target.position);
    if (this.visibility === undefined) return true;

    const isVisible = Boolean(this.visibility(agent, target));
    blackboard.set(Keys.TARGET_VISIBLE, isVisible);
    if (!isVisible) return tick - tracking.seenTick <= this.forgetAfterUnseenTicks;
    tracking.seenTick = tick;
    blackboard.set(Keys.LAST_SEEN_TARGET, target);
    blackboard.set(Keys.LAST_SEEN_POS, blackboard.get(Keys.LAST_KNOWN_TARGET_POS));
    blackboard.set(Keys.LAST_SEEN_TICK, tick);
    record(blackboard, Keys.LAST_SEEN_VELOCITY, target.velocity);
    return true;
  }
}
