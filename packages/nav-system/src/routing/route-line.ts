import type { NavigationRequest, PathResult } from '@mobwise/nav-core';
import type { ControllerCounters } from '@mobwise/nav-metrics/internal';

/** One actor's line to the planner. It holds one request at most: the newest. */
export interface RouteLine {
  /** Whether a request has been made and its result has not yet arrived. */
  readonly waiting: boolean;
  /**
   * Replaces any earlier request, and any result not yet taken. The request is copied, so its points may be live.
   * `urgent` is for an actor with no route left to walk, and goes ahead of speculative replans.
   * With `parallelism: 0` the result is ready when this returns.
   */
  ask(request: NavigationRequest, urgent: boolean): void;
  /** The result of the newest request, once. It may be SHED or FAILED, and is CANCELLED if the system has closed. */
  take(): PathResult | undefined;
  /** Drops the request and any result not yet taken. */
  cancel(): void;
  /** Cancels, and lets go of the actor's share in a target field. The line can be used again. */
  close(): void;
}

/** What a controller needs of its `NavigationSystem`. */
export interface Routing {
  readonly counters: ControllerCounters;
  readonly closed: boolean;
  openLine(): RouteLine;
}
