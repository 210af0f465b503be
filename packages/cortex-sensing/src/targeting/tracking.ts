import type { Entity, Point } from '@mobwise/world-core';
import { requirePoint } from '@mobwise/world-core/internal';
import { copyOf } from '../agent';
import type { Blackboard } from '../blackboard/blackboard';
import { BlackboardKey } from '../blackboard/blackboard-key';
import { CommonBlackboardKeys as Keys } from '../blackboard/common-keys';

/** What a `TargetSensor` keeps for one agent. */
export interface Tracking {
  /** The level's tick when the sensor last ran. */
  tick: number;
  ticksUntilScan: number;
  /** The target that the sensor knows of. If `TARGET` holds another, somebody else put it there. */
  target: Entity | undefined;
  /** Whether the level listed the target when it was taken, so that its absence now means that it has left. */
  wasListed: boolean;
  /** When the target was last in sight, or else when it was taken. */
  seenTick: number;
  /** Whether the target came from the host, a blow or an ally. The selector then has no say. */
  isAssigned: boolean;
  /** From this tick on, the target is dropped if it is beyond `forgetBeyond`. */
  nearBy: number;
}

export const TRACKING: BlackboardKey<Tracking> = BlackboardKey.of<Tracking>('_target_sensor');

/** Stores a copy, unless the one there already has these coordinates. */
export function record(blackboard: Blackboard, key: BlackboardKey<Point>, point: Point): void {
  const kept = blackboard.get(key);
  if (kept?.x !== point.x || kept.y !== point.y || kept.z !== point.z) blackboard.set(key, copyOf(point));
}

export function recordSighting(blackboard: Blackboard, target: Entity, tick: number): void {
  record(blackboard, Keys.LAST_KNOWN_TARGET_POS, target.position);
  blackboard.set(Keys.LAST_SEEN_TARGET, target);
  blackboard.set(Keys.LAST_SEEN_POS, blackboard.get(Keys.LAST_KNOWN_TARGET_POS));
  blackboard.set(Keys.LAST_SEEN_TICK, tick);
  record(blackboard, Keys.LAST_SEEN_VELOCITY, target.velocity);
}

export function assignTarget(blackboard: Blackboard, target: Entity): void {
  requirePoint(target?.position, 'target.position');
  blackboard.set(Keys.TARGET, target);
  blackboard.remove(Keys.TARGET_VISIBLE);
  // The sensor then takes the target as new, even if it was tracking that one already.
  const tracking = blackboard.get(TRACKING);
  if (tracking === undefined) return;
  tracking.target = undefined;
  tracking.isAssigned = false;
}
