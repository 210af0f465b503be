import { Goals, Influences, mobPreset, plannerMemory } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { at, BEE, build, COD, distance, endOf, findPath, on, pathfinder, UNLIMITED, ZOMBIE } from './support/worlds';

const start = on(0, 0, 0);
const FLOOR = [-60, -1, -110, 420, -1, 110, 'stone'];
const land = (...fills) => build(new VoxelWorld({ minY: -16, height: 48 }), [FLOOR, ...fills]);
const reachability = (request, control = undefined) =>
  pathfinder.reachability({ box: ZOMBIE, start, ...request }, control);
/** Walls and a roof round the cells from x0, z0 to x1, z1, twelve high. */
const hall = (x0, z0, x1, z1) => [
  [x0 - 1, 0, z0 - 1, x1 + 1, 12, z1 + 1, 'glass'],
  [x0, 0, z0, x1, 11, z1, 'air'],
];

describe('a far route', () => {
  const goal = on(300, 0, 0);
  /** A bay that opens towards the start, and then a river with one bridge. */
  const OBSTACLES = [
    [30, 0, -40, 120, 31, 40, 'stone'],
    [30, 0, -39, 119, 31, 39, 'air'],
    [200, -3, -110, 215, -3, 110, 'stone'],
    [200, -2, -110, 215, -1, 110, 'water'],
    [200, -1, 50, 215, -1, 51, 'stone'],
  ];

  it.each([
    ['a floater', {}],
    ['a zombie', mobPreset('zombie')],
    ['a player', mobPreset('player')],
    ['a mob with an influence', { influences: [Influences.sphere(on(160, 0, 44), 5)] }],
  ])('of %s is nearly the cheapest, for a small part of the work', (_, mob) => {
    const request = { world: land(...OBSTACLES), start, goal, ...mob };
    const exact = findPath({ ...request, limits: { ...UNLIMITED, heuristicWeight: 1 } });
    const quick = findPath({ ...request, limits: UNLIMITED });
    expect([exact.found, quick.found]).toEqual([true, true]);
    expect(quick.cost).toBeLessThan(1.06 * exact.cost);
    expect(quick.visited).toBeLessThan(exact.visited / 4);
    expect(findPath({ ...request, world: land(...OBSTACLES), limits: UNLIMITED })).toEqual(quick);
  });

  it.each([
    ['a flier', { mode: 'FLYING', box: BEE }, []],
    ['a fish', { mode: 'WATER', box: COD }, [[-60, 0, -110, 420, 31, 110, 'water']]],
  ])('of %s does not fill the bay', (_, mob, sea) => {
    const bay = [OBSTACLES[0], [...OBSTACLES[1].slice(0, 6), sea.length > 0 ? 'water' : 'air']];
    const walls = [[30, -16, -40, 120, -2, 40, 'stone']];
    const result = findPath({ world: land(...sea, ...bay, ...walls), start, goal, ...mob, limits: UNLIMITED });
    expect(result.cost).toBeLessThan(360);
    expect(result.visited).toBeLessThan(15_000);
  });

  it('is still found where an influence shuts the corridor, or the limit allows only a dearer way', () => {
    const request = { world: land(...OBSTACLES), start, goal };
    const influences = [Influences.zone(at(208, -3, -100), at(208, 5, 110))];
    expect(findPath({ ...request, influences, limits: UNLIMITED }).found).toBe(true);
    expect(findPath({ ...request, limits: { maxPathLength: 343 } }).found).toBe(true);
  });

  it('ends at the enclosure of a sealed goal, beyond what stalled the search', () => {
    const result = findPath({ world: land(...OBSTACLES, ...hall(270, -30, 330, 30)), start, goal, limits: UNLIMITED });
    expect(result.stop).toBe('FRONTIER_EXHAUSTED');
    expect(distance(endOf(result), goal)).toBeLessThan(36);
  });

  it('stops soon if the only way into an enclosure could lie in an unloaded chunk', () => {
    const world = land(...OBSTACLES, ...hall(270, -30, 330, 30));
    world.unloadChunk(20, 0);
    const result = findPath({ world, start, goal, limits: { maxPathLength: 400 } });
    expect(result.stop).toBe('CHUNK_UNLOADED');
    expect(result.visited).toBeLessThan(10_000);
  });

  it('ends at the edge of the loaded chunks, beyond what stalled the search', () => {
    const world = land(...OBSTACLES);
    for (let z = -8; z <= 8; z++) for (let x = 16; x < 28; x++) world.unloadChunk(x, z);
    const result = findPath({ world, start, goal, limits: UNLIMITED });
    expect(result).toMatchObject({ status: 'PARTIAL', stop: 'CHUNK_UNLOADED' });
    expect(endOf(result)).toEqual(on(255, 0, 0));
  });
});

describe('a large enclosure is proved sealed', () => {
  it.each([
    ['for a walker, with 40,000 places', { goal: on(30, 0, 0) }, hall(10, -100, 209, 99)],
    ['from beyond the length limit', { goal: on(200, 0, 0) }, hall(100, -100, 299, 99)],
    ['for a bee', { goal: on(30, 2, 0), mode: 'FLYING', box: BEE }, hall(10, -20, 49, 19)],
    ['round the start', { goal: on(350, 0, 0) }, hall(-50, -100, 149, 99)],
  ])('%s, until one block opens it', (_, trip, fills) => {
    const request = { world: land(...fills), start, ...trip };
    const sealed = findPath(request);
    expect(sealed.stop).toBe('FRONTIER_EXHAUSTED');
    expect(sealed.visited).toBeLessThan(10_000);
    expect(findPath(request)).toEqual(sealed);
    expect(reachability(request)).toBe('UNREACHABLE');

    const [, , , farWall] = fills[0];
    build(request.world, [[farWall, 0, 7, farWall, 1, 7, 'air']]);
    expect(findPath(request).stop).not.toBe('FRONTIER_EXHAUSTED');
    expect(reachability(request)).toBe('REACHABLE');
  });
});

describe('reachability', () => {
  const goal = on(300, 0, 0);

  it('ignores the length limit, and respects one-way drops', () => {
    const world = land([250, -4, -40, 350, -4, 40, 'stone'], [250, -1, -40, 350, -1, 40, 'air']);
    expect(reachability({ world, goal: on(300, -3, 0), limits: { maxPathLength: 5 } })).toBe('REACHABLE');
    expect(reachability({ world, start: on(300, -3, 0), goal: start })).toBe('UNREACHABLE');
  });

  it('knows that a jump over a dip is a way up', () => {
    const world = land([250, 0, -40, 350, 1, 40, 'stone'], [240, 0, 5, 247, 0, 9, 'stone']);
    const request = { world, goal: on(300, 2, 0) };
    expect(reachability(request)).toBe('UNREACHABLE');
    build(world, [[248, 0, 5, 248, 0, 9, 'stone']]);
    expect(reachability({ ...request, capabilities: { jumpGap: 2 } })).toBe('REACHABLE');
  });

  it('is UNKNOWN only where an unloaded chunk could hide a way', () => {
    const world = land([100, 0, -110, 100, 3, 110, 'stone']);
    expect(reachability({ world, goal })).toBe('UNREACHABLE');
    world.unloadChunk(1, 1);
    expect(reachability({ world, goal })).toBe('UNREACHABLE');
    world.unloadChunk(6, 0);
    expect(reachability({ world, goal })).toBe('UNKNOWN');
  });

  it('heeds profiles, influences and every kind of goal', () => {
    const world = land([20, -2, -110, 22, -2, 110, 'stone'], [20, -1, -110, 22, -1, 110, 'water']);
    expect(reachability({ world, goal })).toBe('REACHABLE');
    expect(reachability({ world, goal, profile: { costs: { WATER: -1 } } })).toBe('UNREACHABLE');
    expect(reachability({ world, goal: on(9, 0, 0), influences: [Influences.sphere(on(9, 0, 0), 2)] })).toBe(
      'UNREACHABLE',
    );
    expect(reachability({ world, goal: Goals.anyOf([on(0, -9, 0), Goals.column(300, 0)]) })).toBe('REACHABLE');
    expect(reachability({ world, goal: Goals.awayFrom(start, 50) })).toBe('REACHABLE');
  });

  it('is UNKNOWN if it is cut short, and throws on a bad request', () => {
    const world = land();
    expect(reachability({ world, goal }, { signal: AbortSignal.abort() })).toBe('UNKNOWN');
    expect(() => reachability({ world, goal, limits: { maxPathLength: -1 } })).toThrow(/limits.maxPathLength/);
  });
});

it('evicts the areas used longest ago at the cap, and keeps those in use', () => {
  const world = new VoxelWorld({ minY: 0, height: 16 });
  let asked = 0;
  const flight = (x, length) =>
    findPath({ world, start: on(x, 8, 0), goal: on(x + length, 8, 0), mode: 'FLYING', box: BEE, limits: UNLIMITED });
  const first = flight(0, 40);
  const sizes = [];
  for (let fell = false; !fell && asked < 200; asked++) {
    flight(20_000 * (asked + 1), 10_000);
    sizes.push(plannerMemory(world).bytes);
    fell = sizes.at(-1) < sizes.at(-2);
  }
  const { bytes, capBytes } = plannerMemory(world);
  expect(asked).toBeLessThan(200);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(capBytes);
  expect(bytes).toBeGreaterThan(capBytes / 2);
  expect(flight(20_000 * asked, 10_000).cost).toBe(10_000);
  expect(flight(0, 40)).toEqual(first);
});
