import { getEventListeners } from 'node:events';
import { AsyncEntityPathfindingService } from '@mobwise/nav-async';
import { EntityPathfinder, Goals, Influences, mobPreset, type NavigationRequest, PathResult } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at, endless, gate, openPool, plain, trip, withCost } from './fixtures/scene';

function variedRequests(): NavigationRequest[] {
  const random = seeded(11);
  const spot = () => at(random.int(-20, 20), random.int(-20, 20));
  const worlds = [plain(20), plain(20), plain(20)];
  for (const world of worlds) {
    for (let block = 0; block < 500; block++) {
      const foot = spot();
      world.fill(foot, { ...foot, y: random.int(1, 3) }, random.pick(['stone', 'oak_slab', 'oak_fence', 'water']));
    }
  }
  return Array.from({ length: 200 }, () => ({
    world: random.pick(worlds),
    start: spot(),
    goal: random.pick([spot(), spot(), Goals.near(spot(), 3), Goals.column(4, -9), Goals.anyOf([spot(), spot()])]),
    box: { width: random.pick([0.6, 1.4]), height: 1.95 },
    mode: random.pick(['GROUND', 'GROUND', 'GROUND', 'FLYING'] as const),
    profile: random.pick([undefined, mobPreset('zombie').profile, { costs: { WATER: 0 } }]),
    limits: { maxPathLength: random.pick([12, 64]), maxVisited: 300 },
    influences: random.pick([[], [Influences.sphere(spot(), 4)], [Influences.zone(at(-3, -3), at(3, 9), 5)]]),
  }));
}

const requests = variedRequests();
const synchronous = requests.map((request) => new EntityPathfinder().findPath(request));

describe.each([0, 1, 3])('with %i workers', (parallelism) => {
  it('gives exactly the results of the synchronous planner, for many worlds and kinds of request', async () => {
    const paths = openPool({ parallelism, queueCapacity: requests.length });
    const results = await Promise.all(requests.map((request) => paths.submit(request)));
    expect(results).toEqual(synchronous);
    expect(new Set(results.map(({ status }) => status))).toEqual(new Set(['FOUND', 'PARTIAL']));

    const { searches, latency, queueWait, searchTime } = paths.metricsSnapshot();
    expect(searches).toMatchObject({ submitted: 200, completed: 200, terminated: 200, inFlight: 0 });
    expect([latency.count, queueWait.count, searchTime.count]).toEqual([200, 200, 200]);
    expect(latency.totalMicros).toBeGreaterThan(queueWait.totalMicros);
    expect(queueWait.totalMicros).toBeGreaterThan(0);
  });

  it('takes a request as it is when submitted, however its objects change afterwards', async () => {
    const paths = openPool({ parallelism });
    const zone = { type: 'zone' as const, from: at(5, -2), to: at(5, 2) };
    const request = { ...trip(plain()), start: at(0, 0), goal: at(10, 0), limits: { maxPathLength: 64 } };
    const changes = [
      () => Object.assign(request, { influences: [zone] }),
      () => Object.assign(zone.to, { z: 7.5 }),
      () => Object.assign(zone.from, { z: -7.5 }),
      () => Object.assign(request.limits, { maxPathLength: 4 }),
      () => Object.assign(request.start, { x: -3.5 }),
      () => Object.assign(request.goal, { x: -4.5 }),
    ];
    const pairs = changes.map((change) => {
      change();
      return [paths.submit(request), new EntityPathfinder().findPath(request)];
    });
    request.goal.x = Number.NaN;
    for (const [pooled, direct] of pairs) expect(await pooled).toEqual(direct);
  });

  it('sheds what is beyond capacity with one shared result and promise, and counts each as rejected', async () => {
    const paths = openPool({ parallelism, queueCapacity: 1 });
    const [request, active] = [trip(plain()), Math.max(parallelism, 1)];
    const promises = Array.from({ length: 64 }, () => paths.submit(request));
    expect(paths.metricsSnapshot().queue).toMatchObject({
      activeSearches: active,
      queuedSearches: 1,
      queueCapacity: 1,
      parallelism,
    });
    expect(new Set(promises.slice(active + 1)).size).toBe(1);

    const results = await Promise.all(promises);
    expect(results.filter(({ found }) => found)).toHaveLength(active + 1);
    expect(results.filter((result) => result === PathResult.SHED)).toHaveLength(63 - active);
    expect(results.at(-1)).toMatchObject({ shed: true, found: false, stop: 'NOT_SEARCHED', nodes: [] });
    const { searches, latency } = paths.metricsSnapshot();
    expect(searches).toMatchObject({ submitted: 64, rejected: 63 - active, inFlight: 0 });
    expect(latency.count).toBe(active + 1);
    expect((await paths.submit(request)).found).toBe(true);
  });

  it("cancels a key's unfinished search for the newer one, even when the queue is full", async () => {
    const [paths, world] = [openPool({ parallelism, queueCapacity: 1 }), plain()];
    const other = paths.submitLatest('other', trip(world));
    const results = await Promise.all([5, 6, 7, 8, 9].map((x) => paths.submitLatest('guard', trip(world, x))));
    expect(results.map(({ status }) => status)).toEqual([...Array(4).fill('CANCELLED'), 'FOUND']);
    expect(results[4]!.nodes.at(-1)).toMatchObject(at(9, 0));
    expect((await other).found).toBe(true);
    expect(paths.metricsSnapshot().searches).toMatchObject({ superseded: 4, cancelled: 0, completed: 2 });
  });

  it('resolves aborted searches as CANCELLED, and leaves no listener behind', async () => {
    const [paths, request] = [openPool({ parallelism }), trip(plain())];
    const [kept, dropped] = [new AbortController(), new AbortController()];
    const batches = [kept, dropped].map(({ signal }) =>
      Array.from({ length: 30 }, () => paths.submit(request, { signal })),
    );
    dropped.abort();
    batches[1]!.push(paths.submit(request, { signal: dropped.signal }));
    expect((await Promise.all(batches[0]!)).every(({ found }) => found)).toBe(true);
    expect((await Promise.all(batches[1]!)).every(({ status }) => status === 'CANCELLED')).toBe(true);
    expect(paths.metricsSnapshot().searches).toMatchObject({ completed: 30, cancelled: 31 });
    expect([kept, dropped].flatMap(({ signal }) => getEventListeners(signal, 'abort'))).toEqual([]);
  });

  it('answers a bad request with its reason', async () => {
    const paths = openPool({ parallelism });
    const bad = [undefined as never, trip({} as never), trip(plain(), Number.NaN), trip(plain(), 1, 1, { box: null! })];
    const results = await Promise.all(bad.map((request) => paths.submit(request)));
    expect(results.map(({ status, reason }) => `${status} ${reason!.split(' ')[0]}`)).toEqual(
      ['world', 'world', 'goal', 'box'].map((field) => `INVALID_REQUEST ${field}`),
    );
    expect(paths.metricsSnapshot().searches).toMatchObject({ failed: 4, inFlight: 0 });
  });

  it("runs a user's cost code, and carries on if that throws", async () => {
    const [paths, world] = [openPool({ parallelism }), plain()];
    const [thrown, odd, detour] = await Promise.all([
      paths.submit(trip(world, 10, 0, withCost('throws'))),
      paths.submit(trip(world, 10, 0, withCost('throwsUncloneable'))),
      paths.submit(trip(world, 10, 0, withCost('forbidsColumn', { x: 5, z: 0 }))),
    ]);
    expect(thrown).toMatchObject({ status: 'FAILED', error: new RangeError('no price for that') });
    expect(odd).toMatchObject({ status: 'FAILED', error: new Error('something odd') });
    expect(detour.found).toBe(true);
    expect(detour.nodes).not.toContainEqual(expect.objectContaining(at(5, 0)));
    expect(paths.metricsSnapshot().searches).toMatchObject({ failed: 2, completed: 1 });
  });

  it('cancels whatever is unfinished when it closes, and whatever comes later', async () => {
    const [paths, request] = [openPool({ parallelism }), trip(plain())];
    const early = Array.from({ length: 9 }, () => paths.submit(request));
    await Promise.all([paths.close(), paths[Symbol.asyncDispose]()]);
    const results = await Promise.all([...early, paths.submit(request)]);
    expect(results.map(({ status }) => status)).toEqual(Array(10).fill('CANCELLED'));
    expect(paths.metricsSnapshot().searches).toMatchObject({ cancelled: 10, inFlight: 0 });
  });
});

describe('a running search', () => {
  it.each(['aborted', 'superseded'])('stops when it is %s, and its worker takes the next', async (how) => {
    const [paths, long, next, abort] = [openPool({ parallelism: 1 }), endless(), gate(), new AbortController()];
    const running = paths.submitLatest('guard', long.request, { signal: abort.signal });
    await long.reached();
    if (how === 'aborted') abort.abort();
    next.open();
    const following = await paths.submitLatest('guard', trip(plain(), 10, 0, next.settings));
    expect([await running, following.status]).toMatchObject([
      { status: 'CANCELLED', stop: 'FRONTIER_TRUNCATED' },
      'FOUND',
    ]);
    expect(paths.metricsSnapshot().queueWait.count).toBe(2);
    expect(next.thread()).toBe(long.thread());
  });

  it('is told from one that was cancelled in the queue, which never ran', async () => {
    const [paths, long] = [openPool({ parallelism: 1 }), endless()];
    const results = [paths.submit(long.request), paths.submit(long.request)];
    await long.reached();
    await paths.close();
    expect((await Promise.all(results)).map(({ stop }) => stop)).toEqual(['FRONTIER_TRUNCATED', 'NOT_SEARCHED']);
    expect(paths.metricsSnapshot()).toMatchObject({ queueWait: { count: 1 }, latency: { count: 0 } });
  });

  it('has stopped by the time that close resolves', async () => {
    const [paths, long] = [openPool({ parallelism: 1 }), endless()];
    const running = paths.submit(long.request);
    await long.reached();
    await paths.close();
    const calls = long.calls();
    await new Promise((resolve) => setTimeout(resolve, 30));
    expect([(await running).status, long.calls()]).toEqual(['CANCELLED', calls]);
  });

  it('cannot hold close up for ever by ignoring it', async () => {
    const [paths, shut] = [openPool({ parallelism: 1 }), gate()];
    const running = paths.submit(trip(plain(), 10, 0, shut.settings));
    await shut.reached();
    await paths.close();
    expect((await running).status).toBe('CANCELLED');
  });

  it('holds back no other search of its batch, before it or after, while a worker is free', async () => {
    const [paths, world, long] = [openPool({ parallelism: 2 }), plain(), endless()];
    const shorts = () => Array.from({ length: 50 }, () => paths.submit(trip(world)));
    const before = shorts();
    paths.submit(long.request);
    const results = await Promise.all([...before, ...shorts()]);
    expect(results.every(({ found }) => found)).toBe(true);
    await long.reached();
    expect((await paths.submit(trip(world))).found).toBe(true);
    expect(paths.metricsSnapshot().searches.inFlight).toBe(1);
  });

  it('lets earlier answers go while it runs, with no cost code of its own', async () => {
    const [paths, world] = [openPool({ parallelism: 1 }), plain(500)];
    const limits = { maxPathLength: Number.POSITIVE_INFINITY, heuristicWeight: 0 };
    const short = paths.submit(trip(world));
    paths.submit(trip(world, 500, 500, { limits }));
    await short;
    expect(paths.metricsSnapshot().searches.inFlight).toBe(1);
  });
});

it('drains a queue that is longer than one offer or the claim board', async () => {
  const [paths, world] = [openPool({ parallelism: 2, queueCapacity: Number.POSITIVE_INFINITY }), plain()];
  // Each has settings of its own, which is more than a worker keeps.
  const ask = (n: number) => paths.submit(trip(world, n % 7, 0, { limits: { maxPathLength: 20 + (n % 1500) } }));
  const results = await Promise.all(Array.from({ length: 6000 }, (_, n) => ask(n)));
  expect(results.every(({ nodes }, n) => nodes.length === (n % 7) + 1)).toBe(true);
});

it('names an option that is wrong', () => {
  expect(() => new AsyncEntityPathfindingService({ parallelism: -1 })).toThrow(/parallelism .* not -1/);
  expect(() => new AsyncEntityPathfindingService({ queueCapacity: 1.5 })).toThrow(/queueCapacity .* not 1.5/);
  expect(() => new AsyncEntityPathfindingService({ workerFile: 'no-such.js' })).toThrow(/workerFile does not exist/);
  expect(() => new AsyncEntityPathfindingService(2 as never)).toThrow(/options must be an object/);
  expect(() => openPool({ parallelism: 0 }).submit(trip(plain()), { signal: {} as never })).toThrow(/AbortSignal/);
});
