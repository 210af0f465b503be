// For Mobwise's own packages. Nothing here is part of the released surface.
export { type ControllerCounters, MetricsRecorder } from './recording/metrics-recorder';
export type { SearchEnding } from './snapshots/search-counts';
