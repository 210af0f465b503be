import { bestTool, type Item, plannerNames } from '@mobwise/mineflayer/internal';
import { rolesOfStates } from '@mobwise/nav-core/internal';
import type { Bot } from 'mineflayer';
import { type PathOptions, type PathStep, pathSteps } from './driving/path-query';
import { Pursuit, type PursuitOwner } from './driving/pursuit';
import type { Goal } from './goals';
import type { XYZCoordinates } from './move';
import { type Block, Movements } from './movements/movements';
import type { Pathfinder } from './pathfinder';
import { requireGoal } from './translation/goals';
import type { PartiallyComputedPath } from './translation/paths';
import { navigatorSettings } from './translation/settings';

const MESSAGES = {
  NoPath: 'There is no path to the goal',
  Timeout: 'The search for a path took too long',
  GoalChanged: 'Another goal was set before this one was reached',
  PathStopped: 'The bot was stopped before it reached the goal',
};

function failure(name: keyof typeof MESSAGES, detail?: string): Error {
  return Object.assign(new Error(detail === undefined ? MESSAGES[name] : `${MESSAGES[name]}: ${detail}`), { name });
}

/** Holds the goal and the promises that wait for it. `bot.navigator` does the travelling. */
export class BotPathfinder implements Pathfinder {
  thinkTimeout = 5000;
  tickTimeout = 40;
  searchRadius = -1;
  enablePathShortcut = false;
  LOSWhenPlacingBlocks = true;

  readonly #bot: Bot;
  readonly #owner: PursuitOwner;
  #movements: Movements;
  #pursuit: Pursuit | undefined;
  /** Each settles a call of `goto` for the present goal. */
  #waiting: ((error?: Error) => void)[] = [];
  /** Set from a call of `stop` until its `path_stop`. */
  #stopping: NodeJS.Immediate | undefined;

  constructor(bot: Bot) {
    this.#bot = bot;
    this.#movements = new Movements(bot);
    // These two fill tables on their first call, which would otherwise hold up a tick of the first trip.
    navigatorSettings(this.#movements, []);
    rolesOfStates();
    this.#owner = {
      settings: this,
      reached: () => this.#finish(undefined, (goal) => bot.emit('goal_reached', goal!)),
      stopped: () => this.stop(),
      failed: (status, detail) => this.#settle(failure(status === 'noPath' ? 'NoPath' : 'Timeout', detail)),
    };
    // Ahead of the navigator's, so that a trip begins on the tick after `setGoal`.
    bot.prependListener('physicsTick', () => this.#pursuit?.tick());
    bot.on('blockUpdate', () => this.#pursuit?.noticeWorldChange());
    bot.on('chunkColumnLoad', () => this.#pursuit?.noticeWorldChange());
    bot.on('playerCollect', (collector, item) => {
      if (collector === bot.entity && item === this.#pursuit?.quarry && !this.#pursuit.dynamic) this.#pursuit.arrive();
    });
    bot.once('end', () => this.#pursuit && this.stop());
    this.#relayNavigatorEvents();
  }

  get goal(): Goal | null {
    return this.#pursuit?.goal ?? null;
  }

  get movements(): Movements {
    return this.#movements;
  }

  // Arrow functions, since programs pass these about without their object.
  readonly goto = async (goal: Goal): Promise<void> => {
    requireGoal(goal);
    if (this.#bot._client.ended) throw failure('PathStopped', 'DISCONNECTED');
    return new Promise((resolve, reject) => {
      // A timer, so that what follows the `await` runs after the tick and its events.
      this.#pursue(goal, false, (error) => setTimeout(() => (error === undefined ? resolve() : reject(error)), 0));
    });
  };

  readonly setGoal = (goal: Goal | null, dynamic = false): void => {
    this.#pursue(goal == null ? null : requireGoal(goal), dynamic);
  };

  readonly setMovements = (movements: Movements): void => {
    if (typeof movements?.updateCollisionIndex !== 'function') throw new TypeError('movements must be a Movements');
    this.#movements = movements;
    this.#pursuit?.restart('movements_updated');
  };

  readonly stop = (): void => {
    this.#finish(failure('PathStopped'));
    // Not at once, since callers begin to listen for it after the call.
    this.#stopping ??= setImmediate(() => this.#announceStop());
  };

  readonly isMoving = (): boolean => this.#pursuit?.isMoving ?? false;
  readonly isMining = (): boolean => this.#bot.navigator.editing === 'dig';
  readonly isBuilding = (): boolean => this.#bot.navigator.editing === 'place';

  readonly getPathTo = (movements: Movements, goal: Goal, timeout?: number): PartiallyComputedPath => {
    const [first] = this.getPathFromTo(movements, null, goal, { timeout });
    return first!.result;
  };

  readonly getPathFromTo = (
    movements: Movements,
    start: XYZCoordinates | null,
    goal: Goal,
    options: PathOptions = {},
  ): IterableIterator<PathStep> => {
    const { timeout = this.thinkTimeout, tickTimeout = this.tickTimeout, searchRadius = this.searchRadius } = options;
    const from = options.startMove ?? start ?? this.#bot.entity.position;
    return pathSteps(this.#bot, movements, from, goal, { ...options, timeout, tickTimeout, searchRadius });
  };

  readonly bestHarvestTool = (block: Block): Item | null => {
    const bot = this.#bot;
    const [name] = plannerNames(bot.registry, [block.type]);
    return (name === undefined ? undefined : bestTool(bot, name)) ?? bot.inventory.items()[0] ?? null;
  };

  #pursue(goal: Goal | null, dynamic: boolean, settle?: (error?: Error) => void): void {
    this.#announceStop();
    const previous = this.#pursuit;
    if (goal !== previous?.goal) this.#settle(failure('GoalChanged'));
    if (settle !== undefined) this.#waiting.push(settle);
    this.#pursuit = goal === null ? undefined : new Pursuit(this.#bot, this.#owner, goal, dynamic);
    // With another goal to come, the bot walks on, so that a program may set one on every tick.
    previous?.end(this.#pursuit);
    this.#bot.emit('goal_updated', goal, dynamic);
    previous?.paths.reset('goal_updated');
  }

  /** Clears the goal before any listener runs, so that one may set the next. */
  #finish(error: Error | undefined, announce?: (goal: Goal | undefined) => void): void {
    const pursuit = this.#pursuit;
    this.#pursuit = undefined;
    pursuit?.end();
    this.#settle(error);
    announce?.(pursuit?.goal);
  }

  #settle(error: Error | undefined): void {
    for (const settle of this.#waiting.splice(0)) settle(error);
  }

  #announceStop(): void {
    if (this.#stopping === undefined) return;
    clearImmediate(this.#stopping);
    this.#stopping = undefined;
    this.#bot.emit('path_stop');
  }

  /** The navigator's events are passed on only while its trip is the pathfinder's. */
  #relayNavigatorEvents(): void {
    const { navigator } = this.#bot;
    const travelling = (): Pursuit | undefined => (this.#pursuit?.isTravelling ? this.#pursuit : undefined);
    navigator.on('route', (route) => travelling()?.noticeRoute(route));
    navigator.on('targetUnreachable', () => travelling()?.noticeUnreachable());
    navigator.on('replan', (replan) => travelling()?.noticeReplan(replan));
    navigator.on('editRefused', ({ edit }) => {
      const hasBlocks = this.#movements.countScaffoldingItems() > 0;
      travelling()?.paths.reset(edit === 'dig' ? 'dig_error' : hasBlocks ? 'place_error' : 'no_scaffolding_blocks');
    });
  }
}
