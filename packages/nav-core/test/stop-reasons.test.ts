import {
  DiscreteGroundPathfinder,
  Goals,
  GroundSearchLimits,
  Influences,
  plannerMemory,
  SearchControl,
} from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { forSeeds } from './support/random-worlds';
import {
  at,
  BEE,
  build,
  endOf,
  findPath,
  lengthOf,
  loadedChunks,
  loadGround,
  OPTIMAL,
  on,
  plain,
  UNLIMITED,
  ZOMBIE,
} from './support/worlds';

const start = on(0, 0, 0);

describe('REACHED', () => {
  it('comes with one node a step, from the start to the goal', () => {
    const request = { world: plain(), start, goal: on(3, 0, 0), box: ZOMBIE };
    const result = new DiscreteGroundPathfinder().findPath(request, SearchControl.NONE);
    expect(result).toMatchObject({
      status: 'FOUND',
      stop: 'REACHED',
      found: true,
      shed: false,
      cost: 3,
      goal: request.goal,
    });
    expect(result.nodes).toEqual([0, 1, 2, 3].map((x) => ({ ...on(x, 0, 0), movement: 'WALK' })));
  });

  it('needs no budget when the mob is already there', () => {
    const result = findPath({ world: plain(), start, goal: start, limits: { maxVisited: 0, maxPathLength: 0 } });
    expect(result).toMatchObject({ stop: 'REACHED', cost: 0, visited: 0, nodes: [start] });
  });

  it('is the same however much has been searched before', () => {
    const request = { world: plain([5, 0, -9, 5, 2, 9, 'stone']), start, goal: on(12, 0, 0) };
    const first = findPath(request);
    findPath({ ...request, start: request.goal, goal: on(-90, 0, 90) });
    expect(findPath(request)).toEqual(first);
  });
});

describe('the length limit', () => {
  it('includes a route of exactly its length, and withholds a longer one', () => {
    const world = plain();
    expect(findPath({ world, start, goal: on(64, 0, 0) }).stop).toBe('REACHED');
    const result = findPath({ world, start, goal: on(65, 0, 0) });
    expect(result).toMatchObject({ status: 'PARTIAL', stop: 'LENGTH_BOUNDED', found: false });
    expect(endOf(result)).toEqual(on(64, 0, 0));
  });

  it('counts blocks travelled, not costs', () => {
    const influences = [Influences.zone(at(1, 0, -90), at(9, 2, 90), 100)];
    expect(findPath({ world: plain(), start, goal: on(10, 0, 0), influences }).cost).toBe(910);
  });

  it('takes a dear route that it allows over a cheap one that it does not', () => {
    const world = plain([5, 0, -9, 5, 1, 9, 'cobweb']);
    const costWithin = (maxPathLength) =>
      findPath({ world, start, goal: on(10, 0, 0), limits: { maxPathLength, ...OPTIMAL } }).cost;
    expect(costWithin(10)).toBe(26);
    expect(costWithin(64)).toBeLessThan(26);
  });

  it('loses no goal whose cheapest route is 60 to 64 long, among walls, mounds and ponds', () => {
    let tried = 0;
    forSeeds(3, (random) => {
      const world = plain();
      for (let i = 0; i < 900; i++) {
        const [x, z] = [random.int(-64, 64), random.int(-64, 64)];
        const [low, high, state] = random.pick([
          [0, 2, 'stone'],
          [0, 2, 'stone'],
          [0, 0, 'dirt'],
          [-2, -1, 'water'],
        ]);
        build(world, [[x, low, z, x + random.int(0, 4), high, z + random.int(0, 4), state]]);
      }
      build(world, [
        [-3, -2, -3, 3, -1, 3, 'stone'],
        [-3, 0, -3, 3, 2, 3, 'air'],
      ]);
      for (let i = 0; i < 150; i++) {
        const [angle, range] = [random.next() * 2 * Math.PI, random.int(48, 58)];
        const request = { world, start, goal: at(range * Math.cos(angle), 0, range * Math.sin(angle)) };
        const best = findPath({ ...request, limits: { maxPathLength: 96, ...OPTIMAL } });
        if (!best.found || lengthOf(best.nodes) < 60 || lengthOf(best.nodes) > 64) continue;
        const result = findPath({ ...request, limits: GroundSearchLimits.ofPathLength(64) });
        expect(result.stop).toBe('REACHED');
        expect(lengthOf(result.nodes)).toBeLessThan(64.001);
        tried++;
      }
    });
    expect(tried).toBeGreaterThan(40);
  });

  it('lets a flier find the long way over a wide wall by default', () => {
    const world = plain([5, 0, -60, 5, 27, 60, 'stone']);
    const result = findPath({ world, start, goal: on(10, 0, 0), mode: 'FLYING', box: BEE });
    expect(result.stop).toBe('REACHED');
    expect(result.cost).toBeGreaterThan(60);
  });

  it('may be infinite', () => {
    const world = build(new VoxelWorld(), [[0, -1, 0, 3000, -1, 0, 'stone']]);
    expect(findPath({ world, start, goal: on(3000, 0, 0), limits: UNLIMITED }).cost).toBe(3000);
  });
});

describe('FRONTIER_TRUNCATED', () => {
  const request = { world: plain([20, 0, -25, 20, 2, 25, 'stone']), start, goal: on(22, 0, 0) };
  const stop = 'FRONTIER_TRUNCATED';

  it('ends a search at its visit budget, with the best route so far', () => {
    const result = findPath({ ...request, limits: { maxVisited: 200 } });
    expect(result).toMatchObject({ status: 'PARTIAL', stop, visited: 200 });
    expect(endOf(result)).toEqual(on(19, 0, 0));
  });

  it('gives only the start when cancelled beforehand', () => {
    expect(findPath(request, { signal: AbortSignal.abort() })).toMatchObject({
      status: 'CANCELLED',
      stop,
      nodes: [start],
    });
  });

  it('gives the best route so far when cancelled later', () => {
    const controller = new AbortController();
    const result = findPath(request, { signal: controller.signal, onVisit: () => controller.abort() });
    expect(result).toMatchObject({ status: 'CANCELLED', stop });
    expect(endOf(result)).toEqual(on(19, 0, 0));
  });

  it.each([{ deadline: Date.now() - 1 }, { timeoutMs: 0 }])('times out with %o', (control) => {
    expect(findPath(request, control)).toMatchObject({ status: 'TIMED_OUT', stop, nodes: [start] });
  });

  it('is not brought on by a distant deadline', () => {
    expect(findPath(request, { deadline: Date.now() + 1e9, timeoutMs: 1e9 }).stop).toBe('REACHED');
  });

  it('ends a flight through endless air, with its memory under the cap', () => {
    const world = new VoxelWorld();
    const result = findPath({
      world,
      start,
      goal: Goals.awayFrom(start, 1e6),
      mode: 'FLYING',
      box: BEE,
      limits: { maxPathLength: Infinity, maxVisited: 5000 },
    });
    expect(result.stop).toBe(stop);
    const { bytes, capBytes } = plannerMemory(world);
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThanOrEqual(capBytes);
  });
});

describe('CHUNK_UNLOADED', () => {
  const goal = on(40, 0, 0);

  it.each(['GROUND', 'FLYING', 'AMPHIBIOUS', 'WALL_CLIMBER'])(
    'is what a missing chunk gives %s, until it loads',
    (mode) => {
      const world = loadedChunks([0, 0], [2, 0]);
      const request = { world, start, goal, mode, influences: [Influences.zone(at(-99, 4, -99), at(99, 9, 99))] };
      const result = findPath(request);
      expect(result).toMatchObject({ status: 'PARTIAL', stop: 'CHUNK_UNLOADED' });
      expect(endOf(result)).toEqual(on(15, 0, 0));
      loadGround(world, 1, 0);
      expect(findPath(request).stop).toBe('REACHED');
      world.unloadChunk(1, 0);
      expect(findPath(request)).toEqual(result);
    },
  );

  it('covers a goal or a start that is not loaded', () => {
    const world = loadedChunks([0, 0]);
    expect(findPath({ world, start, goal }).stop).toBe('CHUNK_UNLOADED');
    expect(findPath({ world, start: goal, goal: start }).stop).toBe('CHUNK_UNLOADED');
  });

  it('gives way to the length limit, and that to the visit budget', () => {
    const request = { world: loadedChunks([0, 0]), start, goal };
    expect(findPath({ ...request, limits: { maxPathLength: 8 } }).stop).toBe('LENGTH_BOUNDED');
    expect(findPath({ ...request, limits: { maxPathLength: 8, maxVisited: 20 } }).stop).toBe('FRONTIER_TRUNCATED');
  });

  it('survives a chunk that is unloaded during the search', () => {
    const world = loadedChunks([0, 0], [1, 0], [2, 0]);
    build(world, [[14, 0, 0, 14, 2, 14, 'stone']]);
    const result = findPath({ world, start, goal }, { onVisit: () => world.unloadChunk(2, 0) });
    expect(result.status).toBe('PARTIAL');
    expect(findPath({ world, start, goal }).stop).toBe('CHUNK_UNLOADED');
  });
});
