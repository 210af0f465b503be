// Angles are the game's, in radians: a yaw faces (-sin yaw, cos yaw), and a pitch above 0 looks down.
import { BehaviourKeys } from '@mobwise/cortex-runtime';
import { eyeLevelOf } from '@mobwise/cortex-sensing/internal';
import type { Mob } from './mob';

const DEGREE = Math.PI / 180;
/** The most that each part turns in a tick. */
const BODY_TURN = 18 * DEGREE;
const HEAD_TURN = 25 * DEGREE;
const PITCH_TURN = 15 * DEGREE;
/** How far the head turns on the body. */
const NECK_RANGE = 75 * DEGREE;
/** Slower than this, in blocks a tick, a mob is going no way in particular. */
const LEAST_SPEED = 0.005;

/** The same angle, from -pi to pi. */
export function wrapped(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

function clamped(angle: number, limit: number): number {
  return Math.max(-limit, Math.min(angle, limit));
}

/** Turns a mob by one tick's worth. Its body faces the way that it walks, and its head whatever it looks at. */
export function turn(mob: Mob): void {
  const { position, velocity, steering } = mob.body;
  // A mob that is knocked back or pushed aside does not turn round.
  const isWalking = steering.x * velocity.x + steering.z * velocity.z > 0;
  const isUnderWay = isWalking && Math.abs(velocity.x) + Math.abs(velocity.z) > LEAST_SPEED;
  const subject = mob.digging?.order.aim ?? mob.blackboard.get(BehaviourKeys.LOOK_AT);
  let yaw = isUnderWay ? Math.atan2(-velocity.x, velocity.z) : mob.yaw;
  let headYaw = yaw;
  let pitch = 0;
  if (subject !== undefined) {
    const entity = mob.digging ? undefined : mob.blackboard.get(BehaviourKeys.LOOK_TARGET);
    const { x, z } = entity?.position ?? subject;
    const across = Math.sqrt((x - position.x) ** 2 + (z - position.z) ** 2);
    headYaw = across > 0 ? Math.atan2(position.x - x, z - position.z) : mob.headYaw;
    pitch = Math.atan2(position.y + mob.eyeHeight - (entity ? eyeLevelOf(entity) : subject.y), across);
    // It squares up to what it looks at when it stands, and walks sideways or backwards to keep a victim in view.
    if (!isUnderWay || !mob.controller.active) yaw = headYaw;
    else if (entity !== undefined && entity === mob.target)
      yaw = headYaw + clamped(wrapped(yaw - headYaw), NECK_RANGE / 2);
  }
  mob.yaw = wrapped(mob.yaw + clamped(wrapped(yaw - mob.yaw), BODY_TURN));
  const neckAim = mob.yaw + clamped(wrapped(headYaw - mob.yaw), NECK_RANGE);
  mob.headYaw = wrapped(mob.headYaw + clamped(wrapped(neckAim - mob.headYaw), HEAD_TURN));
  // A subject whose position is no number would otherwise spoil the pitch for good.
  mob.pitch += clamped(pitch - mob.pitch, PITCH_TURN) || 0;
}
