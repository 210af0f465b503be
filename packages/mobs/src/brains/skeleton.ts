// A skeleton shoots at players and golems, and backs away from any that come close.
import { BehaviourTree, RangedAttackAction } from '@mobwise/cortex-runtime';
import { VanillaTargetPredicates as Targets } from '@mobwise/cortex-sensing';
import type { Brain } from '../mob/brain';
import type { Mob } from '../mob/mob';
import { hunts, pursue, roam, standable } from './parts';

const shoot = new RangedAttackAction<Mob>({
  shoot: (mob, victim) => mob.shoot(victim),
  minRange: 6,
  maxRange: 15,
  drawTicks: 20,
  cooldownTicks: 40,
  // With its bow drawn it is slower than a golem or a player, as in the game.
  pace: 0.75,
  standable,
});

export const skeleton: Brain = {
  name: 'skeleton',
  intervalTicks: 2,
  sensor: hunts([Targets.players(), Targets.ironGolems()]),
  tree: BehaviourTree.first(shoot, pursue, roam(10, 120)),
};
