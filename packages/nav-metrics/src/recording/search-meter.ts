import type { MetricsSource, NavigationMetricsSnapshot } from '../snapshots/navigation-snapshot';
import { MetricsRecorder } from './metrics-recorder';

const NO_QUEUE = { activeSearches: 0, queuedSearches: 0, deferredSearches: 0, queueCapacity: 0, parallelism: 0 };

/** Counts and times the searches that a host runs itself, with no pool. */
export class SearchMeter implements MetricsSource {
  readonly #recorder = new MetricsRecorder();

  /** Runs the search and returns its result. It counts as completed, or as failed if it throws. */
  measure<Result>(search: () => Result): Result {
    const recorder = this.#recorder;
    const began = performance.now();
    recorder.searchSubmitted();
    try {
      const result = search();
      const millis = performance.now() - began;
      recorder.latency.record(millis);
      recorder.searchTime.record(millis);
      recorder.searchEnded('completed');
      return result;
    } catch (error) {
      recorder.searchEnded('failed');
      throw error;
    }
  }

  metricsSnapshot(): NavigationMetricsSnapshot {
    return this.#recorder.snapshot(NO_QUEUE);
  }
}
