import { standingPoint } from '@mobwise/mineflayer/internal';
import type { PathResult } from '@mobwise/nav-core';
import { beginSearch } from '@mobwise/nav-core/internal';
import type { Bot } from 'mineflayer';
import type { Goal } from '../goals';
import type { XYZCoordinates } from '../move';
import type { Movements } from '../movements/movements';
import { entityZones } from '../translation/entities';
import { heuristicAt, navigatorGoal, requireGoal } from '../translation/goals';
import { type ComputedPath, computedPath, type PartiallyComputedPath } from '../translation/paths';
import { navigatorSettings } from '../translation/settings';

export interface PathOptions {
  /** Has no effect: the nodes are always the places where the bot would stand. */
  optimizePath?: boolean;
  /** False keeps what is in `movements.entityIntersections`. Default true. */
  resetEntityIntersects?: boolean;
  /** These three default to the pathfinder's `thinkTimeout`, `tickTimeout` and `searchRadius`. */
  timeout?: number;
  tickTimeout?: number;
  searchRadius?: number;
  /** Takes the place of the start. */
  startMove?: XYZCoordinates;
}

export interface PathStep {
  result: PartiallyComputedPath;
  astarContext: object;
}

/** Nodes expanded between looks at the clock. A user's closures can make each of them slow. */
const NODES_PER_LOOK = 4;

/** The longest route that a `searchRadius` allows; undefined if it is negative, which sets no limit. */
export function longestRoute(goal: Goal, start: XYZCoordinates, searchRadius: number): number | undefined {
  return searchRadius >= 0 ? Math.max(heuristicAt(goal, start), 0) + searchRadius : undefined;
}

function statusOf({ status, stop, error, blocksNeeded }: PathResult): ComputedPath['status'] {
  if (error !== undefined) throw error;
  if (status === 'FOUND') return 'success';
  return stop === 'FRONTIER_TRUNCATED' && blocksNeeded === undefined ? 'timeout' : 'noPath';
}

/** Searches on this thread, and yields after each slice of `tickTimeout` milliseconds. */
export function* pathSteps(
  bot: Bot,
  movements: Movements,
  from: XYZCoordinates,
  goal: Goal,
  options: PathOptions & Required<Pick<PathOptions, 'timeout' | 'tickTimeout' | 'searchRadius'>>,
): Generator<PathStep, void> {
  const began = performance.now();
  const start = standingPoint(from);
  if (options.resetEntityIntersects ?? true) {
    movements.clearCollisionIndex();
    movements.updateCollisionIndex();
  }
  const maxPathLength = longestRoute(requireGoal(goal), start, options.searchRadius) ?? Number.POSITIVE_INFINITY;
  const settings = navigatorSettings(movements, entityZones(movements, start));
  const search = beginSearch(
    bot.navigator.request(navigatorGoal(goal), { ...settings, start, limits: { maxPathLength } }),
  );
  const deadline = began + options.timeout;

  for (let sliceBegan = began; ; sliceBegan = performance.now()) {
    const sliceEnd = Math.min(sliceBegan + options.tickTimeout, deadline);
    let answer: PathResult | undefined;
    do answer = search.advance(NODES_PER_LOOK);
    while (answer === undefined && performance.now() < sliceEnd);
    const now = performance.now();
    const status = answer !== undefined ? statusOf(answer) : now < deadline ? 'partial' : 'timeout';
    const figures = { blocks: movements.countScaffoldingItems(), time: now - began, context: search };
    yield { result: computedPath(status, answer ?? search.best(), figures), astarContext: search };
    if (status !== 'partial') return;
  }
}
