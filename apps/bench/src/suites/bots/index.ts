import type { Point, VoxelWorld } from '@mobwise/world-core';
import { type PrismarineCopy, prismarineCopy } from '../../prismarine-copy';
import { seededRandom } from '../../random';
import type { BenchContext, Row, Suite } from '../../suite';
import { mean, median } from '../../timing';
import { PEER } from '../search/peer';
import { drawPairs, loadWorkloads, type Pair } from '../search/workloads';
import { type Contender, loadMobwise, loadPeer } from './contenders';
import { GameClock } from './game-clock';
import { SimulatedBot } from './simulated-bot';

const TRIPS = 200;
const QUICK_TRIPS = 10;
/** Made by each plugin in each world before any is counted, so that its code is compiled. */
const WARM_UP_TRIPS = 2;
/** A trip is called off after 30 seconds and one more for each block between its ends. */
const BASE_TICKS = 600;
const TICKS_PER_BLOCK = 20;

interface Trial {
  readonly arrived: boolean;
  readonly ticks: number;
  /** In milliseconds. */
  readonly longestStall: number;
}

/** Judged alike for both plugins, by where the bot ends up and not by what the plugin says. */
function isAt({ x, y, z }: Point, goal: Point): boolean {
  return Math.hypot(x - goal.x, z - goal.z) <= 0.75 && Math.abs(y - goal.y) <= 1.3;
}

async function travel(bot: SimulatedBot, plugin: Contender, clock: GameClock, [start, goal]: Pair): Promise<Trial> {
  const mostTicks = BASE_TICKS + TICKS_PER_BLOCK * Math.hypot(goal.x - start.x, goal.z - start.z);
  let ticks = 0;
  bot.teleport(start);
  // The physics leaves long-lived garbage on every tick, with or without a plugin. Each trip pays only for its own.
  globalThis.gc?.();
  clock.startWatching();
  plugin.setOff(goal);
  while (!plugin.isDone() && ticks < mostTicks) {
    bot.tick();
    ticks++;
    await clock.finishTick(plugin.isBusy);
  }
  const trial = { arrived: isAt(bot.entity.position, goal), ticks, longestStall: clock.longestStall };
  plugin.stop();
  return trial;
}

async function travelAll(
  load: (bot: SimulatedBot) => Contender,
  copy: PrismarineCopy,
  world: VoxelWorld,
  pairs: readonly Pair[],
): Promise<Trial[]> {
  const bot = new SimulatedBot(copy, world);
  const plugin = load(bot);
  using clock = new GameClock();
  const trials: Trial[] = [];
  for (const pair of pairs.slice(0, WARM_UP_TRIPS)) await travel(bot, plugin, clock, pair);
  for (const pair of pairs.slice(WARM_UP_TRIPS)) trials.push(await travel(bot, plugin, clock, pair));
  bot.emit('end');
  return trials;
}

/** Near, middling and far trips, shuffled. Each has a route for a plain walker, with no ladder, door or gap. */
function drawTrips(world: VoxelWorld, seed: number, count: number): Pair[] {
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

function logTrials({ log }: BenchContext, who: string, pairs: readonly Pair[], trials: readonly Trial[]): void {
  for (const [index, { arrived, ticks }] of trials.entries()) {
    const [start, goal] = pairs[index + WARM_UP_TRIPS]!.map(({ x, y, z }) => `${x},${y},${z}`);
    if (!arrived) log(`  ${who} missed ${start} -> ${goal}, after ${ticks} ticks`);
  }
  const longest = trials.map((trial) => trial.longestStall).sort((a, b) => b - a);
  log(
    `  the worst trips' stalls: ${longest
      .slice(0, 5)
      .map((stall) => stall.toFixed(1))
      .join(', ')} ms`,
  );
}

function rowsOf(ours: readonly Trial[], theirs: readonly Trial[]): Row[] {
  const compare = (measure: string, unit: string, figure: (trials: readonly Trial[]) => number) => ({
    measure,
    unit,
    value: figure(ours),
    baseline: { name: PEER, value: figure(theirs) },
  });
  const bothArrived = (_: Trial, index: number): boolean => ours[index]!.arrived && theirs[index]!.arrived;
  const stalls = (trials: readonly Trial[]): number[] => trials.map((trial) => trial.longestStall);
  const arrivals = compare(
    `Arrivals, of ${ours.length} trips`,
    '',
    (trials) => trials.filter((trial) => trial.arrived).length,
  );
  const stall = compare('Longest event-loop stall', 'ms', (trials) => Math.max(...stalls(trials)));
  const arrivesEnough = arrivals.value >= Math.max(0.99 * ours.length, arrivals.baseline.value);
  return [
    { ...arrivals, target: { text: "99%, and no fewer than the peer's", met: arrivesEnough } },
    compare('Mean ticks a trip, where both arrived', 'ticks', (trials) =>
      mean(trials.filter(bothArrived).map((trial) => trial.ticks)),
    ),
    { ...stall, target: { text: "under a tenth of the peer's", met: stall.value < stall.baseline.value / 10 } },
    compare("Median of each trip's longest stall", 'ms', (trials) => median(stalls(trials))),
  ];
}

/** Both plugins make the same trips, in the same prismarine-world, moved by prismarine-physics. */
export const run: Suite = async (context) => {
  const workloads = await loadWorkloads(context);
  const each = Math.ceil((context.quick ? QUICK_TRIPS : TRIPS) / workloads.length);
  const ours: Trial[] = [];
  const theirs: Trial[] = [];
  for (const { name, world } of workloads) {
    const pairs = drawTrips(world, context.seed, WARM_UP_TRIPS + each);
    const copy = prismarineCopy(world);
    for (const [who, load, all] of [
      ['Mobwise', loadMobwise, ours],
      [PEER, loadPeer, theirs],
    ] as const) {
      context.log(`${name}: ${each} trips by ${who}`);
      const trials = await travelAll(load, copy, world, pairs);
      logTrials(context, who, pairs, trials);
      all.push(...trials);
    }
  }
  return rowsOf(ours, theirs);
};
