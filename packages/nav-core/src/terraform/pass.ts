import type { GoalTest } from '../goals/goal-test';

/** What one run of A* is to do. */
export interface Pass {
  readonly goal: GoalTest;
  /** How many blocks a route may place. */
  readonly supply: number;
  /** Whether it gives up some of the route's quality to get through rock and air quickly. */
  readonly isGreedy?: boolean;
  /** The nodes from which it may make edits. Undefined means all. */
  readonly editsFrom?: ReadonlySet<number>;
  /** Routes that must cost more than this are dropped. */
  readonly maxCost?: number;
  /** By node: how much of the cost of getting there every route has to pay. It is left out of the order of the search. */
  readonly unavoidable?: ReadonlyMap<number, number> | undefined;
  /** How many labels it expands without coming nearer before it gives up. Undefined means no limit. */
  readonly patience?: number | undefined;
}

export const NOWHERE: ReadonlySet<number> = new Set();
