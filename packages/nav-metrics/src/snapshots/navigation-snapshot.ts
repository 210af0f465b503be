import type { AdaptiveSources } from './adaptive-sources';
import type { ControllerOutcomes } from './controller-outcomes';
import { reading } from './counts';
import type { LatencyHistogram } from './latency-histogram';
import type { SearchCounts } from './search-counts';

/** The pool at one moment. */
export interface QueueGauges {
  /** Searches that a worker is running. */
  readonly activeSearches: number;
  /** Searches that the pool has accepted and no worker has begun. */
  readonly queuedSearches: number;
  /** Controllers' requests that wait ahead of the pool, for admission or for a shared field. */
  readonly deferredSearches: number;
  readonly queueCapacity: number;
  readonly parallelism: number;
}

/** The shared target fields that are held at one moment. */
export interface FieldGauges {
  readonly count: number;
  readonly bytes: number;
}

interface Readings {
  /** On the clock of `performance.now()`. */
  readonly takenAtMillis: number;
  readonly searches: SearchCounts;
  /** From submission to result, for completed searches. */
  readonly latency: LatencyHistogram;
  /** From submission to the start of execution, for searches that ran. */
  readonly queueWait: LatencyHistogram;
  /** The work itself, on whichever thread: each search, each build of a shared field, and each route read from one. */
  readonly searchTime: LatencyHistogram;
  readonly controllerOutcomes: ControllerOutcomes;
  readonly adaptiveSources: AdaptiveSources;
  /** Plans refused because the entity had moved past the start tolerance. */
  readonly stalePlans: number;
  readonly queue: QueueGauges;
  readonly sharedFields: FieldGauges;
}

/** An immutable reading. Counters never reset, so a rate is the difference between two of these. */
export interface NavigationMetricsSnapshot extends Readings {
  elapsedSecondsSince(earlier: NavigationMetricsSnapshot): number;
  /** What happened between an earlier snapshot and this one. `queue` and `sharedFields` stay as they are in this one. */
  since(earlier: NavigationMetricsSnapshot): NavigationMetricsSnapshot;
}

/** A `NavigationSystem` or an `AsyncEntityPathfindingService`. */
export interface MetricsSource {
  metricsSnapshot(): NavigationMetricsSnapshot;
}

export function navigationSnapshot(now: Readings): NavigationMetricsSnapshot {
  return reading(now, {
    elapsedSecondsSince: (earlier: Readings) => (now.takenAtMillis - earlier.takenAtMillis) / 1000,
    since: (earlier: Readings) =>
      navigationSnapshot({
        ...now,
        searches: now.searches.since(earlier.searches),
        latency: now.latency.since(earlier.latency),
        queueWait: now.queueWait.since(earlier.queueWait),
        searchTime: now.searchTime.since(earlier.searchTime),
        controllerOutcomes: now.controllerOutcomes.since(earlier.controllerOutcomes),
        adaptiveSources: now.adaptiveSources.since(earlier.adaptiveSources),
        stalePlans: now.stalePlans - earlier.stalePlans,
      }),
  });
}
