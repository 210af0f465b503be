export { SearchMeter } from './recording/search-meter';
export { type AdaptiveSources, SharedMeshSource } from './snapshots/adaptive-sources';
export type { ControllerOutcomes } from './snapshots/controller-outcomes';
export type { LatencyHistogram } from './snapshots/latency-histogram';
export type {
  FieldGauges,
  MetricsSource,
  NavigationMetricsSnapshot,
  QueueGauges,
} from './snapshots/navigation-snapshot';
export type { SearchCounts } from './snapshots/search-counts';
