import { getEventListeners, once } from 'node:events';
import { createNavigator, Goals, Influences, navigator } from '@mobwise/mineflayer';
import { NavigationSystem } from '@mobwise/nav-system';
import type { Bot } from 'mineflayer';
import { Vec3 } from 'vec3';
import { describe, expect, it as plainIt } from 'vitest';
import { ARRIVED, onServer } from './support/fixture';
import { keysDown, ticks, trailOf, until, VERSIONS } from './support/squid';

const cancelled = (reason: string) => ({ state: 'CANCELLED', reason });
const setOff = (bot: Bot) => until(bot, () => keysDown(bot).includes('forward'));
const apart = (a: Bot, b: Bot) => a.entity.position.distanceTo(b.entity.position);

/** The two must have joined one after the other: a bot never sees a player who spawns during its own login. */
async function sighted(bot: Bot, other: Bot) {
  await until(bot, () => bot.entities[other.entity.id]);
  return bot.entities[other.entity.id];
}

describe('trips', () => {
  const it = onServer(VERSIONS[0]).concurrent;

  it('go to a block, near a point, to a column and to any of several', async ({ plot, distanceTo, expect }) => {
    const bot = await plot.join();
    expect(await bot.navigator.goto(plot.at(3, 0, 0).floored())).toEqual(ARRIVED);
    expect(await distanceTo(bot, plot.at(3, 0, 0))).toBeLessThan(0.3);
    expect(await bot.navigator.goto(Goals.near(plot.at(11, 0, 0), 4))).toEqual(ARRIVED);
    expect(await distanceTo(bot, plot.at(11, 0, 0))).toBeCloseTo(4, 0);
    await plot.fill([7, 0, 3], [7, 0, 3], 'stone');
    await until(bot, () => bot.blockAt(plot.at(7, 0, 3))!.name === 'stone');
    expect(await bot.navigator.goto(Goals.column(plot.at(7, 0, 3).x, plot.at(7, 0, 3).z))).toEqual(ARRIVED);
    expect(await distanceTo(bot, plot.at(7, 1, 3))).toBeLessThan(0.5);
    expect(await bot.navigator.goto(Goals.anyOf([plot.at(20, 0, 3), plot.at(4, 0, 3)]))).toEqual(ARRIVED);
    expect(await distanceTo(bot, plot.at(4, 0, 3))).toBeLessThan(0.5);
  });

  it('end when stopped, aborted, replaced or disconnected', async ({ squid, plot, expect }) => {
    const bot = await plot.join();
    const far = plot.at(25, 0, 0);
    expect(bot.navigator.state).toBe('IDLE');
    const stopped = bot.navigator.goto(far);
    await setOff(bot);
    expect(bot.navigator).toMatchObject({ state: 'FOLLOWING', active: true });
    bot.navigator.stop();
    expect(keysDown(bot)).toEqual([]);
    expect(await stopped).toEqual(cancelled('CANCELLED'));

    const [first, second] = [new AbortController(), new AbortController()];
    const replaced = bot.navigator.goto(far, { signal: first.signal });
    const aborted = bot.navigator.goto(far, { signal: second.signal });
    expect(await replaced).toEqual(cancelled('REPLACED'));
    expect(getEventListeners(first.signal, 'abort')).toEqual([]);
    first.abort();
    expect(await bot.navigator.goto(far, { signal: first.signal })).toEqual(cancelled('CANCELLED'));
    await setOff(bot);
    second.abort();
    expect(await aborted).toEqual(cancelled('CANCELLED'));
    expect(bot.navigator).toMatchObject({ state: 'CANCELLED', active: false, route: [] });

    // This trip cannot end by itself, however late the kick comes.
    const dropped = bot.navigator.follow({ position: far });
    await squid.call('kick', bot.username);
    expect(await dropped).toEqual(cancelled('DISCONNECTED'));
    expect(await bot.navigator.goto(far)).toEqual(cancelled('DISCONNECTED'));
    expect((await bot.navigator.plan(far)).status).toBe('CANCELLED');
  });

  it('get there when they are asked for afresh on every tick', async ({ plot, expect }) => {
    const bot = await plot.join();
    let outcome: unknown;
    await until(bot, () => {
      void bot.navigator.goto(plot.at(6, 0, 0), { sprint: false }).then((each) => {
        if (each.reason !== 'REPLACED') outcome = each;
      });
      return outcome;
    });
    expect(outcome).toEqual(ARRIVED);
  });

  it('end when the physics is switched off', async ({ plot, expect }) => {
    const bot = await plot.join();
    bot.physicsEnabled = false;
    expect(await bot.navigator.goto(plot.at(6, 0, 0))).toMatchObject({ state: 'STUCK', reason: 'STALLED' });
  });

  it('follow an entity until it is gone', async ({ plot, expect }) => {
    const [bot, leader] = [await plot.join(), await plot.join(plot.at(6, 0, 0))];
    const entity = await sighted(bot, leader);
    expect(await bot.navigator.follow(entity, { range: 3, once: true })).toEqual(ARRIVED);
    expect(apart(bot, leader)).toBeLessThan(3.5);

    const following = bot.navigator.follow(entity);
    for (const stop of [plot.at(14, 0, 0), plot.at(14, 0, 8)]) {
      await leader.navigator.goto(stop);
      await until(bot, () => apart(bot, leader) < 2.5 && bot.navigator.state === 'COMPLETED');
    }
    await ticks(bot, 20);
    const trail = trailOf(bot);
    await ticks(bot, 10);
    expect(trail[0].distanceTo(trail.at(-1)!)).toBeLessThan(0.01);
    leader.quit();
    expect(await following).toEqual(cancelled('TARGET_GONE'));
  });

  it('flee an entity that gives chase, or a point', async ({ plot, distanceTo, expect }) => {
    const [bot, hunter] = [await plot.join(plot.at(2, 0, 0)), await plot.join()];
    void hunter.navigator.goto(plot.at(4, 0, 0));
    const threat = await sighted(bot, hunter);
    expect(await bot.navigator.flee(threat, { range: 10 })).toEqual(ARRIVED);
    expect(bot.entity.position.distanceTo(threat.position)).toBeGreaterThan(9);
    const place = bot.entity.position.clone();
    expect(await bot.navigator.flee(place, { range: 4 })).toEqual(ARRIVED);
    expect(await distanceTo(bot, place)).toBeGreaterThan(3.7);
  });

  it('sprint, looking ahead, unless told not to or hungry', async ({ squid, plot, expect }) => {
    const bot = await plot.join();
    const trail = trailOf(bot);
    const topSpeed = async (x: number, options = {}) => {
      trail.length = 0;
      await bot.navigator.goto(plot.at(x, 0, 0), options);
      return Math.max(...trail.slice(1).map((place, tick) => place.distanceTo(trail[tick])));
    };
    expect(await topSpeed(8)).toBeCloseTo(0.28, 2);
    expect(Math.sin(bot.entity.yaw)).toBeLessThan(-0.7);
    expect(await topSpeed(0, { sprint: false })).toBeCloseTo(0.216, 2);
    await Promise.all([once(bot, 'health'), squid.call('setFood', bot.username, 6)]);
    expect(await topSpeed(8)).toBeCloseTo(0.216, 2);
  });

  it('keep out of a wall at coordinates where the physics rounds a bot into it', async ({ squid, plot, expect }) => {
    await squid.call('fill', new Vec3(-2, 5, 0), new Vec3(-2, 5, 0), 'stone');
    const bot = await plot.join(new Vec3(-2.3, 5, 0.5));
    const trail = trailOf(bot);
    expect(await bot.navigator.goto(new Vec3(-1.5, 6, 0.5))).toEqual(ARRIVED);
    expect(trail.filter(({ x, y }) => x > -2.29 && y < 6)).toEqual([]);
  });

  it('are planned without moving, by the settings of the moment', async ({ plot, distanceTo, expect }) => {
    const bot = await plot.join();
    const goal = plot.at(8, 0, 0);
    expect(await bot.navigator.plan(goal)).toMatchObject({ found: true, cost: 8 });
    expect(await bot.navigator.plan(goal, { start: plot.at(5, 0, 0) })).toMatchObject({ found: true, cost: 3 });
    bot.navigator.configure({ influences: [Influences.sphere(plot.at(4, 0, 0), 2)] });
    expect((await bot.navigator.plan(goal)).cost).toBeGreaterThan(9);
    expect((await bot.navigator.plan(goal, { influences: [] })).cost).toBe(8);
    expect((await bot.navigator.plan(goal, { signal: AbortSignal.abort() })).status).toBe('CANCELLED');
    expect(await distanceTo(bot, plot.at(0, 0, 0))).toBeLessThan(0.01);
  });

  it('say what is wrong with a bad call', async ({ plot, expect }) => {
    const bot = await plot.join();
    const { navigator } = bot;
    const goal = plot.at(3, 0, 0);
    const calls = [
      [() => navigator.goto(undefined), /goal must be a point/],
      [() => navigator.goto({ x: 1, y: Number.NaN, z: 1 }), /goal/],
      [() => navigator.goto(Goals.near(goal, -1)), /goal\.range/],
      [() => navigator.goto({ ...goal, isEnd() {} }), /mineflayer-pathfinder/],
      [() => navigator.goto(bot.entity), /position/],
      [() => navigator.goto(goal, { canDig: true }), /no setting "canDig"/],
      [() => navigator.follow(null), /entity must have a position/],
      [() => navigator.flee(goal, { range: 'far' }), /range/],
    ];
    for (const [call, message] of calls) {
      expect(await call()).toEqual({
        state: 'FAILED',
        reason: 'INVALID_REQUEST',
        message: expect.stringMatching(message),
      });
    }
    expect(() => navigator.configure({ sprint: false, limits: { maxPathLength: -1 } })).toThrow(/maxPathLength/);
    expect(await navigator.goto(goal)).toEqual(ARRIVED);
  });

  it('may be asked for before the login', async ({ plot, expect }) => {
    const bot = await plot.connect();
    bot.loadPlugin(navigator);
    await once(bot, 'inject_allowed');
    await expect(bot.navigator.plan(plot.at(3, 0, 0))).rejects.toThrow(/not logged in/);
    expect(await bot.navigator.goto(plot.at(20, 0, 0))).toEqual(ARRIVED);
  });

  it("run on the user's pool, with a plugin loaded after the spawn", async ({ plot, expect }) => {
    const navigation = new NavigationSystem({ parallelism: 1 });
    const bot = await plot.connect();
    await once(bot, 'spawn');
    bot.loadPlugin(createNavigator({ navigation }));
    bot.loadPlugin(navigator);
    expect(await bot.navigator.goto(plot.at(3, 0, 0))).toEqual(ARRIVED);
    expect(navigation.metricsSnapshot().searchTime.count).toBeGreaterThan(0);
    const trip = bot.navigator.goto(plot.at(20, 0, 0));
    await setOff(bot);
    await navigation.close();
    expect(await trip).toEqual(cancelled('CLOSED'));
    expect(await bot.navigator.goto(plot.at(0, 0, 0))).toMatchObject({
      state: 'FAILED',
      message: expect.stringMatching(/closed/),
    });
  });
});

plainIt.each([
  [{ navigation: {} }, /NavigationSystem/],
  [{ sprint: 'yes' }, /sprint/],
  [{ capabilities: { canOpenDoors: true } }, /no capability "canOpenDoors"/],
  [{ capabilities: { jumpGap: 4 } }, /jumpGap is 4/],
  [{ profile: { costs: { WATR: 1 } } }, /WATER/],
])('createNavigator refuses %j', (options, message) => {
  expect(() => createNavigator(options)).toThrow(message);
});
