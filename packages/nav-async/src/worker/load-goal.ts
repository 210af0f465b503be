import type { Goal, GoalFunctions } from '@mobwise/nav-core';
import { type CustomGoal, customGoalsOf, mapCustomGoals } from '@mobwise/nav-core/internal';

/** A module with no default export may export `estimate` and `reached` by name. */
async function importFunctions({ moduleUrl, exportName }: CustomGoal): Promise<GoalFunctions> {
  const module = await import(/* webpackIgnore: true */ /* @vite-ignore */ moduleUrl!);
  const functions = exportName === undefined && 'reached' in module ? module : module[exportName ?? 'default'];
  if (typeof functions?.estimate === 'function' && typeof functions.reached === 'function') return functions;
  throw new TypeError(`${moduleUrl} exports no object named "${exportName ?? 'default'}" with estimate and reached`);
}

/** Gives each custom goal the functions that could not be sent with it. */
export async function withGoalFunctions(goal: Goal): Promise<Goal> {
  const loaded = new Map<CustomGoal, GoalFunctions>();
  for (const custom of customGoalsOf(goal)) loaded.set(custom, await importFunctions(custom));
  return mapCustomGoals(goal, (custom) => ({ ...custom, functions: loaded.get(custom)! }));
}
