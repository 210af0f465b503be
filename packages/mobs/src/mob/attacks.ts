// The three ways in which a mob does harm. Each ends in an `attack` event.
import { eyeLevelOf, isUntouchable } from '@mobwise/cortex-sensing/internal';
import { type Entity, type Point, raycast } from '@mobwise/world-core';
import { distance, requireNumber } from '@mobwise/world-core/internal';
import { damageIn, hurt, isImmune, knockbackFrom } from './damage';
import type { AttackKind } from './events';
import type { Habitat } from './habitat';
import type { Mob } from './mob';

export interface Shot {
  readonly attacker: Mob;
  readonly victim: Entity;
  readonly from: Point;
  readonly to: Point;
  /** A tick of the level. */
  readonly landsAt: number;
}

/** A skeleton's arrow, in blocks a tick. */
const SHOT_SPEED = 1.6;
/** A shot hits a box that it passes within this many blocks of. */
const SHOT_MARGIN = 0.3;
/** A blast reaches twice its power in blocks, and is heard from this many times as far. */
const BLAST_NOISE = 4;
export const MAX_BLAST_POWER = 64;

function middleOf({ position: { x, y, z }, box }: Entity): Point {
  return { x, y: y + box.height / 2, z };
}

function eyesOf(entity: Entity): Point {
  return { x: entity.position.x, y: eyeLevelOf(entity), z: entity.position.z };
}

function land(attacker: Mob, victim: Entity, kind: AttackKind, damage: number, knockback: Point): void {
  const { events, roster, settings } = attacker.level;
  const isMob = roster.has(victim);
  if (!victim.alive || isUntouchable(victim) || (isMob && kind !== 'explosion' && isImmune(victim))) return;
  const event = events.ask('attack', { attacker, victim, kind, damage, knockback });
  if (event === undefined || !isMob) return;
  try {
    hurt(victim, damageIn(event), { by: attacker, cause: kind, knockback: event.knockback });
  } catch (error) {
    // A listener's bad figure, or the victim's `onHurt`, must not halt the attacker or spare the other victims.
    settings.onError(error, victim);
  }
}

export function strike(mob: Mob, victim: Entity): void {
  land(mob, victim, 'melee', mob.attackDamage, knockbackFrom(mob.position, victim));
}

/** Aims at where the victim is now, so one that steps aside in time is missed. */
export function shoot(mob: Mob, victim: Entity): void {
  const { level } = mob;
  const [from, to] = [eyesOf(mob), middleOf(victim)];
  const ticks = Math.max(Math.ceil(distance(from, to) / SHOT_SPEED), 1);
  if (level.events.ask('shoot', { mob, victim, from, to, ticks }) === undefined) return;
  level.shots.push({ attacker: mob, victim, from, to, landsAt: level.tick + ticks });
}

function isOnTarget({ world, entities }: Habitat, { victim, from, to }: Shot): boolean {
  if (!entities.has(victim)) return false;
  const { x, z } = victim.position;
  const range = Math.hypot(to.x - from.x, to.z - from.z);
  const aside = range === 0 ? 0 : Math.abs((to.x - from.x) * (z - from.z) - (to.z - from.z) * (x - from.x)) / range;
  return aside <= victim.box.width / 2 + SHOT_MARGIN && raycast(world, from, eyesOf(victim)) === undefined;
}

export function landShots(level: Habitat): void {
  const due = level.shots.filter(({ landsAt }) => landsAt <= level.tick);
  level.shots = level.shots.filter(({ landsAt }) => landsAt > level.tick);
  for (const shot of due) {
    const { attacker, victim, from } = shot;
    if (isOnTarget(level, shot)) land(attacker, victim, 'shot', attacker.attackDamage, knockbackFrom(from, victim));
  }
}

/** The game's blast, but that an entity's exposure is judged from three rays. False if the host cancelled it. */
export function explode(mob: Mob, power: number): boolean {
  const { level } = mob;
  const position = middleOf(mob);
  const event = level.events.ask('explode', { mob, position, power });
  if (event === undefined) return false;
  const range = 2 * requireNumber('power', event.power, 0, MAX_BLAST_POWER);
  mob.cease();
  for (const victim of level.entities.within(mob.position, range)) {
    const parts = [{ ...middleOf(victim), y: victim.position.y + 0.1 }, middleOf(victim), eyesOf(victim)];
    const exposure = parts.filter((part) => raycast(level.world, position, part) === undefined).length / parts.length;
    const impact = (1 - distance(mob.position, victim.position) / range) * exposure;
    if (!(impact > 0)) continue;
    const { x, y, z } = knockbackFrom(position, victim);
    const knockback = { x: (x / y) * impact, y: impact / 2, z: (z / y) * impact };
    land(mob, victim, 'explosion', Math.floor(((impact * impact + impact) / 2) * 7 * range + 1), knockback);
  }
  level.noise(position, { range: range * BLAST_NOISE });
  level.dismiss(mob, 'exploded');
  return true;
}
