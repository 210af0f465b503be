import type { Entity } from '@mobwise/world-core';
import { distanceSquared, requireFunction, requireNumber, requireTicks } from '@mobwise/world-core/internal';
import { type Agent, isSameEntity, type Range, rangeFor, requireRange, staggeredWait } from '../agent';
import type { Blackboard } from '../blackboard/blackboard';
import { forgetSighting, CommonBlackboardKeys as Keys } from '../blackboard/common-keys';
import type { Sensor } from '../sensor';
import { type LineOfSightOptions, lineOfSight, type Visibility } from './line-of-sight';
import { nearestMatching, type Selector } from './selector';
import { isUntouchable, type Validity } from './target-predicates';
import { assignTarget, record, recordSighting, TRACKING, type Tracking } from './tracking';

export interface TargetSensorOptions<A extends Agent = Agent> {
  readonly selector: Selector<A>;
  /** Ticks between runs of the selector. It also runs as soon as the target dies or becomes invalid. Default 10. */
  readonly retargetInterval?: number;
  /** Tested on the target every tick. Without it, the last-seen keys are never written. */
  readonly visibility?: Visibility<A>;
  /** Drops a target that is farther than this, in blocks, and takes none that is. Default: never. */
  readonly forgetBeyond?: Range<A>;
  /** Drops a target unseen for longer than this, and takes none that is out of sight. Default: never. */
  readonly forgetAfterUnseenTicks?: number;
}

/** An assigned target that is beyond `forgetBeyond`, such as a far archer, has this many ticks to come within it. */
const APPROACH_TICKS = 200;

/** Finds a target, keeps it under `TARGET`, and records where it is and where it was last seen. */
export class TargetSensor<A extends Agent = Agent> implements Sensor<A> {
  /** Keeps the current target while `validity` accepts it, or else takes the nearest one within `range` blocks. */
  static nearestMatching<A extends Agent = Agent>(range: Range<A>, validity: Validity<A>): Selector<A> {
    return nearestMatching(range, validity);
  }

  /** Whether a ray from eye to eye misses every collision shape. An unloaded chunk stops it, and stays unloaded. */
  static lineOfSight(options?: LineOfSightOptions): Visibility {
    return lineOfSight(options);
  }

  /**
   * Gives an agent a target that it need not have chosen, such as one that struck it, and a sighting of it to search.
   * The agent holds it until it is forgotten, whatever its selector says. Setting `TARGET` to a new entity does the same.
   */
  static assignTarget(blackboard: Blackboard, target: Entity): void {
    assignTarget(blackboard, target);
  }

  private readonly selector: Selector<A>;
  private readonly retargetInterval: number;
  private readonly visibility: Visibility<A> | undefined;
  private readonly forgetBeyond: Range<A>;
  private readonly forgetAfterUnseenTicks: number;
  /** A new target must pass this test, so that one that has just been forgotten is not taken straight back. */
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
    this.forgetBeyond = requireRange('forgetBeyond', forgetBeyond);
    this.forgetAfterUnseenTicks = requireNumber('forgetAfterUnseenTicks', forgetAfterUnseenTicks, 0);

    const needsSight = Number.isFinite(forgetAfterUnseenTicks);
    if (needsSight && !visibility) throw new TypeError('forgetAfterUnseenTicks needs a visibility predicate');
    this.notices =
      needsSight || forgetBeyond !== Number.POSITIVE_INFINITY
        ? (agent, entity) => this.isNear(agent as A, entity) && (!needsSight || visibility!(agent as A, entity))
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
    if (given !== tracking.target) this.accept(given, agent, blackboard, tracking);
    if (given !== undefined && !this.isValid(given, agent, tracking)) {
      // There is nothing to search for after a death that the agent watched.
      if (!given.alive && blackboard.get(Keys.TARGET_VISIBLE)) forgetSighting(blackboard);
      this.take(undefined, agent, blackboard, tracking);
      mustScan = true;
    }
    if (mustScan && !tracking.isAssigned) this.scan(agent, blackboard, tracking);
    if (tracking.target === undefined || this.watch(agent, blackboard, tracking)) return;

    this.take(undefined, agent, blackboard, tracking);
    this.scan(agent, blackboard, tracking);
    if (tracking.target !== undefined) this.watch(agent, blackboard, tracking);
  }

  private beginTracking(agent: A, blackboard: Blackboard): Tracking {
    const { tick } = agent.level;
    if (!Number.isFinite(tick)) throw new TypeError(`agent.level.tick must be a number, not ${tick}`);
    const ticksUntilScan = staggeredWait(agent, this.retargetInterval);
    const tracking = {
      tick,
      ticksUntilScan,
      target: undefined,
      wasListed: false,
      seenTick: tick,
      isAssigned: false,
      nearBy: tick,
    };
    blackboard.set(TRACKING, tracking);
    return tracking;
  }

  private isNear(agent: A, entity: Entity): boolean {
    return distanceSquared(agent.position, entity.position) <= rangeFor(this.forgetBeyond, agent) ** 2;
  }

  private isValid(target: Entity, agent: A, tracking: Tracking): boolean {
    if (!target.alive) return false;
    if (this.isNear(agent, target)) tracking.nearBy = tracking.tick;
    else if (tracking.tick >= tracking.nearBy) return false;
    if (tracking.wasListed && agent.level.entities.has?.(target) === false) return false;
    if (tracking.isAssigned) return !isUntouchable(target);
    return this.selector.validity === undefined || this.selector.validity(target, agent);
  }

  private scan(agent: A, blackboard: Blackboard, tracking: Tracking): void {
    const chosen = this.selector(agent, blackboard, this.notices) ?? undefined;
    if (chosen === tracking.target) return;
    if (!chosen?.alive) this.take(undefined, agent, blackboard, tracking);
    else if (this.notices?.(agent, chosen) ?? true) this.take(chosen, agent, blackboard, tracking);
  }

  /** Takes up whatever the host has put under `TARGET` since the last tick. */
  private accept(target: Entity | undefined, agent: A, blackboard: Blackboard, tracking: Tracking): void {
    this.take(target, agent, blackboard, tracking);
    if (target === undefined) return;
    tracking.isAssigned = true;
    tracking.nearBy = tracking.tick + APPROACH_TICKS;
    if (this.visibility !== undefined) recordSighting(blackboard, target, tracking.tick);
  }

  private take(target: Entity | undefined, agent: A, blackboard: Blackboard, tracking: Tracking): void {
    tracking.target = target;
    tracking.isAssigned = false;
    tracking.nearBy = tracking.tick;
    blackboard.set(Keys.TARGET, target);
    blackboard.remove(Keys.TARGET_VISIBLE);
    if (target === undefined) return;
    tracking.wasListed = agent.level.entities?.has?.(target) ?? false;
    tracking.seenTick = agent.level.tick;
    const lastSeen = blackboard.get(Keys.LAST_SEEN_TARGET);
    const isAnother = lastSeen === undefined ? blackboard.has(Keys.HEARD_NOISE) : !isSameEntity(lastSeen, target);
    if (isAnother) forgetSighting(blackboard);
  }

  /** Records the target. False if it has been out of sight for too long. */
  private watch(agent: A, blackboard: Blackboard, tracking: Tracking): boolean {
    const target = tracking.target!;
    const { tick } = agent.level;
    const isVisible = this.visibility && Boolean(this.visibility(agent, target));
    blackboard.set(Keys.TARGET_VISIBLE, isVisible);
    if (isVisible) {
      tracking.seenTick = tick;
      recordSighting(blackboard, target, tick);
    } else {
      record(blackboard, Keys.LAST_KNOWN_TARGET_POS, target.position);
    }
    return tick - tracking.seenTick <= this.forgetAfterUnseenTicks;
  }
}
