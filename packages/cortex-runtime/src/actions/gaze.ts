import type { Blackboard } from '@mobwise/cortex-sensing';
import { copyOf } from '@mobwise/cortex-sensing/internal';
import type { Entity, Point } from '@mobwise/world-core';
import { BehaviourKeys } from '../core/behaviour-keys';

/** Tells the host what the agent is looking at. An entity's position is copied only when it has moved. */
export function lookAt(blackboard: Blackboard, subject: Entity | Point): void {
  const isEntity = 'position' in subject;
  const point = isEntity ? subject.position : subject;
  const kept = blackboard.get(BehaviourKeys.LOOK_AT);
  if (kept?.x !== point.x || kept.y !== point.y || kept.z !== point.z)
    blackboard.set(BehaviourKeys.LOOK_AT, copyOf(point));
  blackboard.set(BehaviourKeys.LOOK_TARGET, isEntity ? subject : undefined);
}

export function lookAway(blackboard: Blackboard): void {
  blackboard.remove(BehaviourKeys.LOOK_AT);
  blackboard.remove(BehaviourKeys.LOOK_TARGET);
}
