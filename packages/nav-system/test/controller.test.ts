import { Body } from '@mobwise/mob-physics';
import { Goals, Influences } from '@mobwise/nav-core';
import { describe, expect, it } from 'vitest';
import { apart, at, HUMANOID, mobIn, pen, searchesDone, systemFor, yardWith } from './support/stage';

const GOAL = at(12.5, 1, 0.5);
const outcomesOf = (mob) => mob.navigation.metricsSnapshot().controllerOutcomes;
const searchesOf = (mob) => mob.navigation.metricsSnapshot().searches.submitted;

describe('moveTo', () => {
  it('goes from IDLE through COMPUTING and FOLLOWING to COMPLETED, and says so', () => {
    const mob = mobIn(yardWith());
    const { controller } = mob;
    const states = [controller.state];
    controller.on('completed', () => states.push(controller.state));
    controller.moveTo(GOAL);
    states.push(controller.state);
    mob.tick();
    states.push(controller.state);
    mob.finish();
    expect(states).toEqual(['IDLE', 'COMPUTING', 'FOLLOWING', 'COMPLETED']);
    expect(mob.events).toMatchObject([
      { type: 'replan', reason: 'NEW_TARGET' },
      { type: 'route', status: 'FOUND', stop: 'REACHED' },
      { type: 'completed', state: 'COMPLETED', reason: 'ARRIVED' },
    ]);
    expect(outcomesOf(mob)).toMatchObject({ completed: 1, travelling: 1 });
  });

  it.each([
    ['near', Goals.near(GOAL, 3), (end) => apart(end, GOAL) < 3.1 && apart(end, GOAL) > 1.9],
    ['column', Goals.column(12, 4), (end) => Math.floor(end.x) === 12 && Math.floor(end.z) === 4],
    ['awayFrom', Goals.awayFrom(at(0, 1, 0), 9), (end) => apart(end, at(0, 1, 0)) > 8.9],
    ['anyOf', Goals.anyOf([GOAL, at(-4.5, 1, 0.5)]), (end) => end.x < -4],
    ['a point in the air', at(12.5, 9, 0.5), (end) => apart(end, GOAL) < 0.2],
  ])('takes a goal of %s, given every tick, with one search', (_, goal, isMet) => {
    const mob = mobIn(yardWith());
    for (let tick = 0; tick < 100; tick++) {
      mob.controller.moveTo(goal);
      mob.tick();
    }
    expect([mob.controller.state, isMet(mob.body.position), searchesOf(mob)]).toEqual(['COMPLETED', true, 1]);
    expect(outcomesOf(mob).travelling).toBe(1);
  });

  it('completes on its first tick where the mob already is, and counts no travel', () => {
    const mob = mobIn(yardWith());
    mob.controller.moveTo(at(0.7, 1, 0.5));
    mob.tick();
    expect([mob.controller.state, searchesOf(mob)]).toEqual(['COMPLETED', 0]);
    expect(outcomesOf(mob)).toMatchObject({ completed: 1, travelling: 0 });
  });

  it('copies a live goal', () => {
    const mob = mobIn(yardWith());
    const goal = { ...GOAL };
    mob.controller.moveTo(goal);
    goal.x = -10;
    mob.finish();
    expect(mob.body.position.x).toBeCloseTo(12.5, 0);
  });

  it.each([at(Number.NaN, 1, 0), at(0, 9000, 0), undefined, Goals.anyOf([])])('fails on a goal of %o', (goal) => {
    const mob = mobIn(yardWith());
    mob.controller.moveTo(GOAL);
    mob.controller.moveTo(goal);
    expect(mob.events).toMatchObject([
      { type: 'failed', reason: 'INVALID_REQUEST', message: expect.stringMatching(/goal/) },
    ]);
    expect(mob.travel(GOAL)).toBe('COMPLETED');
  });

  it.each([0, 3, 12])(
    'chases every tick without stopping or doubling back, with searches %i ticks late',
    async (latency) => {
      const world = yardWith(
        [-24, 0, -24, 120, 0, 40, 'stone'],
        [20, 1, -24, 40, 1, 40, 'stone'],
        [28, 2, -24, 33, 2, 40, 'stone'],
      );
      const navigation = systemFor({ parallelism: latency === 0 ? 0 : 1 });
      const mob = mobIn(world, { navigation });
      for (let tick = 0; tick < 300; tick++) {
        mob.controller.moveTo(at(9 + tick * 0.25, 3, 3 * Math.sin(tick / 15)));
        mob.tick();
        if (latency > 0 && tick % latency === 0) await searchesDone(navigation);
      }
      const steps = mob.trail.slice(5).map((place, index) => [place, mob.trail[index + 4]]);
      expect(steps.filter(([now, before]) => now.x < before.x - 0.01)).toEqual([]);
      expect(steps.filter(([now, before]) => apart(now, before) < 0.05)).toEqual([]);
      expect(mob.body.position.x).toBeGreaterThan(52);
      expect(new Set(mob.replans)).toEqual(new Set(['NEW_TARGET']));
    },
  );

  it('turns round when the goal moves behind it', async () => {
    const navigation = systemFor({ parallelism: 1 });
    const mob = mobIn(yardWith(...pen(-20, 0, 20, 0)), { navigation });
    for (let tick = 0; tick < 400 && mob.controller.state !== 'COMPLETED'; tick++) {
      mob.controller.moveTo(at(tick < 40 ? 19.5 : -9.5, 1, 0.5));
      mob.tick();
      if (tick % 15 === 0) await searchesDone(navigation);
    }
    expect(mob.body.position.x).toBeCloseTo(-9.5, 0);
    expect(Math.max(...mob.trail.map(({ x }) => x))).toBeLessThan(11);
  });

  it('keeps its route through a shed, and tries again', async () => {
    const world = yardWith();
    const limits = { maximumConcurrentControllerSearches: 1, maximumDeferredControllerSearches: 1 };
    const navigation = systemFor({ parallelism: 1, ...limits });
    const mob = mobIn(world, { navigation });
    mob.controller.moveTo(at(20.5, 1, 0.5));
    mob.tick();
    await searchesDone(navigation);
    mob.tick(10);
    for (const z of [-9.5, -12.5]) mobIn(world, { navigation, from: at(0.5, 1, z) }).travel(at(9, 1, z), 1);
    mob.controller.moveTo(at(10.5, 1, 15.5));
    for (let tick = 0; tick < 300 && mob.controller.active; tick++) {
      mob.tick();
      if (tick > 5) await searchesDone(navigation);
      if (mob.controller.active) expect(mob.controller.state).toBe('FOLLOWING');
    }
    expect(mob.replans).toEqual(['NEW_TARGET', 'NEW_TARGET', 'SHED_RETRY']);
    expect(mob.events.filter(({ type }) => type === 'shed')).toHaveLength(1);
    expect(apart(mob.body.position, at(10.5, 1, 15.5))).toBeLessThan(0.2);
  });
});

describe('follow', () => {
  const planFor = (mob, changes = {}) =>
    mob.navigation.plan({ world: mob.body.world, start: at(0.5, 1, 0.5), goal: GOAL, box: HUMANOID, ...changes });

  it('replays a plan with no search', async () => {
    const mob = mobIn(yardWith([6, 1, -3, 6, 3, 3, 'stone']), { from: at(1.2, 1, 1.4) });
    expect(mob.controller.follow(await planFor(mob))).toBe(true);
    expect([mob.controller.state, mob.controller.routeStop]).toEqual(['FOLLOWING', 'NOT_SEARCHED']);
    expect([mob.finish(), searchesOf(mob), mob.replans]).toEqual(['COMPLETED', 1, []]);
    expect(apart(mob.body.position, GOAL)).toBeLessThan(0.2);
  });

  it('refuses and counts a stale plan, and carries on as it was', async () => {
    const mob = mobIn(yardWith(), { from: at(0.5, 1, 2.5) });
    mob.controller.moveTo(at(-5.5, 1, 2.5));
    expect(mob.controller.follow(await planFor(mob))).toBe(false);
    expect(mob.navigation.metricsSnapshot().stalePlans).toBe(1);
    expect([mob.finish(), Math.round(mob.body.position.x + 0.5)]).toEqual(['COMPLETED', -5]);
  });

  it('refuses a plan for another body, or with no route', async () => {
    const mob = mobIn(yardWith());
    for (const changes of [{ box: { width: 0.4, height: 1 } }, { mode: 'FLYING' }, { goal: at(Number.NaN, 0, 0) }]) {
      expect(mob.controller.follow(await planFor(mob, changes))).toBe(false);
    }
    expect([mob.controller.state, mob.navigation.metricsSnapshot().stalePlans]).toEqual(['IDLE', 0]);
    expect(() => mob.controller.follow(undefined)).toThrow(/NavigationPlan/);
  });

  it('ends a partial plan as PARTIAL', async () => {
    const mob = mobIn(yardWith());
    mob.controller.follow(await planFor(mob, { limits: { maxPathLength: 5 } }));
    expect([mob.finish(), mob.controller.reason, mob.controller.targetUnreachable]).toEqual([
      'PARTIAL',
      'PLAN_ENDED',
      false,
    ]);
  });

  it("keeps out of the zones that shaped a plan, though they are not the controller's", async () => {
    const mob = mobIn(yardWith());
    mob.controller.follow(await planFor(mob, { influences: [Influences.zone(at(5, 1, -1), at(6, 2, 1))] }));
    mob.finish();
    expect(mob.trail.filter(({ x, z }) => x > 4.7 && x < 7.3 && z > -1.3 && z < 2.3)).toEqual([]);
  });
});

describe('goto', () => {
  it.each([
    ['ARRIVED', 'COMPLETED', (mob) => mob.finish()],
    ['CANCELLED', 'CANCELLED', (mob) => mob.controller.cancel()],
    ['CANCELLED', 'CANCELLED', (_, abort) => abort.abort()],
    ['REPLACED', 'CANCELLED', (mob) => mob.controller.moveTo(at(3, 1, 9))],
    ['REPLACED', 'CANCELLED', (mob) => mob.controller.goto(GOAL)],
    ['CLOSED', 'CANCELLED', (mob) => mob.controller.close()],
    ['CLOSED', 'CANCELLED', (mob) => mob.navigation.close()],
    ['REMOVED', 'CANCELLED', (mob) => Object.assign(mob.body, { alive: false }) && mob.tick()],
    ['UNREACHABLE', 'PARTIAL', (mob) => mob.body.world.fill(at(8, 1, -24), at(8, 4, 24), 'stone') ?? mob.finish()],
  ])('settles as %s', async (reason, state, act) => {
    const mob = mobIn(yardWith());
    const abort = new AbortController();
    const outcome = mob.controller.goto(GOAL, { signal: abort.signal });
    mob.tick(5);
    act(mob, abort);
    expect(await outcome).toEqual({ state, reason });
  });

  it('settles at once on a bad goal, an aborted signal or a closed controller', async () => {
    const { controller } = mobIn(yardWith());
    expect(await controller.goto(at(0, Number.NaN, 0))).toMatchObject({ state: 'FAILED', reason: 'INVALID_REQUEST' });
    expect(await controller.goto(GOAL, { signal: AbortSignal.abort() })).toMatchObject({ reason: 'CANCELLED' });
    controller.close();
    expect(await controller.goto(GOAL)).toMatchObject({ reason: 'CLOSED' });
  });

  it('lets go of its signal once it has settled', async () => {
    const mob = mobIn(yardWith());
    const abort = new AbortController();
    mob.controller.goto(at(3.5, 1, 0.5), { signal: abort.signal });
    mob.finish();
    mob.controller.moveTo(GOAL);
    abort.abort();
    expect(mob.finish()).toBe('COMPLETED');
  });

  it('reports what a search threw', async () => {
    const influences = [Influences.custom(() => JSON.parse('{'))];
    const mob = mobIn(yardWith(), { influences });
    const outcome = mob.controller.goto(GOAL);
    mob.finish();
    expect(await outcome).toEqual({ state: 'FAILED', reason: 'SEARCH_FAILED', message: expect.stringMatching(/JSON/) });
  });
});

describe('options', () => {
  it.each([
    [{ mode: 'FLYING' }, /mode is FLYING, but the entity's is GROUND/],
    [{ capabilities: { stepHeight: 1 } }, /stepHeight is 1, but the entity manages only 0.6/],
    [{ capabilities: { jumpHeight: 2 } }, /jumpHeight/],
    [{ capabilities: { jumpGap: 5 } }, /jumpGap/],
    [{ limits: { maxPathLength: -1 } }, /maxPathLength/],
    [{ profile: { costs: { WATR: 1 } } }, /WATER/],
    [{ pace: 2 }, /pace/],
    [{ maxDetour: Number.NaN }, /maxDetour/],
    [{ closeDoors: 'yes' }, /closeDoors/],
  ])('refuses %o', (options, message) => {
    expect(() => mobIn(yardWith(), options)).toThrow(message);
  });

  it("plans for the entity's own step and jump", () => {
    const world = yardWith([6, 1, -24, 6, 2, 24, 'stone']);
    expect(mobIn(world).travel(GOAL)).toBe('PARTIAL');
    expect(mobIn(world, { body: { jumpHeight: 2 } }).travel(GOAL)).toBe('COMPLETED');
    expect(mobIn(world, { body: { stepHeight: 2 } }).travel(GOAL)).toBe('COMPLETED');
  });

  it('refuses what is no entity, and a closed system', async () => {
    const navigation = systemFor();
    expect(() => navigation.controller({ position: GOAL })).toThrow(/drives a Body/);
    await navigation.close();
    expect(() => navigation.controller(new Body({ world: yardWith(), position: GOAL, box: HUMANOID }))).toThrow(
      /closed/,
    );
  });
});
