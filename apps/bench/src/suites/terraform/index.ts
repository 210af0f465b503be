import type { DigOptions } from '@mobwise/nav-core';
import { NavigationSystem } from '@mobwise/nav-system';
import { SeededRandom } from '@mobwise/world-core';
import type { BenchContext, Row, Suite } from '../../suite';
import { loadWorkloads } from '../search/workloads';
import { PROBLEM_KINDS, Problems } from './problems';
import { keyOf, Site } from './site';
import { memoryRow, speedRows } from './speed';
import { makeTrips, type Trip } from './trips';

const TRIPS = 1000;
const WANTED_SHARE = 99;
/** The same trips with the planner's two safeties off show that the referee does notice floods and falling sand. */
const RECKLESS: DigOptions = { allowFlow: true, allowFallingBlocks: true };

async function runTrips(
  sites: readonly Site[],
  count: number,
  context: BenchContext,
  dig?: DigOptions,
): Promise<Trip[]> {
  const navigation = new NavigationSystem({ parallelism: 0 });
  const random = new SeededRandom(context.seed);
  const problems = sites.map((site) => new Problems(site, random));
  const trips: Trip[] = [];
  for (let index = 0; trips.length < count; index++) {
    const kind = PROBLEM_KINDS[index % PROBLEM_KINDS.length]!;
    const which = Math.floor(index / PROBLEM_KINDS.length) % sites.length;
    const problem = problems[which]!.draw(kind);
    for (const trip of makeTrips(sites[which]!, navigation, random, kind, problem, dig)) {
      trips.push(trip);
      const where = `problem ${index}, from ${keyOf(problem.start)} to ${keyOf(problem.goal)}`;
      if (trip.found && trip.fault && dig === undefined) context.log(`${trip.kind}, ${where}: ${trip.fault}`);
    }
    sites[which]!.restore();
  }
  await navigation.close();
  return trips.slice(0, count);
}

function unharmedRow(name: string, trips: readonly Trip[]): Row {
  const found = trips.filter((trip) => trip.found);
  const value = (100 * found.filter(({ fault }) => fault === undefined).length) / found.length;
  return { measure: `arrived unharmed, ${name} (${found.length} FOUND of ${trips.length})`, value, unit: '%' };
}

export const run: Suite = async (context) => {
  const sites = (await loadWorkloads(context)).map(({ world }) => new Site(world));
  const count = context.quick ? TRIPS / 10 : TRIPS;
  const trips = await runTrips(sites, count, context);
  const reckless = await runTrips(sites, count / 10, context, RECKLESS);
  const all = unharmedRow('all', trips);
  const total = (figure: 'edits' | 'refusals' | 'replans'): number =>
    trips.reduce((sum, trip) => sum + trip[figure], 0);
  return [
    ...[...PROBLEM_KINDS, 'back'].map((name) =>
      unharmedRow(
        name,
        trips.filter(({ kind }) => kind === name),
      ),
    ),
    { ...all, target: { text: `at least ${WANTED_SHARE}`, met: all.value >= WANTED_SHARE } },
    unharmedRow('with allowFlow and allowFallingBlocks', reckless),
    { measure: 'blocks dug and placed', value: total('edits'), unit: '' },
    { measure: 'cells refused', value: total('refusals'), unit: '' },
    { measure: 'searches beyond the first and those after a refusal', value: total('replans'), unit: '' },
    ...speedRows(sites, context),
    memoryRow(),
  ];
};
