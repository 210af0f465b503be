import type { Goal, PathNode } from '@mobwise/nav-core';
import type { ControllerState, NavigationController, NavigationOutcome, NavigationSystem } from '@mobwise/nav-system';
import type { VoxelWorld } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import { BotBody } from '../body/bot-body';
import type { Settings } from '../settings';

const SPRINTING_PACE = 1.3;
/** The game lets a player sprint only with more food than this. */
const HUNGRY = 6;
const ENDINGS = ['completed', 'partial', 'stuck', 'failed', 'cancelled'] as const;

/** A controller and the body that it drives. It outlives a trip that is replaced, so the bot walks on meanwhile. */
export class Pilot {
  private readonly body: BotBody;
  private readonly controller: NavigationController;
  private lastOutcome: NavigationOutcome | undefined;

  constructor(
    private readonly bot: Bot,
    readonly world: VoxelWorld,
    readonly settings: Settings,
    navigation: NavigationSystem,
  ) {
    const { sprint: _, ...options } = settings;
    this.body = new BotBody(bot, world);
    // Each bot has a world of its own, with nobody else in it to keep apart from.
    this.controller = navigation.controller(this.body, { ...options, keepApart: false });
    for (const ending of ENDINGS) this.controller.on(ending, (outcome) => (this.lastOutcome = outcome));
  }

  get state(): ControllerState {
    return this.controller.state;
  }

  /** How the controller's last navigation ended; undefined during one. */
  get outcome(): NavigationOutcome | undefined {
    return this.controller.active ? undefined : this.lastOutcome;
  }

  get route(): readonly PathNode[] {
    return this.controller.route.slice(this.controller.routeIndex);
  }

  aimAt(goal: Goal): void {
    this.controller.moveTo(goal);
  }

  tick(): void {
    const { bot, body, controller } = this;
    controller.pace = this.settings.sprint && !(bot.food <= HUNGRY) ? SPRINTING_PACE : 1;
    body.sense();
    controller.tick();
    body.act(controller.route[controller.routeIndex]);
  }

  close(): void {
    this.controller.close();
    this.body.release();
  }
}
