import { isDeepStrictEqual } from 'node:util';
import type { Goal, PathNode } from '@mobwise/nav-core';
import type { ControllerState, NavigationController, NavigationOutcome, NavigationSystem } from '@mobwise/nav-system';
import type { VoxelWorld } from '@mobwise/world-core';
import { SPRINT_FACTOR } from '@mobwise/world-core/internal';
import type { Bot } from 'mineflayer';
import { BotBody } from '../body/bot-body';
import { diggerOf } from '../hands/inventory';
import { hasClosures, planningOptions } from '../planning-options';
import { type ResolvedSettings, supplyOf } from '../settings';
import type { Pools } from '../shared-pool';
import { ENDINGS, type NavigatorEvents, PROGRESS_EVENTS } from './events';

/** The game lets a player sprint only with more food than this. */
const HUNGRY = 6;
/** How often the inventory is checked for tools that were picked up or worn out. */
const TOOL_CHECK_TICKS = 10;
/** The longest that a bot is steered after its trip has ended. It is as long as its breath lasts. */
const MAX_LANDING_TICKS = 300;

export type ProgressListener = (type: (typeof PROGRESS_EVENTS)[number], event: NavigatorEvents[typeof type]) => void;

/**
 * A controller and the body that it drives. It outlives a trip that is replaced, so that the bot walks on meanwhile,
 * and a trip that is stopped, so that the bot can finish a leap or come up for air.
 */
export class Pilot {
  readonly body: BotBody;
  private controller: NavigationController | undefined;
  /** The pool that the controller plans on. */
  private navigation: NavigationSystem | undefined;
  private settings: ResolvedSettings | undefined;
  private options: ReturnType<typeof planningOptions> = {};
  private lastOutcome: NavigationOutcome | undefined;
  private ticks = 0;
  private lastActiveTick = 0;

  constructor(
    private readonly bot: Bot,
    readonly world: VoxelWorld,
    private readonly pools: Pools,
    private readonly onProgress: ProgressListener,
  ) {
    this.body = new BotBody(bot, world);
  }

  /** Undefined if the controller has not been given the present goal. */
  get state(): ControllerState | undefined {
    const state = this.controller?.state;
    return state === 'CANCELLED' ? undefined : state;
  }

  /** How the controller's last navigation ended; undefined during one, and after `stop`. */
  get outcome(): NavigationOutcome | undefined {
    return this.controller?.active || this.lastOutcome?.reason === 'CANCELLED' ? undefined : this.lastOutcome;
  }

  get route(): readonly PathNode[] {
    return this.controller?.route.slice(this.controller.routeIndex) ?? [];
  }

  /** Whether the bot would come to no harm if every key were released now. */
  get canLetGo(): boolean {
    const { controller, body } = this;
    if (controller === undefined || this.ticks - this.lastActiveTick > MAX_LANDING_TICKS) return true;
    return controller.canStopNow && !body.wouldCoastOffEdge() && !body.isUnderWater;
  }

  /** Call before each tick of a trip. Throws if the pool has been closed. */
  aimAt(goal: Goal, settings: ResolvedSettings): void {
    const hasChanged = this.adopt(settings);
    const { sprintJump, closeDoors, maxDetour } = settings;
    // Each bot has a world of its own, with nobody else in it to keep apart from.
    const options = { ...this.options, sprintJump, closeDoors, maxDetour, keepApart: false };
    const navigation = hasClosures(goal, options) ? this.pools.sliced : this.pools.workers;
    if (navigation === this.navigation) {
      if (hasChanged) this.controller!.configure(options);
    } else {
      this.stop();
      // A controller belongs to one pool, and the old one must land the bot first. It has not had these settings.
      this.settings = this.canLetGo ? settings : undefined;
      if (this.settings === undefined) return;
      this.open(navigation.controller(this.body, options));
      this.navigation = navigation;
    }
    this.controller!.moveTo(goal);
  }

  tick(): void {
    const { bot, body, controller } = this;
    if (controller === undefined) return;
    this.ticks++;
    if (controller.active) this.lastActiveTick = this.ticks;
    controller.pace = this.settings?.sprint && !(bot.food <= HUNGRY) ? SPRINT_FACTOR : 1;
    body.sense();
    controller.tick();
    if (controller.active || !controller.canStopNow) body.act(controller.route[controller.routeIndex]);
    else body.rest();
  }

  /** Gives up the goal. Go on ticking until `canLetGo`. */
  stop(): void {
    this.controller?.cancel();
    this.lastOutcome = undefined;
  }

  close(): void {
    this.controller?.close();
    this.body.release();
  }

  /** Brings `options` up to date, and returns whether they changed. */
  private adopt(settings: ResolvedSettings): boolean {
    const isSame = isDeepStrictEqual(settings, this.settings);
    if (isSame && !this.haveToolsChanged()) return false;
    this.settings = settings;
    this.options = planningOptions(this.bot, settings);
    this.body.hands.placing.blocks = supplyOf(settings).blocks;
    return true;
  }

  private haveToolsChanged(): boolean {
    const dig = this.options.terraform?.dig;
    if (dig === undefined || this.ticks % TOOL_CHECK_TICKS !== 0) return false;
    return !isDeepStrictEqual({ ...dig, ...diggerOf(this.bot) }, dig);
  }

  private open(controller: NavigationController): void {
    this.controller?.close();
    this.controller = controller;
    this.lastOutcome = undefined;
    for (const type of PROGRESS_EVENTS) controller.on(type, (event) => this.onProgress(type, event));
    for (const type of ENDINGS) controller.on(type, (outcome) => (this.lastOutcome = outcome));
  }
}
