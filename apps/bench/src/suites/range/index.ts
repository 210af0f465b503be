import { buildsOf } from '../../builds';
import { seededRandom } from '../../random';
import type { Row, Suite } from '../../suite';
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

/** Long routes on a large world, proofs about large enclosures, and far trips. */
export const run: Suite = async (context) => {
  const builds = await buildsOf(context);
  const workload = (await loadWorkloads(context)).at(-1)!;
  context.log(`range: tiling ${workload.name}`);
  const worlds = tiledWorlds(workload.world, builds, CHUNKS);
  const contenders = builds.map((build, index) => ({ build, world: worlds[index]! }));
  const world = worlds[0]!;
  const random = seededRandom(context.seed);
  // A step height of its own keeps what this learns from the searches that are timed.
  const isJoined = (pair: Pair): boolean =>
    pathfinder.reachability({ ...longRequest(world, pair), capabilities: { stepHeight: 0.59 } }) === 'REACHABLE';
  const draw = (blocks: number, count: number, accepts = isJoined): Pair[] => {
    const wanted = { min: 0.95 * blocks, max: 1.05 * blocks, count: Math.ceil(context.quick ? count / 4 : count) };
    return drawApart(world, random, wanted, accepts);
  };

  context.log('range: long routes');
  const drawn = CLASSES.map(({ blocks, earlier, steady, cold }) => ({
    blocks,
    earlier: draw(blocks, earlier, () => true),
    steady: draw(blocks, steady),
    cold: draw(blocks, cold),
  }));
  const last = draw(1000, BASELINE_EARLIER);
  const earlier = drawn.flatMap((each) => each.earlier);
  answer(contenders.slice(0, 1), earlier, false);
  answer(contenders, last, false);
  const rows: Row[] = [];
  for (const { blocks, steady } of drawn)
    rows.push(...routeRows(`${blocks} blocks, steady`, answer(contenders, steady, false), 10));
  context.log('range: far trips');
  const walked = await tripRows(world, draw(400, TRIPS));
  for (const { blocks, cold } of drawn)
    rows.push(...routeRows(`${blocks} blocks, cold`, answer(contenders, cold, true), 1));
  context.log('range: enclosures');
  return [...rows, ...(await proofRows(workload, context)), ...hallRows(builds), ...walked];
};
