import { EntityPathfinder, Goals, Influences, NavigationPlan } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { apart, at, HUMANOID, mobIn, searchesDone, systemFor } from './support/stage';
import { turnedWorld, turnPoint } from './support/turn';

const COW = { width: 0.9, height: 1.4 };
const CHICKEN = { width: 0.4, height: 0.7 };

/** A closed passage, 9 long and 3 high, with its floor at y 1. */
const passage = (width, ...fills) => [[-1, 0, -1, 9, 4, width, 'stone'], [0, 1, 0, 8, 3, width - 1, 'air'], ...fills];
const pillar = (z, state) => [4, 1, z, 4, 3, z, state];
const doubleDoors = (open) =>
  passage(
    2,
    pillar(0, `oak_door[facing=east,hinge=left,open=${open}]`),
    pillar(1, `oak_door[facing=east,hinge=right,open=${open}]`),
  );
const rods = passage(2, pillar(0, 'end_rod'), pillar(1, 'end_rod'));
const lane = passage(
  2,
  [0, 1, 0, 6, 1, 0, 'oak_fence[east=true,west=true]'],
  [0, 1, 1, 6, 3, 1, 'glass_pane[east=true,west=true]'],
);

const COURSES = {
  'a cow through open double doors': { fills: doubleDoors(true), box: COW },
  'a cow that opens double doors': { fills: doubleDoors(false), box: COW, capabilities: { openDoors: true } },
  'a zombie between two rods': { fills: rods },
  'a zombie between two cocoa pods': {
    fills: passage(2, [4, 2, 0, 4, 2, 0, 'cocoa[age=2,facing=north]'], [4, 2, 1, 4, 2, 1, 'cocoa[age=2,facing=south]']),
  },
  'a zombie between two lanterns, with 0.025 to spare': {
    fills: passage(2, [4, 2, 0, 4, 2, 1, 'lantern[hanging=true]']),
  },
  'a zombie between a wall and a fence': { fills: passage(2, pillar(0, 'cobblestone_wall'), pillar(1, 'oak_fence')) },
  'a chicken between posts that do not join': {
    fills: passage(2, pillar(0, 'oak_fence[north=true]'), pillar(1, 'nether_brick_fence[south=true]')),
    box: CHICKEN,
  },
  'a golem between two panes': {
    fills: passage(3, pillar(0, 'glass_pane[north=true]'), pillar(2, 'glass_pane[south=true]')),
    box: { width: 1.4, height: 2.7 },
    from: [1, 1, 1],
    goal: [8, 1, 1],
  },
  'a zombie out of a lane between thin walls': { fills: lane, from: [1.5, 1, 1.03] },
  'a zombie into that lane': { fills: lane, from: [8.5, 1, 0.5], goal: [1.5, 1, 1.03] },
  'a zombie through a slalom of posts': {
    fills: passage(
      3,
      ...[2, 4, 6].map((x) => [x, 1, 0, x, 3, 2, 'oak_fence']),
      [2, 1, 2, 2, 3, 2, 'stone'],
      [4, 1, 0, 4, 3, 0, 'stone'],
    ),
  },
  'a chicken up the edge of an open trapdoor and over a wall': {
    fills: passage(1, [3, 1, 0, 3, 1, 0, 'oak_trapdoor[facing=west,open=true]'], [4, 1, 0, 4, 2, 0, 'stone']),
    box: CHICKEN,
  },
  'a swimmer between two posts in a canal': {
    fills: [
      [-1, -2, -1, 9, -1, 2, 'stone'],
      ...passage(2),
      [2, -1, 0, 6, 0, 1, 'water'],
      [4, -1, 0, 4, 0, 1, 'oak_fence[waterlogged=true]'],
      [4, 1, 0, 4, 3, 1, 'oak_fence'],
    ],
  },
  'a parrot between two rods': { fills: rods, box: { width: 0.5, height: 0.9 }, mode: 'FLYING' },
  'a cod between two bars': {
    fills: passage(2, [0, 1, 0, 8, 3, 1, 'water'], [4, 1, 0, 4, 3, 1, 'iron_bars[waterlogged=true]']),
    box: { width: 0.5, height: 0.3 },
    mode: 'WATER',
  },
};

describe.each([0, 1, 2, 3])('turned by %i quarters', (quarters) => {
  it.each(Object.entries(COURSES))('takes %s', (_, course) => {
    const { fills, box = HUMANOID, mode, capabilities, from = [0.5, 1, 0.5], goal = [8.5, 1, 0.5] } = course;
    const [world, start, end] = [turnedWorld(fills, quarters), turnPoint(from, quarters), turnPoint(goal, quarters)];
    const centredOnly = { world, start, goal: end, box, mode, capabilities, profile: { costs: { NARROW: -1 } } };
    // A mob that starts in a lane may leave it, as it may leave any forbidden terrain.
    if (from[2] !== 1.03) expect(new EntityPathfinder().findPath(centredOnly).found).toBe(false);

    const mob = mobIn(world, { from: start, body: { box, mode }, capabilities });
    expect(mob.travel(end)).toBe('COMPLETED');
    expect(apart(mob.body.position, end)).toBeLessThan(0.3);
    expect(mob.replans).toEqual(['NEW_TARGET']);
  });
});

const trip = (fills, more = {}) => ({
  world: turnedWorld(fills, 0),
  start: at(0.5, 1, 0.5),
  goal: at(8.5, 1, 0.5),
  box: HUMANOID,
  ...more,
});
const findPath = (request) => new EntityPathfinder().findPath(request);

describe('an off-centre way', () => {
  it('is shut to a body that is wider than the gap', () => {
    expect(findPath(trip(rods, { box: { width: 0.7, height: 1 } })).stop).toBe('REACHED');
    expect(findPath(trip(rods, { box: { width: 0.76, height: 1 } })).stop).toBe('FRONTIER_EXHAUSTED');
  });

  it('is not taken where a centred way is about as short', () => {
    const { nodes } = findPath(trip(passage(3, pillar(0, 'oak_fence'))));
    expect(nodes.filter(({ x, z }) => x % 1 !== 0.5 || z % 1 !== 0.5)).toEqual([]);
  });

  it('does not touch a cactus, or hang over lava', () => {
    expect(
      findPath(trip(passage(2, pillar(0, 'cactus'), pillar(1, 'oak_fence')), { box: { width: 0.4, height: 1 } })).found,
    ).toBe(false);
    const wall = [4, 1, 0, 4, 3, 0, 'glass_pane[north=true,south=true]'];
    expect(findPath(trip(passage(2, wall, [3, 0, 1, 5, 0, 1, 'lava']))).found).toBe(false);
  });

  it('keeps out of a forbidden zone that only its legs would touch', () => {
    const zone = Influences.zone(at(3, 1, 1), at(3, 3, 1));
    expect(findPath(trip(rods, { influences: [zone] })).stop).toBe('FRONTIER_EXHAUSTED');
  });

  it('does not count the far side of a fence as the near side', () => {
    const fenced = passage(2, [4, 1, 0, 4, 3, 1, 'oak_fence[north=true,south=true]']);
    const beyond = at(4.95, 1, 0.5);
    for (const goal of [beyond, Goals.near(beyond, 0.5), Goals.anyOf([beyond, at(8.5, 1, 0.5)])])
      expect(findPath(trip(fenced, { goal })).stop).toBe('FRONTIER_EXHAUSTED');
  });

  it('proves a pen sealed whose fence stands in the last loaded column', () => {
    const world = new VoxelWorld({ missingChunks: 'unloaded' });
    world.setChunk(0, 0, []);
    world.fill(at(0, 0, 0), at(15, 0, 15), 'stone');
    world.fill(at(0, 1, 0), at(15, 1, 15), 'oak_fence[north=true,east=true,south=true,west=true]');
    world.fill(at(1, 1, 1), at(14, 1, 14), 'air');
    const request = { world, start: at(8.5, 1, 8.5), goal: Goals.awayFrom(at(8.5, 1, 8.5), 30), box: HUMANOID };
    expect(findPath(request).stop).toBe('FRONTIER_EXHAUSTED');
  });

  it('opens and shuts with edits', () => {
    const request = trip(rods);
    expect(findPath(request).found).toBe(true);
    request.world.fill(at(4, 1, 1), at(4, 3, 1), 'stone');
    expect(findPath(request).found).toBe(false);
    request.world.fill(at(4, 1, 1), at(4, 3, 1), 'end_rod');
    expect(findPath(request)).toEqual(findPath(trip(rods)));
  });

  it.each([
    ['from', at(4.95, 1, 0.4), at(0.5, 1, 0.5)],
    ['to', at(0.5, 1, 0.5), at(4.95, 1, 0.4)],
  ])('leads %s a corner of a patch that bends round a pane', (_, from, goal) => {
    const pane = pillar(0, 'glass_pane[north=true]');
    const mob = mobIn(
      turnedWorld(
        passage(2, pane, pillar(1, 'glass_pane[east=true,west=true]'), [
          5,
          1,
          0,
          5,
          3,
          1,
          'glass_pane[north=true,south=true]',
        ]),
        0,
      ),
      { from },
    );
    expect(mob.travel(goal)).toBe('COMPLETED');
    expect(apart(mob.body.position, goal)).toBeLessThan(0.3);
    expect(mob.replans).toEqual(['NEW_TARGET']);
  });

  it('is stored as version 1, and is walked from there', () => {
    const request = trip(doubleDoors(true), { box: COW });
    const result = findPath(request);
    const json = JSON.parse(JSON.stringify(NavigationPlan.from(request, result)));
    expect(json.version).toBe(1);
    const plan = NavigationPlan.fromJSON(json);
    expect(plan.nodes).toEqual(result.nodes);
    const mob = mobIn(request.world, { body: { box: COW } });
    mob.controller.follow(plan);
    expect(mob.finish()).toBe('COMPLETED');
  });

  it('comes back from a worker, and from a field that a crowd shares', async () => {
    const navigation = systemFor({ parallelism: 1 });
    const { world, goal } = trip(rods);
    const mobs = Array.from({ length: 24 }, () => mobIn(world, { navigation, keepApart: false }));
    for (const mob of mobs) {
      mob.controller.moveTo(goal);
      mob.tick();
      await searchesDone(navigation);
      mob.tick();
      await searchesDone(navigation);
    }
    expect(mobs.map((mob) => mob.finish())).toEqual(mobs.map(() => 'COMPLETED'));
    expect(navigation.metricsSnapshot().adaptiveSources.sharedHitRate).toBeGreaterThan(0);
  });
});
