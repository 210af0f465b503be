import { EntityPathfinder, Goals, Influences } from '@mobwise/nav-core';
import type { NavigationSystem } from '@mobwise/nav-system';
import { boxCollides, type Point } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../../tools/testing/random';
import { at, box, horde, openSystem, plain, rank, until } from './horde';

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const lengthOf = (route: readonly Point[]) =>
  route.slice(1).reduce((sum, node, n) => sum + distance(node, route[n]!), 0);
const sourcesOf = (navigation: NavigationSystem) => navigation.metricsSnapshot().adaptiveSources;

describe.each([0, 1])('with %i workers, a crowd', (parallelism) => {
  it('shares while it chases a moving target round obstacles, and catches it', async () => {
    const [navigation, world, random] = [openSystem({ parallelism }), plain(), seeded(2)];
    for (let n = 0; n < 60; n++) {
      const foot = at(random.int(-20, 0), random.int(-30, 30));
      world.fill(foot, { ...foot, y: 3 }, 'stone');
    }
    const pack = horde(navigation, world, [...rank(40, -30), ...rank(40, -25)], { keepApart: false });
    for (let tick = 0; tick < 200; tick++) await pack.tick(at(5, -15 + tick * 0.15));
    for (let tick = 0; tick < 200; tick++) await pack.tick();

    expect(new Set(pack.mobs.map(({ controller }) => controller.state))).toEqual(new Set(['COMPLETED']));
    expect(Math.max(...pack.mobs.map(({ body }) => distance(body.position, at(5, 15))))).toBeLessThan(1.5);
    const { adaptiveSources, searches, searchTime } = navigation.metricsSnapshot();
    expect(adaptiveSources.total).toBeGreaterThan(800);
    expect(adaptiveSources.sharedHitRate).toBeGreaterThan(0.95);
    // Whatever took time and was no search was a build: about one for each block that the target moved.
    expect(searchTime.count - searches.completed).toBeLessThan(40);
  });

  it('is given routes as short as the best, or nearly so once the target has moved on', async () => {
    const [navigation, world, random] = [
      openSystem({ parallelism, sharedFields: { minCrowd: 4 } }),
      plain(),
      seeded(9),
    ];
    for (let n = 0; n < 500; n++) {
      const foot = at(random.int(-29, -1), random.int(-30, 30));
      world.fill(foot, { ...foot, y: 3 }, 'stone');
    }
    const starts = rank(30, -30);
    const pack = horde(navigation, world, starts);
    const excessTo = async (goal: Point) => {
      const before = navigation.metricsSnapshot();
      const routes = await pack.routes(goal);
      const best = (start: Point) =>
        new EntityPathfinder().findPath({ world, start, goal, box, limits: { heuristicWeight: 1 } });
      expect(routes.map((route) => distance(route.at(-1)!, goal))).toEqual(starts.map(() => 0));
      const hits = navigation.metricsSnapshot().since(before).adaptiveSources.SHARED_TARGET_FIELD;
      return { hits, excess: Math.max(...routes.map((route, n) => lengthOf(route) - best(starts[n]!).cost)) };
    };
    await excessTo(at(2, 0));
    expect(await excessTo(at(2, 0))).toEqual({ hits: 30, excess: expect.closeTo(0, 3) });
    for (let z = 1; z < 16; z += 2) {
      const { hits, excess } = await excessTo(at(2, z));
      expect(hits).toBe(30);
      // A route cannot lose more than the way to where the wide field was built, at most 6 blocks off, and back.
      expect(excess).toBeLessThanOrEqual(12);
    }
  });

  it('respects a drop that can be taken only one way', async () => {
    const [navigation, world] = [openSystem({ parallelism }), plain(20)];
    world.fill({ x: -20, y: 1, z: -20 }, { x: -1, y: 3, z: 20 }, 'stone');
    const down = await horde(navigation, world, rank(20, -8, 4)).routes(at(8, 0));
    expect(down.every((route) => route.some(({ movement }) => movement === 'FALL'))).toBe(true);
    const hits = sourcesOf(navigation).SHARED_TARGET_FIELD;
    expect(hits).toBeGreaterThanOrEqual(10);

    const up = await horde(navigation, world, rank(20, 8)).routes(at(-8, 0, 4));
    expect(up.flat().filter(({ y }) => y > 1)).toEqual([]);
    expect(sourcesOf(navigation).SHARED_TARGET_FIELD).toBe(hits);
  });

  it('is never led through a new wall, and takes the gap once one opens', async () => {
    const [navigation, world] = [openSystem({ parallelism }), plain()];
    const pack = horde(navigation, world, rank(20, -10));
    await pack.routes(at(10, 0));
    await pack.routes(at(11, 0));
    world.fill(at(0, -18), at(0, 18, 3), 'stone');
    const before = navigation.metricsSnapshot();
    const round = await pack.routes(at(11, 0));
    expect(round.flat().filter((node) => boxCollides(world, node, box))).toEqual([]);
    expect(round.map((route) => route.at(-1)!.x)).toEqual(Array(20).fill(11.5));
    expect(navigation.metricsSnapshot().since(before).adaptiveSources.FIELD_MISS_SEARCH).toBeGreaterThan(0);

    await pack.routes(at(11, 0));
    world.fill(at(0, 0), at(0, 0, 3), 'air');
    for (let again = 0; again < 4; again++) await pack.routes(at(11, 0));
    const afterGap = navigation.metricsSnapshot();
    expect(Math.max(...(await pack.routes(at(11, 0))).map(lengthOf))).toBeLessThan(30);
    expect(navigation.metricsSnapshot().since(afterGap).adaptiveSources.sharedHitRate).toBe(1);
  });

  it('widens its field for actors that join from farther off', async () => {
    const [navigation, world] = [openSystem({ parallelism }), plain()];
    await horde(navigation, world, rank(10, -4)).routes(at(0, 0));
    const before = navigation.metricsSnapshot();
    await horde(navigation, world, rank(60, -40)).routes(at(0, 0));
    expect(navigation.metricsSnapshot().since(before).adaptiveSources.SHARED_TARGET_FIELD).toBeGreaterThan(50);
  });
});

describe('a field', () => {
  it('answers Goals.near, stopping at the range', async () => {
    const navigation = openSystem({ parallelism: 0 });
    const routes = await horde(navigation, plain(), rank(20, -20)).routes(Goals.near(at(0, 0), 5));
    for (const route of routes) expect(route.filter((node) => distance(node, at(0, 0)) <= 5)).toEqual([route.at(-1)]);
    expect(sourcesOf(navigation).SHARED_TARGET_FIELD).toBeGreaterThan(5);
  });

  it('is shared only within one world and one kind of request', async () => {
    const [navigation, open, walled] = [openSystem({ parallelism: 0 }), plain(), plain()];
    const wall = [at(0, -12), at(0, 12, 3)] as const;
    walled.fill(...wall, 'stone');
    await horde(navigation, open, rank(20, -10)).routes(at(10, 0));
    const elsewhere = await horde(navigation, walled, rank(20, -10)).routes(at(10, 0));
    const wary = await horde(navigation, open, rank(20, -10), { influences: [Influences.zone(...wall)] }).routes(
      at(10, 0),
    );
    expect([...elsewhere, ...wary].flat().filter((node) => boxCollides(walled, node, box))).toEqual([]);
    expect(navigation.metricsSnapshot()).toMatchObject({
      sharedFields: { count: 3 },
      adaptiveSources: { INDIVIDUAL_SEARCH: 30, total: 60 },
    });
  });

  it('leads nobody into a forbidden zone that the target stands in', async () => {
    const navigation = openSystem({ parallelism: 0 });
    const influences = [Influences.zone(at(-3, -3), at(3, 3))];
    const routes = await horde(navigation, plain(20), rank(20, -15), { influences }).routes(at(0, 0));
    expect(routes.flat().filter((node) => distance(node, at(0, 0)) < 3)).toEqual([]);
  });

  it('is not built for a few actors, however often they ask, nor for a leash, which depends on the start', async () => {
    const [navigation, world] = [openSystem({ parallelism: 0 }), plain()];
    const few = horde(navigation, world, rank(7, -10));
    for (let again = 0; again < 3; again++) await few.routes(at(10, 0));
    await horde(navigation, world, rank(20, -10), { influences: [Influences.home(at(0, 0), 30)] }).routes(at(9, 9));
    expect(sourcesOf(navigation)).toMatchObject({ INDIVIDUAL_SEARCH: 21, UNSHARED_SEARCH: 20, total: 41 });
  });

  it('is not built for a small crowd with far to go, for which it would cost more than it saved', async () => {
    const navigation = openSystem({ parallelism: 0 });
    await horde(navigation, plain(), rank(12, -25)).routes(at(25, 0));
    expect(sourcesOf(navigation)).toMatchObject({ INDIVIDUAL_SEARCH: 12, total: 12 });
  });

  it('is not built for each actor of a crowd that scatters', async () => {
    const navigation = openSystem({ parallelism: 0 });
    const pack = horde(navigation, plain(), rank(30, -10));
    await pack.routes(at(0, 0));
    const before = navigation.metricsSnapshot();
    pack.mobs.forEach(({ controller }, n) => {
      controller.cancel();
      controller.moveTo(at(2 + (n % 6), Math.floor(n / 6)));
    });
    pack.steer();
    const { searchTime, searches } = navigation.metricsSnapshot().since(before);
    expect([searches.completed, searchTime.count]).toEqual([30, 31]);
  });

  it('can be switched off, from the start or while actors wait for it', async () => {
    const navigation = openSystem({ parallelism: 1, sharedFields: false });
    const pack = horde(navigation, plain(), rank(20, -10));
    await pack.routes(at(10, 0));
    expect(sourcesOf(navigation)).toMatchObject({ UNSHARED_SEARCH: 20, total: 20 });

    navigation.sharesFields = true;
    const routes = pack.routes(at(-20, 0));
    expect(navigation.metricsSnapshot().queue.deferredSearches).toBeGreaterThan(5);
    navigation.sharesFields = false;
    expect((await routes).map((route) => route.at(-1)!.x)).toEqual(Array(20).fill(-19.5));
    expect(navigation.metricsSnapshot()).toMatchObject({
      adaptiveSources: { sharedHitRate: 0 },
      sharedFields: { count: 0 },
    });
  });

  it('stays within the cap on memory, and those left without one still get routes', async () => {
    const maxBytes = 500_000;
    const [navigation, world] = [openSystem({ parallelism: 0, sharedFields: { maxBytes } }), plain()];
    const packs = [0, 1, 2, 3, 4].map(() => horde(navigation, world, rank(12, -10)));
    for (const [n, pack] of [...packs.entries(), ...packs.entries()]) {
      expect((await pack.routes(at(n, 0))).every((route) => route.at(-1)!.x === n + 0.5)).toBe(true);
      expect(navigation.metricsSnapshot().sharedFields.bytes).toSatisfy((bytes) => bytes > 0 && bytes <= maxBytes);
    }
    expect(sourcesOf(navigation).UNTRACKED_FALLBACK).toBeGreaterThan(0);
  });

  it('expires when nobody asks for it, and is built again when they do', async () => {
    const navigation = openSystem({ parallelism: 1, sharedFields: { expirySeconds: 0.5 } });
    const pack = horde(navigation, plain(), rank(20, -10));
    // A slow start of the worker can outlast the expiry, so ask until there has been a field.
    const share = async (hits: number) => {
      while (sourcesOf(navigation).SHARED_TARGET_FIELD <= hits) await pack.routes(at(10, 0));
    };
    await share(0);
    await until(() => navigation.metricsSnapshot().sharedFields.count === 0);
    await share(sourcesOf(navigation).SHARED_TARGET_FIELD);
  });

  it('is freed, with the wide one that it leans on, when its last actor closes', async () => {
    const navigation = openSystem({ parallelism: 0 });
    const pack = horde(navigation, plain(), rank(20, -30));
    for (const z of [0, 1, 2]) await pack.routes(at(0, z));
    expect(navigation.metricsSnapshot().sharedFields.count).toBe(2);
    for (const { controller } of pack.mobs) controller.close();
    expect(navigation.metricsSnapshot().sharedFields).toEqual({ count: 0, bytes: 0 });
  });
});
