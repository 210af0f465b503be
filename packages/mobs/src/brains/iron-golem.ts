// An iron golem keeps near its home, and attacks every monster but a creeper. It also comes when a villager calls.
import { BehaviourTree } from '@mobwise/cortex-runtime';
import { VanillaTargetPredicates as Targets } from '@mobwise/cortex-sensing';
import type { Brain } from '../mob/brain';
import { hunts, melee, pursue, roam, settle } from './parts';

// biome-ignore format: a list
const monsters = Targets.ofType(
  'zombie', 'husk', 'drowned', 'zombie_villager', 'zombified_piglin', 'zoglin', 'hoglin', 'piglin', 'piglin_brute',
  'skeleton', 'stray', 'bogged', 'parched', 'wither_skeleton', 'spider', 'cave_spider', 'silverfish', 'endermite',
  'pillager', 'vindicator', 'evoker', 'illusioner', 'ravager', 'vex', 'witch', 'enderman', 'slime', 'magma_cube',
  'blaze', 'breeze', 'phantom', 'shulker', 'guardian', 'elder_guardian', 'creaking', 'warden', 'wither', 'giant',
);

export const ironGolem: Brain = {
  name: 'iron_golem',
  intervalTicks: 2,
  sensor: hunts([monsters]),
  tree: BehaviourTree.first(melee, pursue, roam(16, 160)),
  hooks: [settle],
};
