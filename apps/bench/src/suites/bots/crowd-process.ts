// Runs many bots on one package, in a process of its own so that its memory is theirs, and sends back the figures.
import { prismarineCopy } from '../../prismarine-copy';
import { loadWorkloads } from '../search/workloads';
import { PACKAGES, program } from './contenders';
import { GameClock } from './game-clock';
import { SimulatedBot } from './simulated-bot';
import { drawTrips, isAt, ticksAllowed } from './trips';

export interface CrowdOrder {
  readonly name: keyof typeof PACKAGES;
  readonly count: number;
  readonly shared: string | undefined;
  readonly seed: number;
}

export interface CrowdFigures {
  readonly arrivals: number;
  /** How far the process's resident memory rose at most, shared among the bots. It includes the workers'. */
  readonly bytesPerBot: number;
  readonly longestStall: number;
}

async function runCrowd({ name, count, shared, seed }: CrowdOrder): Promise<CrowdFigures> {
  const { world } = (await loadWorkloads({ shared }))[0]!;
  const copy = prismarineCopy(world);
  const load = program(PACKAGES[name](), false);
  const pairs = drawTrips(world, seed, count);
  globalThis.gc?.();
  const before = process.memoryUsage.rss();
  const crowd = pairs.map((pair) => {
    const bot = new SimulatedBot(copy, world);
    bot.teleport(pair[0]);
    return { bot, pair, plugin: load(bot) };
  });
  globalThis.gc?.();

  using clock = new GameClock();
  let peak = before;
  clock.startWatching();
  for (const { plugin, pair } of crowd) plugin.setOff(pair[1]);
  for (let ticks = 0, going = crowd; going.length > 0; ticks++) {
    for (const { bot } of going) bot.tick();
    await clock.finishTick(() => going.some(({ plugin }) => plugin.isBusy()));
    going = going.filter(({ plugin, pair }) => !plugin.isDone() && ticks < ticksAllowed(pair));
    peak = Math.max(peak, process.memoryUsage.rss());
  }
  const arrivals = crowd.filter(({ bot, pair }) => isAt(bot.entity.position, pair[1])).length;
  for (const { bot } of crowd) bot.emit('end');
  return { arrivals, bytesPerBot: (peak - before) / count, longestStall: clock.longestStall };
}

process.send!(await runCrowd(JSON.parse(process.argv[2]!)), () => process.disconnect());
