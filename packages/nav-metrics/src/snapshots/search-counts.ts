import { countsSince, reading, sumOf } from './counts';

export const SEARCH_ENDINGS = ['completed', 'failed', 'cancelled', 'rejected', 'superseded'] as const;
export type SearchEnding = (typeof SEARCH_ENDINGS)[number];

export const SEARCH_COUNTERS = ['submitted', ...SEARCH_ENDINGS] as const;

/** Every submitted search ends in exactly one of the five ways. */
export interface SearchCounts {
  readonly submitted: number;
  /** Ran to a result, whether or not that reached the goal. */
  readonly completed: number;
  /** Resolved as FAILED or INVALID_REQUEST. */
  readonly failed: number;
  /** Aborted, or ended by `close()`. */
  readonly cancelled: number;
  /** Shed, in whichever layer. */
  readonly rejected: number;
  /** Replaced by a newer request for the same key or actor. */
  readonly superseded: number;
  /** The sum of the five endings. */
  readonly terminated: number;
  /** Submitted and not yet ended. Between two snapshots it is the change, which may be negative. */
  readonly inFlight: number;
  since(earlier: SearchCounts): SearchCounts;
}

export function searchCounts(counts: Readonly<Record<(typeof SEARCH_COUNTERS)[number], number>>): SearchCounts {
  const terminated = sumOf(SEARCH_ENDINGS.map((ending) => counts[ending]));
  const data = { ...counts, terminated, inFlight: counts.submitted - terminated };
  return reading(data, { since: (earlier: SearchCounts) => searchCounts(countsSince(SEARCH_COUNTERS, data, earlier)) });
}
