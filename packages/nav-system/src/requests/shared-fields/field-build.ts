import { type FieldLimits, Job, type JobHolder, JobList, type Query } from '@mobwise/nav-async/internal';
import type { TargetFieldData } from '@mobwise/nav-core/internal';
import type { MetricsRecorder } from '@mobwise/nav-metrics/internal';
import type { ControllerSearch } from '../controller-search';

/** The building of one target field, and the requests that wait for it. It counts as time spent, not as a search. */
export class FieldBuild extends Job implements JobHolder {
  private readonly waiters = new JobList();

  /** `onEnd` is given the waiters, who are no longer held, and the field if it was built. */
  constructor(
    query: Query,
    limits: FieldLimits,
    private readonly metrics: MetricsRecorder,
    private readonly onEnd: (waiters: ControllerSearch[], data: TargetFieldData | undefined) => void,
  ) {
    super(query, limits);
  }

  get waiting(): number {
    return this.waiters.size;
  }

  hold(search: ControllerSearch): void {
    search.holder = this;
    this.waiters.add(search);
  }

  release(search: Job): void {
    this.waiters.remove(search);
  }

  /** The requests that it holds are waiting for as long as the build itself is. */
  isWaiting(): boolean {
    return this.isQueued;
  }

  finish(data: TargetFieldData, _startedAt: number, millis: number): void {
    this.metrics.searchTime.record(millis);
    this.conclude(data.places.length > 0 ? data : undefined);
  }

  abandon(): void {
    this.conclude(undefined);
  }

  private conclude(data: TargetFieldData | undefined): void {
    if (!this.end()) return;
    const waiters = this.waiters.toArray() as ControllerSearch[];
    for (const search of waiters) {
      this.release(search);
      search.holder = undefined;
    }
    this.onEnd(waiters, data);
  }
}
