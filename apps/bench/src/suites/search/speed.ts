import type { NavigationRequest } from '@mobwise/nav-core';
import type { BenchContext, Row } from '../../suite';
import { geometricMean, mean, median, timeMicros } from '../../timing';
import { passMicros, pathfinder, warmMicros } from './passes';
import { PEER, type PeerSearch, peerOn } from './peer';
import {
  byClass,
  CLASS_NAMES,
  type ClassName,
  drawPairs,
  type Pair,
  type Pairs,
  requestsFor,
  type Workload,
} from './workloads';

/** Mean microseconds a search, each the median of its repeats. */
interface ClassTimes {
  readonly name: string;
  readonly peer: number;
  readonly warm: number;
  readonly firstPass: number;
  readonly requests: readonly NavigationRequest[];
}

/** A pass of the peer's takes up to ten seconds, and varies little. */
const MOST_PEER_REPEATS = 3;

/** The code that works out moves runs only on a fresh world, and takes this many passes to be compiled. */
const UNTIMED_FIRST_PASSES = 2;

function peerMicros(peer: PeerSearch, pairs: readonly Pair[], log: (line: string) => void): number {
  let solved = 0;
  const micros = timeMicros(() => (solved = pairs.filter(peer).length)) / pairs.length;
  if (solved < pairs.length) log(`  ${PEER} solved ${solved} of ${pairs.length}`);
  return micros;
}

async function firstPassMicros(workload: Workload, pairs: Pairs): Promise<Record<ClassName, number>> {
  const fresh = await workload.reload();
  globalThis.gc?.();
  return byClass((name) => passMicros(requestsFor(fresh, pairs, name)));
}

/** The planners take turns, so that a spell in which the machine is slow falls on both. */
async function timeClasses(
  workload: Workload,
  pairs: Pairs,
  peer: PeerSearch,
  { repeats, quick, log }: BenchContext,
): Promise<ClassTimes[]> {
  const requests = byClass((name) => requestsFor(workload.world, pairs, name));
  for (const name of CLASS_NAMES) warmMicros(requests[name]);
  for (let pass = 0; pass < UNTIMED_FIRST_PASSES; pass++) await firstPassMicros(workload, pairs);
  const samples = byClass(() => ({ firstPass: [] as number[], warm: [] as number[], peer: [] as number[] }));
  for (let repeat = 0; repeat < repeats; repeat++) {
    const firstPass = await firstPassMicros(workload, pairs);
    for (const name of CLASS_NAMES) {
      samples[name].firstPass.push(firstPass[name]);
      samples[name].warm.push(warmMicros(requests[name]));
      if (repeat < (quick ? 1 : MOST_PEER_REPEATS)) samples[name].peer.push(peerMicros(peer, pairs[name], log));
    }
  }
  return CLASS_NAMES.map((name) => ({
    name: `${workload.name} ${name}`,
    warm: median(samples[name].warm),
    firstPass: median(samples[name].firstPass),
    peer: median(samples[name].peer),
    requests: requests[name],
  }));
}

function ratioRow(measure: string, value: number, least: number): Row {
  return { measure, value, unit: 'times', target: { text: `${least} or more`, met: value >= least } };
}

/** Against Dijkstra's search over the same moves, which is A* with a weight of 0. */
function qualityRows(prefix: string, requests: readonly NavigationRequest[]): Row[] {
  const excesses: number[] = [];
  let solvable = 0;
  for (const request of requests) {
    const best = pathfinder.findPath({
      ...request,
      limits: { ...request.limits, maxVisited: Infinity, heuristicWeight: 0 },
    });
    const result = pathfinder.findPath(request);
    if (best.found) solvable++;
    if (best.found && result.found) excesses.push(result.cost / best.cost - 1);
  }
  const excess = 100 * mean(excesses);
  return [
    {
      measure: `${prefix}FOUND, of ${requests.length} pairs`,
      value: excesses.length,
      unit: 'pairs',
      baseline: { name: 'Dijkstra', value: solvable },
      target: { text: 'all that it solves', met: excesses.length === solvable },
    },
    {
      measure: `${prefix}Route cost over optimal`,
      value: excess,
      unit: '%',
      target: { text: '2 or less', met: excess <= 2 },
    },
  ];
}

function summaryRows(prefix: string, classes: readonly ClassTimes[]): Row[] {
  const warm = classes.map((each) => each.peer / each.warm);
  return [
    ratioRow(`${prefix}Warm, geometric mean`, geometricMean(warm), 1000),
    ratioRow(`${prefix}Warm, slowest class`, Math.min(...warm), 400),
    ratioRow(
      `${prefix}First pass, geometric mean`,
      geometricMean(classes.map((each) => each.peer / each.firstPass)),
      250,
    ),
    ...qualityRows(
      prefix,
      classes.flatMap((each) => each.requests),
    ),
  ];
}

/** Our planner beside the peer, on the workloads' pairs and on pairs drawn from the seed. */
export async function speedRows(workloads: readonly Workload[], context: BenchContext): Promise<Row[]> {
  const fixed: ClassTimes[] = [];
  const drawn: ClassTimes[] = [];
  for (const workload of workloads) {
    context.log(`search: ${workload.name}, beside ${PEER}`);
    const peer = peerOn(workload.world);
    workload.pairs.near.forEach(peer);
    fixed.push(...(await timeClasses(workload, workload.pairs, peer, context)));
    if (context.quick) continue;
    // The peer's search radius makes it give up on some, and the workloads hold only pairs that both solve.
    const fresh = drawPairs(workload.world, context.seed);
    const solvedByBoth = byClass((name) => fresh[name].filter(peer));
    drawn.push(...(await timeClasses(workload, solvedByBoth, peer, context)));
  }
  const classRows = (label: string, time: 'warm' | 'firstPass'): Row[] =>
    fixed.map((each) => ({
      measure: `${each.name}, ${label}`,
      value: each[time],
      unit: 'µs',
      baseline: { name: PEER, value: each.peer },
    }));
  return [
    ...classRows('warm', 'warm'),
    ...classRows('first pass', 'firstPass'),
    ...summaryRows('', fixed),
    ...(drawn.length > 0 ? summaryRows(`Seed ${context.seed}: `, drawn) : []),
  ];
}
