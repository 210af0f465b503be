import { type Blackboard, CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import { distanceSquared } from '@mobwise/world-core/internal';

export function isWithin(a: Point, b: Point, distance: number): boolean {
  return distanceSquared(a, b) <= distance * distance;
}

/** Where the agent has reason to think its target is. An agent that tracks sight never reads the true position. */
export function believedTargetPosition(blackboard: Blackboard): Point | undefined {
  const target = blackboard.get(Keys.TARGET);
  if (target === undefined || !target.alive) return undefined;
  return blackboard.has(Keys.TARGET_VISIBLE) ? blackboard.get(Keys.LAST_SEEN_POS) : target.position;
}
