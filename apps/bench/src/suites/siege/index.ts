import { MobLevel } from '@mobwise/mobs';
import { NavigationSystem } from '@mobwise/nav-system';
import type { BenchContext, Suite } from '../../suite';
import { mean } from '../../timing';
import { microsPerGuardAmong } from '../guards';
import { busyMillisPerTick, warmUp } from '../guards/paced';
import { copyVillage, layOutSiege, loadVillage, MOBS_PER_VILLAGE, type Village } from './battlefield';

const FEW = 500;
const MANY = 5000;
const NIGHTFALL = 13_000;

/** A mob's share of the time for which the ticking thread is busy, once battle is joined. */
async function microsPerMob(village: Village, mobs: number, { quick, seed, log }: BenchContext): Promise<number> {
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
    const clock = { beat: () => level.tick() };
    globalThis.gc?.();
    await warmUp(clock, quick ? 160 : 300);

    let attacks = 0;
    level.on('attack', () => attacks++);
    const busy = await busyMillisPerTick(clock, quick ? 40 : 100);
    const share = (count: number): string => `${Math.round((100 * count) / mobs)}%`;
    const engaged = level.mobs.filter(({ target }) => target !== undefined).length;
    // Mobs that stand waiting for the workers are cheap, so a timing with many of them would prove little.
    const waiting = level.mobs.filter(({ controller }) => controller.state === 'COMPUTING').length;
    log(
      `${mobs} mobs: ${mean(busy).toFixed(2)} ms a tick; ${share(engaged)} have a target, ${share(waiting)} wait for a route; ${attacks} attacks`,
    );
    if (attacks === 0) throw new Error('No blow landed while the siege was timed');
    return (mean(busy) * 1000) / mobs;
  } finally {
    await level.close();
    await navigation.close();
  }
}

export const run: Suite = async (context) => {
  const village = await loadVillage(context.shared);
  const many = await microsPerMob(village, MANY, context);
  const few = await microsPerMob(village, FEW, context);
  const guard = await microsPerGuardAmong(MANY, context);
  return [
    {
      measure: `One sieging mob's whole tick, among ${MANY}`,
      value: many,
      unit: 'µs',
      baseline: { name: 'a guard, among as many', value: guard },
      target: { text: 'within twice', met: many <= guard * 2 },
    },
    {
      measure: 'One sieging mob, at ten times the mobs',
      value: many,
      unit: 'µs',
      baseline: { name: `among ${FEW}`, value: few },
      target: { text: 'within 1.5 times', met: many <= few * 1.5 },
    },
  ];
};
