import { isDeepStrictEqual } from 'node:util';
import type { NavigatorEvents, NavigatorSettings, TripOutcome } from '@mobwise/mineflayer';
import { isInWater } from '@mobwise/mineflayer/internal';
import type { Influence } from '@mobwise/nav-core';
import type { Bot } from 'mineflayer';
import type { Goal, GoalFollow } from '../goals';
import type { Movements } from '../movements/movements';
import { entityZones } from '../translation/entities';
import { closureGoal, isEndAt, isHeading, isSightGoal, navigatorGoal } from '../translation/goals';
import { navigatorSettings } from '../translation/settings';
import { PathAnnouncer, type PathResetReason } from './path-announcer';
import { longestRoute } from './path-query';

/** The pathfinder, as a pursuit sees it. */
export interface PursuitOwner {
  readonly settings: { readonly movements: Movements; readonly thinkTimeout: number; readonly searchRadius: number };
  reached(): void;
  stopped(): void;
  /** There is no way for now. The goal stays set. */
  failed(status: 'noPath' | 'timeout', detail: string | undefined): void;
}

/** A bot that found no way rests this many ticks before a change to the world makes it try again. */
const RETRY_TICKS = 20;
/** An entity that is out of reach may be in mid-air. It gets this many ticks to land before that is a failure. */
const LANDING_TICKS = 10;
/** How often the places of `entitiesToAvoid` are read again during a trip. */
const ENTITY_TICKS = 10;

/**
 * `due`: a trip begins on the next tick. `travelling`: the navigator has one. `waiting`: a dynamic goal is met.
 * `blocked`: the last trip fell short. `over`: the goal has been cleared or replaced.
 */
type Phase = 'due' | 'travelling' | 'waiting' | 'blocked' | 'over';

/** One call of `setGoal`. It keeps the navigator on a trip to the goal, and tells of that in the old events. */
export class Pursuit {
  readonly paths: PathAnnouncer;
  private phase: Phase = 'due';
  private ticksInPhase = 0;
  /** The trip whose end still matters. */
  private trip: Promise<TripOutcome> | undefined;
  private settings: NavigatorSettings | undefined;
  private zones: readonly Influence[] = [];
  /** Set once the goal's translation has ended a trip at a place that the goal's own `isEnd` rejects. */
  private usesClosure = false;
  private hasSearched = false;
  private hasFailed = false;
  private hasWorldChanged = false;

  constructor(
    private readonly bot: Bot,
    private readonly owner: PursuitOwner,
    readonly goal: Goal,
    readonly dynamic: boolean,
  ) {
    this.paths = new PathAnnouncer(bot, () => owner.settings.movements.countScaffoldingItems());
  }

  /** The entity of a `GoalFollow`. */
  get quarry(): GoalFollow['entity'] | undefined {
    return (this.goal as Partial<GoalFollow>).entity;
  }

  get isMoving(): boolean {
    return this.trip !== undefined;
  }

  /** Whether the navigator's events are about this goal. */
  get isTravelling(): boolean {
    return this.phase === 'travelling';
  }

  /** Call before the navigator's tick. */
  tick(): void {
    const { bot, goal, owner } = this;
    this.ticksInPhase++;
    if (goal.isValid?.() === false) {
      owner.stopped();
      return;
    }
    if (goal.hasChanged?.() || this.catchUpWithQuarry()) this.restart('goal_moved');
    // A listener to the reset may have set another goal.
    if (this.phase === 'over') return;
    if (this.phase === 'travelling') this.watchTrip();
    else if (this.isAtGoal()) this.arrive();
    else if (this.phase === 'blocked') this.watchForWay();
    // A bot that is waiting and has only jumped has not left the goal.
    else if (this.phase === 'due' || !isEndAt(goal, bot.entity.position)) this.setOff();
  }

  /** Drops the route, and plans again on the next tick. The bot walks on until then. */
  restart(reason: PathResetReason): void {
    this.enter('due');
    this.hasFailed = false;
    this.usesClosure = false;
    this.paths.reset(reason);
  }

  /** Stops the bot, or else leaves the trip under way for the next pursuit to replace. */
  end(next?: Pursuit): void {
    this.enter('over');
    if (next === undefined) this.halt();
    else [next.trip, this.trip] = [this.trip, undefined];
  }

  noticeWorldChange(): void {
    this.hasWorldChanged = true;
  }

  noticeReplan(replan: NavigatorEvents['replan']): void {
    this.hasSearched = true;
    this.paths.noticeReplan(replan);
  }

  noticeRoute(route: NavigatorEvents['route']): void {
    const isTooLong = route.stop === 'LENGTH_BOUNDED' && this.owner.settings.searchRadius >= 0;
    const lacksBlocks = route.blocksNeeded !== undefined;
    if (isTooLong || lacksBlocks || route.stop === 'FRONTIER_EXHAUSTED') {
      // A proof is announced when the navigator has confirmed it, by `noticeUnreachable` or at the end of the trip.
      this.paths.route = route;
      if (isTooLong) this.giveUp('noPath', 'none within searchRadius');
      else if (lacksBlocks && this.quarry === undefined) this.giveUp('noPath', `it takes ${route.blocksNeeded} blocks`);
    } else {
      this.paths.update(route.status === 'FOUND' ? 'success' : 'partial', route);
    }
  }

  noticeUnreachable(): void {
    if (this.quarry === undefined) this.fail('noPath');
  }

  arrive(): void {
    this.halt();
    this.paths.route = undefined;
    if (this.dynamic) this.enter('waiting');
    else this.owner.reached();
  }

  /**
   * A `GoalFollow` moves only once its entity has left its range, so by itself it trails a runner by twice that. This
   * moves a dynamic one on as the bot nears it, and returns true if the bot then has further to go.
   */
  private catchUpWithQuarry(): boolean {
    const { quarry, bot } = this;
    const goal = this.goal as GoalFollow;
    if (!this.dynamic || quarry?.position === undefined || goal.rangeSq === undefined) return false;
    const { x, y, z } = quarry.position.floored();
    if (x === goal.x && z === goal.z) return false;
    const here = bot.entity.position.floored();
    if (Math.hypot(goal.x - here.x, goal.y - here.y, goal.z - here.z) > Math.sqrt(goal.rangeSq) + 1) return false;
    Object.assign(goal, { x, y, z });
    return !isEndAt(goal, here);
  }

  private halt(): void {
    const { trip } = this;
    this.trip = undefined;
    if (trip !== undefined) this.bot.navigator.stop();
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.ticksInPhase = 0;
    this.hasWorldChanged = false;
  }

  private isAtGoal(): boolean {
    const { entity } = this.bot;
    const isSupported = entity.onGround || isInWater(this.bot);
    // Only the navigator knows whether a block is in view from the very place where the bot stands.
    return isSupported && !isSightGoal(this.goal) && isEndAt(this.goal, entity.position);
  }

  private setOff(): void {
    const { bot, goal, owner } = this;
    this.enter('travelling');
    this.hasSearched = false;
    this.paths.thinking.restart();
    this.locateEntities();
    this.settings = navigatorSettings(owner.settings.movements, this.zones);
    const longest = longestRoute(goal, bot.entity.position, owner.settings.searchRadius);
    const bounds = longest === undefined ? {} : { limits: { maxPathLength: longest }, maxDetour: longest };
    const trip = bot.navigator.goto(this.usesClosure ? closureGoal(goal) : navigatorGoal(goal), {
      ...this.settings,
      ...bounds,
    });
    const previous = this.trip;
    this.trip = trip;
    void trip.then((outcome) => {
      if (this.trip !== trip) return;
      // A call that the navigator refuses leaves the trip before it under way.
      if (outcome.reason === 'INVALID_REQUEST' && previous !== undefined) bot.navigator.stop();
      this.trip = undefined;
      if (this.phase === 'travelling') this.conclude(outcome);
    });
  }

  private locateEntities(): void {
    const { movements } = this.owner.settings;
    movements.clearCollisionIndex();
    if (movements.allowEntityDetection) movements.updateCollisionIndex();
    this.zones = entityZones(movements, this.bot.entity.position, this.quarry?.position);
  }

  private watchTrip(): void {
    const { movements, thinkTimeout } = this.owner.settings;
    const { state } = this.bot.navigator;
    if (state !== 'COMPUTING') this.paths.thinking.restart();
    if (movements.entitiesToAvoid.size > 0 && this.ticksInPhase % ENTITY_TICKS === 0) this.locateEntities();
    if (this.paths.thinking.read() > thinkTimeout) {
      this.giveUp('timeout');
    } else if (!isDeepStrictEqual(navigatorSettings(movements, this.zones), this.settings)) {
      this.setOff();
    } else if (!this.hasSearched && this.paths.route === undefined && state === 'FOLLOWING') {
      this.paths.repeat();
    }
  }

  private watchForWay(): void {
    if (this.ticksInPhase === LANDING_TICKS) this.fail('noPath');
    else if (this.hasWorldChanged && this.ticksInPhase >= RETRY_TICKS) {
      this.hasFailed = false;
      this.setOff();
    }
  }

  private conclude({ state, reason, message }: TripOutcome): void {
    const { goal } = this;
    const isComplete = state === 'COMPLETED' && !isHeading(goal);
    const isAtEnd = !isSightGoal(goal) && isEndAt(goal, this.bot.entity.position);
    if (isComplete ? isAtEnd || this.usesClosure || isSightGoal(goal) : isAtEnd && state === 'PARTIAL') {
      this.arrive();
    } else if (isComplete) {
      this.usesClosure = true;
      this.enter('due');
    } else if (reason === 'DIED' || reason === 'WORLD_CHANGED') {
      this.restart('chunk_loaded');
    } else if (state === 'CANCELLED') {
      this.owner.stopped();
    } else if (state === 'PARTIAL' && this.quarry !== undefined) {
      this.enter('blocked');
    } else {
      this.giveUp(
        reason === 'GAVE_UP' ? 'timeout' : 'noPath',
        isHeading(goal) ? 'the goal has no range' : (message ?? reason),
      );
    }
  }

  private giveUp(status: 'noPath' | 'timeout', detail?: string): void {
    this.halt();
    this.enter('blocked');
    this.fail(status, detail);
  }

  private fail(status: 'noPath' | 'timeout', detail?: string): void {
    if (this.hasFailed) return;
    this.hasFailed = true;
    // First, since a listener may set another goal.
    this.owner.failed(status, detail);
    this.paths.update(status);
  }
}
