import { isDeepStrictEqual } from 'node:util';
import type { Goal, PathNode, PathResult } from '@mobwise/nav-core';
import type { ControllerState, NavigationSystem } from '@mobwise/nav-system';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import { PLAYER } from './body/bot-body';
import { BotWorld } from './bot-world';
import type { FleeOptions, FollowOptions, Moving, Navigator, PlanOptions, TripOptions } from './navigator';
import { checkedSettings, type NavigatorSettings, type Settings } from './settings';
import { type Lease, leaseSharedPool } from './shared-pool';
import { type Errand, fixedGoal, flee, follow, goTo } from './trips/errands';
import { cancelled, invalid, type TripOutcome } from './trips/outcome';
import { PhysicsWatch } from './trips/physics-watch';
import { Pilot } from './trips/pilot';
import { Trip } from './trips/trip';

/** Ties trips to a bot's life: its ticks, its deaths, its worlds and its connection. */
export class BotNavigator implements Navigator {
  readonly #bot: Bot;
  readonly #pool: Lease;
  readonly #worlds: BotWorld;
  readonly #physics: PhysicsWatch;
  /** Aborted when the connection ends. */
  readonly #connection = new AbortController();
  #settings: Settings;
  #trip: Trip | undefined;
  #pilot: Pilot | undefined;
  #lastState: ControllerState = 'IDLE';

  constructor(bot: Bot, settings: Settings, navigation: NavigationSystem | undefined) {
    this.#bot = bot;
    this.#settings = settings;
    this.#worlds = new BotWorld(bot);
    this.#worlds.update();
    this.#physics = new PhysicsWatch(bot, (outcome) => this.#end(outcome));
    this.#pool = navigation === undefined ? leaseSharedPool() : { navigation, release() {} };

    bot.on('physicsTick', () => this.#tick());
    bot.on('chunkColumnLoad', () => this.#trip?.noticeChunk());
    bot.on('game', () => this.#worlds.update());
    // Ahead of the user's listeners, so that a trip which one of those begins is not the one that ends.
    bot.prependListener('death', () => this.#end(cancelled('DIED')));
    bot.prependListener('respawn', () => this.#leaveWorld());
    bot.prependListener('login', () => this.#leaveWorld());
    if (bot._client.ended) this.#disconnect();
    else bot.prependOnceListener('end', () => this.#disconnect());
  }

  get state(): ControllerState {
    return this.#trip === undefined ? this.#lastState : (this.#pilot?.state ?? 'COMPUTING');
  }

  get active(): boolean {
    return this.#trip !== undefined;
  }

  get route(): readonly PathNode[] {
    return this.#pilot?.route ?? [];
  }

  get world(): VoxelWorld | undefined {
    return this.#worlds.world;
  }

  goto(goal: Goal, options?: TripOptions): Promise<TripOutcome> {
    return this.#begin(() => goTo(goal), options);
  }

  follow(entity: Moving, options?: FollowOptions): Promise<TripOutcome> {
    const { range = 2, once = false, ...rest } = options ?? {};
    return this.#begin(() => follow(entity, range, once), rest);
  }

  flee(threat: Moving | Point, options?: FleeOptions): Promise<TripOutcome> {
    const { range = 16, ...rest } = options ?? {};
    return this.#begin(() => flee(threat, range), rest);
  }

  stop(): void {
    this.#end(cancelled('CANCELLED'));
  }

  async plan(goal: Goal, options?: PlanOptions): Promise<PathResult> {
    const { world } = this;
    if (world === undefined) throw new Error('The bot has not logged in yet, so there is no world to plan in');
    const { signal, start = this.#bot.entity.position, ...changes } = options ?? {};
    const { capabilities, profile, limits, influences } = checkedSettings(this.#settings, changes);
    const request = { world, start, goal: fixedGoal(goal), box: PLAYER.box, capabilities, profile, limits, influences };
    const connected = this.#connection.signal;
    return this.#pool.navigation.submit(request, { signal: signal ? AbortSignal.any([signal, connected]) : connected });
  }

  configure(changes: NavigatorSettings): void {
    this.#settings = checkedSettings(this.#settings, changes);
  }

  /** A call that is refused here leaves the trip under way as it was. */
  async #begin(makeErrand: () => Errand, options: TripOptions | undefined): Promise<TripOutcome> {
    const { signal, ...changes } = options ?? {};
    if (this.#connection.signal.aborted) return cancelled('DISCONNECTED');
    if (signal?.aborted) return cancelled('CANCELLED');
    let trip: Trip;
    try {
      trip = new Trip(makeErrand(), checkedSettings(this.#settings, changes), signal, () => this.stop());
    } catch (error) {
      return invalid(error);
    }
    this.#trip?.settle(cancelled('REPLACED'));
    this.#trip = trip;
    this.#physics.start();
    return trip.outcome;
  }

  #tick(): void {
    const { world } = this;
    const trip = this.#trip;
    if (trip === undefined || world === undefined) return;
    this.#physics.noticeTick();
    let pilot: Pilot;
    try {
      pilot = this.#pilotFor(trip, world);
    } catch (error) {
      // As when the user has closed their pool. Thrown from here, it would bring down mineflayer's timer.
      this.#end(invalid(error));
      return;
    }
    const outcome = trip.tick(pilot);
    if (outcome !== undefined) this.#end(outcome);
  }

  #pilotFor({ settings }: Trip, world: VoxelWorld): Pilot {
    const pilot = this.#pilot;
    if (pilot?.world === world && isDeepStrictEqual(pilot.settings, settings)) return pilot;
    pilot?.close();
    this.#pilot = new Pilot(this.#bot, world, settings, this.#pool.navigation);
    return this.#pilot;
  }

  #end(outcome: TripOutcome): void {
    const trip = this.#trip;
    if (trip === undefined) return;
    this.#pilot?.close();
    this.#pilot = undefined;
    this.#trip = undefined;
    this.#lastState = outcome.state;
    this.#physics.stop();
    trip.settle(outcome);
  }

  /** A trip that has not set off yet, as one asked for before the login or on a death, is meant for the new world. */
  #leaveWorld(): void {
    if (this.#pilot !== undefined) this.#end(cancelled('WORLD_CHANGED'));
  }

  #disconnect(): void {
    this.#connection.abort();
    this.#end(cancelled('DISCONNECTED'));
    this.#worlds.close();
    this.#pool.release();
  }
}
