import type { Point, VoxelWorld } from '@mobwise/world-core';
import type { PrismarineCopy } from '../../prismarine-copy';
import { seededRandom } from '../../random';
import { drawPairs, type Pair } from '../search/workloads';
import type { Contender, Load } from './contenders';
import { GameClock } from './game-clock';
import { SimulatedBot } from './simulated-bot';

/** Made by each plugin in each world before any is counted, so that its code is compiled. */
export const WARM_UP_TRIPS = 2;
/** A trip is called off after 30 seconds and one more for each block between its ends. */
const BASE_TICKS = 600;
const TICKS_PER_BLOCK = 20;
const KIT = { iron_pickaxe: 1, iron_shovel: 1, iron_axe: 1, dirt: 64 };
/** How far above or below the ground the goals are that need digging or building, in blocks. */
const OFFSETS = [-8, -5, -3, 4];

export interface Trial {
  readonly arrived: boolean;
  readonly ticks: number;
  /** In milliseconds. */
  readonly longestStall: number;
}

/** Judged alike for every plugin, by where the bot ends up and not by what the plugin says. */
export function isAt({ x, y, z }: Point, goal: Point): boolean {
  return Math.hypot(x - goal.x, z - goal.z) <= 0.75 && Math.abs(y - goal.y) <= 1.3;
}

export function ticksAllowed([start, goal]: Pair): number {
  return BASE_TICKS + TICKS_PER_BLOCK * Math.hypot(goal.x - start.x, goal.z - start.z);
}

/** Near, middling and far trips, shuffled. Each has a route for a plain walker, with no ladder, door or gap. */
export function drawTrips(world: VoxelWorld, seed: number, count: number): Pair[] {
  const random = seededRandom(seed);
  const pairs: Pair[] = [];
  for (let draw = 0; pairs.length < count; draw++)
    pairs.push(...Object.values(drawPairs(world, seed + draw * 1000)).flat());
  return pairs
    .map((pair) => ({ pair, order: random() }))
    .sort((a, b) => a.order - b.order)
    .slice(0, count)
    .map(({ pair }) => pair);
}

/**
 * The same trips, but every second one is replaced by a near one that ends in the ground or in the air. From further
 * away, the peer times out again and again, and spends a minute of real time on one such trip.
 */
export function withEdits(world: VoxelWorld, seed: number, walks: readonly Pair[]): Pair[] {
  const { near } = drawPairs(world, seed);
  return walks.map((walk, index) => {
    if (index % 2 === 0) return walk;
    const [start, goal] = near[(index >> 1) % near.length]!;
    return [start, { ...goal, y: goal.y + OFFSETS[(index >> 1) % OFFSETS.length]! }];
  });
}

async function travel(bot: SimulatedBot, plugin: Contender, clock: GameClock, pair: Pair): Promise<Trial> {
  const [start, goal] = pair;
  let ticks = 0;
  bot.teleport(start);
  bot.give(KIT);
  // The physics leaves long-lived garbage on every tick, with or without a plugin. Each trip pays only for its own.
  globalThis.gc?.();
  clock.startWatching();
  plugin.setOff(goal);
  while (!plugin.isDone() && ticks < ticksAllowed(pair)) {
    bot.tick();
    ticks++;
    await clock.finishTick(plugin.isBusy);
  }
  const trial = { arrived: isAt(bot.entity.position, goal), ticks, longestStall: clock.longestStall };
  plugin.stop();
  bot.server.restore();
  return trial;
}

/** The first trips are for warming up, and give no trial. */
export async function travelAll(
  load: Load,
  copy: PrismarineCopy,
  world: VoxelWorld,
  pairs: readonly Pair[],
): Promise<Trial[]> {
  using clock = new GameClock();
  const trials: Trial[] = [];
  let bot = new SimulatedBot(copy, world);
  let plugin = load(bot);
  for (const pair of pairs) {
    const trial = await travel(bot, plugin, clock, pair);
    trials.push(trial);
    if (trial.arrived) continue;
    // A plugin that was called off in the middle of an edit may be waiting for it still.
    const old = bot;
    bot = new SimulatedBot(copy, world);
    plugin = load(bot);
    old.emit('end');
  }
  bot.emit('end');
  return trials.slice(WARM_UP_TRIPS);
}
