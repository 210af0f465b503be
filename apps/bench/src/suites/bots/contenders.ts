import { createRequire } from 'node:module';
import { createNavigator, type Navigator } from '@mobwise/mineflayer';
import type { Point } from '@mobwise/world-core';
import type { SimulatedBot } from './simulated-bot';

/** A plugin, loaded into a bot. */
export interface Contender {
  setOff(goal: Point): void;
  /** Whether the plugin has finished with the trip, for whatever reason. */
  isDone(): boolean;
  stop(): void;
  /** Whether work is going on off this thread, so that the time between two ticks must really pass. */
  isBusy(): boolean;
}

/** With its defaults, but that it leaves doors shut, as there is no server to open them. */
export function loadMobwise(bot: SimulatedBot): Contender {
  const capabilities = { openDoors: false, openGates: false, openTrapdoors: false };
  bot.loadPlugin(createNavigator({ capabilities }));
  const { navigator } = bot as unknown as { navigator: Navigator };
  return {
    setOff: (goal) => void navigator.goto(goal),
    isDone: () => !navigator.active,
    stop: () => navigator.stop(),
    // A search made while the bot walks on is not waited for, which counts against it.
    isBusy: () => navigator.state === 'COMPUTING',
  };
}

interface PeerPlugin {
  readonly movements: object;
  /** Null once it is reached. */
  readonly goal: object | null;
  setGoal(goal: object | null): void;
  isMoving(): boolean;
}

/** With its defaults, sprinting and parkour among them, but for digging and placing. */
export function loadPeer(bot: SimulatedBot): Contender {
  const { pathfinder, goals } = createRequire(import.meta.url)('mineflayer-pathfinder');
  bot.loadPlugin(pathfinder);
  const plugin = (bot as unknown as { pathfinder: PeerPlugin }).pathfinder;
  Object.assign(plugin.movements, { canDig: false, allow1by1towers: false, scafoldingBlocks: [] });
  // Its `goto` gives up on the first search that fails. Left with the goal, it walks on and sometimes gets there.
  let gaveUp = false;
  bot.on('path_update', ({ status }) => (gaveUp = status === 'noPath' || status === 'timeout'));
  return {
    setOff({ x, y, z }) {
      gaveUp = false;
      plugin.setGoal(new goals.GoalBlock(x, Math.ceil(y), z));
    },
    isDone: () => plugin.goal === null || (gaveUp && !plugin.isMoving()),
    stop: () => plugin.setGoal(null),
    isBusy: () => false,
  };
}
