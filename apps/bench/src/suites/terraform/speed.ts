import { EntityPathfinder, type PathResult, type SearchControl, type Terraform } from '@mobwise/nav-core';
import { SeededRandom, VoxelWorld } from '@mobwise/world-core';
import type { BenchContext, Row } from '../../suite';
import { geometricMean, mean, timeMicros } from '../../timing';
import { PEER } from '../search/peer';
import { peerOn } from './peer';
import { PROBLEM_KINDS, type Problem, type ProblemKind, Problems } from './problems';
import type { Site } from './site';
import { IRON_TOOLS, PLAYER } from './trips';

const BLOCKS = 64;
const KIT: Terraform = { dig: { tools: IRON_TOOLS }, place: { count: BLOCKS } };
const WANTED_RATIO = 100;
const MEMORY_LIMIT_MIB = 64;

const pathfinder = new EntityPathfinder();

function search(world: VoxelWorld, problem: Problem, terraform = KIT, control?: SearchControl): PathResult {
  return pathfinder.findPath({ world, ...problem, ...PLAYER, terraform }, control);
}

interface Timing {
  readonly kind: ProblemKind | 'back';
  readonly ours: number;
  readonly theirs: number;
  readonly weSolved: boolean;
  readonly theySolved: boolean;
}

/** Each problem is searched once by each side, so neither has seen it before. The way back from ore is a problem too. */
function timeOn(site: Site, perKind: number, seed: number): Timing[] {
  const peer = peerOn(site, IRON_TOOLS, BLOCKS);
  const problems = new Problems(site, new SeededRandom(seed));
  const timings: Timing[] = [];
  const time = (kind: Timing['kind'], problem: Problem): PathResult => {
    let result!: PathResult;
    let theySolved = false;
    const ours = timeMicros(() => {
      result = search(site.world, problem);
    });
    const theirs = timeMicros(() => {
      theySolved = peer(problem);
    });
    timings.push({ kind, ours, theirs, weSolved: result.found, theySolved });
    return result;
  };
  for (let index = 0; index < perKind * PROBLEM_KINDS.length; index++) {
    const kind = PROBLEM_KINDS[index % PROBLEM_KINDS.length]!;
    const problem = problems.draw(kind);
    const { found, nodes } = time(kind, problem);
    if (kind === 'ore' && found) {
      for (const { dig = [], place = [] } of nodes) {
        for (const cell of dig) site.set(cell, 'air');
        for (const cell of place) site.set(cell, 'cobblestone');
      }
      time('back', { start: problem.goal, goal: problem.start });
    }
    site.restore();
  }
  site.copy = undefined;
  return timings;
}

export function speedRows(sites: readonly Site[], { seed, quick }: BenchContext): Row[] {
  const timings = sites.flatMap((site) => timeOn(site, quick ? 1 : 4, seed + 1));
  const meanRow = (name: string, some: readonly Timing[]): Row => ({
    measure: `search time, ${name} (mean of ${some.length})`,
    value: mean(some.map(({ ours }) => ours)),
    unit: 'µs',
    baseline: { name: PEER, value: mean(some.map(({ theirs }) => theirs)) },
  });
  const all = meanRow('all', timings);
  const [weSolved, theySolved] = [timings.filter((each) => each.weSolved), timings.filter((each) => each.theySolved)];
  return [
    ...[...PROBLEM_KINDS, 'back'].map((name) =>
      meanRow(
        name,
        timings.filter(({ kind }) => kind === name),
      ),
    ),
    { ...all, target: { text: `${WANTED_RATIO} times as fast`, met: all.baseline!.value >= WANTED_RATIO * all.value } },
    {
      measure: 'times as fast, geometric mean over the problems',
      value: geometricMean(timings.map(({ ours, theirs }) => theirs / ours)),
      unit: 'x',
    },
    {
      measure: 'problems solved',
      value: weSolved.length,
      unit: `of ${timings.length}`,
      baseline: { name: PEER, value: theySolved.length },
      target: { text: 'no fewer', met: weSolved.length >= theySolved.length },
    },
  ];
}

/** The most that the heap and the array buffers grow by during a search for a goal 30 blocks deep, garbage included. */
export function memoryRow(): Row {
  const world = new VoxelWorld();
  world.fill({ x: -128, y: -64, z: -128 }, { x: 127, y: -1, z: 127 }, 'stone');
  const problem = { start: { x: 0.5, y: 0, z: 0.5 }, goal: { x: 10.5, y: -30, z: 6.5 } };
  const used = (): number => process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  const growths = [KIT, { dig: {} }].map((terraform) => {
    let [last, growth, visits] = [used(), 0, 0];
    // A collection in between lowers the figure, so only the rises are added up.
    const sample = (): void => {
      const now = used();
      growth += Math.max(now - last, 0);
      last = now;
    };
    const { found } = search(world, problem, terraform, { onVisit: () => ++visits % 256 === 0 && sample() });
    sample();
    return found ? growth / 2 ** 20 : Number.POSITIVE_INFINITY;
  });
  const value = Math.max(...growths);
  const target = { text: `under ${MEMORY_LIMIT_MIB}`, met: value < MEMORY_LIMIT_MIB };
  return { measure: 'memory for a goal 30 deep in rock, with tools or without', value, unit: 'MiB', target };
}
