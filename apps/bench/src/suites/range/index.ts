import type { VoxelWorld } from '@mobwise/world-core';
import { buildsOf } from '../../builds';
import { seededRandom } from '../../random';
import type { BenchContext, Row, Suite } from '../../suite';
import { pathfinder } from '../search/passes';
import { drawApart, loadWorkloads, type Pair } from '../search/workloads';
import { hallRows, proofRows } from './enclosures';
import { answer, longRequest, routeRows } from './long-routes';
import { tiledWorlds } from './tiled-world';
import { tripRows } from './trips';

/** 1,280 blocks. */
const CHUNKS = 80;
/** By the blocks between the ends: how many pairs are timed steady and cold, and how many are searched beforehand. */
const CLASSES = [
  { blocks: 300, steady: 30, cold: 10, earlier: 100 },
  { blocks: 1000, steady: 10, cold: 4, earlier: 50 },
] as const;
/** Further earlier pairs of 1,000 blocks, and the only ones that the baseline gets: its memory is full after fewer. */
const BASELINE_EARLIER = 10;
const TRIPS = 8;

/** Draws every pair, and closes the world, so that the timed searches neither use what this learns nor evict it. */
function drawAll(world: VoxelWorld, { seed, quick }: BenchContext) {
  const random = seededRandom(seed);
  const isJoined = (pair: Pair): boolean => pathfinder.reachability(longRequest(world, pair)) === 'REACHABLE';
  const draw = (blocks: number, count: number, accepts = isJoined): Pair[] => {
    const wanted = { min: 0.95 * blocks, max: 1.05 * blocks, count: Math.ceil(quick ? count / 4 : count) };
    return drawApart(world, random, wanted, accepts);
  };
  const drawn = CLASSES.map(({ blocks, earlier, steady, cold }) => ({
    blocks,
    earlier: draw(blocks, earlier, () => true),
    steady: draw(blocks, steady),
    cold: draw(blocks, cold),
  }));
  const pairs = { drawn, last: draw(1000, BASELINE_EARLIER), trips: draw(400, TRIPS) };
  world.close();
  return pairs;
}

/** Long routes on a large world, proofs about large enclosures, and far trips. */
export const run: Suite = async (context) => {
  const builds = await buildsOf(context);
  const workload = (await loadWorkloads(context)).at(-1)!;
  context.log(`range: tiling ${workload.name}`);
  const { drawn, last, trips } = drawAll(tiledWorlds(workload.world, builds.slice(0, 1), CHUNKS)[0]!, context);
  const worlds = tiledWorlds(workload.world, builds, CHUNKS);
  const contenders = builds.map((build, index) => ({ build, world: worlds[index]! }));

  context.log('range: long routes');
  const earlier = drawn.flatMap((each) => each.earlier);
  answer(contenders.slice(0, 1), earlier, false);
  answer(contenders, last, false);
  const rows: Row[] = [];
  for (const { blocks, steady } of drawn)
    rows.push(...routeRows(`${blocks} blocks, steady`, answer(contenders, steady, false), 10));
  context.log('range: far trips');
  const walked = await tripRows(worlds[0]!, trips);
  for (const { blocks, cold } of drawn)
    rows.push(...routeRows(`${blocks} blocks, cold`, answer(contenders, cold, true), 1));
  context.log('range: enclosures');
  return [...rows, ...(await proofRows(workload, context)), ...hallRows(builds), ...walked];
};
