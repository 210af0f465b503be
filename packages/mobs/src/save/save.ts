import { BehaviourKeys } from '@mobwise/cortex-runtime';
import { CommonBlackboardKeys } from '@mobwise/cortex-sensing';
import { copyOf, TRACKING } from '@mobwise/cortex-sensing/internal';
import type { ControllerOptions } from '@mobwise/nav-system';
import type { Entity } from '@mobwise/world-core';
import { READY_BRAINS } from '../brains/ready-brains';
import type { Habitat } from '../mob/habitat';
import type { Mob } from '../mob/mob';
import type { Absentees } from './absentees';
import { type Reference, type SavedLevel, type SavedMob, VERSION } from './format';
import { toPlain } from './plain';

/** A running action owns these entries, and writes them again when it restarts. */
const TRANSIENT = [
  BehaviourKeys.LOOK_AT,
  BehaviourKeys.LOOK_TARGET,
  BehaviourKeys.RETURNING,
  CommonBlackboardKeys.PREDICTED_POS,
].map(({ name }) => name);

function isEntity(value: unknown): value is Entity {
  return typeof value === 'object' && value !== null && 'id' in value && 'position' in value && 'alive' in value;
}

/** The host may write anything to these fields, and one `Infinity` must not spoil the whole document. */
function storable(figure: number): number {
  return figure > 0 ? Math.min(figure, Number.MAX_VALUE) : 0;
}

function referenceTo(entity: Entity, level: Habitat): Reference {
  return level.roster.has(entity) ? { mob: entity.id } : { entity: entity.id };
}

/** Leaves out each entry that JSON cannot hold. */
function plainEntries(entries: readonly [string, unknown][]): SavedMob['controller'] {
  const plain = entries.map(([name, value]) => [name, toPlain(value)] as const);
  return Object.fromEntries(plain.filter(([, value]) => value !== undefined)) as SavedMob['controller'];
}

/** A mob that builds is saved with the blocks that it has left. */
function controllerOverridesOf({ overrides, brain, controller }: Mob): ControllerOptions {
  const terraform = overrides.controller?.terraform ?? brain?.controller?.terraform;
  if (terraform?.place === undefined) return overrides.controller ?? {};
  return {
    ...overrides.controller,
    terraform: { ...terraform, place: { ...terraform.place, count: controller.blocksLeft } },
  };
}

function saveMob(mob: Mob, absentees: Absentees): SavedMob {
  const { level, body, controller, mind, blackboard, overrides } = mob;
  const entries = blackboard.entries().filter(([name]) => !TRANSIENT.includes(name));
  const entities: SavedMob['entities'] = {};
  for (const { key, id } of absentees.of(mob)) entities[key.name] = { entity: id };
  for (const [name, value] of entries) if (isEntity(value) && value.alive) entities[name] = referenceTo(value, level);
  const tracking = blackboard.get(TRACKING);
  // A target that the sensor has not met yet was assigned since its last tick.
  const isNew = mob.target !== undefined && mob.target !== tracking?.target;
  return {
    id: mob.id,
    type: mob.type,
    preset: mob.preset,
    brain: mob.brain?.name ?? null,
    hasOwnBrain: mob.brain !== undefined && !READY_BRAINS.includes(mob.brain),
    position: copyOf(mob.position),
    velocity: copyOf(mob.velocity),
    onGround: body.onGround,
    fallDistance: body.fallDistance,
    air: body.air,
    yaw: mob.yaw,
    headYaw: mob.headYaw,
    pitch: mob.pitch,
    health: storable(mob.health),
    maxHealth: storable(mob.maxHealth),
    attackDamage: storable(mob.attackDamage),
    followRange: storable(mob.followRange),
    speed: mob.speed,
    scale: mob.scale,
    immuneTicks: Math.max(mob.immuneUntil - level.tick, 0),
    body: plainEntries(Object.entries(overrides.body ?? {})),
    controller: plainEntries(Object.entries(controllerOverridesOf(mob))),
    trip: (controller.active ? toPlain(controller.goal) : undefined) ?? null,
    // A running action may have set a pace of its own, which it sets again when it restarts.
    pace: mind?.action ? (overrides.controller?.pace ?? mob.brain?.controller?.pace ?? 1) : controller.pace,
    mind: mind?.saveState() ?? null,
    sensor:
      tracking === undefined || isNew
        ? null
        : {
            isAssigned: tracking.isAssigned && 'target' in entities,
            ticksUntilScan: tracking.ticksUntilScan,
            seenTick: tracking.seenTick,
            nearBy: tracking.nearBy,
          },
    entities,
    memory: plainEntries(entries.filter(([, value]) => !isEntity(value))) as SavedMob['memory'],
  };
}

export function saveLevel(level: Habitat, absentees: Absentees): SavedLevel {
  return {
    version: VERSION,
    seed: level.settings.seed,
    age: level.tick,
    timeOfDay: level.timeOfDay,
    hasSky: level.hasSky,
    lastId: level.roster.lastId,
    mobs: level.roster.mobs.filter((mob) => !mob.isGone).map((mob) => saveMob(mob, absentees)),
    shots: level.shots
      .filter(({ attacker, victim }) => !attacker.isGone && victim.alive && level.roster.has(victim))
      .map(({ attacker, victim, from, to, landsAt }) => {
        return { attacker: attacker.id, victim: victim.id, from: copyOf(from), to: copyOf(to), landsAt };
      }),
  };
}
