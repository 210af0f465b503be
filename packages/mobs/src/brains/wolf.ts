// A wild wolf hunts sheep, rabbits, foxes and skeletons, and its pack turns on whoever hurts one of them. A wolf that
// has an owner follows them, and attacks the mobs that go for them or that they strike.
import { BehaviourTree, FollowAction } from '@mobwise/cortex-runtime';
import { VanillaTargetPredicates as Targets } from '@mobwise/cortex-sensing';
import type { Entity } from '@mobwise/world-core';
import type { Brain } from '../mob/brain';
import type { Mob } from '../mob/mob';
import { callForHelp, glance, hunts, melee, pursue, roam, standable } from './parts';

const prey = Targets.ofType('sheep', 'rabbit', 'fox', 'skeleton', 'stray', 'bogged', 'wither_skeleton');

function isQuarry(entity: Entity, { owner, level }: Mob): boolean {
  if (owner === undefined) return prey(entity);
  if (!level.roster.has(entity) || entity.owner === owner || entity.type === 'creeper') return false;
  return entity.target === owner || entity.attacker === owner;
}

const heel = new FollowAction<Mob>({ leader: ({ agent }) => agent.owner, radius: 1.5, pace: 1.3, standable });

export const wolf: Brain = {
  name: 'wolf',
  intervalTicks: 2,
  sensor: hunts([isQuarry]),
  tree: BehaviourTree.first(melee, pursue, heel, glance, roam(10, 100)),
  onHurt(mob, by) {
    if (by !== mob.owner) callForHelp(mob, by);
  },
};
