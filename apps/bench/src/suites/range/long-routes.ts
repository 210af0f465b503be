import type { NavigationRequest, PathResult } from '@mobwise/nav-core';
import type { VoxelWorld } from '@mobwise/world-core';
import type { Build } from '../../builds';
import { atLeast, atMost } from '../../rows';
import type { Row } from '../../suite';
import { cpuMicros, mean } from '../../timing';
import { HUMANOID, type Pair } from '../search/workloads';

/** A build, and its copy of the tiled world. */
export interface Contender {
  readonly build: Build;
  readonly world: VoxelWorld;
}

interface Answer {
  readonly result: PathResult;
  readonly micros: number;
}

/** How many planners' memories have been used up for cold searches. */
let coldSearches = 0;

/** The limit leaves room for a route twice as long as the straight line. */
export function longRequest(world: VoxelWorld, [start, goal]: Pair): NavigationRequest {
  const maxPathLength = 2 * Math.hypot(goal.x - start.x, goal.z - start.z);
  return { world, start, goal, box: HUMANOID, limits: { maxPathLength } };
}

/**
 * Each build answers each pair in turn. For a cold search the step height differs by a hair from that of every earlier
 * one, so the planner knows nothing of the world. Tiling it afresh for each pair would take seconds.
 */
export function answer(contenders: readonly Contender[], pairs: readonly Pair[], isCold: boolean): Answer[][] {
  const answers = contenders.map((): Answer[] => []);
  for (const pair of pairs) {
    const capabilities = isCold ? { stepHeight: 0.6 + ++coldSearches * 1e-6 } : {};
    for (const [index, { build, world }] of contenders.entries()) {
      const request = { ...longRequest(world, pair), capabilities };
      let result!: PathResult;
      const micros = cpuMicros(() => (result = build.pathfinder.findPath(request)));
      answers[index]!.push({ result, micros });
    }
  }
  return answers;
}

/** Times count only the pairs that every build solves. With a baseline, ours should be `speedUp` times as fast. */
export function routeRows(measure: string, [own, other]: readonly Answer[][], speedUp: number): Row[] {
  const solved = own!.flatMap(({ result }, pair) =>
    result.found && other?.[pair]?.result.found !== false ? [pair] : [],
  );
  const millis = (answers: readonly Answer[]): number => mean(solved.map((pair) => answers[pair]!.micros)) / 1000;
  const time = { measure: `${measure}, ${solved.length} routes`, value: millis(own!), unit: 'ms' };
  if (other === undefined) return [time];
  const cost = mean(solved.map((pair) => own![pair]!.result.cost / other[pair]!.result.cost));
  const lost = other.filter(({ result }, pair) => result.found && !own![pair]!.result.found).length;
  return [
    { ...time, baseline: { name: 'baseline', value: millis(other) } },
    atLeast(`${measure}: times the baseline`, millis(other) / millis(own!), speedUp),
    atMost(`${measure}: cost over the baseline's`, cost, 'times', 1.03),
    atMost(`${measure}: routes lost`, lost, '', 0),
  ];
}
