import type { PathResult } from './path-result';

/** Whether any route leads to a goal. */
export const Reachability = {
  REACHABLE: 'REACHABLE',
  /** A proof that no route exists, as FRONTIER_EXHAUSTED is. */
  UNREACHABLE: 'UNREACHABLE',
  /** An unloaded chunk may hide a way, or the search was ended before it could tell. */
  UNKNOWN: 'UNKNOWN',
} as const;
export type Reachability = keyof typeof Reachability;

/** The three answers have no room for a fault, so this throws that of an invalid or a failed search. */
export function reachabilityOf({ status, stop, reason, error }: PathResult): Reachability {
  if (status === 'INVALID_REQUEST') throw new RangeError(reason);
  if (status === 'FAILED') throw error;
  return stop === 'REACHED' ? 'REACHABLE' : stop === 'FRONTIER_EXHAUSTED' ? 'UNREACHABLE' : 'UNKNOWN';
}
