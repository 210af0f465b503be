import { type NavigationRequest, PathResult, type Reachability } from '@mobwise/nav-core';
import { invalidResult, reachabilityOf, requestFault, withoutLengthLimit } from '@mobwise/nav-core/internal';
import type { NavigationMetricsSnapshot } from '@mobwise/nav-metrics';
import type { MetricsRecorder } from '@mobwise/nav-metrics/internal';
import { refuse } from '@mobwise/world-core/internal';
import type { Query } from './jobs/query';
import { answerAtOnce, CANCELLED, SearchJob } from './jobs/search-job';
import { AbortWatch } from './pool/abort-watch';
import type { PoolOptions } from './pool/options';
import { SearchPool } from './pool/search-pool';

export interface SubmitOptions {
  /** Aborting it resolves the search as CANCELLED at once, and its worker moves on. */
  readonly signal?: AbortSignal;
}

/** Every shed returns this, so that overload allocates nothing. */
const SHED = Promise.resolve(PathResult.SHED);
const NO_KEY = Symbol('no key');

const pools = new WeakMap<AsyncEntityPathfindingService, SearchPool>();

export function poolOf(service: AsyncEntityPathfindingService): SearchPool {
  return pools.get(service)!;
}

class DirectSearch extends SearchJob {
  constructor(
    query: Query,
    metrics: MetricsRecorder,
    protected readonly deliver: (result: PathResult) => void,
  ) {
    super(query, metrics);
  }
}

/**
 * Searches on worker threads, for any number of worlds. A search's promise always resolves: see its `status`.
 * The pool keeps the process alive only while it has work.
 */
export class AsyncEntityPathfindingService implements AsyncDisposable {
  readonly #pool: SearchPool;
  readonly #latest = new Map<unknown, SearchJob>();
  readonly #aborts = new AbortWatch();

  constructor(options: PoolOptions = {}) {
    this.#pool = new SearchPool(options);
    pools.set(this, this.#pool);
  }

  /** Resolves with `PathResult.SHED` if the queue is full. The request is copied, so its points may be live. */
  submit(request: NavigationRequest, options?: SubmitOptions): Promise<PathResult> {
    return this.#submit(NO_KEY, request, signalOf(options));
  }

  /** First cancels the key's unfinished search, if it has one, so that a stale route never beats a newer target. */
  submitLatest(key: unknown, request: NavigationRequest, options?: SubmitOptions): Promise<PathResult> {
    const signal = signalOf(options);
    this.#latest.get(key)?.supersede();
    return this.#submit(key, request, signal);
  }

  /**
   * Whether any route leads to the goal, however long: see `EntityPathfinder.reachability`. The answer is UNKNOWN if
   * the search is shed or cancelled. The promise rejects if the request is invalid or its own code throws.
   */
  async reachability(request: NavigationRequest, options?: SubmitOptions): Promise<Reachability> {
    refuse(requestFault(request));
    return reachabilityOf(await this.#submit(NO_KEY, withoutLengthLimit(request), signalOf(options), false));
  }

  metricsSnapshot(): NavigationMetricsSnapshot {
    return this.#pool.snapshot();
  }

  /** Cancels running and queued searches, then waits for the workers to exit. Later submissions are CANCELLED. */
  close(): Promise<void> {
    return this.#pool.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #submit(
    key: unknown,
    request: NavigationRequest,
    signal: AbortSignal | undefined,
    wantsRoute = true,
  ): Promise<PathResult> {
    const { metrics, closed, hasRoom, queries } = this.#pool;
    if (closed || signal?.aborted) return Promise.resolve(answerAtOnce(metrics, CANCELLED));
    if (!hasRoom) {
      answerAtOnce(metrics, PathResult.SHED);
      return SHED;
    }
    const query = queries.read(request);
    if (typeof query === 'string') return Promise.resolve(answerAtOnce(metrics, invalidResult(query)));
    return this.#start(key, wantsRoute ? query : { ...query, wantsRoute }, signal);
  }

  #start(key: unknown, query: Query, signal: AbortSignal | undefined): Promise<PathResult> {
    return new Promise((resolve) => {
      const search = new DirectSearch(query, this.#pool.metrics, (result) => {
        if (key !== NO_KEY) this.#latest.delete(key);
        if (signal !== undefined) this.#aborts.remove(signal, search);
        resolve(result);
      });
      if (key !== NO_KEY) this.#latest.set(key, search);
      if (signal !== undefined) this.#aborts.add(signal, search);
      this.#pool.accept(search);
    });
  }
}

function signalOf(options: SubmitOptions | undefined): AbortSignal | undefined {
  const signal = options?.signal ?? undefined;
  if (signal === undefined || typeof signal.addEventListener === 'function') return signal;
  throw new TypeError('options.signal must be an AbortSignal');
}
