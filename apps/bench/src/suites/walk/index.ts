import { Movement } from '@mobwise/nav-core';
import { NavigationSystem } from '@mobwise/nav-system';
import type { VoxelWorld } from '@mobwise/world-core';
import { pick, seededRandom } from '../../random';
import type { BenchContext, Row, Suite } from '../../suite';
import { median } from '../../timing';
import { type CrowdRun, runLavaCrowd } from './lava-crowd';
import { MOBS } from './mobs';
import { lengthOf } from './nominal-time';
import { OBSTACLES } from './obstacles';
import { Places } from './places';
import { buildCourse, loadSite, siteNames } from './sites';
import { search, TIME_ALLOWANCE, type Trial, type WalkCase, walk } from './trial';

const ROUTES = 5000;
const QUICK_ROUTES = 500;
const MIN_LENGTH = 24;
/** Routes that each kind of movement must appear in, out of `ROUTES`. */
const MIN_PER_MOVEMENT = 100;
/** How many courses of each obstacle are built, for each that must be walked. */
const COURSE_SURPLUS = 1.2;
const CROWDS = 20;
const TARGET_PERCENT = 99.95;
/** A site that gives no more than one route in this many draws has had its turn. */
const DRAWS_PER_ROUTE = 12;
/** Holds a case that a run printed, to walk it alone and print every tick. */
const REPLAY_VARIABLE = 'MOBWISE_WALK_CASE';

/** Few sites have a sea, and only the dolphin breaches, so it is drawn more often. */
const DRAW = [...Object.keys(MOBS), 'dolphin', 'dolphin', 'dolphin'];

class Tally {
  pairs = 0;
  found = 0;
  readonly trials: Trial[] = [];
  readonly routesWith = new Map<Movement, number>();
}

function drawCase(site: string, places: Places, random: () => number): WalkCase | undefined {
  const mob = pick(DRAW, random);
  const { box, mode, speedAttribute } = MOBS[mob]!;
  const start = places.anywhere(box, mode === 'WATER');
  // A weak swimmer that starts in a current is swept away, whatever its route.
  if (start && speedAttribute !== undefined && places.isByCurrent(start)) return undefined;
  const goal = start && places.near(start, 12, 44, box, mode === 'WATER');
  return start && goal && { site, mob, start, goal };
}

async function walkSite(site: string, world: VoxelWorld, upTo: number, tally: Tally, context: BenchContext) {
  const navigation = new NavigationSystem({ parallelism: 0, sharedFields: false });
  const random = seededRandom(context.seed * 7919 + tally.pairs);
  const places = new Places(world, random);
  for (let draws = (upTo - tally.trials.length) * DRAWS_PER_ROUTE; draws > 0 && tally.trials.length < upTo; draws--) {
    const walkCase = drawCase(site, places, random);
    if (walkCase === undefined) continue;
    const result = search(world, walkCase);
    tally.pairs++;
    if (result.found) tally.found++;
    if (!result.found || lengthOf(result.nodes) < MIN_LENGTH) continue;
    for (const movement of new Set(result.nodes.slice(1).map((node) => node.movement))) {
      tally.routesWith.set(movement, (tally.routesWith.get(movement) ?? 0) + 1);
    }
    const trial = walk(world, navigation, walkCase, result);
    tally.trials.push(trial);
    if (trial.fault) context.log(`${trial.fault}: ${REPLAY_VARIABLE}='${JSON.stringify(walkCase)}'`);
  }
  await navigation.close();
}

/** Every course has a way through, so one in which no route is found counts as a failed walk. */
async function walkObstacle(obstacle: string, count: number, context: BenchContext): Promise<Trial[]> {
  const navigation = new NavigationSystem({ parallelism: 0, sharedFields: false });
  const trials = Array.from({ length: count }, (_, index): Trial => {
    const site = `${obstacle}#${context.seed * 7919 + index}`;
    const { world, start, goal, random } = buildCourse(site);
    const walkCase = { site, mob: random.pick(OBSTACLES[obstacle]!.mobs), start, goal };
    const result = search(world, walkCase);
    const unfound = { ticks: 1, nominalTicks: 1, isHarmed: false, fault: result.stop };
    const trial = result.found ? walk(world, navigation, walkCase, result) : unfound;
    world.close();
    if (trial.fault) context.log(`${trial.fault}: ${REPLAY_VARIABLE}='${JSON.stringify(walkCase)}'`);
    return trial;
  });
  await navigation.close();
  return trials;
}

async function crowdRows(count: number, { seed, log }: BenchContext): Promise<Row[]> {
  const navigation = new NavigationSystem({ parallelism: 1 });
  const runs: CrowdRun[] = [];
  for (let index = 0; index < count; index++) runs.push(await runLavaCrowd(navigation, seed * 7919 + index));
  await navigation.close();
  const falls = runs.flatMap((run) => run.falls);
  for (const fall of falls) log(fall);
  const [jumps, edits, arrivals] = (['jumps', 'edits', 'arrivals'] as const).map((key) =>
    runs.reduce((sum, run) => sum + run[key], 0),
  );
  const measure = `Falls into lava, in ${count} crowds with ${jumps} jumps, ${edits} edits and ${arrivals} arrivals`;
  return [{ measure, value: falls.length, unit: 'mobs', target: { text: 'none', met: falls.length === 0 } }];
}

async function replay(walkCase: WalkCase, { shared, log }: BenchContext): Promise<Row[]> {
  const world = await loadSite(walkCase.site, shared);
  const navigation = new NavigationSystem({ parallelism: 0, sharedFields: false });
  const result = search(world, walkCase);
  if (!result.found) throw new Error(`The case has no route any more: ${result.stop}`);
  const { ticks, nominalTicks, fault } = walk(world, navigation, walkCase, result, log);
  await navigation.close();
  const target = { text: fault ?? 'arrives', met: fault === undefined };
  return [{ measure: 'Walk', value: ticks, unit: 'ticks', baseline: { name: 'nominal', value: nominalTicks }, target }];
}

function arrivals(trials: readonly Trial[]): number {
  return trials.filter(({ fault }) => fault === undefined).length;
}

function atLeast(measure: string, value: number, unit: string, least: number): Row {
  return { measure, value, unit, target: { text: `at least ${least}`, met: value >= least } };
}

/** Walks seeded routes over real worlds and buildings, to check that a route that is found is a promise. */
export const run: Suite = async (context) => {
  const replayed = process.env[REPLAY_VARIABLE];
  if (replayed !== undefined) return replay(JSON.parse(replayed), context);

  const routes = context.quick ? QUICK_ROUTES : ROUTES;
  const tally = new Tally();
  // Buildings go first, so that the worlds make up for any that is too small to fill its share.
  const sites = siteNames(context.shared).toReversed();
  for (const [index, site] of sites.entries()) {
    const upTo = tally.trials.length + Math.ceil((routes - tally.trials.length) / (sites.length - index));
    await walkSite(site, await loadSite(site, context.shared), upTo, tally, context);
  }

  const leastPerMovement = (MIN_PER_MOVEMENT * routes) / ROUTES;
  const trials = [...tally.trials];
  const obstacleRows: Row[] = [];
  for (const obstacle of Object.keys(OBSTACLES)) {
    const walks = await walkObstacle(obstacle, Math.ceil(leastPerMovement * COURSE_SURPLUS), context);
    trials.push(...walks);
    obstacleRows.push(atLeast(`Past ${obstacle}, of ${walks.length}`, arrivals(walks), 'routes', leastPerMovement));
  }
  const harmed = trials.filter(({ isHarmed }) => isHarmed).length;
  return [
    atLeast(`Routes of ${MIN_LENGTH} blocks or more`, tally.trials.length, 'routes', routes),
    { measure: `Pairs FOUND, of ${tally.pairs}`, value: (100 * tally.found) / tally.pairs, unit: '%' },
    atLeast(
      `Arrived unharmed, with no replan, in ${TIME_ALLOWANCE} x nominal time`,
      (100 * arrivals(trials)) / trials.length,
      '%',
      TARGET_PERCENT,
    ),
    { measure: 'Harmed', value: harmed, unit: 'routes', target: { text: 'none', met: harmed === 0 } },
    {
      measure: 'Median time over nominal',
      value: median(trials.map((each) => each.ticks / each.nominalTicks)),
      unit: 'x',
    },
    ...Object.values(Movement).map((kind) =>
      atLeast(`With ${kind}`, tally.routesWith.get(kind) ?? 0, 'routes', leastPerMovement),
    ),
    ...obstacleRows,
    ...(await crowdRows(context.quick ? CROWDS / 10 : CROWDS, context)),
  ];
};
