import { Influences } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { at, doorAt, mobIn, searchesDone, systemFor, yardWith } from './support/stage';

const GOAL = at(20.5, 1, 0.5);
const WALL = [6, 1, -24, 6, 4, 24, 'stone'];

describe('configure', () => {
  it('keeps the trip and the route, and searches only if the change bears on routes', async () => {
    const mob = mobIn(yardWith(), { capabilities: { jumpGap: 1 } });
    const outcome = mob.controller.goto(GOAL);
    mob.tick(5);
    const { route } = mob.controller;
    mob.controller.configure({ pace: 0.5, closeDoors: true, keepApart: false, capabilities: { jumpGap: 1 } });
    mob.tick(5);
    expect([mob.controller.route, mob.controller.pace, mob.replans]).toEqual([route, 0.5, ['NEW_TARGET']]);

    mob.controller.configure({ influences: [Influences.zone(at(10, 1, -2), at(11, 2, 2))] });
    expect([mob.controller.route, mob.controller.pace]).toEqual([route, 0.5]);
    mob.finish();
    expect([await outcome, mob.replans]).toEqual([
      { state: 'COMPLETED', reason: 'ARRIVED' },
      ['NEW_TARGET', 'REQUESTED'],
    ]);
    expect(mob.trail.filter(({ x, z }) => x > 10 && x < 12 && z > -2 && z < 3)).toEqual([]);
  });

  it('keeps the options that are not given, and changes nothing if one is wrong', () => {
    const mob = mobIn(yardWith(WALL, ...doorAt(6, 0)), { capabilities: { openDoors: true } });
    mob.controller.configure({ maxDetour: 64 });
    expect(() => mob.controller.configure({ capabilities: {}, pace: 9 })).toThrow(/pace/);
    expect(() => mob.controller.configure(undefined)).toThrow(/options must be an object/);
    expect(mob.travel(GOAL)).toBe('COMPLETED');
  });

  it('sets a blocked mob off again when it gains what it lacked', () => {
    const mob = mobIn(yardWith(WALL, ...doorAt(6, 0)));
    expect(mob.travel(GOAL)).toBe('PARTIAL');
    mob.controller.configure({ capabilities: { openDoors: true } });
    expect(mob.finish()).toBe('COMPLETED');
  });

  it.each([0, 1])('may move a fear on every tick, with %i workers', async (parallelism) => {
    const navigation = systemFor({ parallelism });
    const mob = mobIn(yardWith(), { navigation });
    mob.controller.moveTo(at(20.5, 5, 0.5));
    let ticks = 0;
    for (; ticks < 200 && mob.controller.active; ticks++) {
      mob.controller.configure({
        influences: [Influences.fear([at(10, 1, 8 + ticks / 20)], { radius: 4, maxPenalty: 5 })],
      });
      mob.tick();
      if (ticks % 2 === 0) await searchesDone(navigation);
    }
    expect([mob.controller.state, ticks < 120]).toEqual(['COMPLETED', true]);
  });
});

describe('a mob in mid-leap', () => {
  it.each([
    ['cancel', (controller) => controller.cancel()],
    ['configure', (controller) => controller.configure({ capabilities: {}, pace: 0.3 })],
    ['moveTo', (controller) => controller.moveTo(at(-5.5, 1, 0.5))],
  ])('lands whenever %s comes, and says when it can stop', (_, interrupt) => {
    let leaps = 0;
    for (let delay = 15; delay < 45; delay++) {
      const mob = mobIn(yardWith([7, 0, -24, 9, 0, 24, 'air']), { capabilities: { jumpGap: 3 } });
      mob.controller.moveTo(GOAL);
      mob.tick(delay);
      interrupt(mob.controller);
      if (!mob.controller.canStopNow) leaps++;
      for (let tick = 0; tick < 30 && !mob.controller.canStopNow; tick++) mob.tick();
      expect([delay, mob.body.onGround]).toEqual([delay, true]);
      mob.tick(60);
      expect([delay, Math.min(...mob.trail.map(({ y }) => y))]).toEqual([delay, 1]);
    }
    expect(leaps).toBeGreaterThan(8);
  });
});
