import { navigator } from '@mobwise/mineflayer';
import type { Bot } from 'mineflayer';
import { BotPathfinder } from './bot-pathfinder';
import type { PathResetReason } from './driving/path-announcer';
import type { Goal } from './goals';
import type { Pathfinder } from './pathfinder';
import type { PartiallyComputedPath } from './translation/paths';

declare module 'mineflayer' {
  interface Bot {
    /** Added by `bot.loadPlugin(pathfinder)`. */
    pathfinder: Pathfinder;
  }

  interface BotEvents {
    goal_updated: (goal: Goal | null, dynamic: boolean) => void;
    path_reset: (reason: PathResetReason) => void;
    path_update: (path: PartiallyComputedPath) => void;
    goal_reached: (goal: Goal) => void;
    path_stop: () => void;
  }
}

/** The plugin: `bot.loadPlugin(pathfinder)`. It adds `bot.navigator` too, if the bot has none. */
export function pathfinder(bot: Bot): void {
  navigator(bot);
  // Another plugin may have loaded this one already, perhaps from the other module format.
  bot.pathfinder ??= new BotPathfinder(bot);
}
