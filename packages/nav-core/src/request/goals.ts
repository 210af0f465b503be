import type { Point } from '@mobwise/world-core';
import { type CostContext, type CustomCostOptions, codeOptions, type GivenCodeOptions } from '../influences/user-code';
import { copyPoint } from '../validation/points';

/**
 * A user's own goal. Both functions are given the centre of the bottom of the mob's box. They must give the same
 * answer each time during a search, and must not start a search in the same world.
 */
export interface GoalFunctions {
  /** About how many blocks are left to travel. A search tries the places with the lowest estimates first. */
  estimate(place: Point, context: CostContext): number;
  reached(place: Point, context: CostContext): boolean;
}

export interface SightOptions {
  /** From the eyes to the face, in blocks; at most 64. Default 4.5, a player's. */
  readonly reach?: number;
  /** Above the feet, in blocks. Default: 0.9 of the box's height, which is 1.62 for a player. */
  readonly eyeHeight?: number;
}

/** Where a route may end: a point, or one of `Goals`. All but `custom` are plain data, so they cross threads. */
export type Goal =
  | Point
  | { readonly goal: 'near'; readonly point: Point; readonly range: number; readonly snap?: boolean }
  | { readonly goal: 'column'; readonly x: number; readonly z: number }
  | { readonly goal: 'nearColumn'; readonly x: number; readonly z: number; readonly range: number }
  | { readonly goal: 'height'; readonly y: number }
  | { readonly goal: 'awayFrom'; readonly point: Point; readonly range: number }
  | { readonly goal: 'sight'; readonly block: Point; readonly reach: number; readonly eyeHeight?: number }
  | { readonly goal: 'anyOf'; readonly goals: readonly Goal[] }
  | { readonly goal: 'allOf'; readonly goals: readonly Goal[] }
  | ({ readonly goal: 'custom'; readonly functions: GoalFunctions } & CustomCostOptions);

/** A goal that is not itself a list of alternatives. */
export type SingleGoal = Exclude<Goal, { goal: 'anyOf' }>;
export type TaggedGoal = Exclude<Goal, Point>;
export type CustomGoal = Extract<Goal, { goal: 'custom' }>;

const PLAYER_REACH = 4.5;

/** What is no array stays as it is, for validation to name. */
function copyGoals(goals: readonly Goal[]): readonly Goal[] {
  return Array.isArray(goals) ? Object.freeze(goals.map(copyGoal)) : goals;
}

export const Goals = Object.freeze({
  /**
   * Anywhere within `range` blocks of the point, in a straight line. A point that is further than that from the floor
   * drops to it first, unless `snap` is false.
   */
  near: (point: Point, range: number, { snap = true }: { readonly snap?: boolean } = {}): Goal =>
    Object.freeze({ goal: 'near', point: copyPoint(point), range, ...(snap === true ? undefined : { snap }) }),
  /** Any height in the column of blocks that contains x and z. */
  column: (x: number, z: number): Goal => Object.freeze({ goal: 'column', x, z }),
  /** Any height within `range` blocks of the centre of that column. */
  nearColumn: (x: number, z: number, range: number): Goal => Object.freeze({ goal: 'nearColumn', x, z, range }),
  /** Anywhere with the feet in the layer of blocks that contains y. */
  height: (y: number): Goal => Object.freeze({ goal: 'height', y }),
  /** Anywhere at least `range` blocks from the point, in a straight line. */
  awayFrom: (point: Point, range: number): Goal => Object.freeze({ goal: 'awayFrom', point: copyPoint(point), range }),
  /** Anywhere from which the middle of one of the block's faces is in view and within reach. */
  sight: (block: Point, { reach = PLAYER_REACH, eyeHeight }: SightOptions = {}): Goal =>
    Object.freeze({ goal: 'sight', block: copyPoint(block), reach, eyeHeight }),
  /** Whichever takes the fewest steps. */
  anyOf: (goals: readonly Goal[]): Goal => Object.freeze({ goal: 'anyOf', goals: copyGoals(goals) }),
  /** One place that meets every one of the goals. */
  allOf: (goals: readonly Goal[]): Goal => Object.freeze({ goal: 'allOf', goals: copyGoals(goals) }),
  /** Wherever your own code says. For workers to run it, `moduleUrl` names a module that exports the same object. */
  custom: (functions: GoalFunctions, options: GivenCodeOptions = {}): Goal => {
    const { moduleUrl, exportName, data } = codeOptions(options);
    return Object.freeze({ goal: 'custom' as const, functions, moduleUrl, exportName, data });
  },
});

export function isPointGoal(goal: Goal): goal is Point {
  return typeof (goal as TaggedGoal | undefined)?.goal !== 'string';
}

/** A copy of the known fields alone, which later changes to the caller's points cannot reach. */
export function copyGoal(goal: Goal): Goal {
  if (isPointGoal(goal)) return copyPoint(goal);
  switch (goal.goal) {
    case 'near':
      return Goals.near(goal.point, goal.range, goal);
    case 'column':
      return Goals.column(goal.x, goal.z);
    case 'nearColumn':
      return Goals.nearColumn(goal.x, goal.z, goal.range);
    case 'height':
      return Goals.height(goal.y);
    case 'awayFrom':
      return Goals.awayFrom(goal.point, goal.range);
    case 'sight':
      return Goals.sight(goal.block, goal);
    case 'anyOf':
    case 'allOf':
      return Goals[goal.goal](goal.goals);
    case 'custom':
      return Goals.custom(goal.functions, goal);
    default:
      // Keep only the tag of an unknown goal, so that validation can name it.
      return Object.freeze({ goal: (goal as TaggedGoal).goal }) as Goal;
  }
}

export function alternativesOf(goal: Goal): SingleGoal[] {
  return !isPointGoal(goal) && goal.goal === 'anyOf' ? goal.goals.flatMap(alternativesOf) : [goal];
}

/** The goals inside any `anyOf` and `allOf`, at every depth. */
export function leavesOf(goal: Goal): Goal[] {
  return !isPointGoal(goal) && 'goals' in goal ? goal.goals.flatMap(leavesOf) : [goal];
}

export function customGoalsOf(goal: Goal): CustomGoal[] {
  return leavesOf(goal).filter((leaf): leaf is CustomGoal => !isPointGoal(leaf) && leaf.goal === 'custom');
}

/** The same goal, with each custom goal inside it replaced. */
export function mapCustomGoals(goal: Goal, replace: (custom: CustomGoal) => Goal): Goal {
  if (isPointGoal(goal)) return goal;
  if ('goals' in goal) return { ...goal, goals: goal.goals.map((part) => mapCustomGoals(part, replace)) };
  return goal.goal === 'custom' ? replace(goal) : goal;
}
