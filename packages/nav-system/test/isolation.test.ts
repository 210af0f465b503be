import { Goals } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at, mobIn, systemFor, yardWith } from './support/stage';

const GOAL = at(20.5, 1, 0.5);

describe('a position that is no number', () => {
  it.each([
    ['position', 'x', Number.NaN],
    ['position', 'y', Number.POSITIVE_INFINITY],
    ['position', 'z', 1e300],
    ['velocity', 'x', Number.NaN],
  ])('as %s.%s of %d harms no neighbour, and its own mob walks on once it is put right', (vector, axis, value) => {
    const [world, navigation] = [yardWith(), systemFor()];
    const [broken, neighbour] = [0.5, 0.9].map((z) => mobIn(world, { navigation, from: at(0.5, 1, z) }));
    for (const mob of [broken, neighbour]) mob.travel(GOAL, 10);
    const before = broken.body[vector][axis];
    broken.body[vector][axis] = value;
    for (let tick = 0; tick < 10; tick++) {
      broken.controller.tick();
      neighbour.tick();
    }
    broken.body[vector][axis] = before;
    expect([neighbour.finish(), broken.finish()]).toEqual(['COMPLETED', 'COMPLETED']);
    expect([neighbour.replans, broken.replans]).toEqual([['NEW_TARGET'], ['NEW_TARGET']]);
  });

  it('fails its trip if it is never put right', async () => {
    const mob = mobIn(yardWith());
    const outcome = mob.controller.goto(GOAL);
    mob.tick(5);
    mob.body.position.x = Number.NaN;
    for (let tick = 0; tick < 30; tick++) mob.controller.tick();
    expect(await outcome).toMatchObject({ reason: 'INVALID_REQUEST', message: expect.stringMatching(/not finite/) });
  });
});

it("ends a trip whose user's goal throws, and throws nothing from the tick", () => {
  const mob = mobIn(yardWith());
  mob.travel(Goals.custom({ estimate: () => 0, reached: () => JSON.parse('{') }));
  expect(mob.events.at(-1)).toMatchObject({ reason: 'SEARCH_FAILED', message: expect.stringMatching(/JSON/) });
});

it.each([
  ['below', false, at(10, -2, 0)],
  ['above', false, at(10, 6, 0)],
  ['beside', false, at(10, 1, 9)],
  ['on', true, at(10, 1, 0)],
])('looks at a mob for an edit %s its route: %s', (_, isLookedAt, cell) => {
  const world = yardWith();
  const mob = mobIn(world);
  mob.travel(GOAL, 2);
  const { position } = mob.body;
  let looks = 0;
  Object.defineProperty(mob.body, 'position', { get: () => ++looks && position });
  world.setBlock(cell, 'dirt');
  expect(looks > 0).toBe(isLookedAt);
});

it('lets no mob in a queue creep off a bridge', () => {
  const world = new VoxelWorld();
  world.fill(at(-5, -1, -5), at(16, -1, 16), 'stone');
  world.fill(at(-5, 0, -5), at(16, 0, 16), 'lava');
  for (let along = 0; along < 12; along++) world.setBlock(at(along, 0, along), 'stone');
  for (let seed = 1; seed <= 25; seed++) {
    const [random, navigation] = [seeded(seed), systemFor()];
    const place = (along = random.int(0, 11)) => at(along + 0.5, 1, along + 0.5);
    const mobs = Array.from({ length: 10 }, () => mobIn(world, { navigation, from: place() }));
    for (let round = 0; round < 20; round++) {
      const goal = place();
      for (const { controller } of mobs) controller.moveTo(goal);
      for (let tick = 0; tick < 40; tick++) {
        for (const { controller, body } of mobs) {
          controller.tick();
          body.tick();
        }
      }
    }
    expect([seed, mobs.filter(({ body }) => body.position.y < 1).length]).toEqual([seed, 0]);
  }
});
