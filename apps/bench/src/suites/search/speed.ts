import type { NavigationRequest } from '@mobwise/nav-core';
import type { VoxelWorld } from '@mobwise/world-core';
import { type Build, buildsOf } from '../../builds';
import { atLeast, atMost } from '../../rows';
import type { BenchContext, Row } from '../../suite';
import { geometricMean, mean, median, timeMicros } from '../../timing';
import { pass, pathfinder } from './passes';
import { PEER, peerOn } from './peer';
import { byClass, CLASS_NAMES, type ClassName, drawPairs, type Pairs, requestsFor, type Workload } from './workloads';

/** How many sets of other pairs are searched in a world before its steady pass. */
const EARLIER_SETS = 4;
/** The code that works out moves runs only on a fresh world, and takes this many rounds to be compiled. */
const UNTIMED_ROUNDS = 1;

/** Mean microseconds a search, by class. */
type ClassTimes = Record<ClassName, number>;

/** One build on one world. Every pair is asked once in each world, which is then thrown away. */
interface Round {
  readonly cold: ClassTimes;
  readonly steady: ClassTimes;
  readonly loadMicros: number;
}

interface WorldTimes {
  readonly name: string;
  readonly peer: ClassTimes;
  /** For each build, the median of its rounds. */
  readonly builds: readonly Round[];
  readonly requests: readonly NavigationRequest[];
}

/**
 * The last world that each build searched. Without one alive, V8 collects the hidden classes of that build's objects
 * and throws its compiled code away, so the next cold pass would time the compiler.
 */
const lastWorlds = new Map<Build, VoxelWorld>();

function timeOnce(build: Build, world: VoxelWorld, pairs: Pairs): ClassTimes {
  globalThis.gc?.();
  return byClass((name) => {
    const requests = requestsFor(world, pairs, name);
    return timeMicros(() => pass(requests, build.pathfinder)) / requests.length;
  });
}

async function playRound(build: Build, workload: Workload, pairs: Pairs, earlier: readonly Pairs[]): Promise<Round> {
  const began = performance.now();
  const fresh = await workload.reload(build);
  const loadMicros = (performance.now() - began) * 1000;
  const cold = timeOnce(build, fresh, pairs);
  const used = await workload.reload(build);
  for (const set of earlier) for (const name of CLASS_NAMES) pass(requestsFor(used, set, name), build.pathfinder);
  lastWorlds.set(build, used);
  return { cold, steady: timeOnce(build, used, pairs), loadMicros };
}

function medianOf(rounds: readonly Round[]): Round {
  const of = (state: 'cold' | 'steady'): ClassTimes =>
    byClass((name) => median(rounds.map((round) => round[state][name])));
  return { cold: of('cold'), steady: of('steady'), loadMicros: median(rounds.map(({ loadMicros }) => loadMicros)) };
}

/** The peer's search radius makes it give up on some pairs, which are then left out for everyone. */
function timePeer(world: VoxelWorld, drawn: Pairs, warmUp: Pairs): { pairs: Pairs; peer: ClassTimes } {
  const search = peerOn(world);
  warmUp.near.forEach(search);
  const solved = byClass((name) =>
    drawn[name].flatMap((pair) => {
      let isSolved = false;
      const micros = timeMicros(() => (isSolved = search(pair)));
      return isSolved ? [{ pair, micros }] : [];
    }),
  );
  return {
    pairs: byClass((name) => solved[name].map(({ pair }) => pair)),
    peer: byClass((name) => mean(solved[name].map(({ micros }) => micros))),
  };
}

async function timeWorld(workload: Workload, builds: readonly Build[], context: BenchContext): Promise<WorldTimes> {
  const { seed, quick, repeats, log } = context;
  log(`search: ${workload.name}, beside ${PEER}`);
  const [drawn, ...earlier] = Array.from({ length: 1 + EARLIER_SETS }, (_, set) =>
    drawPairs(workload.world, seed * (1 + EARLIER_SETS) + set),
  );
  const sample = quick ? byClass((name) => drawn![name].slice(0, drawn![name].length / 5)) : drawn!;
  const { pairs, peer } = timePeer(workload.world, sample, earlier[0]!);
  const rounds = builds.map((): Round[] => []);
  // The builds take turns, so that a spell in which the machine is slow falls on both.
  for (let round = -UNTIMED_ROUNDS; round < (quick ? 1 : repeats); round++) {
    for (const [index, build] of builds.entries()) {
      const times = await playRound(build, workload, pairs, earlier);
      if (round >= 0) rounds[index]!.push(times);
    }
  }
  const requests = CLASS_NAMES.flatMap((name) => requestsFor(workload.world, pairs, name));
  return { name: workload.name, peer, builds: rounds.map(medianOf), requests };
}

/** Against Dijkstra's search over the same moves, which is A* with a weight of 0. */
function qualityRows(requests: readonly NavigationRequest[]): Row[] {
  const excesses: number[] = [];
  let solvable = 0;
  for (const request of requests) {
    const limits = { ...request.limits, maxVisited: Infinity, heuristicWeight: 0 };
    const best = pathfinder.findPath({ ...request, limits });
    const result = pathfinder.findPath(request);
    if (best.found) solvable++;
    if (best.found && result.found) excesses.push(result.cost / best.cost - 1);
  }
  return [
    {
      measure: `FOUND, of ${requests.length} pairs`,
      value: excesses.length,
      unit: 'pairs',
      baseline: { name: 'Dijkstra', value: solvable },
      target: { text: 'all that it solves', met: excesses.length === solvable },
    },
    atMost('Route cost over optimal', 100 * mean(excesses), '%', 2.5),
  ];
}

/** Our planner beside the peer, and beside `--baseline`, on pairs drawn from the seed. */
export async function speedRows(workloads: readonly Workload[], context: BenchContext): Promise<Row[]> {
  const builds = await buildsOf(context);
  const worlds: WorldTimes[] = [];
  for (const workload of workloads) worlds.push(await timeWorld(workload, builds, context));

  const classRows = (state: 'steady' | 'cold'): Row[] =>
    worlds.flatMap(({ name: world, peer, builds: [own] }) =>
      CLASS_NAMES.map((name) => ({
        measure: `${world} ${name}, ${state}`,
        value: own![state][name],
        unit: 'µs',
        baseline: { name: PEER, value: peer[name] },
      })),
    );
  const speedUp = (state: 'steady' | 'cold', other: (world: WorldTimes) => ClassTimes): number =>
    geometricMean(
      worlds.flatMap((world) => CLASS_NAMES.map((name) => other(world)[name] / world.builds[0]![state][name])),
    );
  const rows = [
    ...classRows('steady'),
    ...classRows('cold'),
    atLeast(
      `Steady, times ${PEER}`,
      speedUp('steady', ({ peer }) => peer),
      1000,
    ),
    { measure: `Cold, times ${PEER}`, value: speedUp('cold', ({ peer }) => peer), unit: 'times' },
    ...qualityRows(worlds.flatMap(({ requests }) => requests)),
  ];
  if (builds.length === 1) return rows;
  const loading = geometricMean(worlds.map(({ builds: [own, other] }) => own!.loadMicros / other!.loadMicros));
  return [
    ...rows,
    atLeast(
      'Steady, times the baseline',
      speedUp('steady', (world) => world.builds[1]!.steady),
      1.6,
    ),
    atLeast(
      'Cold, times the baseline',
      speedUp('cold', (world) => world.builds[1]!.cold),
      1.7,
    ),
    atMost("Loading, as a share of the baseline's time", loading, '', 1.25),
  ];
}
