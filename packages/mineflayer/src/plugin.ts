import type { NavigationSystem } from '@mobwise/nav-system';
import type { Bot } from 'mineflayer';
import { BotNavigator } from './bot-navigator';
import type { Navigator } from './navigator';
import { checkedSettings, DEFAULT_SETTINGS, type NavigatorSettings } from './settings';

declare module 'mineflayer' {
  interface Bot {
    /** Added by `bot.loadPlugin(navigator)`. */
    navigator: Navigator;
  }
}

export interface NavigatorOptions extends NavigatorSettings {
  /** A pool of your own, which you close. Default: one that all bots share, and that closes when the last has quit. */
  readonly navigation?: NavigationSystem;
}

/** The plugin with other settings, or on another pool. One result serves any number of bots. */
export function createNavigator({ navigation, ...changes }: NavigatorOptions = {}): (bot: Bot) => void {
  if (navigation !== undefined && typeof navigation?.controller !== 'function') {
    throw new TypeError('navigation must be a NavigationSystem');
  }
  const settings = checkedSettings(DEFAULT_SETTINGS, changes);
  return (bot) => {
    if (typeof bot?.loadPlugin !== 'function') throw new TypeError('Load the plugin with bot.loadPlugin(navigator)');
    // Another plugin may have loaded this one already, perhaps from the other module format.
    if (bot.navigator === undefined) bot.navigator = new BotNavigator(bot, settings, navigation);
    else if (navigation === undefined) bot.navigator.configure(changes);
    else throw new Error('This bot has a navigator already, and its pool cannot be changed');
  };
}

/** The plugin: `bot.loadPlugin(navigator)`, before or after the bot has spawned. */
export function navigator(bot: Bot): void {
  createNavigator()(bot);
}
