import { Body, setDoor } from '@mobwise/mob-physics';
import { MOB_NAMES, mobPreset } from '@mobwise/nav-core';
import { SeededRandom } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { PrismarinePlayer } from '../../mob-physics/test/support/prismarine-player';
import { apart, at, Mob, mobIn, pen, systemFor, yardWith } from './support/stage';
import { turnCell, turnedWorld, turnPoint } from './support/turn';

const PLAYER = mobPreset('player');
const { profile, capabilities } = PLAYER;
const ROCK = [-1, -9, -3, 13, 24, 3, 'stone'];
const HALL = [0, 1, -2, 12, 4, 2, 'air'];
const TUNNEL = [0, 1, 0, 12, 2, 0, 'air'];
const cliffUp = (height) => [
  [0, 1, -2, 12, 22, 2, 'air'],
  [7, 1, -2, 12, height, 2, 'stone'],
];
const WATERFALL = [
  ...cliffUp(9),
  [7, 9, 1, 7, 9, 1, 'water'],
  [6, 9, 1, 6, 9, 1, 'water[level=1]'],
  [6, 1, 1, 6, 8, 1, 'water[level=8]'],
  [6, 0, 1, 6, 0, 1, 'water'],
];
const POOL = [3, -1, -2, 6, 0, 2, 'water'];
const hatch = (facing) => ({
  fills: [
    [0, 1, 0, 6, 4, 2, 'air'],
    [0, 6, -2, 12, 9, 2, 'air'],
    [6, 1, 0, 6, 4, 0, 'ladder[facing=south]'],
    [6, 5, 0, 6, 5, 0, `oak_trapdoor[facing=${facing},half=top]`],
  ],
  top: 6,
});

/** Each runs from x 0 to x 12, or the other way with `back`. The floor is at y 1 at the start, and at `top` at the end. */
const COURSES = {
  'a flooded passage': {
    fills: [
      HALL,
      [3, 1, -2, 9, 4, 2, 'stone'],
      [2, -2, 0, 10, -1, 0, 'water'],
      [2, 0, 0, 2, 0, 0, 'water'],
      [10, 0, 0, 10, 0, 0, 'water'],
    ],
    swims: true,
  },
  'a long drop into a puddle': { fills: [...cliffUp(18), [6, 0, 1, 6, 0, 1, 'water']], top: 19, back: true },
  'a long drop into a deep pool': { fills: [...cliffUp(18), [4, -8, -2, 6, 0, 2, 'water']], top: 19, back: true },
  'a waterfall, up': { fills: WATERFALL, top: 10, swims: true },
  'a waterfall, down': { fills: WATERFALL, top: 10, back: true, swims: true },
  'a bubble lift': {
    fills: [
      [0, 1, -2, 4, 4, 2, 'air'],
      [6, 15, -2, 12, 22, 2, 'air'],
      [5, 1, 0, 5, 2, 0, 'air'],
      [6, 1, 0, 6, 14, 0, 'bubble_column[drag=false]'],
      [6, 0, 0, 6, 0, 0, 'soul_sand'],
    ],
    top: 15,
  },
  'a whirlpool': {
    fills: [
      HALL,
      [3, -3, -2, 9, 0, 2, 'water'],
      [6, -3, -2, 6, 0, 0, 'bubble_column[drag=true]'],
      [6, -4, -2, 6, -4, 0, 'magma_block'],
    ],
    lowest: -1,
  },
  'a ladder that ends above water': { fills: [...cliffUp(5), POOL, [6, 1, 1, 6, 5, 1, 'ladder[facing=west]']], top: 6 },
  'a vine that ends above water': { fills: [...cliffUp(5), POOL, [6, 1, 1, 6, 5, 1, 'vine[east=true]']], top: 6 },
  'a channel with vines along it': {
    fills: [TUNNEL, [2, -1, 0, 10, 0, 0, 'water'], [3, 1, 0, 10, 2, 0, 'vine[north=true]']],
  },
  'an open trapdoor, leaf first': { fills: [TUNNEL, [6, 1, 0, 6, 1, 0, 'oak_trapdoor[facing=east,open=true]']] },
  'an open trapdoor, leaf last': { fills: [TUNNEL, [6, 1, 0, 6, 1, 0, 'oak_trapdoor[facing=west,open=true]']] },
  'an open door across a tunnel': {
    fills: [
      TUNNEL,
      [6, 1, 0, 6, 1, 0, 'oak_door[facing=north,open=true,half=lower]'],
      [6, 2, 0, 6, 2, 0, 'oak_door[facing=north,open=true,half=upper]'],
    ],
  },
  'a hatch hinged opposite its ladder': hatch('north'),
  'a hatch hinged beside its ladder': hatch('east'),
  'a drop beside stalagmites': {
    fills: [...cliffUp(3), [5, 1, -2, 6, 1, 1, 'pointed_dripstone[thickness=tip,vertical_direction=up]']],
    top: 4,
    back: true,
  },
  'a drop beside farmland': {
    fills: [...cliffUp(1), [2, 0, -2, 5, 0, 2, 'farmland'], [6, 0, -2, 6, 0, 0, 'farmland']],
    top: 2,
    back: true,
  },
};

class Bot extends PrismarinePlayer {
  setDoor = (cell, open) => setDoor(this.world, cell, open);
}

const HOSTS = {
  "a body that moves as a player's": (options) => new Body({ ...PLAYER, ...options }),
  "a body that moves as a mob's": (options) => new Body({ ...PLAYER, ...options, speedAttribute: 0.25 }),
  'a bot on keys': ({ world, position }) => new Bot(world, position),
};
/** Away from the origin, where the rounding errors of prismarine-physics let it into walls. */
const moved = ([x0, y0, z0, x1, y1, z1, state]) => [x0 + 40, y0, z0 + 40, x1 + 40, y1, z1 + 40, state];

describe.each(Object.entries(HOSTS))('%s', (host, create) => {
  // The game's mobs swim too slowly for a dive or a current.
  const courses = Object.entries(COURSES).filter(([, { swims }]) => !(swims && host.includes('mob')));

  it.each(courses)('passes %s unharmed, in every facing', (_, { fills, top = 1, back, lowest = -9 }) => {
    for (let quarters = 0; quarters < 4; quarters++) {
      const ends = [turnPoint([40.5, 1, 40.5], quarters), turnPoint([52.5, top, 40.5], quarters)];
      const [position, goal] = back ? ends.reverse() : ends;
      const world = turnedWorld([ROCK, ...fills].map(moved), quarters);
      const harm = [];
      const onLand = (landing) => landing.damage + landing.trampleChance > 0 && harm.push(landing);
      const mob = new Mob(create({ world, position, onLand }), { profile, capabilities });
      expect([mob.travel(goal), mob.replans, harm], `${quarters} turns`).toEqual(['COMPLETED', ['NEW_TARGET'], []]);
      expect(apart(mob.body.position, goal)).toBeLessThan(0.5);
      expect(Math.min(...mob.trail.map(({ y }) => y))).toBeGreaterThan(lowest);
    }
  });
});

describe.each([0, 1, 2, 3])('an iron door, turned by %i quarters', (quarters) => {
  const halves = [1, 2].map((y) => turnCell([6, y, 0], quarters));
  function visitor() {
    const door = ['lower', 'upper'].map((half, i) => [6, 1 + i, 0, 6, 1 + i, 0, `iron_door[facing=west,half=${half}]`]);
    const world = turnedWorld([ROCK, TUNNEL, ...door, [5, 1, 0, 5, 1, 0, 'stone_pressure_plate']], quarters);
    const mob = mobIn(world, { from: turnPoint([0.5, 1, 0.5], quarters), capabilities });
    mob.controller.moveTo(turnPoint([12.5, 1, 0.5], quarters));
    return { world, mob };
  }

  it('is waited for on its plate', () => {
    const { world, mob } = visitor();
    mob.tick(45);
    expect(world.getBlock(mob.body.position)).toContain('pressure_plate');
    for (const cell of halves) world.setBlock(cell, world.getBlock(cell).replace('open=false', 'open=true'));
    expect([mob.finish(), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
  });

  it('counts as refused if no redstone opens it', () => {
    const { mob } = visitor();
    expect([mob.finish(), mob.controller.reason]).toEqual(['STUCK', 'DOOR_REFUSED']);
  });
});

describe('a diver', () => {
  /** A passage from x 2 to `end`, with shafts of air at both ends and wherever else is listed. */
  function diverIn(end, ...shafts) {
    const air = [2, end, ...shafts].map((x) => [x, 1, 0, x, 4, 0, 'air']);
    const world = yardWith([-1, -3, -1, end + 2, 5, 1, 'stone'], [2, -1, 0, end, 0, 0, 'water'], ...air);
    const mob = new Mob(new Body({ ...PLAYER, world, position: at(2.5, 0.5, 0.5) }), PLAYER);
    mob.controller.moveTo(at(end + 0.5, 0.5, 0.5));
    return mob;
  }

  function leastAir(mob, ticks) {
    let least = mob.body.air;
    for (let tick = 0; tick < ticks; tick++) {
      mob.tick();
      least = Math.min(least, mob.body.air);
    }
    return least;
  }

  it('fills its lungs between two dives that each take most of a breath', () => {
    const mob = diverIn(42, 22);
    expect(leastAir(mob, 800)).toBeGreaterThan(0);
    expect([mob.controller.state, mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
  });

  it.each([
    ['is cancelled', ({ controller }) => controller.cancel()],
    ['finds its way walled up', ({ body }) => body.world.fill(at(16, -1, 0), at(16, 0, 0), 'stone')],
    ['is sent somewhere out of reach', ({ controller }) => controller.moveTo(at(9.5, 30, 0.5))],
  ])('gets back to air when it %s under a roof', (_, upset) => {
    const mob = diverIn(20);
    while (mob.body.position.x < 9) mob.tick();
    upset(mob);
    expect(leastAir(mob, 500)).toBeGreaterThan(0);
    expect(mob.body.air).toBe(300);
  });

  it('keeps its breath in mind when its goal changes on every tick', () => {
    const mob = diverIn(42, 22);
    for (let tick = 0; tick < 900; tick++) {
      mob.controller.moveTo(tick % 2 ? at(42.5, 0.5, 0.5) : at(22.5 + (tick % 200 < 190 ? 20 : 0), 0.5, 0.5));
      expect(leastAir(mob, 1)).toBeGreaterThan(0);
    }
  });
});

it.each([
  [{ stayAfloat: true, profile: { floats: false } }, 5],
  [{ stayAfloat: false }, 1],
])('an idle mob with %o rests with its feet in layer %i of a pool', (options, layer) => {
  const mob = mobIn(yardWith([-2, 1, -2, 2, 5, 2, 'water']), { from: at(0.5, 3, 0.5), ...options });
  mob.tick(200);
  expect(Math.floor(mob.body.position.y)).toBe(layer);
});

describe('a preset', () => {
  it('spreads into a body and its controller', () => {
    const [world, navigation] = [yardWith(), systemFor()];
    for (const name of MOB_NAMES) {
      const preset = mobPreset(name);
      const body = new Body({ world, position: at(0.5, 1, 0.5), ...preset });
      navigation.controller(body, preset).close();
      expect([body.stepHeight, body.speed.toFixed(3)], name).toEqual([preset.capabilities.stepHeight, '0.216']);
    }
  });

  it('suits a body that was given only its box, and steps lower', () => {
    const { box, mode, ...options } = mobPreset('frog');
    expect(
      mobIn(yardWith([3, 1, -9, 9, 1, 9, 'stone']), { body: { box, mode }, ...options }).travel(at(6.5, 2, 0.5)),
    ).toBe('COMPLETED');
  });

  it('takes a strider across a lake of lava on foot', () => {
    const strider = mobPreset('strider');
    const world = yardWith([-2, -3, -24, 12, -1, 24, 'stone'], [2, -2, -24, 9, 0, 24, 'lava']);
    const mob = mobIn(world, { body: strider, ...strider });
    expect([mob.travel(at(12.5, 1, 0.5)), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
    expect(Math.min(...mob.trail.map(({ y }) => y))).toBe(0.5);
  });
});

it('a tall swimmer climbs a bank under a roof that only just clears its head', () => {
  for (const depth of [1, 2]) {
    const mob = mobIn(
      yardWith(
        [-1, -3, -1, 9, 4, 1, 'stone'],
        [0, 1, 0, 8, 2, 0, 'air'],
        [2, 1 - depth, 0, 3, 0, 0, 'water'],
        [5, 0, 0, 5, 0, 0, 'water'],
      ),
    );
    expect([mob.travel(at(8.5, 1, 0.5)), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
  }
});

it("a body with a zombie's speed attribute goes round a stream that would sweep it away", () => {
  const stream = [1, 2, 3, 4, 5, 6, 7].map((level) => [4, 1, level - 5, 5, 1, level - 5, `water[level=${level}]`]);
  const mob = mobIn(yardWith([4, 1, -24, 5, 3, -5, 'stone'], [4, 1, 3, 5, 3, 14, 'stone'], ...stream), {
    body: { speedAttribute: 0.23 },
  });
  expect(mob.travel(at(9.5, 1, 0.5))).toBe('COMPLETED');
  expect(Math.max(...mob.trail.map(({ z }) => z))).toBeGreaterThan(15);
});

it('a route through bamboo clears each stalk where it really stands', () => {
  const random = new SeededRandom(1);
  let arrived = 0;
  for (let grove = 0; grove < 12; grove++) {
    const world = yardWith(...pen(0, -4, 14, 4));
    for (let stalk = 0; stalk < 30; stalk++) {
      const [x, z] = [random.int(2, 12), random.int(-4, 4)];
      world.fill(at(x, 1, z), at(x, 3, z), random.pick(['bamboo', 'bamboo', 'pointed_dripstone[thickness=frustum]']));
    }
    const mob = mobIn(world);
    if (mob.travel(at(14.5, 1, 0.5)) === 'COMPLETED') arrived++;
    expect(mob.replans, `grove ${grove}`).toEqual(['NEW_TARGET']);
  }
  expect(arrived).toBe(12);
});

it('a short mob hops on to an azalea, and does not slip in under it', () => {
  const axolotl = mobPreset('axolotl');
  const mob = mobIn(yardWith([4, 1, 0, 4, 1, 0, 'azalea']), { body: axolotl, ...axolotl });
  expect([mob.travel(at(4.5, 2, 0.5)), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
});

it.each([0, 1, 2, 3])('a chicken keeps its feet on the edge of a row of shelves, turned by %i quarters', (quarters) => {
  const fills = [
    [0, 0, 0, 0, 0, 1, 'stone'],
    [1, 0, 0, 4, 0, 0, 'oak_shelf[facing=south]'],
    [5, 0, 0, 5, 0, 0, 'stone'],
  ];
  const mob = mobIn(turnedWorld(fills, quarters), {
    body: mobPreset('chicken'),
    from: turnPoint([0.5, 1, 1.5], quarters),
  });
  expect([mob.travel(turnPoint([5.5, 1, 0.5], quarters), 200), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
});
