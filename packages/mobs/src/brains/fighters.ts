// Two plain brains, for the types that fight and are like none of the others.
import { BehaviourTree } from '@mobwise/cortex-runtime';
import { VanillaTargetPredicates as Targets } from '@mobwise/cortex-sensing';
import type { Brain } from '../mob/brain';
import { callForHelp, hunts, melee, pursue, roam } from './parts';

const tree = BehaviourTree.first(melee, pursue, roam(10, 120));

/** It attacks any player that it sees. */
export const monster: Brain = { name: 'monster', intervalTicks: 2, sensor: hunts([Targets.players()]), tree };

/** It fights only when it, or one of its type near by, is hurt. */
export const neutral: Brain = { name: 'neutral', intervalTicks: 2, sensor: hunts([]), tree, onHurt: callForHelp };
