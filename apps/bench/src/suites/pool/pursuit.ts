import { setTimeout as sleep } from 'node:timers/promises';
import { Body } from '@mobwise/mob-physics';
import { EntityPathfinder } from '@mobwise/nav-core';
import { NavigationSystem } from '@mobwise/nav-system';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { seededRandom } from '../../random';
import type { BenchContext, Row } from '../../suite';
import { median } from '../../timing';
import { HUMANOID, surfaceAt, type Workload } from '../search/workloads';

const PURSUERS = 1000;
/** Pursuers begin this far from the target, in blocks, as the `mid` searches do. */
const RING = { min: 24, max: 48 };
/** Blocks a tick: a little slower than its pursuers. */
const TARGET_SPEED = 0.15;
const TICKS = 160;

interface Chase {
  readonly world: VoxelWorld;
  /** The route that the target takes. */
  readonly track: readonly Point[];
  readonly starts: readonly Point[];
}

function layOut({ world, pairs }: Workload, seed: number): Chase {
  const [random, pathfinder] = [seededRandom(seed), new EntityPathfinder()];
  const route = (start: Point, goal: Point) => pathfinder.findPath({ world, start, goal, box: HUMANOID });
  for (let pair = 0; pair < pairs.mid.length; pair++) {
    const [centre, end] = pairs.mid[(seed + pair) % pairs.mid.length]!;
    const starts: Point[] = [];
    for (let tries = 0; tries < 3 * PURSUERS && starts.length < PURSUERS; tries++) {
      const [bearing, distance] = [random() * 2 * Math.PI, RING.min + random() * (RING.max - RING.min)];
      const [x, z] = [centre.x + Math.cos(bearing) * distance, centre.z + Math.sin(bearing) * distance];
      const ground = surfaceAt(world, Math.floor(x), Math.floor(z));
      if (ground && !/water|lava/.test(ground.block) && route(ground.point, centre).found) starts.push(ground.point);
    }
    if (starts.length === PURSUERS) return { world, track: route(centre, end).nodes, starts };
  }
  throw new Error('no place in the world has room for the pursuers');
}

/** Every pursuer is told where the target is on every tick, and the workers catch up between ticks. */
async function pursue(navigation: NavigationSystem, { world, track, starts }: Chase, shared: boolean) {
  navigation.sharesFields = shared;
  const mobs = starts.map((position) => {
    const body = new Body({ world, position, box: HUMANOID });
    return { body, controller: navigation.controller(body) };
  });
  const before = navigation.metricsSnapshot();
  for (let tick = 0; tick < TICKS; tick++) {
    const target = track[Math.min(Math.floor(tick * TARGET_SPEED), track.length - 1)]!;
    for (const { body, controller } of mobs) {
      controller.moveTo(target);
      controller.tick();
      body.tick();
    }
    while (navigation.metricsSnapshot().searches.inFlight > 0) await sleep(1);
  }
  const { adaptiveSources, searchTime } = navigation.metricsSnapshot().since(before);
  for (const { controller } of mobs) controller.close();
  return { sources: adaptiveSources, millis: searchTime.totalMicros / 1000 };
}

export async function measurePursuit(context: BenchContext, workload: Workload): Promise<Row[]> {
  const chase = layOut(workload, context.seed);
  const navigation = new NavigationSystem({ parallelism: 1 });
  const rounds = [];
  try {
    // The first round is the warm-up.
    for (let round = 0; round <= (context.quick ? 1 : context.repeats); round++) {
      rounds.push({ single: await pursue(navigation, chase, false), shared: await pursue(navigation, chase, true) });
    }
  } finally {
    await navigation.close();
  }
  const { single, shared } = rounds.at(-1)!;
  context.log(`pursuit: ${single.sources.total} routes singly; shared ${JSON.stringify(shared.sources)}`);

  const timed = rounds.slice(1);
  const hitRate = median(timed.map((round) => round.shared.sources.sharedHitRate));
  const sharedMillis = median(timed.map((round) => round.shared.millis));
  const singleMillis = median(timed.map((round) => round.single.millis));
  return [
    {
      measure: '1,000 pursuers of a moving target: sharedHitRate',
      value: hitRate,
      unit: '',
      target: { text: '0.9 or more', met: hitRate >= 0.9 },
    },
    {
      measure: `Their search time in ${TICKS} ticks, with the building and reading of fields`,
      value: sharedMillis,
      unit: 'ms',
      baseline: { name: 'planning singly', value: singleMillis },
      target: { text: 'at most a fifth', met: sharedMillis <= singleMillis / 5 },
    },
  ];
}
