import { EntityPathfinder, Goals, NavigationPlan } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { apart, at, HUMANOID, mobIn, searchesDone, systemFor } from './support/stage';

const DIG = { tools: ['iron_pickaxe', 'iron_shovel'] };
const on = (x, y, z) => at(x + 0.5, y, z + 0.5);

/** Rock up to the ground at y 1, with the fills on top. */
function rock(...fills) {
  const world = new VoxelWorld();
  for (const [x0, y0, z0, x1, y1, z1, state] of [[-16, -16, -16, 31, 0, 15, 'stone'], ...fills])
    world.fill(at(x0, y0, z0), at(x1, y1, z1), state);
  return world;
}
const RAVINE = [3, -16, -16, 7, 0, 15, 'air'];
const HOLE = [0, -3, 0, 0, 0, 0, 'air'];
const wall = (block = 'stone') => [5, 1, -16, 5, 6, 15, block];

/** A mob that records its edits and how far it has fallen. */
function worker(world, terraform, options = {}) {
  const edits = [];
  const harm = [];
  const mob = mobIn(world, {
    terraform,
    ...options,
    body: { onLand: ({ damage }) => damage > 0 && harm.push(damage), ...options.body },
  });
  for (const type of ['dig', 'place', 'editRefused'])
    mob.controller.on(type, (event) => edits.push({ type, ...event }));
  return Object.assign(mob, { edits, harm });
}

/** A host that makes each edit `delay` ticks after it is asked to. Call the result once a tick. */
function lateHost(world, delay) {
  let queue = [];
  const later = (state) => (cell) => void queue.push({ cell, state, ticks: delay });
  const tick = () => {
    for (const { cell, state } of queue.filter((edit) => --edit.ticks <= 0)) world.setBlock(cell, state);
    queue = queue.filter(({ ticks }) => ticks > 0);
  };
  return { tick, handlers: { onDig: later('air'), onPlace: later('cobblestone') } };
}

const TRIPS = [
  ['down to buried ore', [], on(0, 1, 0), on(4, -5, 2), { dig: DIG }],
  ['through a wall', [wall()], on(0, 1, 0), on(9, 1, 0), { dig: DIG }],
  ['up stairs out of a hole', [HOLE], on(0, -3, 0), on(3, 1, 4), { dig: DIG }],
  ['up a tower out of a hole', [HOLE], on(0, -3, 0), on(3, 1, 4), { place: { count: 8 } }],
  [
    'up a tower through rock',
    [[0, -6, 0, 0, -5, 0, 'air']],
    on(0, -6, 0),
    Goals.height(1),
    { dig: {}, place: { count: 8 } },
  ],
  ['over a ravine', [RAVINE], on(0, 1, 0), on(10, 1, 0), { place: { count: 5 } }],
  [
    'over a ravine, westwards and round a corner',
    [RAVINE, [0, -16, -16, 2, 0, 2, 'air'], [-16, -16, -16, 0, 0, 15, 'air']],
    on(9, 1, -3),
    on(1, 1, 3),
    { place: { count: 32 } },
  ],
  [
    'over a ravine from ice',
    [RAVINE, [-9, 0, -9, 2, 0, 9, 'packed_ice']],
    on(-8, 1, 0),
    on(10, 1, 0),
    { place: { count: 5 } },
  ],
  [
    'over a ravine from slabs',
    [RAVINE, [0, 0, -9, 2, 0, 9, 'stone_slab']],
    on(0, 0.5, 0),
    on(10, 1, 0),
    { place: { count: 5 } },
  ],
  [
    'out of a pond with high banks',
    [
      [-1, -4, -1, 1, 0, 1, 'air'],
      [-1, -4, -1, 1, -3, 1, 'water'],
    ],
    on(0, -2.5, 0),
    on(6, 1, 0),
    { dig: DIG },
  ],
];

describe.each([
  ['a walker', {}],
  ['a sprinter', { pace: 1.3 }],
  ['a zombie', { body: { speedAttribute: 0.23 } }],
])('%s', (_, options) => {
  it.each(TRIPS)('goes %s on one search, and tells of each edit', (_, fills, from, goal, terraform) => {
    const mob = worker(rock(...fills), terraform, { from, ...options });
    expect([mob.travel(goal, 4000), mob.replans, mob.harm]).toEqual(['COMPLETED', ['NEW_TARGET'], []]);
    const { nodes } = mob.events.find(({ type }) => type === 'route');
    const planned = nodes.flatMap(({ dig = [], place = [] }) => [...dig, ...place]);
    expect(planned.length).toBeGreaterThan(0);
    expect(mob.edits.map(({ cell }) => cell)).toEqual(planned);
  });
});

it.each([
  ['a golem', { width: 1.4, height: 2.7 }],
  ['a baby zombie', { width: 0.3, height: 0.975 }],
])('lets %s tunnel, bridge, tower and dig down', (_, box) => {
  const world = rock(
    [3, -16, -16, 7, 0, 15, 'air'],
    [12, 1, -16, 12, 12, 15, 'dirt'],
    [18, 1, -16, 31, 4, 15, 'bedrock'],
  );
  const mob = worker(world, { dig: DIG, place: { count: 16 } }, { body: { box } });
  expect([mob.travel(on(22, 5, 0)), mob.travel(on(15, -2, 6)), mob.harm]).toEqual(['COMPLETED', 'COMPLETED', []]);
});

it("digs at the game's pace, places the block that it was given, and counts its blocks over trips", () => {
  const world = rock(wall(), [9, -16, -16, 10, 0, 15, 'air'], [14, -16, -16, 15, 0, 15, 'air']);
  const mob = worker(world, {
    dig: { protect: [{ from: at(-16, -16, -16), to: at(31, 0, 15) }] },
    place: { count: 3, block: 'oak_planks', towers: false },
  });
  expect(mob.travel(on(12, 1, 0))).toBe('COMPLETED');
  expect(mob.trail.length).toBeGreaterThan(2 * 150);
  expect(mob.edits.map(({ block }) => block)).toEqual(
    ['stone', 'stone', 'oak_planks', 'oak_planks'].map((name) => `minecraft:${name}`),
  );
  expect(mob.controller.blocksLeft).toBe(1);

  mob.controller.configure({ terraform: { place: { count: 1, towers: false } } });
  expect([mob.travel(on(18, 1, 0)), mob.edits.length]).toEqual(['PARTIAL', 4]);
  expect(mob.events.at(-1)).toMatchObject({ reason: 'UNREACHABLE', message: expect.stringMatching(/Too few blocks/) });
  mob.controller.configure({ terraform: { place: { count: 2 } } });
  expect(mob.finish()).toBe('COMPLETED');
});

it.each([3, 9, 30])('waits for a host that answers %i ticks late', (delay) => {
  for (const [, fills, from, goal, terraform] of TRIPS.slice(0, 6)) {
    const world = rock(...fills);
    const host = lateHost(world, delay);
    const { controller, body, replans } = worker(world, terraform, { from, body: host.handlers });
    controller.moveTo(goal);
    for (let tick = 0; tick < 3000 && controller.active; tick++) {
      controller.tick();
      body.tick();
      host.tick();
    }
    expect([controller.state, replans]).toEqual(['COMPLETED', []]);
  }
});

it.each([2, 9, 14])(
  'towers for a host that looks %i ticks later, and drops the block if the mob is in its cell',
  (delay) => {
    const world = rock(HOLE);
    let due = [];
    const mob = worker(
      world,
      { place: { count: 8 } },
      { from: on(0, -3, 0), body: { onPlace: (cell) => void due.push({ cell, ticks: delay }) } },
    );
    mob.controller.moveTo(on(3, 1, 4));
    for (let tick = 0; tick < 1000 && mob.controller.active; tick++) {
      mob.tick();
      for (const { cell } of due.filter((edit) => --edit.ticks === 0))
        if (mob.body.position.y >= cell.y + 1) world.setBlock(cell, 'cobblestone');
      due = due.filter(({ ticks }) => ticks > 0);
    }
    expect([mob.controller.state, mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
  },
);

describe('a host that refuses', () => {
  it.each([
    ['at once', () => false],
    ['by saying nothing', () => undefined],
    ['with a promise', () => Promise.reject(new Error('claimed land'))],
  ])('%s is asked for each cell once, and the mob finds another way', async (_, refusal) => {
    const world = rock(wall(), [-16, 0, -16, 31, 0, 15, 'bedrock'], [5, 3, -16, 5, 6, 15, 'bedrock']);
    const asked = [];
    const onDig = (cell) => (asked.push(cell.z) && Math.abs(cell.z) < 2 ? refusal() : world.setBlock(cell, 'air'));
    const mob = worker(world, { dig: DIG }, { body: { onDig } });
    mob.controller.moveTo(on(9, 1, 0));
    while (mob.finish(10) && mob.controller.active) await Promise.resolve();
    expect([mob.controller.state, asked.map(Math.abs)]).toEqual(['COMPLETED', [0, 1, 1, 2, 2]]);
    expect(mob.edits[0]).toEqual({ type: 'editRefused', edit: 'dig', cell: at(5, 2, 0) });
  });

  it('everything leaves the mob STUCK, and on firm ground', () => {
    const mob = worker(rock(RAVINE), { place: { count: 9, towers: false } }, { body: { onPlace: () => false } });
    expect([mob.travel(on(10, 1, 0), 9000), mob.controller.reason]).toEqual(['STUCK', 'EDIT_REFUSED']);
    expect(mob.navigation.metricsSnapshot().controllerOutcomes).toMatchObject({ stuck: 1, editRefused: 1 });
    mob.tick(40);
    expect([mob.body.position.y, mob.body.position.x < 2.8]).toEqual([1, true]);
  });
});

it('is never left over an edge or in the air, at whatever tick it is stopped', () => {
  for (const [fills, from, goal] of [
    [[RAVINE], on(2, 1, 0), on(10, 1, 0)],
    [[HOLE], on(0, -3, 0), on(3, 1, 4)],
  ]) {
    for (let stopAt = 1; stopAt < 50; stopAt++) {
      const world = rock(...fills);
      const mob = worker(world, { place: { count: 9 } }, { from });
      mob.controller.moveTo(goal);
      mob.tick(stopAt);
      mob.controller.cancel();
      for (let tick = 0; tick < 40 && !mob.controller.canStopNow; tick++) mob.tick();
      mob.controller.close();
      mob.tick(10);
      const { x, y, z } = mob.body.position;
      expect(world.getBlock(at(x, y - 0.5, z)), `stopped at tick ${stopAt}`).toMatch(/stone/);
    }
  }
});

it('stops digging when it is cancelled, and goes on with the same block when only its target moves', () => {
  const world = rock(wall());
  const mob = worker(world, { dig: {} });
  mob.controller.moveTo(on(9, 1, 0));
  mob.tick(100);
  mob.controller.cancel();
  mob.tick(200);
  expect(mob.edits).toEqual([]);
  for (let tick = 0; tick < 400; tick++) {
    mob.controller.moveTo(on(9 + ((tick >> 3) & 3), 1, 0));
    mob.tick();
  }
  expect([mob.edits.length, mob.body.position.x > 6]).toEqual([2, true]);
});

it('does not dig into lava that has appeared behind the wall since it planned', () => {
  const world = rock([5, 1, -16, 9, 6, 15, 'stone']);
  const mob = worker(world, { dig: DIG });
  mob.controller.moveTo(on(12, 1, 0));
  mob.tick(5);
  world.setBlock(at(7, 2, 1), 'lava');
  expect([mob.finish(), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET', 'BLOCK_CHANGE']]);
  expect(mob.edits.filter(({ cell }) => apart(cell, at(7, 2, 1)) === 1)).toEqual([]);
});

it('chains searches on a worker through edits, to a goal beyond one search', async () => {
  const navigation = systemFor({ parallelism: 1 });
  const world = rock(RAVINE, [12, 1, -16, 14, 9, 15, 'dirt']);
  const mob = worker(world, { dig: DIG, place: { count: 9 } }, { navigation, limits: { maxPathLength: 12 } });
  mob.controller.moveTo(on(28, -9, 0));
  for (let round = 0; round < 500 && mob.finish(5) && mob.controller.active; round++) await searchesDone(navigation);
  expect([mob.controller.state, mob.harm]).toEqual(['COMPLETED', []]);
});

it('walks to the top of a deep goal and digs down, though that is longer than the default limit', () => {
  const world = new VoxelWorld();
  world.fill(at(-8, -40, -8), at(63, 0, 8), 'stone');
  const mob = worker(world, { dig: DIG });
  expect([mob.travel(on(50, -29, 0)), mob.replans, mob.edits.length]).toEqual(['COMPLETED', ['NEW_TARGET'], 30]);
});

it('holds on to a ladder while it digs, five times as slowly', () => {
  const world = rock(
    [-1, 1, -1, 2, 7, 1, 'bedrock'],
    [0, 1, 0, 0, 6, 0, 'ladder[facing=south]'],
    [1, 4, 0, 1, 5, 0, 'dirt'],
  );
  const mob = worker(world, { dig: {} }, { capabilities: { climb: true } });
  expect([mob.travel(on(1, 4, 0)), mob.replans, mob.edits.length]).toEqual(['COMPLETED', ['NEW_TARGET'], 2]);
  expect(mob.trail.length).toBeGreaterThan(2 * 5 * 15);
});

it('gets a crowd through one wall and over one ravine', () => {
  const navigation = systemFor();
  const world = rock(RAVINE, [10, 1, -16, 11, 9, 15, 'dirt']);
  const mobs = [-2, -1, 0, 1, 2, 3].map((z) =>
    worker(world, { dig: DIG, place: { count: 16 } }, { navigation, from: on(-(z & 1), 1, z) }),
  );
  for (const { controller } of mobs) controller.moveTo(Goals.near(on(18, 1, 0), 3));
  for (let tick = 0; tick < 3000 && mobs.some(({ controller }) => controller.active); tick++)
    for (const mob of mobs) mob.tick();
  expect(mobs.map(({ controller, harm }) => [controller.state, harm])).toEqual(mobs.map(() => ['COMPLETED', []]));
});

it('follows a stored plan with edits', () => {
  const world = rock(RAVINE, [9, 1, -16, 9, 6, 15, 'dirt']);
  const request = {
    world,
    start: on(0, 1, 0),
    goal: on(12, 1, 0),
    box: HUMANOID,
    terraform: { dig: {}, place: { count: 5 } },
  };
  const stored = JSON.stringify(NavigationPlan.from(request, new EntityPathfinder().findPath(request)));
  const mob = worker(world, undefined);
  expect(mob.controller.follow(NavigationPlan.fromJSON(stored))).toBe(true);
  expect([mob.finish(), mob.replans, mob.edits.length]).toEqual(['COMPLETED', [], 7]);
});

it('refuses options that are not valid, or that the entity cannot act on', () => {
  expect(() => worker(rock(), { dig: { tools: ['spade'] } })).toThrow('terraform.dig.tools[0]');
  const { body, navigation } = mobIn(rock());
  const handless = Object.assign(Object.create(body), { place: undefined });
  expect(() => navigation.controller(handless, { terraform: { place: { count: 1 } } })).toThrow('a place method');
});
