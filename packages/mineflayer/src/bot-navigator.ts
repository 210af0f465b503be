import type { Goal, NavigationRequest, PathNode, PathResult } from '@mobwise/nav-core';
import type { ControllerState, NavigationSystem } from '@mobwise/nav-system';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { refuse } from '@mobwise/world-core/internal';
import type { Bot } from 'mineflayer';
import { Afloat } from './body/afloat';
import { trackSpeedAttribute } from './body/speed-attribute';
import { buildingItemFault } from './hands/building-blocks';
import type { FleeOptions, FollowOptions, Navigator, PlanOptions, TripOptions } from './navigator';
import { hasClosures, planningOptions } from './planning-options';
import { PLAYER } from './player';
import { checkedSettings, type NavigatorSettings, type ResolvedSettings } from './settings';
import { leasePools, type Pools } from './shared-pool';
import { type Errand, fixedGoal, flee, follow, goTo, type Moving } from './trips/errands';
import { type NavigatorEvents, TripEvents } from './trips/events';
import { ARRIVED, cancelled, invalid, type TripOutcome } from './trips/outcome';
import { PhysicsWatch } from './trips/physics-watch';
import { Pilot } from './trips/pilot';
import { Trip } from './trips/trip';
import { BotWorld } from './world/bot-world';
import { correctDoorShapes } from './world/door-shapes';

/** Ties trips to a bot's life: its ticks, its deaths, its worlds and its connection. */
export class BotNavigator implements Navigator {
  readonly #bot: Bot;
  readonly #pools: Pools;
  readonly #events = new TripEvents();
  readonly #afloat: Afloat;
  readonly #worlds: BotWorld;
  readonly #physics: PhysicsWatch;
  /** Aborted when the connection ends. */
  readonly #connection = new AbortController();
  #settings: ResolvedSettings;
  #trip: Trip | undefined;
  /** With no trip, it is bringing the bot to safe ground. */
  #pilot: Pilot | undefined;
  #lastState: ControllerState = 'IDLE';

  constructor(bot: Bot, settings: ResolvedSettings, navigation: NavigationSystem | undefined) {
    this.#bot = bot;
    this.#settings = settings;
    this.#worlds = new BotWorld(bot);
    this.#worlds.update();
    this.#physics = new PhysicsWatch(bot, (outcome) => this.#end(outcome));
    this.#pools = leasePools(navigation);
    this.#afloat = new Afloat(bot);
    trackSpeedAttribute(bot);
    correctDoorShapes(bot, () => this.world);

    bot.on('physicsTick', () => this.#tick());
    bot.on('chunkColumnLoad', () => this.#trip?.noticeChunk());
    bot.on('game', () => this.#worlds.update());
    bot.on('playerCollect', (collector, item) => {
      if (collector === bot.entity && item === this.#trip?.errand.quarry) this.#end(ARRIVED);
    });
    // Ahead of the user's listeners, so that a trip which one of those begins is not the one that ends.
    bot.prependListener('death', () => this.#abort('DIED'));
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

  get editing(): 'dig' | 'place' | undefined {
    return this.#pilot?.body.hands.editing;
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
    const { range = 16, once = true, ...rest } = options ?? {};
    return this.#begin(() => flee(threat, range, once), rest);
  }

  stop(): void {
    this.#end(cancelled('CANCELLED'));
  }

  async plan(goal: Goal, options?: PlanOptions): Promise<PathResult> {
    const { signal, ...rest } = options ?? {};
    const request = this.request(goal, rest);
    const pool = hasClosures(request.goal, request) ? this.#pools.sliced : this.#pools.workers;
    const connected = this.#connection.signal;
    return pool.submit(request, { signal: signal ? AbortSignal.any([signal, connected]) : connected });
  }

  request(goal: Goal, options?: Omit<PlanOptions, 'signal'>): NavigationRequest {
    const { world } = this;
    if (world === undefined) throw new Error('The bot has not logged in yet, so there is no world to plan in');
    const { start = this.#bot.entity.position.clone(), ...changes } = options ?? {};
    return { world, start, goal: fixedGoal(goal), box: PLAYER.box, ...planningOptions(this.#bot, this.#with(changes)) };
  }

  configure(changes: NavigatorSettings): void {
    this.#settings = this.#with(changes);
  }

  on<Type extends keyof NavigatorEvents>(type: Type, listener: (event: NavigatorEvents[Type]) => void): () => void {
    return this.#events.on(type, listener);
  }

  #with(changes: NavigatorSettings): ResolvedSettings {
    const settings = checkedSettings(this.#settings, changes);
    const blocks = typeof settings.place === 'object' ? settings.place.blocks : undefined;
    for (const name of blocks ?? []) refuse(buildingItemFault(this.#bot.registry, name));
    return settings;
  }

  /** A call that is refused here leaves the trip under way as it was. */
  async #begin(makeErrand: () => Errand, options: TripOptions | undefined): Promise<TripOutcome> {
    const { signal, ...changes } = options ?? {};
    if (this.#connection.signal.aborted) return cancelled('DISCONNECTED');
    if (signal?.aborted) return cancelled('CANCELLED');
    let trip: Trip;
    try {
      trip = new Trip(makeErrand(), this.#with(changes), signal, () => this.stop());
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
    if (world === undefined) return;
    if (this.#pilot?.world !== world) this.#closePilot();
    if (this.#trip !== undefined) {
      this.#travel(this.#trip, world);
    } else if (this.#pilot?.canLetGo === false) {
      this.#pilot.tick();
    } else {
      this.#closePilot();
      this.#afloat.tick(world, this.#settings.stayAfloat);
    }
    this.#events.flush();
  }

  #travel(trip: Trip, world: VoxelWorld): void {
    this.#physics.noticeTick();
    this.#pilot ??= new Pilot(this.#bot, world, this.#pools, (type, event) => {
      if (this.#trip !== undefined && (type === 'dig' || type === 'place')) this.#trip.edits[type]++;
      this.#events.add(type, event);
    });
    let outcome: TripOutcome | undefined;
    try {
      outcome = trip.tick(this.#pilot);
    } catch (error) {
      // As when the user has closed their pool. Thrown from here, it would bring down mineflayer's timer.
      outcome = invalid(error);
    }
    if (outcome !== undefined) this.#end(outcome);
  }

  #end(ending: TripOutcome): void {
    const trip = this.#trip;
    if (trip === undefined) return;
    this.#trip = undefined;
    this.#lastState = ending.state;
    this.#physics.stop();
    this.#pilot?.stop();
    if (this.#pilot?.canLetGo) this.#closePilot();
    this.#events.addEnding(trip.settle(ending));
    this.#events.flush();
  }

  /** Ends the trip of a bot that has no leap left to finish. */
  #abort(reason: 'DIED' | 'WORLD_CHANGED' | 'DISCONNECTED'): void {
    this.#closePilot();
    this.#end(cancelled(reason));
  }

  #closePilot(): void {
    this.#pilot?.close();
    this.#pilot = undefined;
  }

  /** A trip that has not set off yet, as one asked for before the login or on a death, is meant for the new world. */
  #leaveWorld(): void {
    if (this.#pilot !== undefined) this.#abort('WORLD_CHANGED');
  }

  #disconnect(): void {
    this.#connection.abort();
    this.#worlds.close();
    try {
      this.#abort('DISCONNECTED');
    } finally {
      this.#pools.release();
    }
  }
}
