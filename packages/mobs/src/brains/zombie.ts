// A zombie hunts players first, and then villagers and golems. It senses a villager through walls, and breaks down the
// doors in its way. When it is hurt, it calls the other zombies.
import { BehaviourTree, BreakDoorAction } from '@mobwise/cortex-runtime';
import { VanillaTargetPredicates as Targets } from '@mobwise/cortex-sensing';
import type { Brain } from '../mob/brain';
import { breakBlock, reportDigging } from '../mob/edits';
import type { Mob } from '../mob/mob';
import { callForHelp, canSee, hunts, melee, pursue, roam } from './parts';

const BREAK_TICKS = 240;
const isVillager = Targets.abstractVillagers();

const breakDoor = new BreakDoorAction<Mob>({
  breakTicks: BREAK_TICKS,
  breakDoor: breakBlock,
  onBlow(mob, cell, progress) {
    mob.swing();
    return reportDigging(mob, cell, progress);
  },
  onAbandon: (mob, cell) => reportDigging(mob, cell, -1),
});

export const zombie: Brain = {
  name: 'zombie',
  intervalTicks: 2,
  sensor: hunts(
    [Targets.players(), isVillager.or(Targets.ironGolems())],
    (mob, target) => isVillager(target) || canSee(mob, target),
  ),
  tree: BehaviourTree.first(melee, breakDoor, pursue, roam(10, 120)),
  onHurt: callForHelp,
  breaksDoors: true,
  // Its routes lead through doors, but it goes round one if that is not much farther.
  controller: {
    capabilities: { openDoors: true },
    profile: { costs: { WALKABLE_DOOR: 12 } },
    doorWaitTicks: BREAK_TICKS + 60,
  },
};
