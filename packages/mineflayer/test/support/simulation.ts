import { createRequire } from 'node:module';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { navigator } from '@mobwise/mineflayer';
import { Vec3 } from 'vec3';
import { afterAll, onTestFinished } from 'vitest';
import { SimulatedBot } from '../../../../apps/bench/src/suites/bots/simulated-bot';

// The benchmark's bot, which has mineflayer's physics but no connection, and ticks as fast as it is told to.
const require = createRequire(new URL('../../../../apps/bench/', import.meta.url));

/** Where a bot's feet are on the flat land, which is stone and reaches 32 blocks each way. */
export const GROUND = 16;
/** The middle of a cell's floor. Heights are counted from the ground, here and in fills. */
export const at = (x, y, z) => new Vec3(x + 0.5, GROUND + y, z + 0.5);

/** `[x0, y0, z0, x1, y1, z1, block]`, or `[x, y, z, block]`. A block is a name or a state id. */
export function fill({ world, registry }, ...fills) {
  for (const each of fills) {
    const [[x0, y0, z0], [x1, y1, z1], block] = [each.slice(0, 3), each.slice(-4, -1), each.at(-1)];
    const id = typeof block === 'number' ? block : registry.blocksByName[block].defaultState;
    for (let x = x0; x <= x1; x++) {
      for (let y = y0; y <= y1; y++)
        for (let z = z0; z <= z1; z++) world.setBlockStateId(new Vec3(x, GROUND + y, z), id);
    }
  }
}

const flatColumns = new Map();

function flatColumn(registry) {
  const Chunk = require('prismarine-chunk')(registry);
  const shape = { minY: 0, worldHeight: 256 };
  if (!flatColumns.has(registry)) {
    const column = new Chunk(shape);
    for (let cell = 0; cell < 4096; cell++) {
      const position = new Vec3(cell & 15, cell >> 8, (cell >> 4) & 15);
      column.setBlockStateId(position, registry.blocksByName[position.y === 0 ? 'bedrock' : 'stone'].defaultState);
    }
    flatColumns.set(registry, { Chunk, json: column.toJson() });
  }
  const known = flatColumns.get(registry);
  return known.Chunk.fromJson(known.json);
}

const registries = new Map();

/** The pool closes when its last bot quits. This one stays, so that each test need not wait for a new worker. */
let keeper: SimulatedBot | undefined;
afterAll(() => void keeper?.emit('end'));

/** A bot at `at(0, 0, 0)`, which quits when the test ends. */
export function simulate(fills = [], { version = '1.21.4', plugin = navigator } = {}) {
  if (!registries.has(version)) registries.set(version, require('prismarine-registry')(version));
  const registry = registries.get(version);
  const world = new (require('prismarine-world')(registry))(null, null, 0).sync;
  for (let x = -2; x < 2; x++) for (let z = -2; z < 2; z++) world.setColumn(x, z, flatColumn(registry), false);
  if (keeper === undefined) {
    keeper = new SimulatedBot({ registry, world }, { minY: 0, height: 256 });
    keeper.loadPlugin(navigator);
  }
  fill({ world, registry }, ...fills);
  const bot = new SimulatedBot({ registry, world }, { minY: 0, height: 256 });
  bot.teleport(at(0, 0, 0));
  bot.loadPlugin(plugin);
  onTestFinished(() => void bot.emit('end'));
  return bot;
}

/** Whether one of the pools that bots share is at work. */
function isSearching() {
  const pools = ['pool', 'sliced-pool'].map((name) => globalThis[Symbol.for(`mobwise.mineflayer.${name}.v1`)]);
  return pools.some((pool) => pool?.navigation.metricsSnapshot().queue.activeSearches > 0);
}

/** Ticks `count` times. Every search is answered before the next tick, however slow the machine is. */
export async function tick(bot, count = 1, afterEach = () => {}) {
  for (let left = count; left > 0; left--) {
    bot.tick();
    afterEach();
    await nextTurn();
    while (isSearching()) await sleep(1);
  }
}

/** Ticks until the promise settles, and gives its value or its error. */
export async function outcomeOf(bot, promise, afterEach = () => {}) {
  const settled = [];
  promise.then(
    (value) => settled.push(value),
    (error) => settled.push(error),
  );
  for (let ticks = 0; settled.length === 0; ticks++) {
    if (ticks > 3000) throw new Error(`The bot is still under way, at ${bot.entity.position}`);
    await tick(bot, 1, afterEach);
  }
  return settled[0];
}

/** Another entity, which the test moves by hand. */
export function spawn(bot, name, position, { width = 0.6, height = 1.8 } = {}) {
  const entity = { id: 2 + Object.keys(bot.entities).length, name, position, width, height, isValid: true };
  bot.entities[entity.id] = entity;
  return entity;
}

export const keysOf = (bot) => Object.keys(bot.controlState).filter((key) => bot.controlState[key]);
