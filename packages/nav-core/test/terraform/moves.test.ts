import { Goals } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { digsOf, placementsOf, replay } from '../support/replay';
import { at, build, endOf, findPath, GOLEM, movementsOf, OPTIMAL, on, SPIDER, ZOMBIE } from '../support/worlds';

const PICKAXE = { tools: ['iron_pickaxe'] };
/** Rock from y -40 up to the ground at y 0. */
const rock = (...fills) => build(new VoxelWorld(), [[-48, -40, -48, 47, -1, 47, 'stone'], ...fills]);
/** A walk one block wide along x, between walls that cannot be dug. */
const corridor = (...fills) =>
  build(new VoxelWorld(), [[-1, -1, -1, 13, 4, 1, 'bedrock'], [0, 0, 0, 12, 3, 0, 'air'], ...fills]);

/** Plans a route that must be found and must hold up when its edits are really made. */
function travel(world, goal, terraform, more = {}) {
  const result = findPath({ world, start: on(0, 0, 0), goal, terraform, ...more });
  expect(result).toMatchObject({ status: 'FOUND', stop: 'REACHED' });
  expect(replay(world, result, more.box ?? ZOMBIE)).toEqual([]);
  return result;
}

describe('digging', () => {
  it('is off by default', () => {
    for (const terraform of [undefined, {}])
      expect(findPath({ world: rock(), start: on(0, 0, 0), goal: on(0, -3, 0), terraform }).found).toBe(false);
  });

  it('walks to the top of a buried goal, and digs straight down', () => {
    const result = travel(rock(), on(12, -30, 5), { dig: PICKAXE });
    expect(endOf(result)).toEqual(on(12, -30, 5));
    expect(digsOf(result)).toEqual(Array.from({ length: 30 }, (_, depth) => at(12, -1 - depth, 5)));
  });

  it('goes down and comes back up by stairs, with bare hands', () => {
    const world = rock();
    travel(world, on(0, -20, 0), { dig: {} });
    const back = travel(world, on(0, 0, 0), { dig: {} }, { start: on(0, -20, 0) });
    expect(movementsOf(back).filter((movement) => movement === 'STEP_UP')).toHaveLength(20);
    expect(endOf(back)).toEqual(on(1, 0, 0));
  });

  it("does not cut its stairs through its goal's floor", () => {
    for (let across = 4; across <= 12; across++) {
      const start = on(0, -8, 0);
      travel(rock([0, -8, 0, 0, -7, 0, 'air']), on(across >> 1, 0, (across + 1) >> 1), { dig: PICKAXE }, { start });
    }
  });

  it('tunnels through a wall, the head first', () => {
    const { nodes } = travel(corridor([5, 0, 0, 5, 3, 0, 'stone']), on(10, 0, 0), { dig: PICKAXE });
    expect(nodes[5]).toEqual({ ...on(5, 0, 0), movement: 'WALK', dig: [at(5, 1, 0), at(5, 0, 0)] });
    expect(nodes[4]).toEqual({ ...on(4, 0, 0), movement: 'WALK' });
  });

  it('does not dig down into a cave that is too deep, or onto lava', () => {
    for (const hazard of [
      [-1, -12, -1, 1, -4, 1, 'air'],
      [-1, -4, -1, 1, -4, 1, 'lava'],
    ])
      travel(rock(hazard), on(0, -16, 0), { dig: PICKAXE });
  });

  it('tunnels until a buried block is in sight, and leaves that block alone', () => {
    const result = travel(rock([3, -9, 0, 'coal_ore']), Goals.sight(at(3, -9, 0)), { dig: PICKAXE });
    expect(digsOf(result)).toHaveLength(8);
    expect(digsOf(result)).not.toContainEqual(at(3, -9, 0));
  });

  it.each([
    ['a golem', GOLEM],
    ['a spider', SPIDER],
  ])('makes room for %s', (_, box) => {
    const start = at(0, 0, 0);
    travel(rock([5, 0, -48, 6, 20, 47, 'stone']), at(10, 0, 0), { dig: PICKAXE }, { box, start });
    travel(rock(), at(0, -5, 0), { dig: PICKAXE }, { box, start });
    travel(rock([3, -40, -48, 8, -1, 47, 'air']), at(12, 0, 0), { place: { count: 8 } }, { box, start });
    travel(rock([3, 0, -48, 20, 4, 47, 'stone']), at(12, 5, 0), { place: { count: 8 } }, { box, start });
  });

  it('mixes with doors, ladders and gaps', () => {
    const world = corridor(
      [2, 0, 0, 'oak_door[facing=east,half=lower]'],
      [2, 1, 0, 'oak_door[facing=east,half=upper]'],
      [4, 0, 0, 4, 3, 0, 'dirt'],
      [6, -1, 0, 'air'],
      [11, 0, 0, 12, 1, 0, 'bedrock'],
      [10, 0, 0, 10, 1, 0, 'ladder[facing=west]'],
    );
    const capabilities = { openDoors: true, climb: true, jumpGap: 1 };
    const result = findPath({ world, start: on(0, 0, 0), goal: on(12, 2, 0), capabilities, terraform: { dig: {} } });
    expect(digsOf(result)).toEqual([at(4, 1, 0), at(4, 0, 0)]);
    expect(movementsOf(result)).toEqual(expect.arrayContaining(['JUMP', 'CLIMB']));
  });
});

describe('placing', () => {
  const ravine = (...fills) => rock([3, -40, -48, 7, -1, 47, 'air'], ...fills);

  it.each([
    ['air', []],
    ['lava', [[3, -3, -48, 7, -1, 47, 'lava']]],
    ['air, from a path', [[2, -1, -48, 2, -1, 47, 'dirt_path']]],
  ])('bridges %s', (_, fills) => {
    const result = travel(ravine(...fills), on(10, 0, 0), { place: { count: 5 } });
    expect(placementsOf(result)).toEqual([3, 4, 5, 6, 7].map((x) => at(x, -1, 0)));
  });

  it('towers out of a hole, unless towers are off', () => {
    const hole = () => rock([0, -4, 0, 0, -1, 0, 'air']);
    const request = { start: on(0, -4, 0), goal: on(3, 0, 0) };
    const result = travel(hole(), request.goal, { place: { count: 9 } }, request);
    expect(placementsOf(result)).toEqual([at(0, -4, 0), at(0, -3, 0), at(0, -2, 0)]);
    const terraform = { place: { count: 9, towers: false } };
    expect(findPath({ world: hole(), ...request, terraform }).stop).toBe('FRONTIER_EXHAUSTED');
  });

  it('towers up through rock, in the shaft that it has just dug', () => {
    const world = rock([0, -10, 0, 0, -9, 0, 'air']);
    const result = travel(world, on(0, 0, 0), { dig: {}, place: { count: 20 } }, { start: on(0, -10, 0) });
    expect(placementsOf(result).length).toBeGreaterThan(6);
  });

  it('builds nothing with too few blocks, and says how many it needs', () => {
    const world = corridor([3, -1, 0, 7, -1, 0, 'air']);
    const result = findPath({ world, start: on(0, 0, 0), goal: on(10, 0, 0), terraform: { place: { count: 4 } } });
    expect(result).toMatchObject({ status: 'PARTIAL', stop: 'FRONTIER_EXHAUSTED', blocksNeeded: 5 });
    expect(result.reason).toMatch(/takes 5, and there are 4/);
    expect([placementsOf(result), endOf(result)]).toEqual([[], on(2, 0, 0)]);
  });

  it('goes round a first gap to keep its blocks for a second', () => {
    const world = build(new VoxelWorld(), [
      [0, -1, 0, 14, -1, 12, 'stone'],
      [2, -1, 0, 3, -1, 11, 'air'],
      [8, -1, 0, 10, -1, 12, 'air'],
    ]);
    expect(placementsOf(travel(world, on(13, 0, 0), { place: { count: 3 } }))).toHaveLength(3);
  });
});

describe('prices', () => {
  const wall = (halfLength, block = 'dirt') => rock([5, 0, -halfLength, 5, 3, halfLength, block]);
  const costOf = (dig, ...fills) =>
    travel(corridor([5, 0, 0, 5, 3, 0, 'stone'], ...fills), on(10, 0, 0), { dig }, { limits: OPTIMAL }).cost;

  it('prefers a walk that is not much longer, even with the best of tools', () => {
    const dig = { tools: [{ name: 'netherite_shovel', efficiency: 5 }] };
    expect(digsOf(travel(wall(4), on(10, 0, 0), { dig, place: { count: 64 } }))).toEqual([]);
    expect(digsOf(travel(wall(20), on(10, 0, 0), { dig }))).toHaveLength(2);
    expect(digsOf(travel(wall(20), on(10, 0, 0), { dig: { ...dig, costFactor: 10 } }))).toEqual([]);
  });

  it('prefers a long walk to a slow dig', () => {
    expect(digsOf(travel(wall(25, 'obsidian'), on(10, 0, 0), { dig: {} }))).toEqual([]);
  });

  it('digs where its tools are quickest', () => {
    const through = (tool) => {
      const world = rock(
        [5, 0, -48, 5, 9, 47, 'bedrock'],
        [5, 0, 3, 5, 1, 3, 'oak_log'],
        [5, 0, -3, 5, 1, -3, 'stone'],
      );
      return digsOf(travel(world, on(10, 0, 0), { dig: { tools: [tool] } }))[0].z;
    };
    expect([through('iron_axe'), through('iron_pickaxe')]).toEqual([3, -3]);
  });

  it('charges for each tick what a player walks in it', () => {
    const saving = costOf({}) - costOf(PICKAXE);
    expect(saving).toBeCloseTo((2 * (150 - 8) * 4.317) / 20, 0);
    expect(costOf({ tools: [{ name: 'iron_pickaxe', efficiency: 3 }] })).toBeLessThan(costOf(PICKAXE));
  });

  it('charges five times as much from a ladder', () => {
    const digFrom = (...fills) => {
      const world = build(new VoxelWorld(), [
        [-1, -3, -1, 2, 3, 1, 'bedrock'],
        [0, -2, 0, 0, 1, 0, 'ladder[facing=south]'],
        [1, 0, 0, 1, 1, 0, 'stone'],
        ...fills,
      ]);
      return travel(world, on(1, 0, 0), { dig: {} }, { capabilities: { climb: true } }).cost;
    };
    expect(digFrom() - digFrom([0, -1, 0, 'bedrock'])).toBeCloseTo((2 * 4 * 150 * 4.317) / 20, -1);
  });
});
