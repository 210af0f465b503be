import type { Point } from '@mobwise/world-core';
import { type GoalBounds, GoalTest } from './goal-test';

type Choose = (...values: number[]) => number;

/** Several goals judged as one. */
abstract class CompositeTest extends GoalTest {
  /**
   * @param choose Picks the part's figure that stands for the whole: the least for alternatives, or else the greatest.
   * @param opposite Picks the other way.
   */
  constructor(
    protected readonly parts: readonly GoalTest[],
    private readonly choose: Choose,
    private readonly opposite: Choose,
  ) {
    super();
  }

  distance(place: Point): number {
    return this.chosen((part) => part.distance(place));
  }

  override estimate(place: Point): number {
    return this.chosen((part) => part.estimate(place));
  }

  override get bounds(): GoalBounds {
    const all = this.parts.map((part) => part.bounds);
    const low = (side: keyof GoalBounds): number => this.choose(...all.map((each) => each[side]));
    const high = (side: keyof GoalBounds): number => this.opposite(...all.map((each) => each[side]));
    const [minX, minY, minZ] = [low('minX'), low('minY'), low('minZ')];
    return { minX, minY, minZ, maxX: high('maxX'), maxY: high('maxY'), maxZ: high('maxZ') };
  }

  protected chosen(figureOf: (part: GoalTest) => number): number {
    const { parts } = this;
    let figure = figureOf(parts[0]!);
    for (let index = 1; index < parts.length; index++) figure = this.choose(figure, figureOf(parts[index]!));
    return figure;
  }
}

export class AnyOfTest extends CompositeTest {
  constructor(parts: readonly GoalTest[]) {
    super(parts, Math.min, Math.max);
  }

  isMet(place: Point): boolean {
    return this.parts.some((part) => part.isMet(place));
  }

  override remaining(place: Point): number {
    return this.chosen((part) => part.remaining(place));
  }
}

export class AllOfTest extends CompositeTest {
  constructor(parts: readonly GoalTest[]) {
    super(parts, Math.max, Math.min);
    this.centre = parts.find((part) => part.centre !== undefined)?.centre;
  }

  isMet(place: Point): boolean {
    return this.parts.every((part) => part.isMet(place));
  }

  /** The sum, so that a route which meets one part and not the others ranks above a route which meets none. */
  override remaining(place: Point): number {
    return this.parts.reduce((sum, part) => sum + Math.max(part.estimate(place), 0), 0);
  }
}
