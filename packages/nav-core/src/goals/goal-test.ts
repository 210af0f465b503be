import type { Point } from '@mobwise/world-core';

/** Forgives rounding at the rim of a range. */
export const RIM = 1e-6;

/** A box in world coordinates. A side is infinite where the goal sets no limit. */
export interface GoalBounds {
  readonly minX: number;
  readonly minY: number;
  readonly minZ: number;
  readonly maxX: number;
  readonly maxY: number;
  readonly maxZ: number;
}

const FAR = Number.POSITIVE_INFINITY;
export const UNBOUNDED: GoalBounds = { minX: -FAR, minY: -FAR, minZ: -FAR, maxX: FAR, maxY: FAR, maxZ: FAR };

/**
 * A goal that is ready to be asked about places: an estimate and an arrival test. Every search and the controller judge
 * goals through this class. A place is the centre of the bottom of the mob's box, and is never kept.
 */
export abstract class GoalTest {
  /** The point that the goal is measured from, if it has one. */
  centre: Point | undefined = undefined;

  /** Whether a mob that stands here has arrived. */
  abstract isMet(place: Point): boolean;

  /** How far the place is from the goal in a straight line, in blocks. It may be 0 where the goal is not met. */
  abstract distance(place: Point): number;

  /** Never more than the length of any route from here to the goal. */
  estimate(place: Point): number {
    return this.distance(place);
  }

  /** What partial routes are ranked by: the one whose end has the least wins. */
  remaining(place: Point): number {
    return this.estimate(place);
  }

  /** Never more than `remaining` can be after `travel` more blocks. It is 0 or less if the mob may arrive by then. */
  leastRemaining(place: Point, travel: number): number {
    return this.estimate(place) - travel - RIM;
  }

  /** Holds every place that meets the goal. */
  get bounds(): GoalBounds {
    return UNBOUNDED;
  }
}
