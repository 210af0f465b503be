import { createRequire } from 'node:module';
import everything, { goals, Movements, pathfinder } from '@mobwise/mineflayer-pathfinder';
import { Vec3 } from 'vec3';
import { describe, expect, it, vi } from 'vitest';
import { at, fill, GROUND, outcomeOf, simulate, spawn, tick } from '../../mineflayer/test/support/simulation';

/** mineflayer-pathfinder 2.4.5 itself. */
const real = createRequire(new URL('../../../apps/bench/', import.meta.url))('mineflayer-pathfinder');

const EVENTS = ['goal_updated', 'path_reset', 'path_update', 'goal_reached', 'path_stop'];
const VAULT = [
  [7, -1, -1, 9, 2, 1, 'bedrock'],
  [8, 0, 0, 8, 1, 0, 'air'],
];

const join = (fills = [], { plugin = pathfinder, ...rest } = {}) => simulate(fills, { plugin, ...rest });
const block = (x, y, z, { GoalBlock } = goals) => new GoalBlock(x, GROUND + y, z);
const cellOf = (bot) => bot.entity.position.floored().offset(0, -GROUND, 0).toArray();
/** Gives undefined at the goal, or else the name of the error. */
const go = async (bot, goal, afterEach = undefined) =>
  (await outcomeOf(bot, bot.pathfinder.goto(goal), afterEach))?.name;

function record(bot) {
  const log = [];
  for (const type of EVENTS)
    bot.on(type, (event) =>
      log.push([type, event?.status ?? (typeof event === 'string' ? event : [])].flat().join(' ')),
    );
  return log;
}

describe('the package', () => {
  it('has every export, goal, setting and method of the real one', () => {
    const [ours, theirs] = [join(), join([], { plugin: real.pathfinder })];
    const missing = (a, b) => Object.keys(a).filter((name) => !(name in b));
    const required = createRequire(import.meta.url)('@mobwise/mineflayer-pathfinder');
    expect([missing(real, everything), missing(real, required), missing(real.goals, goals)]).toEqual([[], [], []]);
    expect(missing(theirs.pathfinder, ours.pathfinder)).toEqual([]);
    const [mine, other] = [ours.pathfinder.movements, theirs.pathfinder.movements];
    const differing = Object.keys(other).filter(
      (name) => !(name in mine) || (!(other[name] instanceof Object) && other[name] !== mine[name]),
    );
    expect(differing).toEqual(['canOpenDoors']);
    for (const name of ['blocksCantBreak', 'blocksToAvoid', 'fences', 'carpets', 'emptyBlocks', 'scafoldingBlocks']) {
      expect([name, new Set(mine[name])]).toEqual([name, new Set(other[name])]);
    }
  });

  it('emits the same events in the same order', async () => {
    const [ours, theirs] = await Promise.all(
      [everything, real].map(async (pkg) => {
        const bot = join([], { plugin: pkg.pathfinder });
        // A first trip, so that no search below waits for a worker to start.
        await go(bot, block(1, 0, 0, pkg.goals));
        bot.pathfinder.tickTimeout = bot.pathfinder.thinkTimeout = 60_000;
        const log = record(bot);
        const untilRoute = async () => {
          while (log.at(-1) !== 'path_update success') await tick(bot);
          await tick(bot, 3);
        };
        const first = bot.pathfinder.goto(block(20, 0, 0, pkg.goals)).catch(({ name }) => name);
        await untilRoute();
        bot.pathfinder.setMovements(new pkg.Movements(bot));
        await untilRoute();
        const second = bot.pathfinder.goto(block(0, 0, 20, pkg.goals));
        await untilRoute();
        bot.pathfinder.stop();
        const errors = [await first, (await outcomeOf(bot, second)).name];
        return [errors, await go(bot, block(2, 0, 2, pkg.goals)), await go(bot, block(2, 0, 2, pkg.goals)), log];
      }),
    );
    expect(ours).toEqual(theirs);
    expect(ours[0]).toEqual(['GoalChanged', 'PathStopped']);
  });
});

describe('goals', () => {
  class GoalEast extends goals.Goal {
    heuristic = (node) => Math.max(7 - node.x, 0);
    isEnd = (node) => node.x >= 7;
  }
  const [x, y, z] = [9, GROUND, 4];
  const make = {
    GoalBlock: (g) => new g.GoalBlock(x, y + 1, z),
    GoalNear: (g) => new g.GoalNear(x, y, z, 3),
    GoalXZ: (g) => new g.GoalXZ(x, z),
    GoalNearXZ: (g) => new g.GoalNearXZ(x, z, 2.5),
    GoalY: (g) => new g.GoalY(y + 1),
    GoalGetToBlock: (g) => new g.GoalGetToBlock(x, y, z),
    GoalFollow: (g) => new g.GoalFollow({ position: at(9, 1, 4) }, 2),
    GoalInvert: (g) => new g.GoalInvert(new g.GoalNear(1, y, 0, 5)),
    'GoalInvert of a column': (g) => new g.GoalInvert(new g.GoalNearXZ(1, 0, 5)),
    GoalCompositeAny: (g) => new g.GoalCompositeAny([new g.GoalBlock(-20, y, 0), new g.GoalXZ(3, 3)]),
    GoalCompositeAll: (g) => new g.GoalCompositeAll([new g.GoalNearXZ(x, z, 3), new g.GoalY(y + 1)]),
    GoalPlaceBlock: (g, bot) =>
      new g.GoalPlaceBlock(new Vec3(x, y, z + 1), bot.world, {
        range: 3,
        facing: 'south',
        faces: [new Vec3(0, 0, -1)],
      }),
    'goal that a user wrote': () => new GoalEast(),
    "goal with a built-in's name": () =>
      new (class GoalNear extends goals.Goal {
        isEnd(node) {
          return node.z === 3;
        }
      })(),
  };

  it.each(Object.keys(make))('end where the %s is met, whichever package they are from', async (name) => {
    const bot = join([[x, 0, z, 'stone']]);
    for (const source of [goals, real.goals]) {
      bot.teleport(at(0, 0, 0));
      expect(await go(bot, make[name](source, bot))).toBeUndefined();
      expect(make[name](real.goals, bot).isEnd(bot.entity.position.floored())).toBe(true);
      expect(bot.pathfinder.goal).toBeNull();
    }
  });

  it('bring a buried block into view without digging it', async () => {
    const bot = join([[4, -4, 0, 'coal_ore']]);
    bot.give({ diamond_pickaxe: 1 });
    const ore = new Vec3(4, GROUND - 4, 0);
    expect(await go(bot, new goals.GoalBreakBlock(ore.x, ore.y, ore.z, bot))).toBeUndefined();
    expect(bot.blockAt(ore).name).toBe('coal_ore');
    expect(new goals.GoalLookAtBlock(ore, bot.world).isEnd(bot.entity.position.floored())).toBe(true);
  });

  it('are met on a path or a slab, by the name of either cell', async () => {
    const bot = join([
      [4, -1, 0, 'dirt_path'],
      [8, 0, 0, 'oak_slab'],
    ]);
    for (const goal of [block(4, 0, 0), block(8, 0, 0), block(4, -1, 0), block(8, 1, 0)])
      expect(await go(bot, goal)).toBeUndefined();
    expect(bot.blockAt(at(4, -1, 0)).name).toBe('dirt_path');
  });

  it('go on for ever if they are dynamic', async () => {
    const bot = join();
    const log = record(bot);
    const entity = spawn(bot, 'player', at(8, 0, 0));
    const apart = () => bot.entity.position.distanceTo(entity.position);
    for (const [goal, holds] of [
      [new goals.GoalFollow(entity, 2), () => apart() < 3],
      [new goals.GoalInvert(new goals.GoalFollow(entity, 4)), () => apart() > 3.5],
    ]) {
      bot.pathfinder.setGoal(goal, true);
      for (let round = 0; round < 2; round++) {
        await tick(bot, 60);
        expect([holds(), bot.pathfinder.isMoving(), bot.pathfinder.goal]).toEqual([true, false, goal]);
        // To the bot's other side, and then on to the bot.
        const away = bot.entity.position.minus(entity.position).normalize();
        entity.position = bot.entity.position.plus(away.scaled(goal.entity && round === 0 ? 8 : 1));
      }
    }
    expect(log).not.toContain('goal_reached');
  });

  it('keep a follower within striking distance of a player who walks away', async () => {
    const bot = join();
    bot.teleport(at(-20, 0, 0));
    const entity = { position: at(-16, 0, 0) };
    bot.pathfinder.setGoal(new goals.GoalFollow(entity, 2), true);
    let ticksInReach = 0;
    for (let step = 0; step < 160; step++) {
      entity.position.x += 0.216;
      await tick(bot, 1);
      if (step >= 60 && bot.entity.position.distanceTo(entity.position) <= 3.5) ticksInReach++;
    }
    expect(ticksInReach).toBeGreaterThan(80);
  });
});

describe('goto', () => {
  it('rejects where there is no way, keeps the goal, and sets off when a way opens', async () => {
    const bot = join(VAULT);
    const goal = block(8, 0, 0);
    expect(await go(bot, goal)).toBe('NoPath');
    await tick(bot, 60);
    expect([bot.pathfinder.goal, bot.pathfinder.isMoving()]).toEqual([goal, false]);
    fill(bot, [7, 0, 0, 7, 1, 0, 'air']);
    await tick(bot, 60);
    expect([bot.pathfinder.goal, cellOf(bot)]).toEqual([null, [8, 0, 0]]);
  });

  it('rejects on a timeout, beyond the search radius, and on a disconnection', async () => {
    const bot = join([[3, 0, -12, 3, 3, 12, 'bedrock']]);
    bot.pathfinder.searchRadius = 4;
    bot.pathfinder.movements.canDig = false;
    expect(await go(bot, block(6, 0, 0))).toBe('NoPath');
    Object.assign(bot.pathfinder, { searchRadius: -1, thinkTimeout: 0 });
    const hopeless = bot.pathfinder.goto({ heuristic: () => 0, isEnd: () => false });
    // With no turn of the event loop between these ticks, the search gets no time at all.
    for (let ticks = 0; ticks < 3; ticks++) bot.tick();
    await expect(hopeless).rejects.toMatchObject({ name: 'Timeout' });
    const dropped = bot.pathfinder.goto(block(6, 0, 0));
    bot.emit('end');
    await expect(dropped).rejects.toMatchObject({ name: 'PathStopped' });
    bot.removeAllListeners('end');
  });

  it('does not time out because the process was held up while a worker searched', async () => {
    const bot = join();
    const trip = bot.pathfinder.goto(block(6, 0, 0));
    bot.tick();
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 60_000);
    bot.tick();
    clock.mockRestore();
    expect(await outcomeOf(bot, trip)).toBeUndefined();
  });

  it('survives an idle stop, and a goal that is set when the last is reached', async () => {
    const bot = join();
    bot.pathfinder.stop();
    let next: Promise<void>;
    bot.once('goal_reached', () => (next = bot.pathfinder.goto(block(3, 0, 5))));
    expect(await go(bot, block(3, 0, 0))).toBeUndefined();
    expect([await outcomeOf(bot, next), cellOf(bot)]).toEqual([undefined, [3, 0, 5]]);
  });

  it("rejects with what a user's goal threw, and refuses what is no goal", async () => {
    const bot = join();
    const broken = { heuristic: () => 0, isEnd: ({ x }) => x > 2 && JSON.parse('{') };
    expect((await outcomeOf(bot, bot.pathfinder.goto(broken))).message).toMatch(/JSON/);
    await expect(bot.pathfinder.goto(at(1, 0, 0))).rejects.toThrow(/isEnd/);
  });
});

describe('Movements', () => {
  const WALL = [3, 0, -32, 3, 2, 31, 'dirt'];
  const pathTo = (bot, goal) =>
    [...bot.pathfinder.getPathFromTo(bot.pathfinder.movements, null, goal, { timeout: 60_000 })].at(-1).result;
  const dug = ({ path }) => path.flatMap(({ toBreak }) => toBreak);

  it('digs and places by default, and says when it does', async () => {
    const bot = join([WALL, [6, -12, -32, 10, -1, 31, 'air']]);
    const doing = new Set();
    const watch = () => doing.add(`${bot.pathfinder.isMining()} ${bot.pathfinder.isBuilding()}`);
    bot.give({ diamond_shovel: 1, cobblestone: 5 });
    expect(await go(bot, block(12, 0, 0), watch)).toBeUndefined();
    expect([...doing]).toEqual(['false false', 'true false', 'false true']);
  });

  it('is live, in its switches, sets and closures', () => {
    const bot = join([WALL]);
    const { movements } = bot.pathfinder;
    const goal = block(6, 0, 0);
    const dirt = bot.blockAt(at(3, 0, 0));
    expect([dug(pathTo(bot, goal)).length, movements.safeToBreak(dirt)]).toEqual([2, true]);
    movements.exclusionAreasBreak.push(({ position }) => (position.z < 4 ? 100 : 0));
    expect([dug(pathTo(bot, goal)).map(({ z }) => z), movements.safeToBreak(dirt)]).toEqual([[4, 4], false]);
    movements.blocksCantBreak.add(dirt.type).add(bot.registry.blocksByName.stone.id);
    expect(pathTo(bot, goal).status).toBe('noPath');
    bot.give({ dirt: 8 });
    expect(pathTo(bot, goal).path.flatMap(({ toPlace }) => toPlace).length).toBe(2);
    movements.scafoldingBlocks = [bot.registry.itemsByName.sand.id];
    expect(pathTo(bot, goal).status).toBe('noPath');
  });

  it.each([100, Number.POSITIVE_INFINITY])('forbids digging and placing that cost %d', (cost) => {
    const bot = join([WALL]);
    bot.give({ dirt: 8 });
    const statusWith = (costs) => {
      Object.assign(bot.pathfinder.movements, costs);
      return pathTo(bot, block(6, 0, 0)).status;
    };
    expect([statusWith({ digCost: cost }), statusWith({ placeCost: cost })]).toEqual(['success', 'noPath']);
  });

  it.each([
    ['gravityBlocks', (movements, { type }) => movements.gravityBlocks.add(type)],
    ['liquids', (movements, { type }) => movements.liquids.add(type)],
    ['safeToBreak', (movements) => Object.assign(movements, { safeToBreak: ({ position }) => position.z !== 0 })],
  ])('digs elsewhere when its %s says so', (_, change) => {
    const bot = join([WALL, [3, 2, 0, 'gold_block'], [2, -1, -32, 4, -1, 31, 'bedrock']]);
    const rows = () => dug(pathTo(bot, block(6, 0, 0))).map(({ z }) => Math.abs(z));
    expect(rows()).toEqual([0, 0]);
    change(bot.pathfinder.movements, bot.blockAt(at(3, 2, 0)));
    expect(rows()).toEqual([1, 1]);
  });

  it('names blocks by the ids of an old game version', () => {
    const bot = join([[3, 0, -32, 3, 3, 31, (5 << 4) | 2]], { version: '1.12.2' });
    const { movements } = bot.pathfinder;
    expect(pathTo(bot, block(6, 0, 0)).status).toBe('success');
    movements.blocksCantBreak.add(bot.registry.blocksByName.planks.id).add(bot.registry.blocksByName.stone.id);
    expect(pathTo(bot, block(6, 0, 0)).status).toBe('noPath');
  });

  it('measures a drop to the block that is landed on', () => {
    const bot = join([[3, -4, 0, 3, -1, 0, 'air']]);
    bot.pathfinder.movements.canDig = false;
    expect(pathTo(bot, block(3, -4, 0)).status).toBe('noPath');
    bot.pathfinder.movements.maxDropDown = 5;
    expect(pathTo(bot, block(3, -4, 0)).status).toBe('success');
  });

  it.each(['closure', 'entity', 'block'])(
    'steers a trip round a forbidden %s that appears on the way',
    async (kind) => {
      const bot = join([[12, 0, -1, 12, 0, 1, 'poppy']]);
      const { movements } = bot.pathfinder;
      const trip = bot.pathfinder.goto(block(16, 0, 0));
      await tick(bot, 10);
      if (kind === 'closure') movements.exclusionAreasStep.push(({ name }) => (name === 'poppy' ? 100 : 0));
      if (kind === 'block') movements.blocksToAvoid.add(bot.registry.blocksByName.poppy.id);
      if (kind === 'entity') movements.entitiesToAvoid.add(spawn(bot, 'creeper', at(12, 0, 0), { width: 2.9 }).name);
      movements.allowParkour = false;
      const watch = () => {
        const { x, z } = bot.entity.position;
        if (Math.abs(x - 12.5) < 0.2) expect(Math.abs(z - 0.5)).toBeGreaterThan(1.5);
      };
      expect(await outcomeOf(bot, trip, watch)).toBeUndefined();
    },
  );

  it('may be one from the real package', async () => {
    const bot = join([WALL]);
    bot.give({ stick: 1, diamond_shovel: 1 });
    bot.pathfinder.setMovements(new real.Movements(bot));
    expect(await go(bot, block(6, 0, 0))).toBeUndefined();
    const best = (y) => bot.pathfinder.bestHarvestTool(bot.blockAt(at(3, y, 5)))?.name;
    expect([best(0), best(-1)]).toEqual(['diamond_shovel', 'stick']);
  });
});

describe('searches on this thread', () => {
  it('answer at once, without the start', () => {
    const bot = join();
    bot.pathfinder.tickTimeout = 60_000;
    const { status, path, cost } = bot.pathfinder.getPathTo(bot.pathfinder.movements, block(3, 0, 0));
    expect([status, cost, path.map(({ hash }) => hash)]).toEqual([
      'success',
      3,
      [1, 2, 3].map((x) => `${x},${GROUND},0`),
    ]);
    expect(path[0].distanceTo(at(1, 0, 0))).toBe(0);
  });

  it('go in slices, and give up in time', () => {
    const bot = join();
    const statuses = (options) =>
      [...bot.pathfinder.getPathFromTo(new Movements(bot), new Vec3(-20, GROUND, 0), block(20, 0, 9), options)].map(
        ({ result }) => result.status,
      );
    const sliced = statuses({ tickTimeout: 0, timeout: 60_000 });
    expect([new Set(sliced.slice(0, -1)), sliced.at(-1)]).toEqual([new Set(['partial']), 'success']);
    expect(statuses({ timeout: 0 })).toEqual(['timeout']);
  });
});
