// What happens to a mob that is hurt. The host may veto each step.
import { isUntouchable } from '@mobwise/cortex-sensing/internal';
import type { Entity, Point } from '@mobwise/world-core';
import { requireNumber, requirePoint } from '@mobwise/world-core/internal';
import { MobKeys } from './brain';
import type { DamageCause } from './events';
import type { Mob } from './mob';

export interface HurtOptions {
  /** Whoever did it. The mob is knocked away from them, and its brain is told. */
  readonly by?: Entity | undefined;
  /** Default `'melee'` with `by`, and otherwise `'other'`. */
  readonly cause?: DamageCause;
  /** The push, in blocks a tick, or false for none. Default: the game's, away from `by`. */
  readonly knockback?: Point | false;
}

/** In blocks a tick, both outwards and upwards. */
const KNOCKBACK = 0.4;
/** After it is hurt, other mobs' blows and lava do nothing to a mob for this long. */
const IMMUNE_TICKS = 10;
const LAVA_DAMAGE = 4;
/** A mob dies this many blocks under the world. */
const VOID_DEPTH = 64;

/** The game's push for a blow that comes from a point. */
export function knockbackFrom(source: Point, { position }: Entity): Point {
  const distance = Math.hypot(position.x - source.x, position.z - source.z);
  if (distance === 0) return { x: 0, y: KNOCKBACK, z: 0 };
  const scale = KNOCKBACK / distance;
  return { x: (position.x - source.x) * scale, y: KNOCKBACK, z: (position.z - source.z) * scale };
}

/** The damage that listeners have left in an event. One that takes off armour may have gone below 0. */
export function damageIn({ damage }: { readonly damage: number }): number {
  return damage < 0 ? 0 : requireNumber('damage', damage, 0);
}

export function isImmune(mob: Mob): boolean {
  return mob.level.tick < mob.immuneUntil;
}

export function hurt(mob: Mob, damage: number, options: HurtOptions): boolean {
  const { by, cause = by === undefined ? 'other' : 'melee' } = options;
  requireNumber('damage', damage, 0);
  if (by !== undefined) requirePoint(by?.position, 'by.position');
  const { knockback = by !== undefined && knockbackFrom(by.position, mob) } = options;
  if (knockback !== false) requirePoint(knockback, 'knockback');
  if (mob.isGone) return false;

  const event = mob.level.events.ask('hurt', { mob, damage, by, cause });
  if (event === undefined || mob.isGone) return false;
  mob.health = Math.max(mob.health - damageIn(event), 0);
  mob.immuneUntil = mob.level.tick + IMMUNE_TICKS;
  if (mob.health === 0) die(mob, by, cause);
  if (mob.isGone) return true;
  if (knockback !== false) knockBack(mob, knockback);
  if (by?.alive && by !== mob && !isUntouchable(by)) react(mob, by);
  return true;
}

function die(mob: Mob, by: Entity | undefined, cause: DamageCause): void {
  if (mob.level.events.ask('death', { mob, by, cause }) === undefined) {
    mob.health = Math.max(mob.health || 0, Math.min(1, mob.maxHealth));
    return;
  }
  mob.health = 0;
  mob.cease();
  mob.level.dismiss(mob, 'died');
}

/** Lava and the void, and a death that the host has caused by writing to `health`. Burning, drowning and the sun are the host's. */
export function sufferSurroundings(mob: Mob): void {
  if (!(mob.health > 0)) {
    die(mob, undefined, 'other');
  } else if (mob.position.y < mob.level.world.minY - VOID_DEPTH) {
    if (!isImmune(mob)) hurt(mob, mob.health, { cause: 'void' });
  } else if (mob.body.inLava && !mob.attributes.isFireproof && !isImmune(mob)) {
    hurt(mob, LAVA_DAMAGE, { cause: 'lava' });
  }
}

function knockBack(mob: Mob, push: Point): void {
  const share = 1 - mob.attributes.knockbackResistance;
  if (share === 0) return;
  const { velocity, onGround, mode, inWater } = mob.body;
  // A mob that has just been spawned is not `onGround` until it has fallen for a tick.
  const isStanding = onGround || (velocity.y <= 0 && mob.body.fallDistance === 0 && mode !== 'FLYING' && !inWater);
  const lifted = isStanding ? Math.min(velocity.y / 2 + push.y * share, Math.max(push.y, KNOCKBACK)) : velocity.y;
  const wanted = { x: velocity.x / 2 + push.x * share, y: lifted, z: velocity.z / 2 + push.z * share };
  const event = mob.level.events.ask('knockback', { mob, velocity: wanted });
  if (event === undefined) return;
  requirePoint(event.velocity, 'velocity');
  velocity.x = event.velocity.x;
  velocity.y = event.velocity.y;
  velocity.z = event.velocity.z;
}

function react(mob: Mob, by: Entity): void {
  mob.blackboard.set(MobKeys.ATTACKER, by);
  if (mob.brain?.onHurt === undefined) mob.target = by;
  else mob.brain.onHurt(mob, by);
}
