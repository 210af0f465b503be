import { Body, setDoor } from '@mobwise/mob-physics';
import { Influences, MOB_NAMES, mobPreset } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { PrismarinePlayer } from '../../mob-physics/test/support/prismarine-player';
import { ALL_ABILITIES, OBSTACLES } from './support/obstacles';
import { apart, at, HUMANOID, Mob, mobIn, pen, yardWith } from './support/stage';
import { turnedWorld, turnPoint } from './support/turn';

/** A bot whose server takes a few ticks to open a door. */
class Bot extends PrismarinePlayer {
  uses = [];

  setDoor(cell, open) {
    this.uses.push({ cell, open, ticksLeft: 4 });
  }

  tick() {
    for (const use of this.uses) if (--use.ticksLeft === 0) setDoor(this.world, use.cell, use.open);
    super.tick();
  }
}

const bodyOf = (options) => (world, position) => new Body({ world, position, box: HUMANOID, ...options });
const HOSTS = {
  'a body': { create: bodyOf({}) },
  'a slow, small body': { create: bodyOf({ speed: 0.15, box: { width: 0.3, height: 1.2 } }) },
  'a fast body': { create: bodyOf({ speed: 0.5, box: { width: 0.6, height: 2 } }) },
  "a body with a zombie's speed attribute": { create: bodyOf({ speedAttribute: 0.23 }), jumpGap: 2 },
  "a body with a vindicator's": { create: bodyOf({ speedAttribute: 0.35 }) },
  'a bot on keys': { create: (world, position) => new Bot(world, position), keys: true },
  'a sprinting bot': { create: (world, position) => new Bot(world, position), keys: true, pace: 1.3 },
};

describe.each(Object.entries(HOSTS))('%s', (_, { create, keys, pace, jumpGap = 3 }) => {
  const obstacles = Object.entries(OBSTACLES).filter(
    ([name, { bodyOnly }]) => !(keys && bodyOnly) && (jumpGap === 3 || !name.includes('three')),
  );

  it.each(obstacles)('gets over %s and back, in every facing, on its first route', (_, { fills, goal, oneWay }) => {
    for (let quarters = 0; quarters < 4; quarters++) {
      // Away from the origin, where the rounding errors of prismarine-physics let it into walls.
      const moved = fills.map(([x0, y0, z0, x1, y1, z1, state]) => [x0 + 40, y0, z0 + 40, x1 + 40, y1, z1 + 40, state]);
      const [start, end] = [[0.5, 1, 0.5], goal].map(([x, y, z]) => turnPoint([x + 40, y, z + 40], quarters));
      for (const [from, to] of oneWay
        ? [[start, end]]
        : [
            [start, end],
            [end, start],
          ]) {
        const mob = new Mob(create(turnedWorld(moved, quarters), from), {
          capabilities: { ...ALL_ABILITIES, jumpGap },
          pace,
        });
        const trip = `from ${Object.values(from)}`;
        expect([mob.travel(to), mob.replans], trip).toEqual(['COMPLETED', ['NEW_TARGET']]);
        mob.tick(20);
        expect(apart(mob.body.position, to), trip).toBeLessThan(0.3);
      }
    }
  });
});

function turnsOf(trail) {
  const headings = trail.slice(1).flatMap((place, index) => {
    const [dx, dz] = [place.x - trail[index].x, place.z - trail[index].z];
    return Math.hypot(dx, dz) > 0.02 ? [Math.atan2(dz, dx)] : [];
  });
  return headings.slice(1).map((heading, index) => Math.abs(heading - headings[index]));
}

const lengthOf = (trail) => trail.slice(1).reduce((sum, place, index) => sum + apart(place, trail[index]), 0);
const clearanceFrom = (cell) => (place) =>
  Math.max(Math.abs(cell.x + 0.5 - place.x), Math.abs(cell.z + 0.5 - place.z)) - 0.8;

describe('the line that a mob takes', () => {
  it('is shorter than the grid allows, and does not wobble', () => {
    const mob = mobIn(yardWith());
    const goal = at(20.5, 1, 8.5);
    expect(mob.travel(goal)).toBe('COMPLETED');
    const onTheGrid = 12 + 8 * Math.SQRT2;
    expect(lengthOf(mob.trail)).toBeLessThan(onTheGrid - 0.5);
    expect(turnsOf(mob.trail).reduce((sum, turn) => sum + turn)).toBeLessThan(1.2);
    expect(mob.trail.length).toBeLessThan(onTheGrid / mob.body.speed + 5);
  });

  it('ends on the very point that was asked for', () => {
    const mob = mobIn(yardWith());
    mob.travel(at(10, 1, 7));
    expect(apart(mob.body.position, at(10, 1, 7))).toBeLessThan(0.1);
  });

  it.each(['lava', 'fire', 'cactus', 'sweet_berry_bush'])('keeps well clear of %s', (hazard) => {
    for (let z = 0; z <= 5; z++) {
      const mob = mobIn(yardWith([5, 1, z, 5, 1, z, hazard]));
      expect(mob.travel(at(11.5, 1, 5.5))).toBe('COMPLETED');
      expect(Math.min(...mob.trail.map(clearanceFrom(at(5, 1, z))))).toBeGreaterThan(0.5);
    }
  });

  it('does not cut across a forbidden zone', () => {
    for (let z = 0; z <= 5; z++) {
      const mob = mobIn(yardWith(), { influences: [Influences.zone(at(5, 1, z), at(5, 2, z))] });
      expect(mob.travel(at(11.5, 1, 5.5))).toBe('COMPLETED');
      expect(Math.min(...mob.trail.map(clearanceFrom(at(5, 1, z))))).toBeGreaterThan(0);
    }
  });

  it('takes stairs tread by tread, with no hop', () => {
    const mob = mobIn(turnedWorld(OBSTACLES.stairs.fills, 0));
    mob.travel(at(...OBSTACLES.stairs.goal));
    expect(new Set(mob.trail.map(({ y }) => y))).toEqual(new Set([1, 1.5, 2, 2.5, 3, 3.5, 4]));
  });

  it.each([0.5, 1.3])('is walked at a pace of %f', (pace) => {
    const mob = mobIn(yardWith(), { pace });
    mob.travel(at(20.5, 1, 0.5));
    expect(mob.trail[40].x - mob.trail[39].x).toBeCloseTo(mob.body.speed * pace, 3);
  });
});

describe('every kind of mob', () => {
  const wall = [8, 1, -24, 9, 1, 24, 'stone'];

  it.each(MOB_NAMES.filter((name) => mobPreset(name).box.width < 5))('%s gets over a low wall', (name) => {
    const { box, mode, profile, capabilities } = mobPreset(name);
    const world = mode === 'WATER' ? yardWith([-9, 1, -9, 24, 6, 9, 'water'], wall) : yardWith(wall);
    const mob = mobIn(world, { body: { box, mode, stepHeight: capabilities.stepHeight }, profile, capabilities });
    expect([mob.travel(at(16.5, 1, 3.5)), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
  });

  it('a spider goes up a wall, along a ceiling and down the other side', () => {
    const world = yardWith(
      [3, 0, -24, 9, 0, 24, 'lava'],
      [-2, 6, 0, 14, 6, 0, 'stone'],
      [-2, 1, 0, -2, 5, 0, 'stone'],
      [14, 1, 0, 14, 5, 0, 'stone'],
    );
    const body = { mode: 'WALL_CLIMBER', box: { width: 0.7, height: 0.5 } };
    const mob = mobIn(world, { body, capabilities: { ceilings: true } });
    expect([mob.travel(at(12.5, 1, 0.5)), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
    expect(mob.trail.some(({ y }) => y > 4)).toBe(true);
  });

  it.each([
    [
      'a hole that a full hop would pass by',
      0.85,
      [
        [4, 1, 0, 4, 1, 0, 'stone'],
        [4, 2, 0, 4, 2, 0, 'white_carpet'],
        [4, 3, 0, 4, 6, 0, 'stone'],
      ],
    ],
    [
      'a lily pad that it could swim under',
      0.3,
      [
        [1, -2, 0, 7, 0, 0, 'water'],
        [4, 1, 0, 4, 1, 0, 'lily_pad'],
      ],
    ],
    [
      'a dip that it could skim',
      1.4,
      [
        [4, 0, 0, 4, 0, 0, 'white_carpet'],
        [4, -1, 0, 4, -1, 0, 'stone'],
      ],
    ],
  ])('a small mob is not foiled by %s', (_, height, fills) => {
    const mob = mobIn(yardWith(...pen(0, 0, 8, 0, 6), ...fills), { body: { box: { width: 0.6, height } } });
    expect([mob.travel(at(8.5, 1, 0.5)), mob.replans]).toEqual(['COMPLETED', ['NEW_TARGET']]);
  });

  it.each(['cancel', 'turn back'])('a mob that is told to %s at any point of a leap does not fall in', (order) => {
    for (let delay = 5; delay < 32; delay++) {
      const mob = mobIn(yardWith([4, 0, -24, 5, 0, 24, 'air']), { capabilities: { jumpGap: 2 } });
      mob.travel(at(9.5, 1, 0.5), delay);
      if (order === 'cancel') mob.controller.cancel();
      else mob.controller.moveTo(at(0.5, 1, 0.5));
      mob.tick(100);
      expect(mob.body.position.y, `after ${delay} ticks`).toBe(1);
    }
  });

  it('a floater with nowhere to go comes up and stays up, and a sinker does not', () => {
    for (const floats of [true, false]) {
      const mob = mobIn(yardWith([-3, 1, -3, 3, 5, 3, 'water']), { profile: { floats } });
      mob.tick(200);
      for (const { y } of mob.trail.slice(100)) expect(Math.abs(y - (floats ? 5.4 : 1))).toBeLessThan(0.25);
    }
  });

  it('a climber that is stopped on a ladder holds on', () => {
    const mob = mobIn(turnedWorld(OBSTACLES['a ladder'].fills, 0), { capabilities: { climb: true } });
    mob.controller.moveTo(at(8.5, 7, 0.5));
    while (mob.body.position.y < 4) mob.tick();
    mob.controller.cancel();
    mob.tick(40);
    expect(mob.body.position.y).toBeCloseTo(4, 0);
  });
});
