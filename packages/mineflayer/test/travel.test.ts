import { once } from 'node:events';
import { describe } from 'vitest';
import { ARRIVED, onServer } from './support/fixture';
import { heldBack, keysDown, type Plot, ticks, trailOf, until, VERSIONS } from './support/squid';

async function hangDoor(plot: Plot, x: number) {
  await plot.fill([x, 0, 0], [x, 0, 0], 'oak_door[facing=east,half=lower]');
  await plot.fill([x, 1, 0], [x, 1, 0], 'oak_door[facing=east,half=upper]');
  await plot.fill([x, 2, 0], [x, 2, 0], 'stone');
}

describe.each(VERSIONS)('a bot on flying-squid %s', (version) => {
  const it = onServer(version).concurrent;

  it('walks stairs, slabs, a ladder, a gap and water to its goal', async ({ plot, distanceTo, expect }) => {
    await plot.corridor(24, 11);
    await plot.fill([2, 0, 0], [2, 0, 0], 'oak_stairs[facing=east]');
    await plot.fill([3, 0, 0], [7, 0, 0], 'stone');
    await plot.fill([3, 1, 0], [3, 1, 0], 'oak_stairs[facing=east]');
    await plot.fill([4, 1, 0], [7, 1, 0], 'stone');
    await plot.fill([5, 2, 0], [5, 2, 0], 'oak_slab[type=bottom]');
    await plot.fill([6, 2, 0], [7, 2, 0], 'oak_slab[type=top]');
    await plot.fill([8, 0, 0], [10, 6, 0], 'stone');
    await plot.fill([7, 3, 0], [7, 6, 0], 'ladder[facing=west]');
    await plot.fill([13, 0, 0], [24, 6, 0], 'stone');
    await plot.fill([15, 4, 0], [21, 6, 0], 'water');
    const bot = await plot.join();
    const goal = plot.at(24, 7, 0);

    const { nodes } = await bot.navigator.plan(goal);
    const movements = new Set(nodes.map((node) => node.movement));
    for (const movement of ['STEP_UP', 'CLIMB', 'JUMP', 'SWIM']) expect(movements).toContain(movement);
    expect(await bot.navigator.goto(goal)).toEqual(ARRIVED);
    expect(keysDown(bot)).toEqual([]);
    expect(await distanceTo(bot, goal)).toBeLessThan(0.5);
  });

  it('reports a sealed goal as unreachable, from as near as it can get', async ({ plot, distanceTo, expect }) => {
    await plot.fill([7, 0, -1], [9, 2, 1], 'glass');
    await plot.fill([8, 0, 0], [8, 1, 0], 'air');
    const bot = await plot.join();
    const goal = plot.at(8, 0, 0);
    expect(await bot.navigator.goto(goal)).toEqual({ state: 'PARTIAL', reason: 'UNREACHABLE' });
    expect(await distanceTo(bot, goal)).toBeLessThan(2.5);

    // The trip is over: a way in does not set the bot off again.
    await plot.fill([7, 0, -1], [9, 2, 1], 'air');
    await ticks(bot, 20);
    expect(await distanceTo(bot, goal)).toBeGreaterThan(1.5);
  });

  it('reroutes round a wall that is built in its way', async ({ plot, distanceTo, expect }) => {
    const bot = await plot.join();
    const goal = plot.at(20, 0, 0);
    await until(bot, () => bot.blockAt(goal));
    const showWall = await heldBack(bot, () => plot.fill([16, 0, -4], [16, 2, 4], 'stone'));
    const trail = trailOf(bot);
    const trip = bot.navigator.goto(goal);
    await until(bot, () => bot.navigator.route.length > 0);
    expect(bot.navigator.route.every(({ z }) => z === goal.z)).toBe(true);
    showWall();
    expect(await trip).toEqual(ARRIVED);
    expect(Math.max(...trail.map(({ z }) => Math.abs(z - goal.z)))).toBeGreaterThan(4.5);
    expect(await distanceTo(bot, goal)).toBeLessThan(0.5);
  });

  it('climbs down a ladder', async ({ plot, distanceTo, expect }) => {
    await plot.fill([0, 0, 0], [1, 5, 0], 'stone');
    await plot.fill([2, 0, 0], [2, 5, 0], 'ladder[facing=east]');
    const bot = await plot.join(plot.at(0, 6, 0));
    const trail = trailOf(bot);
    expect(await bot.navigator.goto(plot.at(5, 0, 0))).toEqual(ARRIVED);
    // A fall would pass these heights in two or three ticks.
    expect(trail.filter(({ y }) => y > plot.at(0, 3.5, 0).y && y < plot.at(0, 5, 0).y).length).toBeGreaterThan(8);
    expect(await distanceTo(bot, plot.at(5, 0, 0))).toBeLessThan(0.5);
  });

  it('opens a door with one use, and shuts it if asked to', async ({ squid, plot, distanceTo, expect }) => {
    await plot.corridor(13);
    await hangDoor(plot, 9);
    const bot = await plot.join();
    expect(await bot.navigator.goto(plot.at(13, 0, 0), { closeDoors: true })).toEqual(ARRIVED);
    expect(await distanceTo(bot, plot.at(13, 0, 0))).toBeLessThan(0.5);
    expect(await squid.call('doorUsesOf', bot.username)).toBe(2);
    await until(bot, () => bot.blockAt(plot.at(9, 0, 0))!.getProperties().open === false);
  });

  it('gives up on a door that the server will not open', async ({ squid, plot, expect }) => {
    await plot.corridor(6);
    await hangDoor(plot, 3);
    const bot = await plot.join();
    await squid.call('lockOut', bot.username);
    expect(await bot.navigator.goto(plot.at(6, 0, 0))).toEqual({ state: 'STUCK', reason: 'DOOR_REFUSED' });
    expect(await squid.call('doorUsesOf', bot.username)).toBe(1);
    expect(keysDown(bot)).toEqual([]);
  });

  it('recovers from knock-back and from being put back', async ({ squid, plot, distanceTo, expect }) => {
    const bot = await plot.join();
    const goal = plot.at(20, 0, 0);
    const trail = trailOf(bot);
    // The bot stands still until it hears of each, or it could arrive before a busy server acts.
    const suffer = async (news, command, vector) => {
      bot.physicsEnabled = false;
      await Promise.all([news, squid.call(command, bot.username, vector)]);
      bot.physicsEnabled = true;
    };
    const trip = bot.navigator.goto(goal);
    await until(bot, () => bot.entity.position.x > goal.x - 18);
    await suffer(once(bot._client, 'entity_velocity'), 'knockBack', { x: -0.5, y: 0.4, z: 0.8 });
    await until(bot, () => trail.some(({ z }) => z > goal.z + 2) && bot.entity.onGround);
    await suffer(once(bot, 'forcedMove'), 'teleport', plot.at(3, 0, -6));
    expect(await trip).toEqual(ARRIVED);
    expect(await distanceTo(bot, goal)).toBeLessThan(0.5);
  });

  it('is stuck when the server keeps putting it back', async ({ squid, plot, expect }) => {
    // The goal is far enough that the bot cannot get there while a busy server pauses.
    await plot.corridor(26);
    const bot = await plot.join();
    await squid.call('holdWestOf', bot.username, plot.at(2, 0, 0).x);
    expect(await bot.navigator.goto(plot.at(26, 0, 0))).toEqual({ state: 'STUCK', reason: 'STALLED' });
  });

  it('reaches a goal beyond the chunks that it began with', async ({ plot, distanceTo, expect }) => {
    const bot = await plot.join();
    const goal = plot.at(40, 0, 0);
    expect(bot.blockAt(goal)).toBeNull();
    expect(await bot.navigator.goto(goal)).toEqual(ARRIVED);
    expect(await distanceTo(bot, goal)).toBeLessThan(0.5);
  });

  it('stops at the edge of its chunks when no more come', async ({ squid, plot, expect }) => {
    const bot = await plot.join();
    await squid.call('stopSendingChunks', bot.username);
    expect(await bot.navigator.goto(plot.at(200, 0, 0))).toEqual({ state: 'PARTIAL', reason: 'CHUNK_UNLOADED' });
    expect(bot.blockAt(bot.entity.position.offset(2, 0, 0))).toBeNull();
  });

  it('ends a trip when it dies, and travels again after the respawn', async ({ squid, plot, distanceTo, expect }) => {
    const bot = await plot.join();
    const trip = bot.navigator.follow({ position: plot.at(25, 0, 0) });
    await until(bot, () => bot.navigator.route.length > 0);
    await squid.call('kill', bot.username);
    expect(await trip).toEqual({ state: 'CANCELLED', reason: 'DIED' });
    expect(await bot.navigator.goto(plot.at(0, 0, 4))).toEqual(ARRIVED);
    expect(await distanceTo(bot, plot.at(0, 0, 4))).toBeLessThan(0.5);
  });

  it('sees the blocks of a new dimension, and none of the old', async ({ squid, plot, distanceTo, expect }) => {
    await plot.fill([6, 0, 0], [6, 3, 0], 'gold_block');
    await plot.fill([3, 0, -3], [3, 2, 3], 'netherrack', 'netherworld');
    const bot = await plot.join();
    const trip = bot.navigator.follow({ position: plot.at(0, 0, 20) });
    await until(bot, () => bot.navigator.route.length > 0);
    await Promise.all([once(bot, 'spawn'), squid.call('sendToNether', bot.username)]);
    expect(await trip).toEqual({ state: 'CANCELLED', reason: 'WORLD_CHANGED' });
    expect(bot.navigator.world).toMatchObject({ minY: 0, height: 256 });
    expect(await bot.navigator.goto(plot.at(6, 0, 0))).toEqual(ARRIVED);
    expect(await distanceTo(bot, plot.at(6, 0, 0))).toBeLessThan(0.5);
    expect(bot.navigator.world!.getBlock(plot.at(3, 0, 0))).toBe('minecraft:netherrack');
  });
});
