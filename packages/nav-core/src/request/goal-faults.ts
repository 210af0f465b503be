import type { Point } from '@mobwise/world-core';
import { booleanFault, describe, type Fault, listFault, numberFault } from '@mobwise/world-core/internal';
import { pointFault } from '../validation/points';
import { type Goal, isPointGoal, leavesOf, type TaggedGoal } from './goals';

/** Every part of a goal is weighed at every place, so a search slows in step with their number. */
const MAX_PARTS = 4096;
const MAX_NESTING = 8;
/** Rays are cast from every place within this many blocks, so it also bounds how long that takes. */
const MAX_SIGHT = 64;
/** A mob may stand on the top layer of blocks, and be in mid-jump there. */
const HEADROOM = 2;

/** The heights between which a point is in the world, or near enough to come down into it. */
export interface HeightRange {
  readonly minY: number;
  readonly height: number;
}

export function placeFault(field: string, point: Point, { minY, height }: HeightRange): Fault {
  const fault = pointFault(field, point);
  if (fault !== undefined || (point.y >= minY && point.y <= minY + height + HEADROOM)) return fault;
  return `${field}.y is ${point.y}, outside the world's ${minY} to ${minY + height}`;
}

export function goalFault(field: string, goal: Goal, world: HeightRange, depth = 0): Fault {
  return isPointGoal(goal) ? placeFault(field, goal, world) : taggedGoalFault(field, goal, world, depth);
}

function rangeFault(field: string, range: number): Fault {
  return numberFault(`${field}.range`, range, 0, Number.MAX_VALUE);
}

function taggedGoalFault(field: string, goal: TaggedGoal, world: HeightRange, depth: number): Fault {
  switch (goal.goal) {
    case 'near':
      return (
        placeFault(`${field}.point`, goal.point, world) ??
        rangeFault(field, goal.range) ??
        booleanFault(`${field}.snap`, goal.snap ?? true)
      );
    case 'awayFrom':
      return placeFault(`${field}.point`, goal.point, world) ?? rangeFault(field, goal.range);
    case 'column':
      return pointFault(field, { x: goal.x, y: 0, z: goal.z });
    case 'nearColumn':
      return pointFault(field, { x: goal.x, y: 0, z: goal.z }) ?? rangeFault(field, goal.range);
    case 'height':
      return numberFault(`${field}.y`, goal.y, world.minY, world.minY + world.height);
    case 'sight':
      return (
        placeFault(`${field}.block`, goal.block, world) ??
        numberFault(`${field}.reach`, goal.reach, 0, MAX_SIGHT) ??
        numberFault(`${field}.eyeHeight`, goal.eyeHeight ?? 0, 0, MAX_SIGHT)
      );
    case 'anyOf':
    case 'allOf':
      return partsFault(`${field}.goals`, goal.goals, world, depth + 1);
    case 'custom':
      return typeof goal.functions?.estimate === 'function' && typeof goal.functions.reached === 'function'
        ? undefined
        : `${field} must be made from an object with the functions estimate and reached`;
    default:
      return `${field} is of no known kind: ${describe((goal as TaggedGoal).goal)}`;
  }
}

function partsFault(field: string, goals: readonly Goal[], world: HeightRange, depth: number): Fault {
  if (depth > MAX_NESTING) return `${field} is nested more than ${MAX_NESTING} deep`;
  if (goals?.length === 0) return `${field} must not be empty`;
  const fault = listFault(field, goals, (name, each) => goalFault(name, each, world, depth));
  if (fault !== undefined || goals.flatMap(leavesOf).length <= MAX_PARTS) return fault;
  return `${field} must hold at most ${MAX_PARTS} goals`;
}
