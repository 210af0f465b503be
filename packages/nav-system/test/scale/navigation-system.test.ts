import { NavigationPlanCache } from '@mobwise/nav-cache';
import { PathResult } from '@mobwise/nav-core';
import { NavigationSystem } from '@mobwise/nav-system';
import { expect, it } from 'vitest';
import { seeded } from '../../../../tools/testing/random';
import { at, box, horde, openSystem, plain, rank, until } from './horde';

it('plans once, and replays the cached plan with no search', async () => {
  const [navigation, world] = [openSystem({ parallelism: 1 }), plain()];
  const routes = new NavigationPlanCache<string>(256);
  routes.put('guard:a-to-b', world.revision, await navigation.plan({ world, box, start: at(0, 0), goal: at(9, 4) }));

  const guards = horde(navigation, world, [at(0, 0), at(0, 5)]);
  const [near, far] = guards.mobs;
  const plan = routes.get('guard:a-to-b', world.revision, near!.body.position, 0.5)!;
  expect([near!.controller.follow(plan), far!.controller.follow(plan)]).toEqual([true, false]);
  for (let tick = 0; tick < 100; tick++) await guards.tick();
  expect(near!.controller).toMatchObject({ state: 'COMPLETED', routeStop: 'NOT_SEARCHED' });
  expect(navigation.metricsSnapshot()).toMatchObject({ searches: { submitted: 1 }, stalePlans: 1 });
  expect(Object.isFrozen(plan) && Object.isFrozen(plan.nodes)).toBe(true);
});

it('resolves a plan that is shed, aborted or invalid as one with no route', async () => {
  const navigation = openSystem({ parallelism: 1, queueCapacity: 0 });
  const [request, abort] = [{ world: plain(), box, start: at(0, 0), goal: at(9, 4) }, new AbortController()];
  const plans = [
    navigation.plan({ ...request, influences: 5, profile: 'odd' } as never),
    navigation.plan(request, abort),
    navigation.plan(request),
  ];
  expect(await navigation.submit(request)).toBe(PathResult.SHED);
  abort.abort();
  expect(await Promise.all(plans)).toMatchObject(
    ['INVALID_REQUEST', 'CANCELLED', 'SHED'].map((status) => ({ status, nodes: [] })),
  );
});

it('holds controllers to maximumConcurrentControllerSearches, and sheds none', async () => {
  const navigation = openSystem({ parallelism: 1, maximumConcurrentControllerSearches: 3, sharedFields: false });
  const pack = horde(navigation, plain(), rank(60, -10));
  pack.steer(at(10, 0));
  expect(navigation.metricsSnapshot().queue).toMatchObject({
    activeSearches: 1,
    queuedSearches: 2,
    deferredSearches: 57,
  });
  await until(() => navigation.metricsSnapshot().searches.completed === 60);
  pack.steer();
  expect(new Set(pack.mobs.map(({ controller }) => controller.state))).toEqual(new Set(['FOLLOWING']));
});

it('leaves a mob its route when its replan is shed, counts the shed, and gets it there', async () => {
  const limits = { maximumConcurrentControllerSearches: 1, maximumDeferredControllerSearches: 2 };
  const navigation = openSystem({ parallelism: 1, sharedFields: false, ...limits });
  const pack = horde(navigation, plain(), rank(10, -10), { keepApart: false });
  const all = (state: string) => pack.mobs.every(({ controller }) => controller.state === state);
  for (let tick = 0; tick < 200 && !all('FOLLOWING'); tick++) await pack.tick(at(40, 0));

  const before = navigation.metricsSnapshot();
  await pack.tick(at(10, 30));
  await pack.tick();
  expect(navigation.metricsSnapshot().since(before).searches).toMatchObject({ submitted: 10, rejected: 7 });
  expect(all('FOLLOWING')).toBe(true);
  for (let tick = 0; tick < 500 && !all('COMPLETED'); tick++) await pack.tick();
  expect(pack.mobs.map(({ body }) => Math.round(body.position.z / 5))).toEqual(Array(10).fill(6));
});

it('counts mobs that already stand on their goal in total only, and unreachable targets in neither', async () => {
  const [navigation, world] = [openSystem({ parallelism: 0 }), plain(8)];
  world.fill(at(5, -8), at(5, 8, 3), 'stone');
  const { mobs, tick } = horde(navigation, world, [at(0, 0), at(0, 3), at(0, -3)]);
  for (const [n, goal] of [at(0, 0), at(-4, 3), at(7, 0)].entries()) mobs[n]!.controller.moveTo(goal);
  for (let ticks = 0; ticks < 100; ticks++) await tick();
  expect(mobs.map(({ controller }) => controller.state)).toEqual(['COMPLETED', 'COMPLETED', 'PARTIAL']);
  expect(navigation.metricsSnapshot().controllerOutcomes).toMatchObject({
    total: 2,
    travelling: 1,
    unreachableTargets: 1,
  });
});

it('repeats exactly with no workers, whether or not the loop yields', async () => {
  async function play(yields: boolean) {
    const pack = horde(openSystem({ parallelism: 0 }), plain(), rank(20, -20));
    for (let tick = 0; tick < 80; tick++) {
      pack.steer(at(0, tick / 5));
      for (const { body } of pack.mobs) body.tick();
      if (yields) await new Promise((resolve) => setImmediate(resolve));
    }
    return pack.mobs.map(({ body }) => ({ ...body.position }));
  }
  const positions = await play(false);
  expect(positions.every(({ x }) => x > -15)).toBe(true);
  expect(await play(true)).toEqual(positions);
});

it.each([1, 2, 3])(
  'accounts for every request through random use, and ends them all on closing (seed %i)',
  async (seed) => {
    const [random, world] = [seeded(seed), plain()];
    const limits = { maximumConcurrentControllerSearches: 3, maximumDeferredControllerSearches: 10 };
    const navigation = openSystem({
      parallelism: 2,
      queueCapacity: 4,
      sharedFields: { minCrowd: 3, maxBytes: 2e6 },
      ...limits,
    });
    const pack = horde(navigation, world, rank(40, -20));
    const targets = [at(0, 0), at(10, 10)];
    for (let step = 0; step < 400; step++) {
      const target = random.pick(targets);
      Object.assign(target, at(random.int(0, 3), random.int(0, 12)));
      for (let asks = random.int(0, 25); asks > 0; asks--) {
        const { controller } = random.pick(pack.mobs);
        controller.cancel();
        controller.moveTo(target);
      }
      if (random.next() < 0.2)
        world.setBlock(at(random.int(-15, -5), random.int(-9, 9)), random.pick(['stone', 'air']));
      if (random.next() < 0.05) navigation.sharesFields = random.next() < 0.8;
      pack.steer();
      if (random.next() < 0.1) await pack.tick();
      else await new Promise((resolve) => setImmediate(resolve));

      const { searches, queue } = navigation.metricsSnapshot();
      // The pool's own count takes in the builds of fields, which are not searches.
      expect(searches.inFlight).toBeGreaterThanOrEqual(0);
      expect(searches.inFlight).toBeLessThanOrEqual(
        queue.activeSearches + queue.queuedSearches + queue.deferredSearches,
      );
      expect(queue.activeSearches + queue.queuedSearches).toBeLessThanOrEqual(3);
    }
    pack.steer(at(-40, 0));
    await navigation.close();
    const { searches, queue, sharedFields, adaptiveSources } = navigation.metricsSnapshot();
    expect([
      searches.inFlight,
      searches.failed,
      queue.activeSearches,
      queue.deferredSearches,
      sharedFields.bytes,
    ]).toEqual([0, 0, 0, 0, 0]);
    expect(adaptiveSources.total).toBe(searches.completed);
    expect(adaptiveSources.SHARED_TARGET_FIELD).toBeGreaterThan(0);
  },
);

it('names an option that is wrong', () => {
  expect(() => new NavigationSystem({ maximumConcurrentControllerSearches: 0 })).toThrow(/maximumConcurrent.* not 0/);
  expect(() => new NavigationSystem({ sharedFields: { maxBytes: -1 } })).toThrow(/sharedFields.maxBytes/);
  expect(() => new NavigationSystem({ sharedFields: { expirySeconds: 0 } })).toThrow(/sharedFields.expirySeconds/);
  expect(() => new NavigationSystem({ sharedFields: 'no' as never })).toThrow(/sharedFields must be/);
});
