import type { PathResult, PathStop } from '@mobwise/nav-core';

const STOPS: Readonly<Record<PathStop, string>> = {
  REACHED: 'It found a way to the goal.',
  FRONTIER_EXHAUSTED: 'There is no way there for this mob, however long it searches.',
  FRONTIER_TRUNCATED: 'The search ran out of time or budget with places still to try, so there may yet be a way.',
  LENGTH_BOUNDED: 'Any way there is longer than the limit on a route.',
  CHUNK_UNLOADED: 'There is no way through the chunks that are loaded.',
  NOT_SEARCHED: 'No search was run.',
};

/** Why a search ended, in plain words. */
export function explainStop(stop: PathStop): string {
  return STOPS[stop];
}

export function explainResult({ stop, reason, shed }: Pick<PathResult, 'stop' | 'reason' | 'shed'>): string {
  if (shed) return 'The pool was full, so the search was shed. Try again.';
  return reason === undefined ? STOPS[stop] : `The request was not valid: ${reason}.`;
}
