import type { PathResult } from './path-result';

// Kept beside results rather than in them, because it depends on which of several true proofs was found first.
const reaches = new WeakMap<PathResult, number>();

/**
 * For a result whose stop rests on regions: how many blocks from the start or the goal, along any axis, an edit can be
 * and still open a way. It is 0 for any other result, whose `visited` bounds that distance.
 */
export function proofReachOf(result: PathResult): number {
  return result.found ? 0 : (reaches.get(result) ?? 0);
}

export function withProofReach(result: PathResult, reach: number): PathResult {
  if (reach > 0 && !result.found) reaches.set(result, reach);
  return result;
}
