import type { Item } from '@mobwise/mineflayer/internal';
import type { PathOptions, PathStep } from './driving/path-query';
import type { Goal } from './goals';
import type { XYZCoordinates } from './move';
import type { Block, Movements } from './movements/movements';
import type { PartiallyComputedPath } from './translation/paths';

/** `bot.pathfinder`. */
export interface Pathfinder {
  /** How many milliseconds the bot waits for a search. Default 5000. */
  thinkTimeout: number;
  /** How many milliseconds `getPathTo`, or one step of `getPathFromTo`, may take. Default 40. */
  tickTimeout: number;
  /** How many blocks longer than the goal's heuristic a route may be. Default -1, for no limit. */
  searchRadius: number;
  /** These two have no effect: the bot always cuts across open ground, and clicks only what it can see. */
  enablePathShortcut: boolean;
  LOSWhenPlacingBlocks: boolean;
  readonly goal: Goal | null;
  readonly movements: Movements;

  /** Resolves at the goal. It rejects with an error whose `name` is NoPath, Timeout, GoalChanged or PathStopped. */
  goto(goal: Goal): Promise<void>;
  /** Sets off on the next tick, or with null stops at once. A dynamic goal stays set, and never counts as reached. */
  setGoal(goal: Goal | null, dynamic?: boolean): void;
  /** Keeps the object itself, so later changes to it count. */
  setMovements(movements: Movements): void;
  /** Stops the bot, clears the goal, and then emits `path_stop`. */
  stop(): void;

  /** False while the bot waits at a dynamic goal, or has found no way. */
  isMoving(): boolean;
  isMining(): boolean;
  isBuilding(): boolean;

  /** One slice of a search from where the bot is, on this thread. */
  getPathTo(movements: Movements, goal: Goal, timeout?: number): PartiallyComputedPath;
  /** A search on this thread. Each step is one slice, and all but the last have the status `partial`. */
  getPathFromTo(
    movements: Movements,
    start: XYZCoordinates | null,
    goal: Goal,
    options?: PathOptions,
  ): IterableIterator<PathStep>;
  /** The item that digs the block fastest, which is any item if no tool helps; null if the inventory is empty. */
  bestHarvestTool(block: Block): Item | null;
}
