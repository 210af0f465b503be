import { isDeepStrictEqual } from 'node:util';
import type { NavigatorEvents, NavigatorSettings, TripOutcome } from '@mobwise/mineflayer';
import type { Influence } from '@mobwise/nav-core';
import type { Bot } from 'mineflayer';
import type { Goal, GoalFollow } from '../goals';
import type { Movements } from '../movements/movements';
import { closureGoal, isEndAt, isHeading, isSightGoal, navigatorGoal } from '../translation/goals';
import { computedPath, NO_ROUTE, type PartiallyComputedPath, type Route } from '../translation/paths';
import { entityZones, navigatorSettings } from '../translation/settings';
import { longestRoute } from './path-query';

export type PathResetReason =
  | 'goal_updated'
  | 'movements_updated'
  | 'block_updated'
  | 'chunk_loaded'
  | 'goal_moved'
  | 'dig_error'
  | 'place_error'
  | 'no_scaffolding_blocks'
  | 'stuck';

/** The pathfinder, as a pursuit sees it. */
export interface PursuitOwner {
  readonly settings: { readonly movements: Movements; readonly thinkTimeout: number; readonly searchRadius: number };
  reached(): void;
  stopped(): void;
  /** There is no way for now. The goal stays set. */
  failed(status: 'noPath' | 'timeout', detail: string | undefined): void;
}

const RESET_REASONS: Partial<Record<NavigatorEvents['replan']['reason'], PathResetReason>> = {
  BLOCK_CHANGE: 'block_updated',
  STALLED: 'stuck',
  DOOR_REFUSED: 'stuck',
  OFF_ROUTE: 'stuck',
};

/** A bot that found no way rests this many ticks before a change to the world makes it try again. */
const RETRY_TICKS = 20;
/** An entity that is out of reach may be in mid-air. It gets this many ticks to land before that is a failure. */
const LANDING_TICKS = 10;
/** How often the places of `entitiesToAvoid` are read again during a trip. */
const ENTITY_TICKS = 10;

/**
 * `due`: a trip begins on the next tick. `travelling`: the navigator has one. `waiting`: a dynamic goal is met.
 * `blocked`: the last trip fell short.
 */
type Phase = 'due' | 'travelling' | 'waiting' | 'blocked';

/** One call of `setGoal`. It keeps the navigator on a trip to the goal, and tells of that in the old events. */
export class Pursuit {
  private phase: Phase = 'due';
  private ticksInPhase = 0;
  /** The trip whose end still matters. */
  private trip: Promise<TripOutcome> | undefined;
  private settings: NavigatorSettings | undefined;
  private zones: readonly Influence[] = [];
  /** The route that has been announced, until it is reset. */
  private route: Route | undefined;
  /** Set once the goal's translation has ended a trip at a place that the goal's own `isEnd` rejects. */
  private usesClosure = false;
  private hasSearched = false;
  private hasFailed = false;
  private hasWorldChanged = false;
  private askedAt = 0;

  constructor(
    private readonly bot: Bot,
    private readonly owner: PursuitOwner,
    readonly goal: Goal,
    readonly dynamic: boolean,
  ) {}

  /** The entity of a `GoalFollow`. */
  get quarry(): GoalFollow['entity'] | undefined {
    return (this.goal as Partial<GoalFollow>).entity;
  }

  get isTravelling(): boolean {
    return this.trip !== undefined;
  }

  /** Call before the navigator's tick. */
  tick(): void {
    const { bot, goal, owner } = this;
    this.ticksInPhase++;
    if (goal.isValid?.() === false) {
      owner.stopped();
      return;
    }
    if (goal.hasChanged?.()) this.restart('goal_moved');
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
    this.reset(reason);
  }

  /** Emits `path_reset`, if there was a route. */
  reset(reason: PathResetReason): void {
    const { route } = this;
    this.route = undefined;
    this.askedAt = performance.now();
    if (route !== undefined) this.bot.emit('path_reset', reason);
  }

  /** Leaves the trip under way for the next pursuit to replace or stop. */
  handOver(next: Pursuit): void {
    next.trip = this.trip;
    this.trip = undefined;
  }

  /** Stops the bot. */
  halt(): void {
    const { trip } = this;
    this.trip = undefined;
    if (trip !== undefined) this.bot.navigator.stop();
  }

  noticeWorldChange(): void {
    this.hasWorldChanged = true;
  }

  noticeReplan({ reason }: NavigatorEvents['replan']): void {
    this.hasSearched = true;
    const reset = RESET_REASONS[reason];
    if (reset !== undefined) this.reset(reset);
  }

  noticeRoute(route: NavigatorEvents['route']): void {
    const isTooLong = route.stop === 'LENGTH_BOUNDED' && this.owner.settings.searchRadius >= 0;
    if (isTooLong || route.stop === 'FRONTIER_EXHAUSTED') {
      // A proof is announced when the navigator has confirmed it, by `noticeUnreachable` or at the end of the trip.
      this.route = route;
      if (isTooLong) this.giveUp('noPath');
    } else {
      this.announce(route.status === 'FOUND' ? 'success' : 'partial', route);
    }
  }

  noticeUnreachable(): void {
    if (this.quarry === undefined) this.fail('noPath');
  }

  arrive(): void {
    this.halt();
    this.route = undefined;
    if (this.dynamic) this.enter('waiting');
    else this.owner.reached();
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.ticksInPhase = 0;
    this.hasWorldChanged = false;
  }

  private isAtGoal(): boolean {
    const { entity } = this.bot;
    const isSupported = entity.onGround || (entity as { isInWater?: boolean }).isInWater === true;
    // Only the navigator knows whether a block is in view from the very place where the bot stands.
    return isSupported && !isSightGoal(this.goal) && isEndAt(this.goal, entity.position);
  }

  private setOff(): void {
    const { bot, goal, owner } = this;
    this.enter('travelling');
    this.hasSearched = false;
    this.askedAt = performance.now();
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
    const { state, route } = this.bot.navigator;
    if (state !== 'COMPUTING') this.askedAt = performance.now();
    if (movements.entitiesToAvoid.size > 0 && this.ticksInPhase % ENTITY_TICKS === 0) this.locateEntities();
    if (performance.now() - this.askedAt > thinkTimeout) {
      this.giveUp('timeout');
    } else if (!isDeepStrictEqual(navigatorSettings(movements, this.zones), this.settings)) {
      this.setOff();
    } else if (!this.hasSearched && this.route === undefined && state === 'FOLLOWING') {
      // The navigator has kept the route that it had, as it serves this goal too.
      const start = { ...this.bot.entity.position, movement: 'WALK' } as const;
      this.announce('success', { nodes: [start, ...route], cost: route.length, visited: 0 });
    }
  }

  private watchForWay(): void {
    if (this.ticksInPhase === LANDING_TICKS) this.fail('noPath');
    if (this.hasWorldChanged && this.ticksInPhase >= RETRY_TICKS) {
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
      this.giveUp(reason === 'GAVE_UP' ? 'timeout' : 'noPath', message ?? reason);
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
    this.announce(status, this.route ?? NO_ROUTE);
  }

  private announce(status: PartiallyComputedPath['status'], route: Route): void {
    this.route = route.nodes.length > 1 ? route : undefined;
    // A bot that was there already has no path to tell of.
    if (this.route === undefined && status === 'success') return;
    const figures = {
      blocks: this.owner.settings.movements.countScaffoldingItems(),
      time: performance.now() - this.askedAt,
    };
    this.bot.emit('path_update', computedPath(status, route, figures));
  }
}
