import { BlackboardKey } from '@mobwise/cortex-sensing';
import { TRACKING } from '@mobwise/cortex-sensing/internal';
import { type Goal, mobPreset } from '@mobwise/nav-core';
import { goalFault } from '@mobwise/nav-core/internal';
import type { Entity } from '@mobwise/world-core';
import { refuse } from '@mobwise/world-core/internal';
import { READY_BRAINS } from '../brains/ready-brains';
import type { Brain } from '../mob/brain';
import type { Habitat } from '../mob/habitat';
import { Mob } from '../mob/mob';
import { type Absentees, recall } from './absentees';
import { damaged, type SavedLevel, type SavedMob } from './format';
import { fromPlain } from './plain';

/** Runs a step, and blames a field of the document for whatever the step throws. */
function reading<T>(field: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw damaged(field, (error as Error).message, error);
  }
}

function brainOf({ brain: name, hasOwnBrain }: SavedMob, own: readonly Brain[]): Brain | null {
  if (name === null) return null;
  const brain = (hasOwnBrain ? own : READY_BRAINS).find((each) => each.name === name);
  if (brain === undefined) throw new RangeError(`no brain is named ${JSON.stringify(name)}; pass it in options.brains`);
  return brain;
}

function restoreMob(saved: SavedMob, field: string, level: Habitat, brains: readonly Brain[]): void {
  const { id, type, speed, scale } = saved;
  const brain = reading(`${field}.brain`, () => brainOf(saved, brains));
  reading(`${field}.preset`, () => mobPreset(saved.preset));
  const overrides = fromPlain<Mob['overrides']>({ body: saved.body, controller: saved.controller });
  const options = { id, type, brain, speed, scale, ...overrides };
  const mob = reading(field, () => new Mob(level, saved.preset, saved.position, options));
  level.admit(mob);

  const { health, maxHealth, attackDamage, followRange, yaw, headYaw, pitch, onGround, fallDistance, air } = saved;
  Object.assign(mob, { health, maxHealth, attackDamage, followRange, yaw, headYaw, pitch });
  mob.immuneUntil = level.tick + saved.immuneTicks;
  Object.assign(mob.body, { onGround, fallDistance, air });
  Object.assign(mob.position, saved.position);
  Object.assign(mob.velocity, saved.velocity);
  if (saved.mind !== null) mob.mind?.restoreState(saved.mind);
  if (saved.sensor !== null) {
    mob.blackboard.set(TRACKING, { ...saved.sensor, tick: level.tick, target: undefined, wasListed: false });
  }
  for (const [name, value] of Object.entries(saved.memory)) {
    reading(`${field}.memory`, () => mob.blackboard.set(BlackboardKey.of(name), fromPlain(value)));
  }
  reading(`${field}.pace`, () => Object.assign(mob.controller, { pace: saved.pace }));
  if (saved.trip === null) return;
  const goal = fromPlain<Goal>(saved.trip);
  reading(`${field}.trip`, () => refuse(goalFault('goal', goal, level.world)));
  mob.controller.moveTo(goal);
}

/** Fills an empty level. If this throws, the level must be closed. */
export function restoreLevel(saved: SavedLevel, level: Habitat, absentees: Absentees, brains: readonly Brain[]): void {
  const mobWithId = (id: Entity['id'], field: string): Mob => {
    const mob = level.roster.get(id);
    if (mob === undefined) throw damaged(field, `there is no mob with the id ${JSON.stringify(id)}`);
    return mob;
  };
  level.tick = saved.age;
  level.roster.lastId = saved.lastId;
  for (const [index, mob] of saved.mobs.entries()) restoreMob(mob, `mobs[${index}]`, level, brains);

  for (const [index, { id, entities }] of saved.mobs.entries()) {
    const mob = level.roster.get(id)!;
    for (const [name, reference] of Object.entries(entities)) {
      const field = `mobs[${index}].entities.${name}`;
      const key = reading(field, () => BlackboardKey.of<Entity>(name));
      if ('mob' in reference) recall(mob, key, mobWithId(reference.mob, field));
      else absentees.expect(mob, { key, id: reference.entity });
    }
  }
  for (const [index, { attacker, victim, ...flight }] of saved.shots.entries()) {
    const shooter = mobWithId(attacker, `shots[${index}].attacker`);
    level.shots.push({ ...flight, attacker: shooter, victim: mobWithId(victim, `shots[${index}].victim`) });
  }
}
