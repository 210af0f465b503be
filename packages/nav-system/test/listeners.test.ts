import { NavigationSystem } from '@mobwise/nav-system';
import { describe, expect, it } from 'vitest';
import { at, doorAt, mobIn, yardWith } from './support/stage';

const GOAL = at(12.5, 1, 0.5);
const typesOf = (mob) => mob.events.map(({ type }) => type);
const fail = () => {
  throw new Error('a bug in a listener');
};

describe('a listener', () => {
  it('may set the next goal, and can be removed', () => {
    const mob = mobIn(yardWith());
    const stop = mob.controller.on('completed', () => {
      stop();
      mob.controller.moveTo(at(0.5, 1, 6.5));
    });
    expect(mob.travel(GOAL)).toBe('COMPLETED');
    expect(Math.floor(mob.body.position.z)).toBe(6);
    expect(mob.navigation.metricsSnapshot().controllerOutcomes.completed).toBe(2);
  });

  it('must be a function, for an event that exists', () => {
    const { controller } = mobIn(yardWith());
    expect(() => controller.on('done', () => {})).toThrow(/no event "done"/);
    expect(() => controller.on('route', 5)).toThrow(/listener must be a function/);
  });

  it('that closes its controller still hears that the trip was cancelled', async () => {
    const mob = mobIn(yardWith());
    mob.controller.on('route', () => mob.controller.close());
    const outcome = mob.controller.goto(GOAL);
    mob.tick();
    expect(typesOf(mob)).toEqual(['replan', 'route', 'cancelled']);
    expect(await outcome).toEqual({ state: 'CANCELLED', reason: 'CLOSED' });
  });
});

describe('a listener that throws', () => {
  it('keeps no event from the others, and its error reaches the tick', () => {
    const mob = mobIn(yardWith());
    const heard = [];
    mob.controller.on('replan', fail);
    mob.controller.on('replan', () => heard.push('replan'));
    mob.controller.on('route', () => heard.push('route'));
    mob.controller.moveTo(GOAL);
    expect(() => mob.tick()).toThrow(/a bug/);
    expect(heard).toEqual(['replan', 'route']);
    expect(mob.finish()).toBe('COMPLETED');
  });

  it('does not lose the promise of goto, nor throw from an abort', async () => {
    const mob = mobIn(yardWith());
    mob.controller.on('failed', fail);
    mob.controller.on('cancelled', fail);
    expect(await mob.controller.goto(at(Number.NaN, 1, 0))).toMatchObject({ reason: 'INVALID_REQUEST' });
    expect(() => mob.tick()).toThrow(/a bug/);

    const abort = new AbortController();
    const outcome = mob.controller.goto(GOAL, abort);
    abort.abort();
    expect(await outcome).toMatchObject({ reason: 'CANCELLED' });
    expect(() => mob.tick()).toThrow(/a bug/);
    expect(typesOf(mob)).toEqual(['failed', 'cancelled']);
  });

  it('does not stop the system from closing', async () => {
    const [world, navigation] = [yardWith(), new NavigationSystem({ parallelism: 1 })];
    const mobs = [0, 1, 2].map((z) => mobIn(world, { navigation, from: at(0.5, 1, z + 0.5) }));
    for (const { controller } of mobs) controller.on('cancelled', fail);
    const outcomes = mobs.map(({ controller }) => controller.goto(GOAL));
    await expect(navigation.close()).rejects.toThrow(/a bug/);
    expect((await Promise.all(outcomes)).map(({ reason }) => reason)).toEqual(['CLOSED', 'CLOSED', 'CLOSED']);
    expect(mobs.map(typesOf)).toEqual([['cancelled'], ['cancelled'], ['cancelled']]);
    const late = await navigation.submit({ world, box: mobs[0].body.box, start: GOAL, goal: GOAL });
    expect(late.status).toBe('CANCELLED');
    await navigation.close();
  });
});

it.each(['cancel', 'close'])('lets a host %s a controller while it is asked for a door', (method) => {
  const world = yardWith([6, 1, -24, 6, 4, 24, 'stone'], ...doorAt(6, 0));
  const onDoor = () => {
    mob.controller[method]();
    return false;
  };
  const mob = mobIn(world, { capabilities: { openDoors: true }, body: { onDoor } });
  expect(mob.travel(GOAL)).toBe('CANCELLED');
  mob.tick(50);
  expect([mob.controller.active, typesOf(mob)]).toEqual([false, ['replan', 'route', 'cancelled']]);
});
