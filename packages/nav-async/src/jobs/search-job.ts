import type { PathResult, PathStatus } from '@mobwise/nav-core';
import { unsearchedResult } from '@mobwise/nav-core/internal';
import type { MetricsRecorder, SearchEnding } from '@mobwise/nav-metrics/internal';
import { Job } from './job';
import type { Query } from './query';

export const CANCELLED: PathResult = Object.freeze(unsearchedResult('CANCELLED'));
/** A search that is cancelled while it runs still had places open. */
const CANCELLED_MID_SEARCH: PathResult = Object.freeze({ ...CANCELLED, stop: 'FRONTIER_TRUNCATED' });

const ENDINGS: Readonly<Record<PathStatus, SearchEnding>> = {
  FOUND: 'completed',
  PARTIAL: 'completed',
  TIMED_OUT: 'completed',
  CANCELLED: 'cancelled',
  SHED: 'rejected',
  INVALID_REQUEST: 'failed',
  FAILED: 'failed',
};

/** Counts a submission that is answered before it becomes a search, and returns that answer. */
export function answerAtOnce(metrics: MetricsRecorder, result: PathResult): PathResult {
  metrics.searchSubmitted();
  metrics.searchEnded(ENDINGS[result.status]);
  return result;
}

/** A job that searches for a route. Wherever it waits, it is counted as submitted once and as ended once. */
export abstract class SearchJob extends Job {
  private readonly submittedAt = performance.now();

  constructor(
    query: Query,
    protected readonly metrics: MetricsRecorder,
  ) {
    super(query);
    metrics.searchSubmitted();
  }

  finish(result: PathResult, startedAt: number, millis: number): void {
    if (!this.end()) return;
    const ending = ENDINGS[result.status];
    this.metrics.queueWait.record(startedAt - this.submittedAt);
    this.metrics.searchTime.record(millis);
    if (ending === 'completed') this.metrics.latency.record(performance.now() - this.submittedAt);
    this.metrics.searchEnded(ending);
    this.deliver(result);
  }

  abandon(result: PathResult): void {
    this.interrupt(result, ENDINGS[result.status]);
  }

  supersede(): void {
    this.interrupt(CANCELLED, 'superseded');
  }

  protected abstract deliver(result: PathResult): void;

  private interrupt(result: PathResult, ending: SearchEnding): void {
    if (!this.end()) return;
    const { startedAt } = this;
    if (startedAt !== undefined) this.metrics.queueWait.record(startedAt - this.submittedAt);
    this.metrics.searchEnded(ending);
    this.deliver(startedAt !== undefined && result === CANCELLED ? CANCELLED_MID_SEARCH : result);
  }
}
