import type { FieldGauges, NavigationMetricsSnapshot } from '@mobwise/nav-metrics';
import { MetricsRecorder } from '@mobwise/nav-metrics/internal';
import { storeOf } from '@mobwise/world-core/internal';
import { ClosingWatch } from '../jobs/closing-watch';
import type { Executor } from '../jobs/executor';
import type { Job, JobHolder } from '../jobs/job';
import { QueryReader } from '../jobs/query';
import { CANCELLED } from '../jobs/search-job';
import { ThreadExecutor } from '../threads/thread-executor';
import { findWorkerFile } from '../threads/worker-file';
import { InlineExecutor } from './inline-executor';
import { type PoolOptions, poolSize } from './options';
import { SlicedExecutor } from './sliced-executor';

/** The bounded queue in front of the workers. */
export class SearchPool implements JobHolder {
  readonly parallelism: number;
  readonly queueCapacity: number;
  /** Whether each job runs to its end on the calling thread, without a pause. */
  readonly isInline: boolean;
  readonly metrics: MetricsRecorder = new MetricsRecorder();
  readonly queries: QueryReader;
  closed = false;
  /** Called when a job leaves the pool, so that admission can send the next. */
  onRoom: ((departed: Job) => void) | undefined;

  private readonly executor: Executor;
  /** How many jobs run at once. */
  private readonly lanes: number;
  private readonly closings = new ClosingWatch((store) => {
    for (const job of this.executor.jobs.inWorld(store)) job.abandon(CANCELLED);
  });
  private closing: Promise<void> | undefined;

  constructor(options: PoolOptions) {
    ({ parallelism: this.parallelism, queueCapacity: this.queueCapacity } = poolSize(options));
    const threaded = this.parallelism > 0;
    this.lanes = threaded ? this.parallelism : 1;
    this.queries = new QueryReader(threaded);
    this.isInline = !threaded && options.sliceMs === undefined;
    if (threaded) this.executor = new ThreadExecutor(this.lanes, findWorkerFile(options.workerFile));
    else this.executor = options.sliceMs === undefined ? new InlineExecutor() : new SlicedExecutor(options.sliceMs);
  }

  get hasRoom(): boolean {
    return !this.closed && this.executor.jobs.size < this.lanes + this.queueCapacity;
  }

  /** Queues a job. There must be room, unless it takes the place of `replaces`, which the caller is about to end. */
  accept(job: Job, replaces?: Job): void {
    job.holder = this;
    this.closings.watch(storeOf(job.query.world));
    this.executor.add(job, replaces);
  }

  isWaiting(job: Job): boolean {
    return this.executor.isWaiting(job);
  }

  release(job: Job): void {
    this.executor.remove(job);
    this.onRoom?.(job);
  }

  snapshot(deferredSearches = 0, sharedFields?: FieldGauges): NavigationMetricsSnapshot {
    const { parallelism, queueCapacity } = this;
    // No job waits while a worker is free, so the count alone says how many are running.
    const activeSearches = Math.min(this.executor.jobs.size, this.lanes);
    const queuedSearches = this.executor.jobs.size - activeSearches;
    return this.metrics.snapshot(
      { activeSearches, queuedSearches, deferredSearches, queueCapacity, parallelism },
      sharedFields,
    );
  }

  close(): Promise<void> {
    this.closed = true;
    const { jobs } = this.executor;
    while (jobs.first !== undefined) jobs.first.abandon(CANCELLED);
    this.closing ??= this.executor.close();
    return this.closing;
  }
}
