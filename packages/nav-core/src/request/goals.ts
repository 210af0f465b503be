import type { Point } from '@mobwise/world-core';
import { describe, type Fault, listFault, numberFault } from '@mobwise/world-core/internal';
import { copyPoint, pointFault } from '../validation/points';

/** Where a route may end: a point, or one of `Goals`. Plain data, so it crosses threads. */
export type Goal =
  | Point
  | { readonly goal: 'near'; readonly point: Point; readonly range: number }
  | { readonly goal: 'column'; readonly x: number; readonly z: number }
  | { readonly goal: 'awayFrom'; readonly point: Point; readonly range: number }
  | { readonly goal: 'anyOf'; readonly goals: readonly Goal[] };

/** A goal with no alternatives inside it. */
export type SingleGoal = Exclude<Goal, { goal: 'anyOf' }>;
type TaggedGoal = Exclude<Goal, Point>;

/** Every alternative is weighed at every place, so a search slows in step with their number. */
const MAX_ALTERNATIVES = 4096;
const MAX_NESTING = 8;

export const Goals = Object.freeze({
  /** Anywhere within `range` blocks of the point, in a straight line. */
  near: (point: Point, range: number): Goal => Object.freeze({ goal: 'near', point: copyPoint(point), range }),
  /** Any height in the column of blocks that contains x and z. */
  column: (x: number, z: number): Goal => Object.freeze({ goal: 'column', x, z }),
  /** Anywhere at least `range` blocks from the point, in a straight line. */
  awayFrom: (point: Point, range: number): Goal => Object.freeze({ goal: 'awayFrom', point: copyPoint(point), range }),
  /** Whichever takes the fewest steps. */
  anyOf: (goals: readonly Goal[]): Goal =>
    Object.freeze({ goal: 'anyOf', goals: Array.isArray(goals) ? Object.freeze(goals.map(copyGoal)) : goals }),
});

export function isPointGoal(goal: Goal): goal is Point {
  return typeof (goal as TaggedGoal | undefined)?.goal !== 'string';
}

/** A copy of the known fields alone, which can be posted to a worker and which later changes cannot reach. */
export function copyGoal(goal: Goal): Goal {
  if (isPointGoal(goal)) return copyPoint(goal);
  switch (goal.goal) {
    case 'near':
    case 'awayFrom':
      return Goals[goal.goal](goal.point, goal.range);
    case 'column':
      return Goals.column(goal.x, goal.z);
    case 'anyOf':
      return Goals.anyOf(goal.goals);
    default:
      // Only its tag, for validation to name.
      return Object.freeze({ goal: (goal as TaggedGoal).goal }) as Goal;
  }
}

export function alternativesOf(goal: Goal): SingleGoal[] {
  return !isPointGoal(goal) && goal.goal === 'anyOf' ? goal.goals.flatMap(alternativesOf) : [goal];
}

/** The heights between which a point is in the world, or near enough to come down into it. */
export interface HeightRange {
  readonly minY: number;
  readonly height: number;
}

/** A mob may stand on the top layer of blocks, and be in mid-jump there. */
const HEADROOM = 2;

export function placeFault(field: string, point: Point, { minY, height }: HeightRange): Fault {
  const fault = pointFault(field, point);
  if (fault !== undefined || (point.y >= minY && point.y <= minY + height + HEADROOM)) return fault;
  return `${field}.y is ${point.y}, outside the world's ${minY} to ${minY + height}`;
}

export function goalFault(field: string, goal: Goal, world: HeightRange, depth = 0): Fault {
  return isPointGoal(goal) ? placeFault(field, goal, world) : taggedGoalFault(field, goal, world, depth);
}

function taggedGoalFault(field: string, goal: TaggedGoal, world: HeightRange, depth: number): Fault {
  switch (goal.goal) {
    case 'near':
    case 'awayFrom':
      return (
        placeFault(`${field}.point`, goal.point, world) ??
        numberFault(`${field}.range`, goal.range, 0, Number.MAX_VALUE)
      );
    case 'column':
      return pointFault(field, { x: goal.x, y: 0, z: goal.z });
    case 'anyOf':
      return alternativesFault(`${field}.goals`, goal.goals, world, depth + 1);
    default:
      return `${field} is of no known agent: ${describe((goal as TaggedGoal).goal)}`;
  }
}

function alternativesFault(field: string, goals: readonly Goal[], world: HeightRange, depth: number): Fault {
  if (depth > MAX_NESTING) return `${field} is nested more than ${MAX_NESTING} deep`;
  if (goals?.length === 0) return `${field} must not be empty`;
  const fault = listFault(field, goals, (name, each) => goalFault(name, each, world, depth));
  if (fault !== undefined || goals.flatMap(alternativesOf).length <= MAX_ALTERNATIVES) return fault;
  return `${field} must hold at most ${MAX_ALTERNATIVES} goals`;
}
