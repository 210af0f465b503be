import type { Entity, Point } from '@mobwise/world-core';
import type { Blackboard } from './blackboard';
import { BlackboardKey } from './blackboard-key';

/** The keys that the built-in sensors and actions share. Points under them are copies, and never change. */
export const CommonBlackboardKeys: {
  readonly TARGET: BlackboardKey<Entity>;
  /** Whether the target is in sight this tick. Absent without a target, or without a visibility predicate. */
  readonly TARGET_VISIBLE: BlackboardKey<boolean>;
  /** Where the target really is, seen or not. */
  readonly LAST_KNOWN_TARGET_POS: BlackboardKey<Point>;
  /** Whom the three keys below describe. All four freeze when sight is lost. */
  readonly LAST_SEEN_TARGET: BlackboardKey<Entity>;
  readonly LAST_SEEN_POS: BlackboardKey<Point>;
  readonly LAST_SEEN_VELOCITY: BlackboardKey<Point>;
  readonly LAST_SEEN_TICK: BlackboardKey<number>;
  /** True if `LAST_SEEN_POS` and `LAST_SEEN_TICK` are those of a noise, and not of a target. */
  readonly HEARD_NOISE: BlackboardKey<boolean>;
  /** Where a search expects a lost target to be. */
  readonly PREDICTED_POS: BlackboardKey<Point>;
  /** Where the agent has been told to go. */
  readonly DESTINATION: BlackboardKey<Point>;
} = Object.freeze({
  TARGET: BlackboardKey.of<Entity>('target'),
  TARGET_VISIBLE: BlackboardKey.of<boolean>('target_visible'),
  LAST_KNOWN_TARGET_POS: BlackboardKey.of<Point>('last_known_target_pos'),
  LAST_SEEN_TARGET: BlackboardKey.of<Entity>('last_seen_target'),
  LAST_SEEN_POS: BlackboardKey.of<Point>('last_seen_pos'),
  LAST_SEEN_VELOCITY: BlackboardKey.of<Point>('last_seen_velocity'),
  LAST_SEEN_TICK: BlackboardKey.of<number>('last_seen_tick'),
  HEARD_NOISE: BlackboardKey.of<boolean>('heard_noise'),
  PREDICTED_POS: BlackboardKey.of<Point>('predicted_pos'),
  DESTINATION: BlackboardKey.of<Point>('destination'),
});

export function forgetSighting(blackboard: Blackboard): void {
  blackboard.remove(CommonBlackboardKeys.LAST_SEEN_TARGET);
  blackboard.remove(CommonBlackboardKeys.LAST_SEEN_POS);
  blackboard.remove(CommonBlackboardKeys.LAST_SEEN_VELOCITY);
  blackboard.remove(CommonBlackboardKeys.LAST_SEEN_TICK);
  blackboard.remove(CommonBlackboardKeys.HEARD_NOISE);
}
