import type { AsyncEntityPathfindingService, PoolOptions } from '@mobwise/nav-async';
import { Admission, CANCELLED, poolOf, poolSize, type SearchPool } from '@mobwise/nav-async/internal';
import type { NavigationMetricsSnapshot } from '@mobwise/nav-metrics';
import type { ControllerCounters } from '@mobwise/nav-metrics/internal';
import { requireCount } from '@mobwise/world-core/internal';
import { resolveFieldOptions, type SharedFieldOptions } from './shared-fields/field-options';
import { FieldSharing } from './shared-fields/field-sharing';

export interface RouterOptions {
  /**
   * The most searches that controllers have in the pool at once. By default it is one a worker and half the queue,
   * which makes full batches and leaves room for direct submissions.
   */
  readonly maximumConcurrentControllerSearches?: number;
  /** The most controllers that may wait for their turn before requests are shed. Default 16,384. */
  readonly maximumDeferredControllerSearches?: number;
  /** Whether a crowd that heads for one target shares one search. Default true. */
  readonly sharedFields?: boolean | SharedFieldOptions;
}

interface RouterLimits {
  readonly concurrent: number;
  readonly deferred: number;
  readonly fields: Required<SharedFieldOptions>;
}

export function routerLimits(options: RouterOptions & PoolOptions): RouterLimits {
  const { parallelism, queueCapacity } = poolSize(options);
  const concurrent =
    options.maximumConcurrentControllerSearches ?? Math.max(parallelism + Math.floor(queueCapacity / 2), 1);
  const deferred = options.maximumDeferredControllerSearches ?? 16_384;
  return {
    concurrent: requireCount('maximumConcurrentControllerSearches', concurrent, 1),
    deferred: requireCount('maximumDeferredControllerSearches', deferred, 1),
    fields: resolveFieldOptions(options.sharedFields),
  };
}

/** What carries controllers' requests to the pool: shared fields first, and then admission. */
export class RequestRouter {
  readonly counters: ControllerCounters;
  readonly sharing: FieldSharing;
  readonly pool: SearchPool;
  readonly admission: Admission;

  constructor(paths: AsyncEntityPathfindingService, limits: RouterLimits) {
    this.pool = poolOf(paths);
    this.counters = this.pool.metrics;
    this.admission = new Admission(this.pool, limits);
    this.sharing = new FieldSharing(this.pool, this.admission, limits.fields);
  }

  get closed(): boolean {
    return this.pool.closed;
  }

  snapshot(): NavigationMetricsSnapshot {
    const { count, bytes } = this.sharing.fields;
    return this.pool.snapshot(this.admission.deferred + this.sharing.waiting, { count, bytes });
  }

  close(): Promise<void> {
    const exited = this.pool.close();
    this.admission.abandonAll(CANCELLED);
    this.sharing.close();
    return exited;
  }
}
