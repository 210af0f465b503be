import { Counter, Gauge, Histogram, type Registry, register } from 'prom-client';
import { COUNTERS, cumulativeBuckets, type ExporterOptions, GAUGES, HISTOGRAMS } from './exporters/series';
import type { LatencyHistogram } from './snapshots/latency-histogram';
import type { MetricsSource } from './snapshots/navigation-snapshot';

export interface PrometheusOptions extends ExporterOptions {
  /** Default: prom-client's global registry. */
  readonly registry?: Registry;
}

/** prom-client's histograms take samples one at a time, and ours are in buckets already. */
class BucketedHistogram extends Histogram {
  constructor(
    name: string,
    help: string,
    registry: Registry,
    private readonly read: () => LatencyHistogram,
  ) {
    super({ name, help, registers: [registry] });
  }

  override async get(): ReturnType<Histogram['get']> {
    const histogram = this.read();
    const { name, help, type, aggregator, collect } = this as unknown as Awaited<ReturnType<Histogram['get']>>;
    const values = [
      ...cumulativeBuckets(histogram).map(([le, value]) => ({ metricName: `${name}_bucket`, labels: { le }, value })),
      { metricName: `${name}_sum`, labels: {}, value: histogram.totalMicros / 1e6 },
      { metricName: `${name}_count`, labels: {}, value: histogram.count },
    ];
    return { name, help, type, aggregator, collect, values };
  }

  /** The registry prefers this to `get` when it renders text. */
  getForPromString(): ReturnType<Histogram['get']> {
    return this.get();
  }
}

/** Adds the source's metrics to a prom-client registry, read at each scrape. Returns a function that removes them. */
export function registerPrometheusMetrics(
  source: MetricsSource,
  { registry = register, prefix = 'mobwise' }: PrometheusOptions = {},
): () => void {
  const names: string[] = [];
  const nameOf = (dotted: string, suffix = ''): string => {
    names.push(`${prefix}_${dotted.replaceAll('.', '_')}${suffix}`);
    return names.at(-1)!;
  };

  for (const { name, help, labelNames, read } of COUNTERS) {
    new Counter({
      name: nameOf(name, '_total'),
      help,
      labelNames,
      registers: [registry],
      collect() {
        this.reset();
        for (const [value, labels] of read(source.metricsSnapshot())) this.inc(labels, value);
      },
    });
  }
  for (const { name, help, read } of GAUGES) {
    new Gauge({
      name: nameOf(name),
      help,
      registers: [registry],
      collect() {
        for (const [value, labels] of read(source.metricsSnapshot())) this.set(labels, value);
      },
    });
  }
  for (const { name, help, read } of HISTOGRAMS) {
    new BucketedHistogram(nameOf(name, '_seconds'), help, registry, () => read(source.metricsSnapshot()));
  }

  return () => {
    for (const name of names.splice(0)) registry.removeSingleMetric(name);
  };
}
