import { Goals, Influences, type PathResult } from '@mobwise/nav-core';
import { boxCollides, VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import east from './fixtures/goal.mjs';
import { at, box, gate, openPool, plain, trip, withCost } from './fixtures/scene';

describe('when a worker dies', () => {
  it.each([1, 2])('fails the search that it was running and no other, with %i workers', async (parallelism) => {
    const [paths, world] = [openPool({ parallelism }), plain()];
    const fatal = [3, 4, 15];
    const ask = (n: number) => paths.submit(trip(world, n, 0, fatal.includes(n) ? withCost('exits') : {}));
    const results = await Promise.all(Array.from({ length: 20 }, (_, n) => ask(n)));
    expect(results.map(({ status }) => status)).toEqual(
      results.map((_, n) => (fatal.includes(n) ? 'FAILED' : 'FOUND')),
    );
    expect(results[3]!.error!.message).toMatch(/worker died.*code: 3/);
    expect((await ask(9)).found).toBe(true);
    expect(paths.metricsSnapshot().searches).toMatchObject({ failed: 3, completed: 18, inFlight: 0 });
  });

  it('fails searches with the cause if no worker can start', async () => {
    const paths = openPool({ parallelism: 1, workerFile: new URL('./fixtures/broken-worker.mjs', import.meta.url) });
    for (let attempt = 0; attempt < 2; attempt++) {
      const { status, error } = await paths.submit(trip(plain()));
      expect([status, error!.message]).toEqual(['FAILED', expect.stringContaining('this worker cannot start')]);
    }
  });
});

describe("a user's cost code", () => {
  const costing = (options = {}) => trip(plain(), 10, 0, { influences: [Influences.custom(() => 1, options)] });

  it('needs a module, and data that can be copied, only if workers are to run it', async () => {
    const [pooled, inline] = [openPool({ parallelism: 1 }), openPool({ parallelism: 0 })];
    const uncloneable = costing({ moduleUrl: 'node:path', data: () => 0 });
    for (const [request, reason] of [
      [costing(), /influences\[0\].moduleUrl/],
      [costing({ moduleUrl: './relative.js' }), /absolute URL/],
      [uncloneable, /data that can be copied/],
    ] as const) {
      expect(await pooled.submit(request)).toMatchObject({
        status: 'INVALID_REQUEST',
        reason: expect.stringMatching(reason),
      });
      expect((await inline.submit(request)).found).toBe(true);
    }
  });

  it('fails its own search if its module or export is missing', async () => {
    const paths = openPool({ parallelism: 1 });
    const [noModule, noExport, sound] = await Promise.all([
      paths.submit(costing({ moduleUrl: new URL('./fixtures/absent.mjs', import.meta.url) })),
      paths.submit(costing({ moduleUrl: 'node:path', exportName: 'price' })),
      paths.submit(trip(plain())),
    ]);
    expect(noModule.error!.message).toMatch(/absent\.mjs/);
    expect(noExport.error!.message).toMatch(/no function named "price"/);
    expect(sound.found).toBe(true);
  });
});

describe('a custom goal', () => {
  const moduleUrl = new URL('./fixtures/goal.mjs', import.meta.url);
  const toEast = (options) => trip(plain(), 0, 0, { goal: Goals.allOf([Goals.custom(east, options)]) });

  it('runs on a worker from its module', async () => {
    const paths = openPool({ parallelism: 1 });
    const { found, nodes } = await paths.submit(toEast({ moduleUrl, data: { x: 6 } }));
    expect([found, nodes.at(-1).x]).toEqual([true, 6.5]);
    expect((await paths.submit(toEast({ data: { x: 6 } }))).reason).toMatch(/moduleUrl/);
    expect((await paths.submit(toEast({ moduleUrl, data: () => 6 }))).reason).toMatch(/data that can be copied/);
    expect((await paths.submit(toEast({ moduleUrl, exportName: 'west' }))).error.message).toMatch(/"west"/);
  });
});

describe('a world that changes', () => {
  it('is seen as it is at each submission, with new pages, chunks and modded blocks', async () => {
    const [paths, world] = [openPool({ parallelism: 2 }), plain(16)];
    const everyWorker = (request = trip(world)) => Promise.all([1, 2, 3, 4].map(() => paths.submit(request)));
    expect((await everyWorker()).every(({ found }) => found)).toBe(true);

    world.defineBlock('mod:barrier', 'stone');
    world.fill({ x: 5, y: 1, z: -16 }, { x: 5, y: 3, z: 16 }, 'mod:barrier');
    expect((await everyWorker()).map(({ stop }) => stop)).toEqual(Array(4).fill('FRONTIER_EXHAUSTED'));

    const memory = world.memoryBytes;
    world.fill({ x: 1000, y: 0, z: 1000 }, { x: 1500, y: 0, z: 1500 }, 'stone');
    expect(world.memoryBytes).toBeGreaterThan(memory);
    const far = await everyWorker(trip(world, 1490, 1490, { start: at(1470, 1470) }));
    expect(far.every(({ found }) => found)).toBe(true);
  });

  it('yields a route round a wall that went up, in new memory, while the search was under way', async () => {
    const [paths, world, held] = [openPool({ parallelism: 1 }), plain(), gate()];
    const searching = paths.submit(trip(world, 30, 0, held.settings));
    await held.reached();
    world.fill({ x: 1000, y: 0, z: 1000 }, { x: 1500, y: 0, z: 1500 }, 'stone');
    world.fill({ x: 20, y: 1, z: -5 }, { x: 20, y: 3, z: 5 }, 'bricks');
    held.open();
    const { found, nodes } = await searching;
    expect(found).toBe(true);
    expect(nodes.filter((node) => boxCollides(world, node, box))).toEqual([]);
  });

  it('never yields a route through a lasting block, amid edits, loads and unloads', async () => {
    const random = seeded(3);
    const [lasting, world] = [plain(31), new VoxelWorld({ missingChunks: 'unloaded' })];
    for (let x = -28; x <= 28; x += 4) {
      lasting.fill({ x, y: 1, z: -31 }, { x, y: 6, z: 31 }, 'stone');
      for (const z of [random.int(-30, 0), random.int(0, 30)]) lasting.fill({ x, y: 1, z }, { x, y: 2, z }, 'air');
    }
    const load = (x: number, z: number, from = { x, z }) => world.setChunk(x, z, lasting.getChunk(from.x, from.z)!);
    for (const { x, z } of lasting.chunks()) load(x, z);

    const paths = openPool({ parallelism: 2 });
    const spot = () => at(random.int(-7, 6) * 4 + 2, random.int(-30, 30));
    const results: PathResult[] = [];
    let sent = 0;
    for (let round = 0; results.length < 200; round++) {
      for (; sent < results.length + 40; sent++) {
        const request = { world, box, start: spot(), goal: spot(), limits: { maxPathLength: 400 } };
        paths.submit(request).then((result) => results.push(result));
      }
      const { x, z } = random.pick(lasting.chunks());
      // The unloaded chunk's memory goes straight to another, far away, whose walls are elsewhere.
      world.unloadChunk(x, z);
      load(100 + (round % 400), 0, { x: -1 - x, z: -1 - z });
      load(x, z);
      const wool = `${random.pick(['red', 'blue', 'lime', 'pink', 'gray', 'cyan'])}_wool`;
      world.setBlock({ ...spot(), y: random.pick([0, 9]) }, wool);
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    expect(results.filter(({ found }) => found).length).toBeGreaterThan(30);
    expect(results.filter(({ status }) => status !== 'FOUND' && status !== 'PARTIAL')).toEqual([]);
    expect(results.flatMap(({ nodes }) => nodes).filter((node) => boxCollides(lasting, node, box))).toEqual([]);
  });
});
