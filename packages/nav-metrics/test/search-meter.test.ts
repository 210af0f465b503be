import { SearchMeter } from '@mobwise/nav-metrics';
import { expect, it } from 'vitest';

it('counts a search as in flight while it runs, and then as completed or failed', () => {
  const meter = new SearchMeter();
  expect(meter.measure(() => meter.metricsSnapshot().searches.inFlight)).toBe(1);
  expect(() => meter.measure(() => JSON.parse('{'))).toThrow(SyntaxError);

  const { searches, latency } = meter.metricsSnapshot();
  expect(searches).toMatchObject({ submitted: 2, completed: 1, failed: 1, inFlight: 0 });
  expect(latency.count).toBe(1);
});
