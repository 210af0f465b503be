// A creeper walks up to a player, stands, and blows up. If the player gets away in time, its fuse goes out.
import { type Action, ActionOutcome, BehaviourTree } from '@mobwise/cortex-runtime';
import { BlackboardKey, VanillaTargetPredicates as Targets } from '@mobwise/cortex-sensing';
import { distance } from '@mobwise/world-core/internal';
import type { Brain } from '../mob/brain';
import type { Mob } from '../mob/mob';
import { canSee, hunts, pursue, roam } from './parts';

/** How long the fuse has burnt. It is on the blackboard, and so it is saved with the level. */
const FUSE = BlackboardKey.of('fuse', Number);
const FUSE_TICKS = 30;
/** In blocks. */
const LIGHTS_WITHIN = 3;
const BURNS_WITHIN = 7;

function hasTargetWithin(mob: Mob, range: number): boolean {
  return mob.target !== undefined && distance(mob.position, mob.target.position) < range && canSee(mob, mob.target);
}

const swell: Action<Mob> = {
  name: 'swell',
  claims: ['MOVE'],
  canStart: ({ agent, blackboard, cooldowns }) =>
    blackboard.has(FUSE) || (hasTargetWithin(agent, LIGHTS_WITHIN) && cooldowns.isReady('swell')),
  start({ agent, mover }) {
    mover.cancel();
    agent.level.events.tell('fuse', { mob: agent, lit: true });
    return agent.level.tick - (agent.blackboard.get(FUSE) ?? 0);
  },
  tick({ agent, blackboard, cooldowns }, litAt: number) {
    if (!hasTargetWithin(agent, BURNS_WITHIN)) return ActionOutcome.failed('TARGET_LOST');
    blackboard.set(FUSE, agent.level.tick - litAt);
    if (agent.level.tick - litAt < FUSE_TICKS) return ActionOutcome.RUNNING;
    cooldowns.start('swell', FUSE_TICKS);
    return agent.explode() ? ActionOutcome.SUCCESS : ActionOutcome.failed('BLOCKED');
  },
  stop({ agent, blackboard }) {
    blackboard.remove(FUSE);
    if (agent.alive) agent.level.events.tell('fuse', { mob: agent, lit: false });
  },
  describe: () => 'about to explode',
};

export const creeper: Brain = {
  name: 'creeper',
  intervalTicks: 2,
  sensor: hunts([Targets.players()]),
  tree: BehaviourTree.first(swell, pursue, roam(10, 120)),
};
