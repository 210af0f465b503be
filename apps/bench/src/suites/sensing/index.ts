import { Blackboard, TargetSensor } from '@mobwise/cortex-sensing';
import { createGuardBrain, generateTown } from '@mobwise/demo-server';
import { blockLightAt, type Point, skyLightAt } from '@mobwise/world-core';
import { seededRandom } from '../../random';
import type { BenchContext, Row, Suite } from '../../suite';
import { mean, median, timeMicros } from '../../timing';
import { Crowd, type Glider } from './crowd';

const SMALL = 500;
const LARGE = 5000;
const FLAT_WITHIN = 1.5;
const WARM_UP_TICKS = 150;
/** A multiple of every interval in the guard's brain, so that each timing holds the same work. */
const TIMED_TICKS = 40;

interface Scenario {
  readonly name: string;
  readonly hasIntruders: boolean;
  mindOf(guard: Glider): { tick(): void };
}

const guardBrain: Scenario['mindOf'] = (guard) => createGuardBrain(guard, { mover: guard });

/** A plain function says nothing of types and here accepts nobody, so every scan tests every neighbour. */
const restlessSensor = new TargetSensor({
  selector: TargetSensor.nearestMatching(16, (entity) => entity.baby === true),
});

const SCENARIOS: readonly Scenario[] = [
  { name: 'Sense and decide, on patrol', hasIntruders: false, mindOf: guardBrain },
  { name: 'Sense and decide, about half after intruders', hasIntruders: true, mindOf: guardBrain },
  {
    name: 'Sense, testing every neighbour',
    hasIntruders: false,
    mindOf(guard) {
      const blackboard = new Blackboard();
      return { tick: () => restlessSensor.tick(guard, blackboard) };
    },
  },
];

/** Processor time: on a shared machine a long tick is interrupted more often than a short one, which skews the clock. */
function cpuMicros(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/** Returns a function that ticks a new crowd, and gives the microseconds of one agent's mind and index update. */
function prepare({ hasIntruders, mindOf }: Scenario, size: number, seed: number): () => number {
  const crowd = new Crowd(size, seed, hasIntruders);
  const { guards, level } = crowd;
  const minds = guards.map(mindOf);
  const think = (): void => {
    for (let i = 0; i < size; i++) {
      level.entities.update(guards[i]!);
      minds[i]!.tick();
    }
  };
  return () => {
    crowd.move();
    return cpuMicros(think) / size;
  };
}

/**
 * The large crowd against the small one, and against as many agents in separate small levels. The small crowd alone
 * fits in the processor's nearest caches, so the second comparison tells the cost of memory from that of the method.
 */
function scaling(scenario: Scenario, { seed, repeats, quick }: BenchContext): Row[] {
  const crowds = [
    [prepare(scenario, LARGE, seed)],
    [prepare(scenario, SMALL, seed)],
    Array.from({ length: LARGE / SMALL }, () => prepare(scenario, SMALL, seed)),
  ];
  const timeTicks = (levels: (() => number)[], ticks: number): number =>
    mean(Array.from({ length: ticks }, () => mean(levels.map((tick) => tick()))));
  for (const levels of crowds) timeTicks(levels, WARM_UP_TICKS);
  // In turns, so that a slow spell of the machine falls on all three.
  const rounds = Array.from({ length: quick ? 3 : repeats * 3 }, () =>
    crowds.map((levels) => timeTicks(levels, TIMED_TICKS)),
  );
  const [value, small, separate] = crowds.map((_, index) => median(rounds.map((round) => round[index]!)));

  const against = (name: string, baseline: number): Row => ({
    measure: `${scenario.name}: each of ${LARGE} agents, a tick`,
    value: value!,
    unit: 'CPU µs',
    baseline: { name, value: baseline },
    target: { text: `within ${FLAT_WITHIN} times`, met: value! <= baseline * FLAT_WITHIN },
  });
  return [against(`${SMALL} agents`, small!), against(`${LARGE / SMALL} levels of ${SMALL}`, separate!)];
}

function light({ seed, quick }: BenchContext): Row {
  const { world, spawn } = generateTown(seed);
  const random = seededRandom(seed);
  const around = (centre: number): number => centre + random() * 120 - 60;
  const cells = Array.from(
    { length: quick ? 1000 : 5000 },
    (): Point => ({ x: around(spawn.x), y: spawn.y, z: around(spawn.z) }),
  );
  const pass = (): number =>
    timeMicros(() => {
      for (const cell of cells) {
        skyLightAt(world, cell);
        blockLightAt(world, cell);
      }
    }) / cells.length;
  const first = pass();
  return {
    measure: 'Sky and block light of a cell in the town, asked again',
    value: median([pass(), pass(), pass(), pass(), pass()]),
    unit: 'µs',
    baseline: { name: 'first time', value: first },
  };
}

export const run: Suite = async (context) => [
  ...SCENARIOS.flatMap((scenario) => scaling(scenario, context)),
  light(context),
];
