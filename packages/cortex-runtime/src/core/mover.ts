import type { Point } from '@mobwise/world-core';

/** A point, or one of the `Goals` of `@mobwise/nav-core`. The built-in actions ask only for points. */
export type MoverGoal = Point | { readonly goal: string };

/** How actions move an agent. A controller from `@mobwise/nav-system` is one, as it stands. */
export interface Mover<Goal extends MoverGoal = Point> {
  /** True from `moveTo` until the trip has ended, while the route is being planned too. */
  readonly active: boolean;
  /** Read once a trip has ended: COMPLETED, PARTIAL (at the end of a route that fell short), STUCK or FAILED. */
  readonly state: string;
  /** Whether the latest goal has been proved to have no route. */
  readonly targetUnreachable: boolean;
  /** A multiple of walking speed. Actions that are given a `pace` set it while they run. */
  pace?: number;
  /** Replaces any trip under way. */
  moveTo(goal: Goal): unknown;
  /** Stops moving. It must be harmless when there is no trip. */
  cancel(): unknown;
}
