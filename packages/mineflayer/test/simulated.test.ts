import { Goals, Influences } from '@mobwise/mineflayer';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at, fill, GROUND, keysOf, outcomeOf, simulate, spawn, tick } from './support/simulation';

const ARRIVED = { state: 'COMPLETED', reason: 'ARRIVED' };
const travel = (bot, goal, options = {}, afterEach = undefined) =>
  outcomeOf(bot, bot.navigator.goto(goal, options), afterEach);

describe('a bot that is interrupted on its way over a gap', () => {
  const interruptions = {
    'is stopped': (bot) => bot.navigator.stop(),
    'gets other settings': (bot) => bot.navigator.goto(at(9, 0, 0), { capabilities: { jumpGap: 0 }, sprint: false }),
    'gets a closure': (bot) => bot.navigator.goto(at(0, 0, 0), { influences: [Influences.custom(() => 0)] }),
  };

  it.each(Object.keys(interruptions))('does not fall in when it %s, on any tick', async (name) => {
    const bot = simulate([[4, -12, -32, 5, -1, 31, 'air']]);
    let inMidLeap = 0;
    for (let delay = 9; delay < 28; delay++) {
      bot.teleport(at(0, 0, 0));
      void bot.navigator.goto(at(9, 0, 0));
      await tick(bot, delay);
      if (!bot.entity.onGround) inMidLeap++;
      interruptions[name](bot);
      await tick(bot, 18);
      bot.navigator.stop();
      await tick(bot, 18);
      expect([delay, bot.entity.position.y, keysOf(bot)]).toEqual([delay, GROUND, []]);
    }
    expect(inMidLeap).toBeGreaterThan(5);
  });
});

describe('trips', () => {
  it('go on when every tick brings a new goto with a threat in a new place', async () => {
    const bot = simulate();
    const threat = at(8, 0, 6);
    let outcome: unknown;
    for (let ticks = 0; ticks < 150 && outcome === undefined; ticks++) {
      threat.x += 0.01;
      void bot.navigator.goto(at(16, 0, 0), { influences: [Influences.fear([threat], { radius: 4 })] }).then((each) => {
        if (each.reason !== 'REPLACED') outcome = each;
      });
      await tick(bot);
    }
    expect(outcome).toEqual(ARRIVED);
  });

  it('run closures on this thread, for costs and for goals', async () => {
    const bot = simulate();
    const influences = [Influences.custom(({ x, z }) => (Math.floor(x) === 4 && z < 5 ? Number.POSITIVE_INFINITY : 0))];
    const east = Goals.custom({ estimate: ({ x }) => Math.max(8 - x, 0), reached: ({ x }) => x >= 8 });
    let furthestSouth = 0;
    const watch = () => (furthestSouth = Math.max(furthestSouth, bot.entity.position.z));
    expect(await travel(bot, east, { influences }, watch)).toEqual(ARRIVED);
    expect(bot.entity.position.x).toBeGreaterThan(8);
    expect(furthestSouth).toBeGreaterThan(5);
    expect((await bot.navigator.plan(at(0, 0, 0), { influences })).found).toBe(true);
    const broken = Goals.custom({ estimate: () => 0, reached: () => JSON.parse('{') });
    expect(await travel(bot, broken)).toMatchObject({ state: 'FAILED', message: expect.stringMatching(/JSON/) });
  });

  it('tell of their progress in events, whose listeners may begin the next trip', async () => {
    const bot = simulate();
    const seen = [];
    for (const type of ['replan', 'route', 'completed', 'cancelled']) bot.navigator.on(type, () => seen.push(type));
    const stopListening = bot.navigator.on('completed', () => void bot.navigator.goto(at(0, 0, 9)));
    await travel(bot, at(3, 0, 0));
    stopListening();
    bot.navigator.stop();
    expect(seen).toEqual(['replan', 'route', 'completed', 'cancelled']);
    expect(() => bot.navigator.on('goal_reached', () => {})).toThrow(/event/);
  });

  it('are quicker by sprint-jumping, which never lands on farmland', async () => {
    const bot = simulate([[8, -1, -32, 14, -1, 31, 'farmland']]);
    const ticksWith = async (sprintJump) => {
      let ticks = 0;
      bot.teleport(at(-28, 0, 0));
      const watch = () => {
        ticks++;
        if (bot.blockAt(at(0, -1, 0).set(bot.entity.position.x, GROUND - 1, 0)).name === 'farmland') {
          expect(bot.entity.position.y).toBeLessThanOrEqual(GROUND);
        }
      };
      expect(await travel(bot, at(28, 0, 0), { sprintJump }, watch)).toEqual(ARRIVED);
      return ticks;
    };
    expect(await ticksWith(true)).toBeLessThan(0.9 * (await ticksWith(false)));
  });

  it('dash over rough ground without a fall that hurts or a touch of lava', async () => {
    const random = seeded(17);
    const heightAt = (x, z) => Math.round(5 + 3 * Math.sin(x / 3.1) + 2 * Math.cos(z / 2.3 + x / 7));
    const isLava = (x, z) => (x * 7 + z * 13) % 61 === 0;
    const columns = Array.from({ length: 1600 }, (_, cell) => [(cell % 40) - 20, Math.floor(cell / 40) - 20]);
    const bot = simulate(columns.map(([x, z]) => [x, -1, z, x, heightAt(x, z) - 1, z, 'stone']));
    for (const [x, z] of columns) if (isLava(x, z)) fill(bot, [x, heightAt(x, z) - 1, z, 'lava']);
    const spot = () => {
      const [x, z] = random.pick(columns.filter((cell) => !isLava(...cell)));
      return at(x, heightAt(x, z), z);
    };
    bot.teleport(spot());
    let top = 0;
    const watch = () => {
      const { position, onGround, isInLava } = bot.entity;
      expect([top - position.y <= 3, isInLava]).toEqual([true, false]);
      top = onGround ? position.y : Math.max(top, position.y);
    };
    for (let trip = 0; trip < 8; trip++) {
      const options = { sprintJump: trip % 2 === 0, capabilities: { jumpGap: 0 } };
      expect(await travel(bot, spot(), options, watch)).toEqual(ARRIVED);
    }
  });

  it('keep an idle bot afloat if it is told to', async () => {
    const bot = simulate([[-3, -8, -3, 3, -1, 3, 'water']]);
    await tick(bot, 100);
    expect(bot.entity.position.y).toBeLessThan(GROUND - 2);
    bot.navigator.configure({ stayAfloat: true });
    await tick(bot, 80);
    await tick(bot, 60, () => expect(bot.entity.position.y + 1.62).toBeGreaterThan(GROUND));
  });

  it('drop into water from a height, and dive under a wall', async () => {
    const bot = simulate([
      [-32, 0, -32, 31, 0, 31, 'barrier'],
      [1, -9, 0, 1, 0, 0, 'air'],
      [1, -12, 0, 5, -10, 0, 'water'],
      [5, -9, 0, 6, -7, 0, 'air'],
    ]);
    bot.teleport(at(0, 1, 0));
    expect(await travel(bot, at(6, -9, 0))).toEqual(ARRIVED);
  });
});

describe('following and fleeing', () => {
  it.each([0, 2])('complete only within a range of %d', async (range) => {
    const bot = simulate();
    const entity = spawn(bot, 'bat', at(6, 10, 0));
    const follow = () => outcomeOf(bot, bot.navigator.follow(entity, { range, once: true }));
    expect(await follow()).toEqual({ state: 'PARTIAL', reason: 'UNREACHABLE' });
    entity.position = at(12, 0, 3).offset(0.4, 0, -0.4);
    expect(await follow()).toEqual(ARRIVED);
    expect(bot.entity.position.distanceTo(entity.position)).toBeLessThanOrEqual(Math.max(range, 0.5));
  });

  it('succeed when the bot picks the item up', async () => {
    const bot = simulate();
    const item = spawn(bot, 'item', at(6, 0, 0));
    const pickUp = () => {
      if (!item.isValid || bot.entity.position.distanceTo(item.position) > 1.5) return;
      bot.emit('playerCollect', bot.entity, item);
      item.isValid = false;
    };
    expect(await outcomeOf(bot, bot.navigator.follow(item, { range: 0 }), pickUp)).toEqual(ARRIVED);
  });

  it("leave the user's keys alone while the bot waits in range", async () => {
    const bot = simulate();
    const entity = spawn(bot, 'player', at(6, 0, 0));
    void bot.navigator.follow(entity, { range: 3 });
    await tick(bot, 40);
    for (const key of ['sneak', 'jump']) bot.setControlState(key, true);
    await tick(bot, 30, () => expect(keysOf(bot)).toEqual(['jump', 'sneak']));
    entity.position = at(16, 0, 0);
    await tick(bot, 80);
    expect(bot.entity.position.distanceTo(entity.position)).toBeLessThan(3);
  });

  it('keep away for as long as the threat is there, if told to', async () => {
    const bot = simulate();
    const threat = spawn(bot, 'zombie', at(-2, 0, 0));
    const fleeing = bot.navigator.flee(threat, { range: 6, once: false });
    for (let round = 0; round < 2; round++) {
      await tick(bot, 50);
      expect(bot.entity.position.distanceTo(threat.position)).toBeGreaterThan(5.7);
      threat.position = bot.entity.position.offset(-1, 0, 0);
    }
    threat.isValid = false;
    expect(await outcomeOf(bot, fleeing)).toEqual({ state: 'CANCELLED', reason: 'TARGET_GONE' });
  });
});

describe('digging and placing', () => {
  const RAVINE = [3, -12, -32, 7, -1, 31, 'air'];

  it('are off unless asked for', async () => {
    const bot = simulate([RAVINE]);
    bot.give({ dirt: 64, iron_pickaxe: 1 });
    expect((await travel(bot, at(9, 0, 0))).state).toBe('PARTIAL');
    expect(bot.inventory.items()[0].count).toBe(64);
  });

  it.each([1, 4])('bridge, tower and dig with answers %d ticks late, and count the blocks', async (latency) => {
    const bot = simulate([RAVINE]);
    bot.server.latency = latency;
    bot.give({ stick: 1, wooden_pickaxe: 1, diamond_pickaxe: 1, cobblestone: 3, dirt: 6 });
    const options = { dig: true, place: true, capabilities: { jumpGap: 0 } };
    expect(await travel(bot, at(9, 0, 0), options)).toEqual({ ...ARRIVED, blocksDug: 0, blocksPlaced: 5 });
    expect(await travel(bot, Goals.height(GROUND + 3), options)).toEqual({ ...ARRIVED, blocksDug: 0, blocksPlaced: 3 });
    expect(bot.inventory.items().slice(3)).toMatchObject([{ name: 'cobblestone', count: 1 }]);
    expect(await travel(bot, Goals.near(at(12, -3, 0), 0, { snap: false }), options)).toMatchObject(ARRIVED);
    expect([bot.entity.position.y, bot.heldItem.name]).toEqual([GROUND - 3, 'diamond_pickaxe']);
  });

  it('dig a deep shaft on one plan', async () => {
    const bot = simulate();
    bot.give({ netherite_pickaxe: 1 });
    const replans = [];
    bot.navigator.on('replan', ({ reason }) => replans.push(reason));
    expect(await travel(bot, Goals.height(GROUND - 13), { dig: true })).toMatchObject({ ...ARRIVED, blocksDug: 13 });
    expect(replans).toEqual(['NEW_TARGET']);
  });

  it('go another way where the server refuses, and leave no hole that is not there', async () => {
    const bot = simulate([[3, 0, -32, 3, 3, 31, 'dirt']]);
    bot.give({ diamond_shovel: 1 });
    bot.server.protects = ({ z }) => z === 0;
    const refused = [];
    bot.navigator.on('editRefused', ({ cell }) => refused.push(cell));
    expect(await travel(bot, at(6, 0, 0), { dig: true })).toMatchObject(ARRIVED);
    expect(refused.length).toBeGreaterThan(0);
    for (const cell of refused) expect(bot.navigator.world.getBlock(cell)).toBe('minecraft:dirt');
  });

  it('take a block that the server sends again for a refusal, without waiting out their patience', async () => {
    const bot = simulate();
    bot.give({ diamond_pickaxe: 1 });
    bot.server.protects = () => true;
    const refused = [];
    bot.navigator.on('editRefused', ({ cell }) => refused.push(cell));
    void bot.navigator.goto(Goals.height(GROUND - 1), { dig: true });
    while (!bot.targetDigBlock) await tick(bot);
    const { position, stateId } = bot.targetDigBlock;
    bot.world.setBlockStateId(position, stateId);
    await tick(bot, 40);
    expect(refused).toEqual([{ ...position }]);
  });

  it.each([0, 4, 8, 12])('go on with the next best tool when one wears out %d ticks into a dig', async (delay) => {
    const bot = simulate();
    bot.give({ diamond_pickaxe: 1, stone_pickaxe: 1 });
    const refused = [];
    bot.navigator.on('editRefused', (event) => refused.push(event));
    const trip = bot.navigator.goto(Goals.height(GROUND - 3), { dig: true });
    while (!bot.targetDigBlock) await tick(bot);
    await tick(bot, delay);
    bot.heldItem.count = 0;
    expect([await outcomeOf(bot, trip), refused]).toEqual([{ ...ARRIVED, blocksDug: 3, blocksPlaced: 0 }, []]);
  });

  it('keep to the blocks and the count that they are given', async () => {
    const bot = simulate([RAVINE]);
    bot.give({ dirt: 64, oak_planks: 8 });
    const cross = (place) => travel(bot, at(9, 0, 0), { place, capabilities: { jumpGap: 0 } });
    expect(await cross({ count: 4 })).toMatchObject({ state: 'PARTIAL', blocksPlaced: 0 });
    expect((await cross({ count: -1 })).message).toMatch(/place\.count/);
    expect((await cross({ blocks: ['oak_plank'] })).message).toMatch(/did you mean "oak_planks"/);
    expect((await cross({ blocks: ['sand'] })).message).toMatch(/sand/);
    expect(await cross({ blocks: ['oak_planks'] })).toMatchObject(ARRIVED);
    expect(bot.inventory.items().map(({ count }) => count)).toEqual([64, 3]);
  });

  it('leave a bot that is stopped on a bridge standing on it', async () => {
    const bot = simulate([RAVINE]);
    for (let delay = 10; delay < 40; delay += 3) {
      fill(bot, [3, -1, -2, 7, -1, 2, 'air']);
      bot.teleport(at(1, 0, 0));
      bot.give({ dirt: 64 });
      void bot.navigator.goto(at(9, 0, 0), { place: true, capabilities: { jumpGap: 0 } });
      await tick(bot, delay);
      bot.navigator.stop();
      await tick(bot, 20);
      expect([delay, bot.entity.position.y, keysOf(bot)]).toEqual([delay, GROUND, []]);
    }
  });
});

describe("mineflayer's physics", () => {
  const DOOR = 64 << 4;
  const [OPEN, UPPER] = [4, 8];

  it.each(['1.8.8', '1.12.2'])('has the true shapes of open doors on %s, at each facing and hinge', async (version) => {
    const bot = simulate([], { version });
    for (const [facing, hinge] of [0, 1, 2, 3].flatMap((each) => [
      [each, 0],
      [each, 1],
    ])) {
      // Facings 0 and 2 are east and west.
      const along = (ahead, y, aside) => (facing % 2 === 0 ? [ahead, y, aside] : [aside, y, ahead]);
      fill(bot, [-4, 0, -4, 4, 2, 4, 'stone'], [...along(-3, 0, 0), ...along(3, 1, 0), 'air']);
      fill(bot, [0, 0, 0, DOOR + OPEN + facing], [0, 1, 0, DOOR + UPPER + hinge]);
      bot.teleport(at(...along(-3, 0, 0)));
      expect([facing, hinge, await travel(bot, at(...along(3, 0, 0)))]).toEqual([facing, hinge, ARRIVED]);
    }
  });

  it.each([
    ['1.8.8', 'update_attributes', { key: 'generic.movementSpeed' }],
    ['1.18.2', 'entity_update_attributes', { name: 'minecraft:generic.movement_speed' }],
    ['1.21.4', 'entity_update_attributes', { key: 'generic.movement_speed' }],
  ])('feels Speed on %s, and counts a sprint once', async (version, packet, naming) => {
    const bot = simulate([], { version });
    const sprinting = version === '1.21.4' ? 'minecraft:sprinting' : '662a6b8d-da3e-4c1c-8813-96ea6097278d';
    const modifiers = [
      { uuid: 'speed', amount: 0.4, operation: 2 },
      { uuid: sprinting, amount: 0.3, operation: 2 },
    ];
    bot._client.emit(packet, { entityId: bot.entity.id, properties: [{ ...naming, value: 0.1, modifiers }] });
    let [last, topSpeed] = [bot.entity.position.x, 0];
    const watch = () => {
      topSpeed = Math.max(topSpeed, bot.entity.position.x - last);
      last = bot.entity.position.x;
    };
    expect(await travel(bot, at(12, 0, 0), {}, watch)).toEqual(ARRIVED);
    expect(topSpeed).toBeCloseTo(0.2806 * 1.4, 2);
  });
});
