import { describe, expect, it } from 'vitest';
import { at, mobIn, searchesDone, systemFor, yardWith } from './support/stage';
import { turnedWorld, turnPoint } from './support/turn';

const BRIDGE = [0, 0, 0, 14, 0, 0, 'stone'];

describe('a route that is cut short', () => {
  const FLOODED = [
    [-1, -3, -1, 15, 3, 1, 'stone'],
    [0, 1, 0, 4, 2, 0, 'air'],
    [11, 1, 0, 14, 2, 0, 'air'],
    [4, -2, 0, 11, -1, 0, 'water'],
    [4, 0, 0, 4, 0, 0, 'water'],
    [11, 0, 0, 11, 0, 0, 'water'],
  ];

  it.each([
    ['on magma', [BRIDGE, [5, 0, 0, 8, 0, 0, 'magma_block']], 1],
    ['in fire', [BRIDGE, [5, 1, 0, 8, 1, 0, 'fire']], 1],
    ['under water', FLOODED, -1],
  ])('by an edit does not leave the mob waiting %s', async (_, fills, y) => {
    const world = turnedWorld(fills, 0);
    const navigation = systemFor({ parallelism: 1 });
    const mob = mobIn(world, { navigation, capabilities: { dive: true } });
    mob.controller.moveTo(at(14.5, 1, 0.5));
    mob.tick();
    await searchesDone(navigation);
    mob.tick();
    expect(mob.controller.state).toBe('FOLLOWING');
    world.fill(at(9, y, 0), at(9, y + 1, 0), 'stone');
    mob.tick(200);
    expect(mob.body.position.x).toBeGreaterThan(3);
    expect(Math.max(...mob.trail.map(({ x }) => x))).toBeLessThan(4.71);
    expect(mob.body.position.y).toBeGreaterThan(0);
  });

  it('before a drop does not end on magma', () => {
    // The search cannot tell that the goal is cut off, and runs out of length on the road below.
    const fills = [BRIDGE, [5, 0, 0, 14, 0, 0, 'magma_block'], [15, -3, 0, 200, -3, 0, 'stone']];
    const mob = mobIn(turnedWorld(fills, 0), { limits: { maxPathLength: 24 }, keepApart: false });
    mob.controller.moveTo(at(200.5, -2, 0.5));
    mob.tick();
    expect(mob.controller.route.at(-1)).toMatchObject({ x: 4.5, y: 1 });
    expect(mob.finish()).toBe('COMPLETED');
  });
});

describe.each([0, 1, 2, 3])('turned by %i quarters, with lava where its head would rise', (quarters) => {
  const LEDGE = [BRIDGE, [6, 1, 0, 14, 1, 0, 'stone']];
  const GAP = [BRIDGE, [6, 0, 0, 6, 0, 0, 'air'], [10, 1, 0, 14, 1, 0, 'stone']];
  const lava = (x, y) => [x, y, 0, x, y, 0, 'lava'];
  const travel = (...fills) =>
    mobIn(turnedWorld(fills, quarters), {
      from: turnPoint([0.5, 1, 0.5], quarters),
      capabilities: { jumpGap: 1 },
    }).travel(turnPoint([14.5, 2, 0.5], quarters));

  it.each([
    ['hop from under it', [...LEDGE, lava(5, 3)]],
    ['hop into it at the apex', [...LEDGE, lava(5, 4)]],
    ['hop on to a ledge under it', [...LEDGE, lava(6, 4)]],
    ['jump a gap from under it', [...GAP, lava(5, 4)]],
  ])('a mob does not %s', (_, fills) => expect(travel(...fills)).toBe('PARTIAL'));

  it('a mob still hops under lava that is out of reach, or under a roof of magma', () => {
    expect(travel(...LEDGE, lava(5, 5))).toBe('COMPLETED');
    expect(travel(...LEDGE, [5, 4, 0, 6, 4, 0, 'magma_block'])).toBe('COMPLETED');
  });
});

describe.each([0, 1, 2, 3])('turned by %i quarters, a mob that hops on to a ledge', (quarters) => {
  it.each(['cactus', 'sweet_berry_bush[age=3]', 'powder_snow', 'fire', 'lava'])('cuts no corner of %s', (harm) => {
    const fills = [
      [0, 0, 0, 4, 0, 1, 'stone'],
      [2, 1, 1, 4, 1, 1, 'stone'],
      [2, 1, 0, 2, 1, 0, harm],
    ];
    const mob = mobIn(turnedWorld(fills, quarters), {
      from: turnPoint([1.5, 1, 0.5], quarters),
      profile: { costs: { FIRE: -1, FIRE_IN_NEIGHBOR: 0, DAMAGING_IN_NEIGHBOR: 0 } },
    });
    expect(mob.travel(turnPoint([4.5, 2, 1.5], quarters))).toBe('COMPLETED');
    const centre = turnPoint([2.5, 1, 0.5], quarters);
    const touches = ({ x, y, z }) => y < 2 && Math.max(Math.abs(x - centre.x), Math.abs(z - centre.z)) < 0.8;
    expect(mob.trail.filter(touches)).toEqual([]);
  });
});

it('a mob that is slowed on its way to a jump stops at the edge, and goes round', () => {
  const world = yardWith([5, 0, -24, 6, 0, 14, 'air'], [0, 3, -24, 12, 3, 24, 'oak_slab[type=top]']);
  const mob = mobIn(world, { body: { box: { width: 0.6, height: 1.8 } }, capabilities: { jumpGap: 2 } });
  mob.controller.moveTo(at(7.5, 1, 0.5));
  mob.tick();
  mob.body.configure({ speedAttribute: 0.23 });
  expect(mob.finish()).toBe('COMPLETED');
  expect(mob.replans).toEqual(['NEW_TARGET', 'STALLED']);
  expect(Math.min(...mob.trail.map(({ y }) => y))).toBe(1);
});

it.each([0, 1, 2, 3])('a mob that steps down keeps its head out of lava that it must pass under (turn %i)', (turn) => {
  const stairs = [
    [-3, 2, 0, 0, 2, 0, 'stone'],
    [1, 1, 0, 6, 1, 0, 'stone'],
  ];
  const world = turnedWorld([...stairs, [2, 4, 0, 4, 4, 0, 'lava']], turn);
  const mob = mobIn(world, { from: turnPoint([-2.5, 3, 0.5], turn) });
  expect(mob.travel(turnPoint([6.5, 2, 0.5], turn))).toBe('COMPLETED');
  const corners = [-0.3, 0.3].flatMap((dx) => [-0.3, 0.3].map((dz) => [dx, dz]));
  const atHead = mob.trail.flatMap(({ x, y, z }) =>
    corners.map(([dx, dz]) => world.getBlock({ x: x + dx, y: y + 1.94, z: z + dz })),
  );
  expect(atHead.filter((block) => block.includes('lava'))).toEqual([]);
});
