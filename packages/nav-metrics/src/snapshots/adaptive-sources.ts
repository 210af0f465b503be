import { countsSince, reading, shareOf, sumOf } from './counts';

/** Where a controller's route came from. */
export const SharedMeshSource = {
  /** Read from a field that a crowd shares, with no search of its own. The only source that is a hit. */
  SHARED_TARGET_FIELD: 'SHARED_TARGET_FIELD',
  /** Searched, because too few actors head for that target to repay a field. */
  INDIVIDUAL_SEARCH: 'INDIVIDUAL_SEARCH',
  /** Searched, because the crowd's field holds no route from that start. */
  FIELD_MISS_SEARCH: 'FIELD_MISS_SEARCH',
  /** Searched, because a field did not fit within the memory allowed. */
  UNTRACKED_FALLBACK: 'UNTRACKED_FALLBACK',
  /** Searched, because sharing is off or no field can answer that kind of request. */
  UNSHARED_SEARCH: 'UNSHARED_SEARCH',
} as const;
export type SharedMeshSource = (typeof SharedMeshSource)[keyof typeof SharedMeshSource];

export const SOURCES: readonly SharedMeshSource[] = Object.values(SharedMeshSource);

/** The routes that controllers were given, counted by source. */
export interface AdaptiveSources extends Readonly<Record<SharedMeshSource, number>> {
  readonly total: number;
  /** `SHARED_TARGET_FIELD / total`. */
  readonly sharedHitRate: number;
  since(earlier: AdaptiveSources): AdaptiveSources;
}

export function adaptiveSources(counts: Readonly<Record<SharedMeshSource, number>>): AdaptiveSources {
  const total = sumOf(SOURCES.map((source) => counts[source]));
  const data = { ...counts, total, sharedHitRate: shareOf(counts.SHARED_TARGET_FIELD, total) };
  return reading(data, { since: (earlier: AdaptiveSources) => adaptiveSources(countsSince(SOURCES, data, earlier)) });
}
