import type { Goal, GroundSearchLimits, PathNode, PathResult } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import type { ControllerSettings } from '../../settings';

/** What follows from a search's result. */
export type Verdict =
  /** The route reaches the goal. */
  | 'ARRIVED'
  /** Walk it, and search on from its end. */
  | 'CONTINUE'
  /** It leads into a dead end: search again at once, with the new `limits`. */
  | 'WIDEN'
  /** Walk it, and stop there for this reason. */
  | 'UNREACHABLE'
  | 'CHUNK_UNLOADED'
  | 'GAVE_UP';

/** How far a place is from the goal that was searched for, in a straight line. */
export type GoalDistance = (place: Point) => number;

export interface Judgement {
  readonly verdict: Verdict;
  /** The part of the route that is safe to walk. */
  readonly nodes: readonly PathNode[];
}

/** How one mob gets to a goal that may lie beyond a single search. */
export interface LongRangeStrategy {
  /** The limits of the last search. */
  readonly limits: GroundSearchLimits;
  configure(settings: ControllerSettings): void;
  /** Forgets what earlier searches showed, as a new navigation begins. */
  reset(): void;
  /** Chooses the limits for a search that is about to be sent. */
  limitsFor(start: Point, goal: Goal, hasInfluences: boolean): GroundSearchLimits;
  /** Takes in a search that was made with `limits`. */
  judge(result: PathResult, distanceLeft: GoalDistance): Judgement;
}
