import { adaptiveSources, type SharedMeshSource, SOURCES } from '../snapshots/adaptive-sources';
import { controllerOutcomes, OUTCOME_COUNTERS, type Outcome, type Setback } from '../snapshots/controller-outcomes';
import { zeroCounts } from '../snapshots/counts';
import {
  type FieldGauges,
  type NavigationMetricsSnapshot,
  navigationSnapshot,
  type QueueGauges,
} from '../snapshots/navigation-snapshot';
import { SEARCH_COUNTERS, type SearchEnding, searchCounts } from '../snapshots/search-counts';
import { LatencyRecorder } from './latency-recorder';

/** What a controller reports. */
export interface ControllerCounters {
  /** Once a navigation, as it ends. `travelled` is false if the mob was within arrival range when it began. */
  outcome(outcome: Outcome, travelled: boolean): void;
  /** Once a navigation that ends for this reason. */
  setback(setback: Setback): void;
  /** Once a target, when it is proved out of reach. */
  unreachableTarget(): void;
  stalePlan(): void;
}

/** The live counters of one pool and its controllers. Only the thread that owns the pool writes to them. */
export class MetricsRecorder implements ControllerCounters {
  readonly latency: LatencyRecorder = new LatencyRecorder();
  readonly queueWait: LatencyRecorder = new LatencyRecorder();
  readonly searchTime: LatencyRecorder = new LatencyRecorder();

  private readonly searches = zeroCounts(SEARCH_COUNTERS);
  private readonly outcomes = zeroCounts(OUTCOME_COUNTERS);
  private readonly sources = zeroCounts(SOURCES);
  private stalePlans = 0;

  searchSubmitted(): void {
    this.searches.submitted++;
  }

  searchEnded(ending: SearchEnding): void {
    this.searches[ending]++;
  }

  routeCameFrom(source: SharedMeshSource): void {
    this.sources[source]++;
  }

  outcome(outcome: Outcome, travelled: boolean): void {
    this.outcomes[outcome]++;
    // Counting every stall here is what keeps `travelStallRate` from hiding one.
    if (travelled || outcome === 'stuck') this.outcomes.travelling++;
  }

  setback(setback: Setback): void {
    this.outcomes[setback]++;
  }

  unreachableTarget(): void {
    this.outcomes.unreachableTargets++;
  }

  stalePlan(): void {
    this.stalePlans++;
  }

  snapshot(queue: QueueGauges, sharedFields: FieldGauges = { count: 0, bytes: 0 }): NavigationMetricsSnapshot {
    return navigationSnapshot({
      takenAtMillis: performance.now(),
      searches: searchCounts(this.searches),
      latency: this.latency.snapshot(),
      queueWait: this.queueWait.snapshot(),
      searchTime: this.searchTime.snapshot(),
      controllerOutcomes: controllerOutcomes(this.outcomes),
      adaptiveSources: adaptiveSources(this.sources),
      stalePlans: this.stalePlans,
      queue: Object.freeze({ ...queue }),
      sharedFields: Object.freeze({ ...sharedFields }),
    });
  }
}
