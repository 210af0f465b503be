import { type NavigationRequest, plannerMemory } from '@mobwise/nav-core';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { type Build, OWN_BUILD } from '../../builds';
import { atMost, withinRow } from '../../rows';
import type { BenchContext, Row } from '../../suite';
import { cpuMicros, median, timeMicros } from '../../timing';
import { pass, pathfinder, warmMicros } from '../search/passes';
import { CLASS_NAMES, drawPairs, HUMANOID, requestsFor, type Workload } from '../search/workloads';

const at = (x: number, y: number, z: number): Point => ({ x, y, z });
const BEE = { box: { width: 0.7, height: 0.6 }, mode: 'FLYING' } as const;
/** How many sets of other pairs are asked about before the one that is timed. */
const EARLIER_SETS = 4;

/** A shut glass hall on a plain, twelve blocks high, with the start outside and the goal 20 blocks inside its corner. */
function hallRequest(build: Build, side: number, mob: Pick<NavigationRequest, 'box' | 'mode'>): NavigationRequest {
  const world: VoxelWorld = new build.VoxelWorld();
  world.fill(at(-100, 48, -100), at(side + 100, 63, side + 100), 'stone');
  world.fill(at(0, 64, 0), at(side + 1, 76, side + 1), 'glass');
  world.fill(at(1, 64, 1), at(side, 75, side), 'air');
  return { world, start: at(-20.5, 66, 0.5), goal: at(20.5, 66, 20.5), ...mob };
}

/** The bee's first search, with default limits. */
export function hallRows(builds: readonly Build[]): Row[] {
  const requests = builds.map((build) => hallRequest(build, 40, BEE));
  const [own, other] = builds.map(
    (build, index) => cpuMicros(() => build.pathfinder.findPath(requests[index]!)) / 1000,
  );
  const measure = "A bee's goal in a shut 40 x 12 x 40 hall, first time";
  return [
    other === undefined
      ? { measure, value: own!, unit: 'ms' }
      : withinRow(measure, 'ms', own!, 'baseline', other, 0.05),
    atMost(`${measure}: memory`, plannerMemory(requests[0]!.world).bytes / 2 ** 20, 'MiB', 64),
  ];
}

/** Steady times on a real save, in microseconds: of a mid search, and of `reachability` over all three classes. */
async function steadyMicros(
  workload: Workload,
  seed: number,
  repeats: number,
): Promise<{ mid: number; reach: number }> {
  const [pairs, ...earlier] = Array.from({ length: 1 + EARLIER_SETS }, (_, set) =>
    drawPairs(workload.world, seed * (1 + EARLIER_SETS) + set),
  );
  const rounds = [];
  for (let round = 0; round < repeats; round++) {
    const world = await workload.reload();
    const all = (set: typeof pairs): NavigationRequest[] =>
      CLASS_NAMES.flatMap((name) => requestsFor(world, set!, name));
    const ask = (requests: readonly NavigationRequest[]): unknown =>
      requests.map((each) => pathfinder.reachability(each));
    for (const set of earlier) pass(all(set));
    const [mids, questions] = [requestsFor(world, pairs!, 'mid'), all(pairs)];
    const mid = timeMicros(() => pass(mids)) / mids.length;
    for (const set of earlier) ask(all(set));
    rounds.push({ mid, reach: timeMicros(() => ask(questions)) / questions.length });
  }
  return { mid: median(rounds.map(({ mid }) => mid)), reach: median(rounds.map(({ reach }) => reach)) };
}

export async function proofRows(workload: Workload, { seed, quick, repeats }: BenchContext): Promise<Row[]> {
  const { mid, reach } = await steadyMicros(workload, seed, quick ? 1 : Math.min(repeats, 3));
  const halls = [
    ['a bee, 40', hallRequest(OWN_BUILD, 40, BEE)],
    ['a walker, 40', hallRequest(OWN_BUILD, 40, { box: HUMANOID })],
    ['a walker, 500', hallRequest(OWN_BUILD, 500, { box: HUMANOID })],
  ] as const;
  const sealed = halls.map(([name, request]) => {
    const { stop } = pathfinder.findPath(request);
    if (stop !== 'FRONTIER_EXHAUSTED') throw new Error(`the hall of ${name} blocks ended as ${stop}`);
    warmMicros([request]);
    return withinRow(
      `A sealed goal asked again: ${name} blocks square`,
      'µs',
      warmMicros([request]),
      'mid search',
      mid,
      5,
    );
  });
  return [...sealed, withinRow('reachability, steady', 'µs', reach, 'mid search', mid, 1)];
}
