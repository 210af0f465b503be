import { createRequire } from 'node:module';
import { createNavigator, type Navigator } from '@mobwise/mineflayer';
import ours from '@mobwise/mineflayer-pathfinder';
import type { Point } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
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

export type Load = (bot: SimulatedBot) => Contender;

/** A search that is made while the bot walks on is not waited for, which counts against Mobwise. */
function isWaitingForWorker(bot: SimulatedBot): boolean {
  return (bot as { navigator?: Navigator }).navigator?.state === 'COMPUTING';
}

/** `bot.navigator` with its defaults, but that it leaves doors shut, as the simulated server does not open them. */
export function loadNavigator(bot: SimulatedBot): Contender {
  const capabilities = { openDoors: false, openGates: false, openTrapdoors: false };
  bot.loadPlugin(createNavigator({ capabilities }));
  const { navigator } = bot as unknown as Bot;
  return {
    setOff: (goal) => void navigator.goto(goal),
    isDone: () => !navigator.active,
    stop: () => navigator.stop(),
    isBusy: () => isWaitingForWorker(bot),
  };
}

export const PACKAGES = {
  mobwise: (): typeof ours => ours,
  peer: (): typeof ours => createRequire(import.meta.url)('mineflayer-pathfinder'),
};

/** One program for both packages, with their defaults, but for doors and for whether it digs and places. */
export function program({ pathfinder, Movements, goals }: typeof ours, edits: boolean): Load {
  return (simulated) => {
    simulated.loadPlugin(pathfinder);
    const bot = simulated as unknown as Bot;
    const movements = new Movements(bot);
    movements.canOpenDoors = false;
    if (!edits) Object.assign(movements, { canDig: false, allow1by1towers: false, scafoldingBlocks: [] });
    bot.pathfinder.setMovements(movements);
    // `goto` gives up on the first search that fails. Left with the goal, the peer walks on and sometimes gets there.
    let gaveUp = false;
    bot.on('path_update', ({ status }) => {
      gaveUp = status === 'noPath' || status === 'timeout';
    });
    return {
      setOff({ x, y, z }) {
        gaveUp = false;
        bot.pathfinder.setGoal(new goals.GoalBlock(x, Math.ceil(y), z));
      },
      isDone: () => bot.pathfinder.goal === null || (gaveUp && !bot.pathfinder.isMoving()),
      stop: () => bot.pathfinder.setGoal(null),
      isBusy: () => isWaitingForWorker(simulated),
    };
  };
}
