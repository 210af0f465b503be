import { fork } from 'node:child_process';
import { once } from 'node:events';
import { prismarineCopy } from '../../prismarine-copy';
import type { BenchContext, Row, Suite } from '../../suite';
import { mean } from '../../timing';
import { PEER } from '../search/peer';
import { loadWorkloads, type Pair } from '../search/workloads';
import { loadNavigator, PACKAGES, program } from './contenders';
import type { CrowdFigures, CrowdOrder } from './crowd-process';
import { drawTrips, type Trial, travelAll, WARM_UP_TRIPS, withEdits } from './trips';

const SIZES = { full: { walks: 30, edits: 16, crowd: 50 }, quick: { walks: 8, edits: 4, crowd: 5 } };

/** Each run's plugin, and whether its trips need digging and building. */
const RUNS = {
  ours: () => [program(PACKAGES.mobwise(), false), false] as const,
  theirs: () => [program(PACKAGES.peer(), false), false] as const,
  oursEditing: () => [program(PACKAGES.mobwise(), true), true] as const,
  theirsEditing: () => [program(PACKAGES.peer(), true), true] as const,
  navigator: () => [loadNavigator, false] as const,
};

function logMisses({ log }: BenchContext, pairs: readonly Pair[], trials: readonly Trial[]): void {
  for (const [index, { arrived, ticks }] of trials.entries()) {
    const [start, goal] = pairs[index + WARM_UP_TRIPS]!.map(({ x, y, z }) => `${x},${y},${z}`);
    if (!arrived) log(`  missed ${start} -> ${goal}, after ${ticks} ticks`);
  }
}

function row(measure: string, unit: string, value: number, peer: number, target?: Row['target']): Row {
  return { measure, unit, value, baseline: { name: PEER, value: peer }, target };
}

function arrivalsRow(label: string, total: number, ours: number, theirs: number): Row {
  return row(`${label}: arrivals, of ${total}`, '', ours, theirs, {
    text: "no fewer than the peer's",
    met: ours >= theirs,
  });
}

function stallRow(label: string, ours: number, theirs: number): Row {
  return row(`${label}: longest event-loop stall`, 'ms', ours, theirs, {
    text: "under a tenth of the peer's",
    met: ours < theirs / 10,
  });
}

/** Arrivals, ticks and the longest stall. */
function tripRows(label: string, ours: readonly Trial[], theirs: readonly Trial[]): Row[] {
  const both = <T>(figure: (trials: readonly Trial[]) => T): [T, T] => [figure(ours), figure(theirs)];
  const bothArrived = (_: Trial, index: number): boolean => ours[index]!.arrived && theirs[index]!.arrived;
  const ticks = both((trials) => mean(trials.filter(bothArrived).map((trial) => trial.ticks)));
  return [
    arrivalsRow(label, ours.length, ...both((trials) => trials.filter((trial) => trial.arrived).length)),
    row(`${label}: mean trip, where both arrived`, 'ticks', ...ticks, {
      text: "no more than the peer's",
      met: ticks[0] <= ticks[1],
    }),
    stallRow(label, ...both((trials) => Math.max(...trials.map((trial) => trial.longestStall)))),
  ];
}

async function runCrowd(order: CrowdOrder): Promise<CrowdFigures> {
  const child = fork(new URL('crowd-process.js', import.meta.url), [JSON.stringify(order)]);
  let figures: CrowdFigures | undefined;
  child.on('message', (message: CrowdFigures) => {
    figures = message;
  });
  await once(child, 'close');
  if (figures === undefined) throw new Error(`The crowd of bots on ${order.name} gave no figures`);
  return figures;
}

async function crowdRows({ shared, seed, log }: BenchContext, count: number): Promise<Row[]> {
  const label = `${count} bots in one process`;
  log(label);
  const ours = await runCrowd({ name: 'mobwise', count, shared, seed });
  const theirs = await runCrowd({ name: 'peer', count, shared, seed });
  return [
    arrivalsRow(label, count, ours.arrivals, theirs.arrivals),
    row(`${label}: memory a bot`, 'MiB', ours.bytesPerBot / 2 ** 20, theirs.bytesPerBot / 2 ** 20),
    row(`${label}: longest event-loop stall`, 'ms', ours.longestStall, theirs.longestStall),
  ];
}

/** Every plugin makes the same trips, in the same prismarine-world, moved by prismarine-physics. */
export const run: Suite = async (context) => {
  const size = SIZES[context.quick ? 'quick' : 'full'];
  const workloads = await loadWorkloads(context);
  const trials = new Map<string, Trial[]>();
  for (const { name, world } of workloads) {
    const share = (count: number): number => WARM_UP_TRIPS + Math.ceil(count / workloads.length);
    const walks = drawTrips(world, context.seed, share(size.walks));
    const errands = withEdits(world, context.seed, walks.slice(0, share(size.edits)));
    const copy = prismarineCopy(world);
    for (const [who, make] of Object.entries(RUNS)) {
      const [load, edits] = make();
      const pairs = edits ? errands : walks;
      context.log(`${name}: ${who}`);
      const made = await travelAll(load, copy, world, pairs);
      logMisses(context, pairs, made);
      trials.set(who, [...(trials.get(who) ?? []), ...made]);
    }
  }
  const of = (who: keyof typeof RUNS): Trial[] => trials.get(who)!;
  return [
    ...tripRows('Digging off', of('ours'), of('theirs')),
    ...tripRows('Digging on', of('oursEditing'), of('theirsEditing')),
    ...tripRows('bot.navigator', of('navigator'), of('theirs')).slice(0, 2),
    ...(await crowdRows(context, size.crowd)),
  ];
};
