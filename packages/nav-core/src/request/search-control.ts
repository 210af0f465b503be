import type { Point } from '@mobwise/world-core';

/**
 * Ways to stop a search, or to watch it. The search checks them before its first step, and then every few hundred
 * places.
 */
export interface SearchControl {
  /** An `AbortSignal`, or anything with an `aborted` getter. The result is CANCELLED, with the best route so far. */
  readonly signal?: { readonly aborted: boolean };
  /** The `Date.now()` at which to give up. The result is TIMED_OUT, with the best route so far. */
  readonly deadline?: number;
  /** The same, in milliseconds from when the search begins. */
  readonly timeoutMs?: number;
  /** For debug views: is told of each place that the search expands. */
  readonly onVisit?: (place: Point) => void;
}

export const SearchControl: { readonly NONE: SearchControl } = Object.freeze({ NONE: Object.freeze({}) });
