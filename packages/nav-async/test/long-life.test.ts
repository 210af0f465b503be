import { AsyncEntityPathfindingService } from '@mobwise/nav-async';
import { EntityPathfinder, Influences } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { at, endless, gate, openPool, plain, trip, withCost } from './fixtures/scene';

describe('a long search', () => {
  it('lets short ones pass, even from behind other long ones', async () => {
    const [paths, world, long] = [openPool({ parallelism: 1 }), plain(), endless()];
    let hasLongEnded = false;
    for (let count = 0; count < 3; count++) paths.submit(long.request).then(() => (hasLongEnded = true));
    await long.reached();
    // The second needs the module that the long search has had imported.
    for (const settings of [{}, withCost('forbidsColumn', { x: 5, z: 0 })]) {
      const request = trip(world, 10, 0, settings);
      expect((await paths.submit(request)).nodes).toEqual(new EntityPathfinder().findPath(request).nodes);
    }
    expect(hasLongEnded).toBe(false);
  });

  it('gives the same answer as if nothing had passed it in its own world', async () => {
    const [paths, world, slow] = [openPool({ parallelism: 1 }), plain(60), gate('slowed')];
    world.fill({ x: 20, y: 1, z: -50 }, { x: 20, y: 3, z: 50 }, 'stone');
    const limits = { maxPathLength: 400 };
    const long = paths.submit(trip(world, 40, 0, { ...slow.settings, limits }));
    await slow.reached();
    const short = await Promise.all([3, 9, 15].map((x) => paths.submit(trip(world, x, x))));
    slow.open();
    expect(short.map(({ found }) => found)).toEqual([true, true, true]);
    const alone = new EntityPathfinder().findPath(trip(world, 40, 0, { ...slow.settings, limits }));
    expect(await long).toMatchObject({ status: 'FOUND', nodes: alone.nodes, cost: alone.cost });
  });

  it('is not blamed when a search that passes it kills the worker', async () => {
    const [paths, world, slow] = [openPool({ parallelism: 1 }), plain(), gate('slowed')];
    const long = paths.submit(trip(world, 30, 30, { ...slow.settings, limits: { heuristicWeight: 0 } }));
    await slow.reached();
    expect((await paths.submit(trip(world, 5, 0, withCost('exits')))).status).toBe('FAILED');
    slow.open();
    expect((await long).found).toBe(true);
  });
});

describe('a worker that ignores a cancellation', () => {
  it.concurrent.for([
    ['a cost function', 'export default () => { report(); for (;;); }'],
    ['a module', 'report(); for (;;);'],
  ])('in %s is replaced', async ([, code], { expect, onTestFinished }) => {
    const paths = new AsyncEntityPathfindingService({ parallelism: 1 });
    const channel = new BroadcastChannel(code);
    onTestFinished(() => channel.close());
    onTestFinished(() => paths.close());
    const source = `const report = () => new BroadcastChannel(${JSON.stringify(code)}).postMessage(0); ${code}`;
    const influences = [
      Influences.custom(() => 0, { moduleUrl: `data:text/javascript,${encodeURIComponent(source)}` }),
    ];
    const [world, abort] = [plain(), new AbortController()];
    channel.onmessage = () => abort.abort();
    const [stuck, next] = await Promise.all([
      paths.submit(trip(world, 5, 0, { influences }), { signal: abort.signal }),
      paths.submit(trip(world)),
    ]);
    expect([stuck.status, next.status]).toEqual(['CANCELLED', 'FOUND']);
  });
});

describe('closing a world', () => {
  it.each([0, 1])('cancels its searches and no others, with %i workers', async (parallelism) => {
    const [paths, closing, other, held] = [openPool({ parallelism }), plain(), plain(), gate()];
    const searches = [trip(closing, 10, 0, held.settings), trip(other), trip(closing)].map((each) =>
      paths.submit(each),
    );
    if (parallelism > 0) await held.reached();
    closing.close();
    expect([(await searches[0]).status, (await searches[2]).status]).toEqual(['CANCELLED', 'CANCELLED']);
    held.open();
    expect((await searches[1]).found).toBe(true);
    expect(await paths.submit(trip(closing))).toMatchObject({ status: 'INVALID_REQUEST', reason: 'world is closed' });
    expect(paths.metricsSnapshot().searches).toMatchObject({ cancelled: 2, completed: 1, inFlight: 0 });
  });
});

it('finishes a search that more edits than the journal holds have raced, far away', async () => {
  const [paths, world, held] = [openPool({ parallelism: 1 }), plain(), gate()];
  const searching = paths.submit(trip(world, 30, 0, held.settings));
  await held.reached();
  for (let edit = 0; edit < 10_000; edit++) world.setBlock(at(5000, edit & 63), edit & 64 ? 'stone' : 'dirt');
  held.open();
  const { stop, visited } = await searching;
  const raced = held.calls();
  await paths.submit(trip(world, 30, 0, held.settings));
  // It was not searched twice either: it priced no more places than a search that raced nothing.
  expect([stop, visited > 0, raced]).toEqual(['REACHED', true, held.calls() - raced]);
});
