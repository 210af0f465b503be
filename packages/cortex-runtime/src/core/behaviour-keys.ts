import { BlackboardKey } from '@mobwise/cortex-sensing';
import type { Entity, Point } from '@mobwise/world-core';

/** What the built-in actions keep on the blackboard, for the host to read. */
export const BehaviourKeys: {
  /** The index of the post that a patrol is at or making for. It outlasts interruptions. */
  readonly PATROL_POST: BlackboardKey<number>;
  /** True while a patrol that was interrupted is on its way back. */
  readonly RETURNING: BlackboardKey<boolean>;
  /** What the agent should be turned to face. For an entity, it is the position of its feet. */
  readonly LOOK_AT: BlackboardKey<Point>;
  /** The entity at `LOOK_AT`, if that is one. */
  readonly LOOK_TARGET: BlackboardKey<Entity>;
  /** The cell of the door that `BreakDoorAction` is to break. The host sets it, and the action removes it. */
  readonly DOOR: BlackboardKey<Point>;
  /** For how many ticks the agent has beaten on that door. */
  readonly DOOR_TICKS: BlackboardKey<number>;
} = Object.freeze({
  PATROL_POST: BlackboardKey.of<number>('patrol_post'),
  RETURNING: BlackboardKey.of<boolean>('returning'),
  LOOK_AT: BlackboardKey.of<Point>('look_at'),
  LOOK_TARGET: BlackboardKey.of<Entity>('look_target'),
  DOOR: BlackboardKey.of<Point>('door'),
  DOOR_TICKS: BlackboardKey.of<number>('door_ticks'),
});
