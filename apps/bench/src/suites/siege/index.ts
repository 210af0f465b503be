import { setTimeout } from 'node:timers/promises';
import { MobLevel } from '@mobwise/mobs';
import { NavigationSystem } from '@mobwise/nav-system';
import { atMost } from '../../rows';
import type { BenchContext, Suite } from '../../suite';
import { mean } from '../../timing';
import { microsPerGuardAmong } from '../guards';
import { busyMillisPerTick } from '../guards/paced';
import { copyVillage, layOutSiege, loadVillage, MOBS_PER_VILLAGE, type Village } from './battlefield';

const FEW = 500;
const MANY = 5000;
const NIGHTFALL = 13_000;
/** The mobs that are waiting are counted after every so many timed ticks. */
const SAMPLE_TICKS = 10;
/** A mob that stands waiting for a route is cheap, so a timing with more of them than this, in percent, proves nothing. */
const MOST_WAITING = 5;

interface Timing {
  /** A mob's share of the time for which the ticking thread is busy. */
  readonly micros: number;
  readonly percentWaiting: number;
}

/** Plays until battle is joined. Every mob asks for its first route at once, so each tick waits for the workers. */
async function joinBattle(level: MobLevel, ticks: number): Promise<void> {
  while (level.age < ticks) {
    level.tick();
    do await setTimeout(1);
    while (level.navigation.metricsSnapshot().searches.inFlight > level.mobs.length / 100);
  }
}

async function timeBattle(level: MobLevel, { quick, log }: BenchContext): Promise<Timing> {
  const { mobs, navigation } = level;
  const percentOf = (count: number): number => (100 * count) / mobs.length;
  let attacks = 0;
  level.on('attack', () => attacks++);
  const before = navigation.metricsSnapshot();
  const busy: number[] = [];
  const waiting: number[] = [];
  while (busy.length < (quick ? 40 : 100)) {
    busy.push(...(await busyMillisPerTick({ beat: () => level.tick() }, SAMPLE_TICKS)));
    // A controller with a trip and no route, whether or not its goal is known to be out of reach.
    waiting.push(percentOf(mobs.filter(({ controller }) => controller.active && controller.route.length === 0).length));
  }
  if (attacks === 0) throw new Error('No blow landed while the siege was timed');
  const engaged = Math.round(percentOf(mobs.filter(({ target }) => target !== undefined).length));
  const searches = Math.round(navigation.metricsSnapshot().since(before).searches.submitted / busy.length);
  log(
    `${mobs.length} mobs: ${mean(busy).toFixed(2)} ms and ${searches} searches a tick; ${engaged}% have a target; ${attacks} attacks`,
  );
  return { micros: (mean(busy) * 1000) / mobs.length, percentWaiting: mean(waiting) };
}

async function timeSiege(village: Village, mobs: number, context: BenchContext): Promise<Timing> {
  const { quick, seed } = context;
  const { world, middles } = copyVillage(village, mobs / MOBS_PER_VILLAGE);
  const navigation = new NavigationSystem();
  const level = new MobLevel({ world, navigation, seed, timeOfDay: NIGHTFALL });
  try {
    for (const [index, middle] of middles.entries()) layOutSiege(level, middle, seed + index);
    // Nobody dies, so that every tick has all of the mobs in it.
    level.on('death', ({ mob, cancel }) => {
      mob.health = mob.maxHealth;
      cancel();
    });
    level.on('explode', ({ cancel }) => cancel());
    globalThis.gc?.();
    await joinBattle(level, quick ? 160 : 300);
    return await timeBattle(level, context);
  } finally {
    await level.close();
    await navigation.close();
  }
}

export const run: Suite = async (context) => {
  const village = await loadVillage(context.shared);
  const many = await timeSiege(village, MANY, context);
  const few = await timeSiege(village, FEW, context);
  const guard = await microsPerGuardAmong(MANY, context);
  const isAtWork = Math.max(many.percentWaiting, few.percentWaiting) <= MOST_WAITING;
  return [
    {
      measure: `One sieging mob's whole tick, among ${MANY}`,
      value: many.micros,
      unit: 'µs',
      baseline: { name: 'a guard, among as many', value: guard },
      target: { text: 'within twice, with the mobs at work', met: isAtWork && many.micros <= guard * 2 },
    },
    {
      measure: 'One sieging mob, at ten times the mobs',
      value: many.micros,
      unit: 'µs',
      baseline: { name: `among ${FEW}`, value: few.micros },
      target: { text: 'within 1.5 times, with the mobs at work', met: isAtWork && many.micros <= few.micros * 1.5 },
    },
    atMost(`Mobs that stand waiting for a route, among ${MANY}`, many.percentWaiting, '%', MOST_WAITING),
    atMost(`The same among ${FEW}`, few.percentWaiting, '%', MOST_WAITING),
  ];
};
