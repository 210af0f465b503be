import { SharedMeshSource } from '@mobwise/nav-metrics';
import { MetricsRecorder } from '@mobwise/nav-metrics/internal';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const QUEUE = { activeSearches: 1, queuedSearches: 2, deferredSearches: 3, queueCapacity: 256, parallelism: 4 };
const SEEDED = { seed: 5, numRuns: 300 };

function histogramOf(micros: number[]) {
  const recorder = new MetricsRecorder();
  for (const sample of micros) recorder.latency.record(sample / 1000);
  return recorder.snapshot(QUEUE).latency;
}

describe('latency', () => {
  it('has buckets that are powers of two microseconds, and rounds up', () => {
    const { buckets } = histogramOf([0, 0.2, 1.5, 2.5, 3.5, 1000, 1e12]);
    expect(buckets).toHaveLength(32);
    expect(Object.entries(buckets).filter(([, count]) => count > 0)).toEqual(
      Object.entries({ 0: 1, 1: 1, 2: 2, 3: 1, 10: 1, 31: 1 }),
    );
  });

  it('reports the top of the bucket, capped at the largest sample, and 0 when empty', () => {
    expect(histogramOf([500, 500, 500, 3000])).toMatchObject({ p50Micros: 511, p99Micros: 3000, meanMicros: 1125 });
    expect(histogramOf([])).toMatchObject({ count: 0, p99Micros: 0, meanMicros: 0, maxMicros: 0 });
    expect(() => histogramOf([]).percentileMicros(99)).toThrow(/from 0 to 1, not 99/);
  });

  it('is never optimistic about a window, nor out by more than a bucket', () => {
    const samples = fc.array(fc.double({ min: 0, max: 1e5, noNaN: true }), { minLength: 1 });
    const property = fc.property(samples, samples, fc.double({ min: 0, max: 1, noNaN: true }), (old, recent, share) => {
      const recorder = new MetricsRecorder();
      for (const millis of old) recorder.latency.record(millis);
      const before = recorder.snapshot(QUEUE);
      for (const millis of recent) recorder.latency.record(millis);
      const window = recorder.snapshot(QUEUE).latency.since(before.latency);

      const truth = recent.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * recent.length) - 1)]! * 1000;
      expect(window.count).toBe(recent.length);
      expect(window.percentileMicros(share)).toBeGreaterThanOrEqual(truth);
      expect(window.percentileMicros(share)).toBeLessThanOrEqual(2 * Math.ceil(truth));
    });
    fc.assert(property, SEEDED);
  });
});

describe('controller outcomes', () => {
  it('dilutes stallRate, but not travelStallRate, with mobs that already stand on their goal', () => {
    const recorder = new MetricsRecorder();
    for (let i = 0; i < 6; i++) recorder.outcome('completed', false);
    for (let i = 0; i < 3; i++) recorder.outcome('completed', true);
    recorder.outcome('stuck', true);
    recorder.unreachableTarget();
    expect(recorder.snapshot(QUEUE).controllerOutcomes).toMatchObject({
      total: 10,
      unreachableTargets: 1,
      stallRate: 0.1,
      travelStallRate: 0.25,
    });
  });

  it('keeps travelStallRate >= stallRate, over a lifetime and over any window', () => {
    const endings = fc.array(fc.tuple(fc.constantFrom('completed', 'stuck', 'failed', 'cancelled'), fc.boolean()));
    const property = fc.property(endings, endings, (first, second) => {
      const recorder = new MetricsRecorder();
      const [before, after] = [first, second].map((batch) => {
        for (const [outcome, travelled] of batch) recorder.outcome(outcome, travelled);
        return recorder.snapshot(QUEUE).controllerOutcomes;
      });
      for (const outcomes of [before!, after!, after!.since(before!)]) {
        expect(outcomes.travelStallRate).toBeGreaterThanOrEqual(outcomes.stallRate);
        expect(outcomes.travelStallRate).toBeLessThanOrEqual(1);
      }
    });
    fc.assert(property, SEEDED);
  });
});

describe('a snapshot', () => {
  it('never resets a counter, so that a rate is a difference', async () => {
    const recorder = new MetricsRecorder();
    const work = () => {
      for (let i = 0; i < 3; i++) recorder.searchSubmitted();
      recorder.searchEnded('completed');
      recorder.searchEnded('rejected');
      recorder.stalePlan();
      recorder.routeCameFrom(SharedMeshSource.SHARED_TARGET_FIELD);
    };
    work();
    recorder.routeCameFrom(SharedMeshSource.INDIVIDUAL_SEARCH);
    const before = recorder.snapshot(QUEUE);
    await new Promise((resolve) => setTimeout(resolve, 20));
    work();
    const after = recorder.snapshot(QUEUE);

    expect(before.searches).toMatchObject({ submitted: 3, terminated: 2, inFlight: 1 });
    expect(after.searches).toMatchObject({ submitted: 6, completed: 2, rejected: 2, terminated: 4, inFlight: 2 });
    expect(before.adaptiveSources.sharedHitRate).toBe(0.5);
    expect(after.since(before)).toMatchObject({
      searches: { submitted: 3, completed: 1 },
      adaptiveSources: { total: 1, sharedHitRate: 1 },
      stalePlans: 1,
      queue: QUEUE,
    });
    expect(after.elapsedSecondsSince(before)).toBeGreaterThan(0.015);
    expect(after.elapsedSecondsSince(before)).toBeLessThan(15);
  });

  it('is frozen plain data', () => {
    const snapshot = new MetricsRecorder().snapshot(QUEUE);
    expect(JSON.parse(JSON.stringify(snapshot))).toEqual(snapshot);
    expect(structuredClone(snapshot)).toEqual(snapshot);
    expect([snapshot, ...Object.values(snapshot)].every(Object.isFrozen)).toBe(true);
  });
});
