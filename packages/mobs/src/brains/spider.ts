// A spider takes a target only in dim light, unless it is provoked. It climbs walls, and pounces from a few blocks off.
import { type Action, ActionOutcome, BehaviourTree } from '@mobwise/cortex-runtime';
import { EnvironmentSensor, VanillaTargetPredicates as Targets } from '@mobwise/cortex-sensing';
import { distance } from '@mobwise/world-core/internal';
import type { Brain } from '../mob/brain';
import type { Mob } from '../mob/mob';
import { canSee, hunts, melee, pursue, roam } from './parts';

/** The brightest light in which it picks a fight. */
const DIM_LIGHT = 11;

const prey = Targets.players()
  .or(Targets.ironGolems())
  .and((entity, agent) => entity === (agent as Mob).target || EnvironmentSensor.isInDarkness(agent, DIM_LIGHT));

/** It claims only JUMP, so the chase goes on while the spider is in the air. */
const pounce: Action<Mob> = {
  name: 'pounce',
  claims: ['JUMP'],
  canStart({ agent, cooldowns }) {
    const { target, position, body } = agent;
    if (target === undefined || !body.onGround || !cooldowns.isReady('pounce')) return false;
    const range = distance(position, target.position);
    return range > 2 && range < 4 && Math.abs(target.position.y - position.y) < 1 && canSee(agent, target);
  },
  start({ agent: { position, body, target }, cooldowns }) {
    const push = 0.4 / distance(position, target!.position);
    body.velocity.x = (target!.position.x - position.x) * push;
    body.velocity.y = 0.4;
    body.velocity.z = (target!.position.z - position.z) * push;
    cooldowns.start('pounce', 60);
  },
  tick: ({ agent }) => (agent.velocity.y > 0 ? ActionOutcome.RUNNING : ActionOutcome.SUCCESS),
  describe: () => 'pouncing',
};

export const spider: Brain = {
  name: 'spider',
  intervalTicks: 2,
  sensor: hunts([prey]),
  tree: BehaviourTree.first(melee, pursue, pounce, roam(10, 120)),
};
