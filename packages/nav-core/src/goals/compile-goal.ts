import type { BoundingBox, Point } from '@mobwise/world-core';
import { type BlockReader, CONTACT, EYE_SHARE } from '@mobwise/world-core/internal';
import { contextFor } from '../influences/user-code';
import { type Goal, isPointGoal } from '../request/goals';
import { AllOfTest, AnyOfTest } from './composite-tests';
import { CustomTest } from './custom-test';
import { AwayTest, ColumnTest, HeightTest, NearTest } from './distance-tests';
import type { GoalTest } from './goal-test';
import { SightTest } from './sight-test';

/** A mob this near to a point that is taken as given, or half its width if that is more, is there. */
const ARRIVAL_RANGE = 0.5;

/** The mob and the world that a goal is judged for. */
export interface GoalSetting {
  readonly blocks: BlockReader;
  readonly box: BoundingBox;
  /** The request's `limits.reachRange`. Default 0. */
  readonly reachRange?: number;
  /** Finds the place that a point stands for, if there is one. Without it, every point is taken as given. */
  readonly snap?: (point: Point) => Point | undefined;
}

/** Prepares a valid goal for judging places. */
export function goalTest(goal: Goal, setting: GoalSetting): GoalTest {
  const { blocks, box, reachRange = 0, snap } = setting;
  if (isPointGoal(goal)) {
    if (snap === undefined) return new NearTest(goal, Math.max(reachRange, ARRIVAL_RANGE, box.width / 2));
    return new NearTest(snap(goal) ?? goal, reachRange);
  }
  switch (goal.goal) {
    case 'near': {
      const asGiven = new NearTest(goal.point, Math.max(goal.range, reachRange));
      // A point that is within range of its place stays the centre, even in a block or in the air.
      const place = goal.snap === false ? undefined : snap?.(goal.point);
      return place === undefined || asGiven.isMet(place) ? asGiven : new NearTest(place, asGiven.range);
    }
    case 'column':
      return columnTest(goal, reachRange, box);
    case 'nearColumn':
      return columnTest(goal, Math.max(goal.range, reachRange), box);
    case 'awayFrom':
      return new AwayTest(goal.point, goal.range);
    case 'height':
      return new HeightTest(goal.y);
    case 'sight': {
      const { x, y, z } = goal.block;
      const cell = { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) };
      return new SightTest(blocks, cell, goal.reach, goal.eyeHeight ?? EYE_SHARE * box.height);
    }
    case 'anyOf':
      return new AnyOfTest(goal.goals.map((part) => goalTest(part, setting)));
    case 'allOf':
      return new AllOfTest(goal.goals.map((part) => goalTest(part, setting)));
    case 'custom':
      return new CustomTest(goal.functions, contextFor(blocks, box, goal.data));
  }
}

/** A body of even span is never centred in a column, and covers it from any of its four corners. */
function columnTest({ x, z }: Pick<Point, 'x' | 'z'>, range: number, { width }: BoundingBox): GoalTest {
  const offCentre = Math.ceil(width - CONTACT) % 2 === 0 ? Math.SQRT1_2 : 0;
  return new ColumnTest(x, z, Math.max(range, offCentre));
}
