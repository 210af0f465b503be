import { Goals } from '@mobwise/nav-core';
import { copyGoal } from '@mobwise/nav-core/internal';
import { raycast, VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import {
  at,
  BEE,
  build,
  COD,
  distance,
  endOf,
  findPath,
  GOLEM,
  OPTIMAL,
  on,
  pathfinder,
  plain,
  ZOMBIE,
} from './support/worlds';

const start = on(0, 0, 0);

describe('kinds of goal', () => {
  const world = plain([10, 0, 0, 'chest'], [0, 0, 10, 'stone']);

  it('ends within range of a point, by either way of asking', () => {
    const point = on(-10, 0, 0);
    expect(endOf(findPath({ world, start, goal: Goals.near(point, 3) }))).toEqual(on(-7, 0, 0));
    expect(endOf(findPath({ world, start, goal: point, limits: { reachRange: 3 } }))).toEqual(on(-7, 0, 0));
  });

  it('comes near a point inside a block', () => {
    expect(endOf(findPath({ world, start, goal: Goals.near(at(10.5, 0.5, 0.5), 1.5) }))).toEqual(on(9, 0, 0));
  });

  it('ends in a column at any height', () => {
    expect(endOf(findPath({ world, start, goal: Goals.column(0.2, 10.9) }))).toEqual(on(0, 1, 10));
    expect(endOf(findPath({ world, start: at(0, 0, 0), goal: Goals.column(-9, 0), box: GOLEM }))).toEqual(at(-8, 0, 0));
  });

  it('ends near a column, at any height', () => {
    expect(endOf(findPath({ world, start, goal: Goals.nearColumn(-10, 0, 3) }))).toEqual(on(-7, 0, 0));
  });

  it('ends at a height, up or down', () => {
    const stairs = plain([5, 0, 0, 7, 0, 0, 'stone'], [6, 1, 0, 7, 1, 0, 'stone'], [0, -2, -6, 0, -1, -6, 'air']);
    expect(endOf(findPath({ world: stairs, start, goal: Goals.height(2) }))).toEqual(on(6, 2, 0));
    expect(endOf(findPath({ world: stairs, start, goal: Goals.height(-2) }))).toEqual(on(0, -2, -6));
    const tooHigh = findPath({ world: stairs, start, goal: Goals.height(5), limits: { maxPathLength: 16 } });
    expect([tooHigh.found, endOf(tooHigh)]).toEqual([false, on(6, 2, 0)]);
  });

  it('drops a point in the air to the floor, unless told not to snap', () => {
    const aloft = on(-10, 10, 0);
    expect(endOf(findPath({ world, start, goal: Goals.near(aloft, 2) }))).toEqual(on(-8, 0, 0));
    const result = findPath({ world, start, goal: Goals.near(aloft, 2, { snap: false }) });
    expect([result.stop, endOf(result), result.goal]).toEqual(['FRONTIER_EXHAUSTED', on(-10, 0, 0), aloft]);
    expect(findPath({ world, start, goal: Goals.near(aloft, 10, { snap: false }) }).cost).toBe(10);
  });

  it('meets all of several goals at one place, or proves that none does', () => {
    const [centre, threat] = [on(-10, 0, 0), on(-7, 0, 0)];
    const end = endOf(
      findPath({ world, start, goal: Goals.allOf([Goals.near(centre, 2), Goals.awayFrom(threat, 5)]) }),
    );
    expect(end).toEqual(on(-12, 0, 0));
    const nested = Goals.allOf([Goals.height(1), Goals.anyOf([Goals.column(3, 3), Goals.column(0, 10)])]);
    expect(endOf(findPath({ world, start, goal: nested }))).toEqual(on(0, 1, 10));
    const apart = Goals.allOf([Goals.near(centre, 1), on(5, 0, 5)]);
    expect(findPath({ world, start, goal: apart }).stop).toBe('FRONTIER_EXHAUSTED');
  });

  it("follows a user's own estimate and test, and fails on a bad answer", () => {
    const onStone = {
      estimate: ({ x, z }) => Math.hypot(x - 0.5, z - 10.5),
      reached: ({ x, y, z }, { blockNameAt, data }) => y > 0 && blockNameAt({ x, y: y - 1, z }) === data,
    };
    const result = findPath({ world, start, goal: Goals.custom(onStone, { data: 'minecraft:stone' }) });
    expect([result.found, endOf(result)]).toEqual([true, on(0, 1, 10)]);
    const broken = Goals.custom({ ...onStone, estimate: () => Number.NaN });
    expect(findPath({ world, start, goal: broken }).error.message).toMatch(/estimate must be a finite number/);
  });

  it('flees until it is far enough, out of a dead end if it must', () => {
    const alley = plain([-4, 0, -1, 3, 2, 1, 'stone'], [-3, 0, 0, 3, 2, 0, 'air']);
    const threat = on(2, 0, 0);
    const result = findPath({ world: alley, start, goal: Goals.awayFrom(threat, 8), limits: OPTIMAL });
    expect(result.found).toBe(true);
    expect(distance(endOf(result), threat)).toBeGreaterThanOrEqual(8);
    expect(distance(result.nodes.at(-2), threat)).toBeLessThan(8);
  });

  it('flees as far as it can when it is shut in', () => {
    const cell = plain([-4, 0, -1, 4, 2, 1, 'stone'], [-3, 0, 0, 3, 2, 0, 'air']);
    const result = findPath({ world: cell, start, goal: Goals.awayFrom(on(2, 0, 0), 8) });
    expect(result.stop).toBe('FRONTIER_EXHAUSTED');
    expect(endOf(result)).toEqual(on(-3, 0, 0));
  });

  it('is plain data that later changes do not reach', () => {
    const position = on(5, 0, 0);
    const goal = Goals.anyOf([position, Goals.near(position, 1)]);
    position.x = 50;
    expect(findPath({ world, start, goal: JSON.parse(JSON.stringify(goal)) }).cost).toBe(4);
  });

  it('is copied for workers without what does not belong to it', () => {
    const goals = [start, Goals.near(start, 1), Goals.awayFrom(start, 1), Goals.column(1, 2)];
    const cluttered = Goals.anyOf(goals.map((goal) => ({ ...goal, onArrival() {} })));
    expect(structuredClone(copyGoal({ ...cluttered, onArrival() {} }))).toEqual({ goal: 'anyOf', goals });
  });
});

describe('a block in sight', () => {
  const block = at(10, 1, 0);
  const eyesAt = ({ x, y, z }) => at(x, y + 0.9 * ZOMBIE.height, z);

  it.each(['coal_ore', 'oak_slab', 'oak_fence', 'poppy'])('is within reach in the open: %s', (name) => {
    const world = plain([10, 1, 0, name]);
    expect(endOf(findPath({ world, start, goal: Goals.sight(block) }))).toEqual(on(6, 0, 0));
    expect(endOf(findPath({ world, start, goal: Goals.sight(block, { reach: 2.4 }) }))).toEqual(on(8, 0, 0));
  });

  it('takes the mob round to the one face that shows', () => {
    const world = plain([9, 0, -1, 10, 2, 1, 'stone'], [10, 1, 0, 'coal_ore']);
    const end = endOf(findPath({ world, start, goal: Goals.sight(block) }));
    expect(end.x).toBeGreaterThan(11);
    expect(raycast(world, eyesAt(end), at(10.99, 1.5, 0.5))).toMatchObject({ block });
  });

  it('is proved out of reach when it is buried', () => {
    const world = plain([9, 0, -1, 11, 2, 1, 'stone'], [10, 1, 0, 'coal_ore']);
    expect(findPath({ world, start, goal: Goals.sight(block) }).stop).toBe('FRONTIER_EXHAUSTED');
  });
});

describe('findPathToAny', () => {
  const toAny = (world, goals, more = {}) => pathfinder.findPathToAny({ world, start, box: ZOMBIE, ...more }, goals);
  const inBothOrders = (world, goals, more = {}) => [toAny(world, goals, more), toAny(world, goals.toReversed(), more)];

  it('prefers fewer nodes to a shorter way', () => {
    for (const result of inBothOrders(plain(), [on(-7, 0, 0), on(6, 0, 6)])) expect(result.goal).toEqual(on(6, 0, 6));
  });

  it('prefers fewer nodes to a cheaper way', () => {
    const world = plain([3, 0, 0, 'cobweb']);
    for (const result of inBothOrders(world, [on(3, 0, 0), on(-9, 0, 0)]))
      expect(result).toMatchObject({ found: true, goal: on(3, 0, 0), cost: 19 });
  });

  it('counts the way round, not the distance', () => {
    const world = plain([1, 0, -9, 1, 2, 9, 'stone']);
    for (const result of inBothOrders(world, [on(2, 0, 0), on(-12, 0, 0)]))
      expect(endOf(result)).toEqual(on(-12, 0, 0));
  });

  it('prefers any goal that it reaches to a nearer one that it cannot', () => {
    for (const result of inBothOrders(plain(), [on(1, -4, 0), on(40, 0, 0)]))
      expect(result).toMatchObject({ stop: 'REACHED', goal: on(40, 0, 0) });
  });

  it('ranks misses by Manhattan distance, and then by nodes', () => {
    const world = build(new VoxelWorld(), [
      [-9, -1, 0, 5, -1, 0, 'stone'],
      [7, -1, 2, 'stone'],
      [-12, -1, 0, 'stone'],
      [8, -1, 0, 'stone'],
    ]);
    for (const result of inBothOrders(world, [on(7, 0, 2), on(-12, 0, 0)])) {
      expect(result).toMatchObject({ status: 'PARTIAL', goal: on(-12, 0, 0) });
      expect(endOf(result)).toEqual(on(-9, 0, 0));
    }
    for (const result of inBothOrders(world, [on(8, 0, 0), on(-12, 0, 0)])) expect(endOf(result)).toEqual(on(5, 0, 0));
  });

  it('spends one budget on all of them', () => {
    const goals = [on(50, 0, 0), on(-50, 0, 0), on(0, 0, 50)];
    expect(toAny(plain(), goals, { limits: { maxVisited: 30 } })).toMatchObject({
      stop: 'FRONTIER_TRUNCATED',
      visited: 30,
    });
  });
});

describe('snapping', () => {
  const world = plain(
    [2, 0, 0, 'oak_slab'],
    [4, 0, 0, 'stone'],
    [6, 0, 0, 6, 1, 0, 'stone'],
    [8, -4, -2, 12, -1, 2, 'water'],
    [0, 0, 4, 'oak_fence[east=true,west=true]'],
  );
  const home = on(-4, 0, 0);

  it.each([
    ['off-centre', at(0.1, 0, 0.9), on(0, 0, 0)],
    ['at negative coordinates', at(-0.1, 0, -0.9), on(-1, 0, -1)],
    ['in mid-air', on(0, 30.3, 0), on(0, 0, 0)],
    ['a hair under the floor', on(0, -1e-4, 0), on(0, 0, 0)],
    ['over a slab', on(2, 1, 0), on(2, 0.5, 0)],
    ['in a slab', on(2, 0, 0), on(2, 0.5, 0)],
    ['in a block', on(4, 0, 0), on(4, 1, 0)],
    ['on the very edge of a block', at(5.2, 1, 0.5), on(4, 1, 0)],
    ['under water', on(10, -4, 0), on(10, -0.5, 0)],
    ['over water', on(10, 6, 0), on(10, -0.5, 0)],
  ])('finds the place of a start or a goal %s', (_, point, place) => {
    expect(findPath({ world, start: point, goal: home })).toMatchObject({ found: true, nodes: { 0: place } });
    const result = findPath({ world, start: home, goal: point });
    expect(result).toMatchObject({ found: true, goal: place });
    expect(endOf(result)).toEqual(place);
  });

  it('lifts a goal by one block at most', () => {
    expect(findPath({ world, start, goal: on(6, 0, 0) })).toMatchObject({ found: false, goal: on(6, 0, 0) });
  });

  it('keeps a start that leans on a fence to its own side', () => {
    expect(findPath({ world, start: at(0.5, 0, 4.05), goal: home }).nodes[0]).toMatchObject(on(0, 0, 3));
    expect(findPath({ world, start: at(0.5, 0, 4.95), goal: home }).nodes[0]).toMatchObject(on(0, 0, 5));
  });

  it.each([
    ['wholly', [0, 0, 0, 0, 1, 0, 'sand']],
    ['by the head', [0, 1, 0, 'stone']],
  ])('lets a start that is buried %s step out where its box pokes out', (_, fill) => {
    const result = findPath({ world: plain(fill), start: at(0.9, 0, 0.5), goal: home });
    expect(result).toMatchObject({ found: true, nodes: { 0: on(1, 0, 0) } });
  });

  it('brings a giant as near to a goal by a wall as it fits', () => {
    const walled = plain([11, 0, -9, 11, 14, 9, 'stone']);
    const result = findPath({ world: walled, start, goal: on(10, 0, 0), box: { width: 3.6, height: 12 } });
    expect(result).toMatchObject({ found: true, goal: { x: 9 } });
  });

  it('moves a wide body to a corner where it fits', () => {
    const result = findPath({ world, start: at(5.3, 0, 2.4), goal: on(7, 0, -5), box: GOLEM });
    expect(result.found).toBe(true);
    expect(result.nodes[0]).toMatchObject(at(5, 0, 2));
    expect(distance(endOf(result), on(7, 0, -5))).toBeCloseTo(Math.SQRT1_2);
  });

  it('leaves a flier in the air, and a fish at its depth', () => {
    expect(findPath({ world, start, goal: on(0, 9.4, 0), mode: 'FLYING', box: BEE }).goal).toEqual(on(0, 9, 0));
    const fish = { world, mode: 'WATER', box: COD };
    expect(findPath({ ...fish, start: on(8, -1.2, 0), goal: on(12, -2.6, 0) })).toMatchObject({
      nodes: { 0: on(8, -2, 0) },
      goal: on(12, -3, 0),
    });
  });

  it.each([
    ['deep in rock', { start: on(0, -5, 0) }],
    ['over the void', { start: on(200, 0, 0) }],
    ['out of its water', { start, mode: 'WATER', box: COD }],
  ])('leaves a mob that is %s where it is', (_, request) => {
    expect(findPath({ world, goal: home, ...request })).toMatchObject({ status: 'PARTIAL', nodes: [request.start] });
  });
});

describe('the edges of the world', () => {
  it('keep a body under the build limit', () => {
    const world = build(new VoxelWorld({ minY: 0, height: 16 }), [
      [0, 13, 0, 8, 13, 0, 'stone'],
      [4, 14, 0, 'stone'],
    ]);
    const request = { world, start: on(0, 14, 0), goal: on(8, 14, 0) };
    expect(findPath(request).stop).toBe('FRONTIER_EXHAUSTED');
    expect(findPath({ ...request, mode: 'FLYING' }).nodes.every((node) => node.y <= 14)).toBe(true);
    expect(findPath({ ...request, box: BEE }).stop).toBe('REACHED');
  });
});
