import { Goals } from '@mobwise/mineflayer';
import { describe } from 'vitest';
import { ARRIVED, onServer } from './support/fixture';
import { ticks, until, VERSIONS } from './support/squid';

const EDITING = { dig: true, place: true, capabilities: { jumpGap: 0 } };

describe.concurrent.each(VERSIONS)('a bot that digs and places on flying-squid %s', (version) => {
  const it = onServer(version).concurrent;

  it('tunnels through a wall', async ({ squid, plot, distanceTo, expect }) => {
    await plot.corridor(7, 3);
    await plot.fill([0, 2, 0], [7, 2, 0], 'stone');
    await plot.fill([3, 0, 0], [4, 1, 0], 'iron_ore');
    const bot = await plot.join(undefined, { stick: 1, diamond_pickaxe: 1 });
    const protect = ['stone'];
    expect(await bot.navigator.goto(plot.at(6, 0, 0), { dig: { protect } })).toEqual({
      ...ARRIVED,
      blocksDug: 4,
      blocksPlaced: 0,
    });
    expect(await distanceTo(bot, plot.at(6, 0, 0))).toBeLessThan(0.5);
    expect(await squid.call('foulsOf', bot.username)).toEqual([]);
  });

  it('waits for a server that lags', async ({ squid, plot, expect }) => {
    await plot.corridor(3, 3);
    await plot.fill([0, 2, 0], [3, 2, 0], 'stone');
    await plot.fill([2, 1, 0], [2, 1, 0], 'dirt');
    const bot = await plot.join(undefined, { diamond_shovel: 1 });
    await squid.call('lagAtNextDig', bot.username);
    const trip = bot.navigator.goto(plot.at(3, 0, 0), { dig: { protect: ['stone'] } });
    await until(bot, () => bot.targetDigBlock);
    await ticks(bot, 120);
    await squid.call('catchUp', bot.username);
    expect(await trip).toMatchObject({ ...ARRIVED, blocksDug: 1 });
  });

  it('digs down to buried ore, and back up', async ({ squid, plot, distanceTo, expect }) => {
    await plot.fill([-4, 0, -4], [4, 5, 4], 'stone');
    await plot.fill([0, 1, 0], [0, 1, 0], 'coal_ore');
    const home = plot.at(0, 6, 0);
    const bot = await plot.join(home, { diamond_pickaxe: 1 });
    expect(await bot.navigator.goto(Goals.sight(plot.at(0, 1, 0)), { dig: true })).toMatchObject(ARRIVED);
    expect(bot.canSeeBlock(bot.blockAt(plot.at(0, 1, 0)))).toBe(true);
    expect(await bot.navigator.goto(home.offset(3, 0, 0), { dig: true })).toMatchObject(ARRIVED);
    expect(await distanceTo(bot, home.offset(3, 0, 0))).toBeLessThan(0.5);
    expect(await squid.call('foulsOf', bot.username)).toEqual([]);
  });

  it('believes a server that refuses, and digs elsewhere', async ({ squid, plot, distanceTo, expect }) => {
    await plot.fill([-1, 0, -1], [4, 2, 2], 'bedrock');
    await plot.fill([0, 0, 0], [3, 2, 1], 'air');
    await plot.fill([2, 0, 0], [2, 2, 1], 'dirt');
    const bot = await plot.join(undefined, { diamond_shovel: 1 });
    await squid.call('protectRow', bot.username, plot.at(0, 0, 0).floored().z);
    expect(await bot.navigator.goto(plot.at(3, 0, 0), { dig: { protect: ['stone'] } })).toMatchObject(ARRIVED);
    expect(await distanceTo(bot, plot.at(3, 0, 0))).toBeLessThan(0.5);
    expect([0, 1, 2].map((y) => bot.blockAt(plot.at(2, y, 0)).name)).toEqual(['dirt', 'dirt', 'dirt']);
  });

  it('bridges a ravine, starting from a block that opens when clicked', async ({ squid, plot, distanceTo, expect }) => {
    await plot.fill([0, 0, 0], [0, 7, 0], 'stone');
    await plot.fill([1, 7, 0], [1, 7, 0], 'crafting_table');
    await plot.fill([7, 0, 0], [7, 7, 0], 'stone');
    const bot = await plot.join(plot.at(0, 8, 0), { stick: 1, cobblestone: 6 });
    expect(await bot.navigator.goto(plot.at(7, 8, 0), EDITING)).toEqual({ ...ARRIVED, blocksDug: 0, blocksPlaced: 5 });
    expect(await distanceTo(bot, plot.at(7, 8, 0))).toBeLessThan(0.5);
    expect(bot.heldItem).toMatchObject({ name: 'cobblestone', count: 1 });
    expect(await squid.call('foulsOf', bot.username)).toEqual([]);
  });

  it('towers out of a pit', async ({ squid, plot, distanceTo, expect }) => {
    await plot.fill([-1, 0, -1], [1, 4, 1], 'bedrock');
    await plot.fill([0, 0, 0], [0, 4, 0], 'air');
    const bot = await plot.join(undefined, { dirt: 8 });
    expect(await bot.navigator.goto(plot.at(1, 5, 0), EDITING)).toEqual({ ...ARRIVED, blocksDug: 0, blocksPlaced: 4 });
    expect(await distanceTo(bot, plot.at(1, 5, 0))).toBeLessThan(0.5);
    expect(await squid.call('foulsOf', bot.username)).toEqual([]);
  });
});
