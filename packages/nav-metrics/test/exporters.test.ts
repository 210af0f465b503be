import { MetricsRecorder } from '@mobwise/nav-metrics/internal';
import { registerOpenTelemetryMetrics } from '@mobwise/nav-metrics/opentelemetry';
import { registerPrometheusMetrics } from '@mobwise/nav-metrics/prometheus';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { Registry } from 'prom-client';
import { expect, it } from 'vitest';

function busySource() {
  const recorder = new MetricsRecorder();
  const queue = { activeSearches: 1, queuedSearches: 2, deferredSearches: 3, queueCapacity: 256, parallelism: 4 };
  const search = (millis: number) => {
    recorder.searchSubmitted();
    recorder.searchEnded('completed');
    recorder.latency.record(millis);
  };
  search(0.5);
  for (const setback of ['gaveUp', 'chunkUnloaded', 'chunkUnloaded'] as const) recorder.setback(setback);
  return { search, metricsSnapshot: () => recorder.snapshot(queue) };
}

it('serves Prometheus the counts as they are at each scrape, until it is removed', async () => {
  const [source, registry] = [busySource(), new Registry()];
  const remove = registerPrometheusMetrics(source, { registry });
  expect(await registry.metrics()).toContain('mobwise_searches_submitted_total 1\n');

  source.search(1.5);
  expect((await registry.metrics()).split('\n')).toEqual(
    expect.arrayContaining([
      'mobwise_searches_submitted_total 2',
      'mobwise_searches_ended_total{ending="completed"} 2',
      'mobwise_searches_queued 2',
      'mobwise_navigations_gave_up_total 1',
      'mobwise_navigations_chunk_unloaded_total 2',
      'mobwise_navigations_door_refused_total 0',
      'mobwise_navigations_edit_refused_total 0',
      '# TYPE mobwise_search_latency_seconds histogram',
      'mobwise_search_latency_seconds_bucket{le="0.000255"} 0',
      'mobwise_search_latency_seconds_bucket{le="0.000511"} 1',
      'mobwise_search_latency_seconds_bucket{le="+Inf"} 2',
      'mobwise_search_latency_seconds_sum 0.002',
      'mobwise_search_latency_seconds_count 2',
    ]),
  );
  remove();
  expect(registry.getMetricsAsArray()).toEqual([]);
});

it('keeps two systems in one registry apart by prefix', async () => {
  const registry = new Registry();
  for (const prefix of ['lobby', 'arena']) registerPrometheusMetrics(busySource(), { registry, prefix });
  expect(await registry.metrics()).toMatch(/^lobby_parallelism 4$.*^arena_parallelism 4$/ms);
});

it('is observed by an OpenTelemetry SDK, until it is stopped', async () => {
  class OnDemand extends MetricReader {
    async onForceFlush() {}
    async onShutdown() {}
  }
  const [source, reader] = [busySource(), new OnDemand()];
  const stop = registerOpenTelemetryMetrics(source, { meter: new MeterProvider({ readers: [reader] }).getMeter('t') });
  const collect = async (name: string) => {
    const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0]!;
    return metrics.find(({ descriptor }) => descriptor.name === name)!.dataPoints;
  };

  source.search(1.5);
  expect(await collect('mobwise.searches.submitted')).toMatchObject([{ value: 2 }]);
  expect(await collect('mobwise.parallelism')).toMatchObject([{ value: 4 }]);
  expect((await collect('mobwise.search.latency.bucket'))[9]).toMatchObject({
    attributes: { le: '0.000511' },
    value: 1,
  });
  stop();
  source.search(1);
  expect(await collect('mobwise.searches.submitted')).toMatchObject([{ value: 2 }]);
});
