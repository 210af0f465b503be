import { describe, expect, it } from 'vitest';
import { at, doorAt, mobIn, searchesDone, systemFor, yardWith } from '../support/stage';

const endsOf = (mob) => mob.events.filter(({ type }) => type === 'route').map(({ nodes }) => nodes.at(-1).x);
const searchesOf = (navigation) => navigation.metricsSnapshot().searches;

/** Until a test yields, no worker is sent anything, so every request is still waiting. */
describe('a newer intent', () => {
  it.each([
    ['for admission', { maximumConcurrentControllerSearches: 1 }],
    ["in the pool's queue", {}],
    ["for a crowd's field", { sharedFields: { minCrowd: 2 } }],
  ])('replaces a request that waits %s', async (_, options) => {
    const [world, navigation] = [yardWith(), systemFor({ parallelism: 1, ...options })];
    const [other, mob] = [1.5, 0.5].map((z) => mobIn(world, { navigation, from: at(0.5, 1, z) }));
    for (const each of [other, mob]) each.travel(at(3.5, 1, 0.5), 1);
    mob.travel(at(-9.5, 1, 0.5), 2);
    await searchesDone(navigation);
    expect([mob.finish(), endsOf(mob)]).toEqual(['COMPLETED', [-9.5]]);
    expect(searchesOf(navigation)).toMatchObject({ submitted: 3, completed: 2, superseded: 1 });
  });

  it('keeps its place in line, so a goal that moves on every tick is still searched for', async () => {
    const navigation = systemFor({ parallelism: 1, maximumConcurrentControllerSearches: 1, sharedFields: false });
    const world = yardWith();
    const mobs = Array.from({ length: 12 }, (_, z) => mobIn(world, { navigation, from: at(0.5, 1, z + 0.5) }));
    for (let tick = 0; mobs.some((mob) => endsOf(mob).length === 0); tick++) {
      expect(tick).toBeLessThan(20_000);
      for (const { controller } of mobs) {
        controller.moveTo(at(20.5, 1, tick % 2 === 0 ? -20.5 : 20.5));
        controller.tick();
      }
      await new Promise((resolve) => setTimeout(resolve));
    }
    expect(searchesOf(navigation).superseded).toBeGreaterThan(0);
  });
});

it('serves a mob whose route runs out while it waits ahead of those that still have one', async () => {
  const navigation = systemFor({ parallelism: 1, maximumConcurrentControllerSearches: 1, sharedFields: false });
  const world = yardWith();
  const mobs = [0, 3, 6, 9, 12].map((z) => mobIn(world, { navigation, from: at(-20.5, 1, z + 0.5) }));
  const last = mobs.at(-1);
  for (const mob of mobs) mob.travel(at(mob === last ? -18.5 : 20.5, 1, mob.body.position.z), 1);
  await searchesDone(navigation);
  const servedIn = new Map();
  let round = 0;
  for (const mob of mobs) {
    mob.tick();
    mob.controller.on('route', () => servedIn.set(mob, round));
    if (mob === last) mob.controller.moveTo(at(-18.5, 1, 22.5));
    else mob.controller.replan();
    mob.tick(30);
  }
  for (; servedIn.size < mobs.length; round++) {
    await new Promise(setImmediate);
    for (const { controller } of mobs) controller.tick();
  }
  // The first mob was already in the pool. On a busy machine several answers come in one round.
  for (const other of mobs.slice(1, -1)) expect(servedIn.get(last)).toBeLessThanOrEqual(servedIn.get(other));
});

it('tries again after each shed for as long as the line is full, and counts every one', () => {
  const limits = { maximumConcurrentControllerSearches: 1, maximumDeferredControllerSearches: 1 };
  const [world, navigation] = [yardWith(), systemFor({ parallelism: 1, ...limits })];
  const mobs = [0, 1, 2].map((z) => mobIn(world, { navigation, from: at(0.5, 1, z + 0.5) }));
  for (const [index, mob] of mobs.entries()) mob.travel(at(20.5, 1, index * 5), 1);
  const shed = mobs[2];
  for (let tick = 0; tick < 100; tick++) shed.controller.tick();
  const sheds = shed.events.filter(({ type }) => type === 'shed').length;
  expect(sheds).toBeGreaterThan(4);
  expect(searchesOf(navigation)).toMatchObject({ submitted: 2 + sheds, rejected: sheds });
});

it('counts GAVE_UP, CHUNK_UNLOADED and DOOR_REFUSED', () => {
  const navigation = systemFor();
  const goal = at(20.5, 1, 0.5);
  const longWall = yardWith([-60, 0, -60, 60, 0, 60, 'stone'], [6, 1, -50, 6, 4, 50, 'stone']);
  const unloaded = yardWith();
  for (let z = -2; z < 2; z++) unloaded.unloadChunk(1, z);
  const walled = yardWith([6, 1, -24, 6, 4, 24, 'stone'], ...doorAt(6, 0));
  const mobs = [
    mobIn(longWall, { navigation, maxDetour: 64 }),
    mobIn(unloaded, { navigation }),
    mobIn(walled, { navigation, capabilities: { openDoors: true }, body: { onDoor: () => false } }),
  ];
  for (const mob of mobs) mob.travel(goal);
  expect(mobs.map(({ controller }) => controller.reason)).toEqual(['GAVE_UP', 'CHUNK_UNLOADED', 'DOOR_REFUSED']);
  const outcomes = navigation.metricsSnapshot().controllerOutcomes;
  expect(outcomes).toMatchObject({ gaveUp: 1, chunkUnloaded: 1, doorRefused: 1, stuck: 1, total: 1 });
});
