import { canDig, Goals, Influences } from '@mobwise/nav-core';
import { SeededRandom, VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { digsOf, placementsOf, replay } from '../support/replay';
import { at, build, endOf, findPath, loadedChunks, on, plain, ZOMBIE } from '../support/worlds';

/** A walk that is two blocks high, between walls that cannot be dug, and stopped by stone at x 5. */
const plugged = (...fills) =>
  build(new VoxelWorld(), [
    [-1, -1, -2, 11, 4, 2, 'bedrock'],
    [0, 0, 0, 10, 1, 0, 'air'],
    [5, 0, 0, 5, 1, 0, 'stone'],
    ...fills,
  ]);
const through = (world, dig = {}) => findPath({ world, start: on(0, 0, 0), goal: on(10, 0, 0), terraform: { dig } });
const plug = (block) => [5, 0, 0, 5, 1, 0, block];

describe('what is never dug', () => {
  it.each([
    ['bedrock', [plug('bedrock')], {}],
    ['a chest', [plug('chest')], {}],
    ['a barrel', [plug('barrel')], {}],
    ['a bed', [plug('red_bed')], {}],
    ['ice, which leaves water', [plug('ice')], {}],
    ['waterlogged leaves', [plug('oak_leaves[waterlogged=true]')], {}],
    ['a protected name', [], { protect: ['stone'] }],
    ['a protected area', [], { protect: [{ from: at(5, 1, 3), to: at(9, 9, -3) }] }],
    ["what the user's test forbids", [], { cost: ({ y }) => (y === 0 ? Infinity : 0) }],
    ['what holds a protected torch', [[4, 1, 0, 'wall_torch[facing=west]']], { protect: ['wall_torch'] }],
    ['what it cannot harvest, if asked', [], { harvestOnly: true }],
    ['a block with water beside it', [[5, 1, 1, 'water']], {}],
    ['a block with lava over it', [[5, 2, 0, 'lava']], { allowFlow: true }],
    ['a block under sand', [[5, 2, 0, 'sand']], {}],
    [
      'a block beside gravel that hangs in the air',
      [
        [5, 1, 1, 'gravel'],
        [5, 0, 1, 'air'],
      ],
      {},
    ],
  ])('%s', (_, fills, dig) => {
    const result = through(plugged(...fills), dig);
    expect(result).toMatchObject({ status: 'PARTIAL', stop: 'FRONTIER_EXHAUSTED' });
    expect(digsOf(result)).toEqual([]);
    expect([0, 1].every((y) => canDig(plugged(...fills), at(5, y, 0), dig))).toBe(false);
  });

  it.each([
    ['sand with nothing loose over it', [plug('sand')], {}],
    ['a chest, without the defaults', [plug('chest')], { protectDefaults: false }],
    ['next to water, with allowFlow', [[5, 1, 1, 'water']], { allowFlow: true }],
    ['under sand, with allowFallingBlocks', [[5, 2, 0, 'sand']], { allowFallingBlocks: true }],
  ])('but it digs %s', (_, fills, dig) => {
    expect(digsOf(through(plugged(...fills), dig))).toEqual([at(5, 1, 0), at(5, 0, 0)]);
  });

  it('places nothing in a protected area', () => {
    const place = { count: 9, protect: [{ from: at(0, -9, -2), to: at(9, 9, 2) }] };
    const world = plain([3, -8, -96, 5, -1, 95, 'air']);
    const result = findPath({ world, start: on(0, 0, 0), goal: on(8, 0, 0), terraform: { place } });
    expect(placementsOf(result).map(({ z }) => Math.abs(z))).toEqual([3, 3, 3]);
  });

  it('keeps to the influences', () => {
    const influences = [Influences.zone(at(-1, -4, -1), at(1, -3, 1))];
    const result = findPath({
      world: plain(),
      start: on(0, 0, 0),
      goal: on(0, -7, 0),
      influences,
      terraform: { dig: {} },
    });
    expect(result.found).toBe(true);
    expect(digsOf(result).filter(({ x, y, z }) => Math.abs(x) < 2 && Math.abs(z) < 2 && y >= -4 && y <= -3)).toEqual(
      [],
    );
  });
});

describe.each(['lava', 'fire'])('%s that only the top of a jump would touch', (hazard) => {
  const cell = (...fills) => build(new VoxelWorld(), [[-1, -2, -1, 3, 5, 1, 'bedrock'], ...fills]);
  const profile = { costs: { FIRE: -1 } };

  it.each([
    ['a tower', [[0, 0, 0, 0, 2, 0, 'air']], on(0, 0, 0), Goals.height(1), { place: { count: 1 } }],
    [
      'a stair',
      [
        [0, 0, 0, 0, 2, 0, 'air'],
        [1, 1, 0, 1, 2, 0, 'stone'],
      ],
      on(0, 0, 0),
      on(1, 1, 0),
      { dig: {} },
    ],
  ])('rules out %s', (_, fills, start, goal, terraform) => {
    const isFound = (overhead) =>
      findPath({ world: cell(...fills, [0, 3, 0, overhead]), start, goal, terraform, profile }).found;
    expect([isFound('air'), isFound(hazard)]).toEqual([true, false]);
  });
});

describe('stop reasons', () => {
  const terraform = { dig: { tools: ['iron_pickaxe'] }, place: { count: 16 } };
  const search = (world, goal, more = {}, control = undefined) =>
    findPath({ world, start: on(0, 0, 0), goal, terraform, ...more }, control);

  it('proves a goal sealed in bedrock, and digs nothing towards it', () => {
    const world = plain([8, -7, -2, 12, -3, 2, 'bedrock'], [9, -6, -1, 11, -4, 1, 'stone']);
    for (const goal of [on(10, -6, 0), Goals.sight(at(10, -5, 0))]) {
      const result = search(world, goal, { limits: { maxPathLength: Infinity, maxVisited: Infinity } });
      expect([result.stop, digsOf(result), endOf(result)]).toEqual(['FRONTIER_EXHAUSTED', [], on(10, 0, 0)]);
    }
  });

  it('makes the edits that lead towards a goal beyond the length limit, and ends on solid ground', () => {
    const world = plain([-1, 0, -1, 1, 3, 1, 'dirt'], [0, 0, 0, 0, 3, 0, 'air'], [18, -8, -96, 24, -1, 95, 'air']);
    const result = search(world, on(90, 0, 0), { limits: { maxPathLength: 20 } });
    expect([result.stop, endOf(result), placementsOf(result)]).toEqual(['LENGTH_BOUNDED', on(17, 0, 0), []]);
    expect(replay(world, result, ZOMBIE)).toEqual([]);
  });

  it('stops at an unloaded chunk, and does not dig down beside it', () => {
    const result = search(loadedChunks([0, 0], [1, 0]), on(40, -10, 8), { start: on(1, 0, 8) });
    expect([result.stop, endOf(result), digsOf(result)]).toEqual(['CHUNK_UNLOADED', on(31, 0, 8), []]);
  });

  it('keeps within its budget, and then edits nothing', () => {
    const result = search(plain(), on(5, -7, 0), { limits: { maxVisited: 12 } });
    expect([result.stop, digsOf(result)]).toEqual(['FRONTIER_TRUNCATED', []]);
    expect(result.visited).toBeLessThanOrEqual(12);
  });

  it('can be cancelled, and reports what a cost function throws', () => {
    const cancelled = search(plain(), on(5, -7, 0), {}, { signal: AbortSignal.abort() });
    expect(cancelled).toMatchObject({ status: 'CANCELLED', stop: 'FRONTIER_TRUNCATED' });
    expect(search(plain(), on(5, -7, 0), { terraform: { dig: { cost: () => NaN } } }).error.message).toMatch(/NaN/);
  });
});

it('makes only edits that hold up, in seeded rock with caves, fluids, sand and ladders', () => {
  const random = new SeededRandom(16);
  const blocks = [
    'air',
    'air',
    'air',
    'water',
    'lava',
    'sand',
    'gravel',
    'dirt',
    'bedrock',
    'chest',
    'stone_slab',
    'oak_fence',
  ];
  let found = 0;
  for (let scene = 0; scene < 60; scene++) {
    const corner = () => [random.int(0, 13), random.int(0, 13), random.int(0, 13)];
    const world = build(new VoxelWorld(), [
      [-1, -1, -1, 18, 18, 18, 'bedrock'],
      [0, 0, 0, 17, 17, 17, 'stone'],
    ]);
    for (let lump = 0; lump < 60; lump++) {
      const from = corner();
      build(world, [[...from, ...from.map((each) => each + random.int(0, 3)), random.pick(blocks)]]);
    }
    const [x, y, z] = corner();
    build(world, [
      [x, y, z, 'stone'],
      [x, y + 1, z, x, y + 2, z, 'air'],
    ]);
    const terraform = { dig: { tools: random.pick([[], ['iron_pickaxe']]) }, place: { count: random.int(0, 7) } };
    const result = findPath({ world, start: on(x, y + 1, z), goal: Goals.near(on(...corner()), 1), terraform });
    expect(replay(world, result, ZOMBIE), `scene ${scene}`).toEqual([]);
    expect(placementsOf(result).length).toBeLessThanOrEqual(result.found ? terraform.place.count : 0);
    if (result.found) found++;
  }
  expect(found).toBeGreaterThan(45);
});

it.each([
  [
    { dig: { tools: ['iron_pikaxe'] } },
    'terraform.dig.tools[0] names no tool: "iron_pikaxe"; did you mean "iron_pickaxe"?',
  ],
  [{ dig: { protect: ['glas'] } }, 'terraform.dig.protect[0] names no block: "glas"; did you mean "glass"?'],
  [{ dig: { protect: [{ from: at(0, 0, 0) }] } }, 'terraform.dig.protect[0].to'],
  [{ dig: { tool: [] } }, 'did you mean "tools"'],
  [{ dig: true }, 'terraform.dig must be an object'],
  [{ place: { count: -1 } }, 'terraform.place.count must be a whole number of 0 or more, not -1'],
  [{ place: {} }, 'terraform.place.count'],
  [{ place: { count: 1, block: 'cobbelstone' } }, 'did you mean "cobblestone"'],
  [{ place: { count: 1, block: 'sand' } }, 'does not fall'],
  [{ plase: { count: 1 } }, 'did you mean "place"'],
  [true, 'terraform must be an object'],
])('refuses %j', (terraform, reason) => {
  const result = findPath({ world: plugged(), start: on(0, 0, 0), goal: on(1, 0, 0), terraform });
  expect(result).toMatchObject({ status: 'INVALID_REQUEST', reason: expect.stringContaining(reason) });
});
