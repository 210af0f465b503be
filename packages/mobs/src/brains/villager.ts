// A villager strolls near its home by day, meets the others at the bell, and spends the night by a bed behind a shut
// door. It runs from the monsters that it sees, and when it is hurt it calls the golems.
import { BehaviourTree, type Mind, type PeriodicHook, StayAction } from '@mobwise/cortex-runtime';
import {
  BlackboardKey,
  type BlockName,
  nearestBlocks,
  TargetSensor,
  VanillaTargetPredicates as Targets,
} from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import type { Brain } from '../mob/brain';
import type { Mob } from '../mob/mob';
import { PanicAction } from './panic-action';
import { canSee, glance, roam, settle } from './parts';

const BED = BlackboardKey.of<Point>('bed');
const BELL = BlackboardKey.of<Point>('bell');

const zombies = Targets.ofType('zombie', 'husk', 'drowned', 'zombie_villager', 'zoglin');
const raiders = Targets.ofType('pillager', 'vindicator', 'evoker', 'illusioner', 'ravager', 'vex');

/** Picks one of the nearest few such blocks, so that neighbours do not all choose the same. */
function find(
  { agent, blackboard, random }: Mind<Mob>,
  key: BlackboardKey<Point>,
  name: BlockName,
  count: number,
): void {
  if (blackboard.has(key)) return;
  const cells = nearestBlocks(agent.level.world, agent.home!, name, { range: 32, count });
  const cell = cells[Math.floor(random() * cells.length)];
  if (cell !== undefined) blackboard.set(key, { x: cell.x + 0.5, y: cell.y, z: cell.z + 0.5 });
}

const findVillage: PeriodicHook<Mob> = {
  intervalTicks: 1200,
  run(mind) {
    find(mind, BED, /_bed$/, 4);
    find(mind, BELL, 'bell', 1);
  },
};

const stroll = roam(12, 100);
const meet = new StayAction<Mob>({ name: 'meet', place: ({ blackboard }) => blackboard.get(BELL), radius: 4 });
const rest = new StayAction<Mob>({
  name: 'rest',
  place: ({ agent, blackboard }) => blackboard.get(BED) ?? agent.home,
  radius: 1.5,
});

export const villager: Brain = {
  name: 'villager',
  intervalTicks: 2,
  sensor: new TargetSensor<Mob>({
    selector: TargetSensor.nearestMatching(8, zombies.or(raiders)),
    visibility: canSee,
    forgetBeyond: 12,
    forgetAfterUnseenTicks: 40,
  }),
  tree: BehaviourTree.first(
    new PanicAction(12),
    BehaviourTree.schedule(
      { from: 0, label: 'it is day', branch: stroll },
      { from: 9000, label: 'the day is ending', branch: BehaviourTree.first(meet, stroll) },
      { from: 12_000, label: 'it is night', branch: BehaviourTree.first(rest, glance) },
    ),
  ),
  hooks: [settle, findVillage],
  onHurt(mob, by) {
    mob.target = by;
    mob.alert(by, { allies: Targets.ironGolems() });
  },
  controller: { closeDoors: true },
};
