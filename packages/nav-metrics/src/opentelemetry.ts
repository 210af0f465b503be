import { type BatchObservableCallback, type Meter, metrics, type Observable } from '@opentelemetry/api';
import {
  COUNTERS,
  cumulativeBuckets,
  type ExporterOptions,
  GAUGES,
  HISTOGRAMS,
  type NumberSeries,
} from './exporters/series';
import type { MetricsSource } from './snapshots/navigation-snapshot';

export interface OpenTelemetryOptions extends ExporterOptions {
  /** Default: the global provider's meter named `@mobwise/nav-metrics`. */
  readonly meter?: Meter;
}

/**
 * Observes the source's metrics through an OpenTelemetry meter, at each collection. Returns a function that stops it.
 *
 * The API has no observable histogram, so each is three counters: `.bucket` by `le`, `.sum` and `.count`.
 */
export function registerOpenTelemetryMetrics(
  source: MetricsSource,
  { meter = metrics.getMeter('@mobwise/nav-metrics'), prefix = 'mobwise' }: OpenTelemetryOptions = {},
): () => void {
  const readers = new Map<Observable, NumberSeries['read']>();
  const addCounter = (name: string, description: string, read: NumberSeries['read'], unit = ''): void => {
    readers.set(meter.createObservableCounter(`${prefix}.${name}`, { description, unit }), read);
  };

  for (const { name, help, read } of COUNTERS) addCounter(name, help, read);
  for (const { name, help, read } of GAUGES) {
    readers.set(meter.createObservableGauge(`${prefix}.${name}`, { description: help }), read);
  }
  for (const { name, help, read } of HISTOGRAMS) {
    addCounter(`${name}.bucket`, help, (now) => cumulativeBuckets(read(now)).map(([le, count]) => [count, { le }]));
    addCounter(`${name}.sum`, help, (now) => [[read(now).totalMicros / 1e6, {}]], 's');
    addCounter(`${name}.count`, help, (now) => [[read(now).count, {}]]);
  }

  const observe: BatchObservableCallback = (observer) => {
    const snapshot = source.metricsSnapshot();
    for (const [instrument, read] of readers) {
      for (const [value, labels] of read(snapshot)) observer.observe(instrument, value, labels);
    }
  };
  const instruments = [...readers.keys()];
  meter.addBatchObservableCallback(observe, instruments);
  return () => meter.removeBatchObservableCallback(observe, instruments);
}
