import { AsyncEntityPathfindingService } from '@mobwise/nav-async';
import { Influences } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { openPool, plain, trip } from './fixtures/scene';

describe('searches in slices on the calling thread', () => {
  it('let the event loop turn, let a short search pass a long one, and stop when cancelled', async () => {
    const [paths, world] = [openPool({ parallelism: 0, sliceMs: 1e-6 }), plain()];
    let calls = 0;
    const influences = [Influences.custom(() => 0 * calls++)];
    const abort = new AbortController();
    const limits = { heuristicWeight: 0 };
    const long = paths.submit(trip(world, 40, 40, { influences, limits }), { signal: abort.signal });
    const short = await paths.submit(trip(world, 10, 0));
    expect([short.found, short.cost]).toEqual([true, 10]);
    expect(calls).toBeGreaterThan(0);

    abort.abort();
    expect((await long).status).toBe('CANCELLED');
    const before = calls;
    await paths.submit(trip(world, 10, 0));
    expect(calls).toBe(before);
  });

  it('are refused beside workers', () => {
    expect(() => new AsyncEntityPathfindingService({ parallelism: 1, sliceMs: 5 })).toThrow(/parallelism of 0/);
  });
});
