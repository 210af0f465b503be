import type { PathResult, PathStatus } from '@mobwise/nav-core';
import { unsearchedResult } from '@mobwise/nav-core/internal';
import type { MetricsRecorder, SearchEnding } from '@mobwise/nav-metrics/internal';
import { Job } from './job';
import type { Query } from './query';

export const CANCELLED: PathResult = Object.freeze(unsearchedResult('CANCELLED'));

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
export function refuse(metrics: MetricsRecorder, result: PathResult): PathResult {
  metrics.searchSubmitted();
  metrics.searchEnded(ENDINGS[result.status]);
  return result;
}

/** One submission, in whichever layer it is. It keeps the counters true: submitted once, and ended once. */
export abstract class Search extends Job {
  private readonly submittedAt = performance.now();

  constructor(
    query: Query,
    protected readonly metrics: MetricsRecorder,
  ) {
    super(query);
    metrics.searchSubmitted();
  }

  finish(result: PathResult, startedAt: number, millis: number): void {
    if (this.ended) return;
    const ending = ENDINGS[result.status];
    this.metrics.queueWait.record(startedAt - this.submittedAt);
    this.metrics.searchTime.record(millis);
    if (ending === 'completed') this.metrics.latency.record(performance.now() - this.submittedAt);
    this.settle(result, ending);
  }

  abandon(result: PathResult): void {
    this.settle(result, ENDINGS[result.status]);
  }

  supersede(): void {
    this.settle(CANCELLED, 'superseded');
  }

  protected abstract deliver(result: PathResult): void;

  private settle(result: PathResult, ending: SearchEnding): void {
    if (!this.end()) return;
    this.metrics.searchEnded(ending);
    this.deliver(result);
  }
}
