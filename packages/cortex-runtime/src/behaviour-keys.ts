import { BlackboardKey } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';

/** What the built-in actions keep on the blackboard, for the host to read. */
export const BehaviourKeys: {
  /** The index of the post that a patrol is at or making for. It outlasts interruptions. */
  readonly PATROL_POST: BlackboardKey<number>;
  /** True while a patrol that was interrupted is on its way back. */
  readonly RETURNING: BlackboardKey<boolean>;
  /** What the agent should be turned to face, during an attack. */
  readonly LOOK_AT: BlackboardKey<Point>;
} = Object.freeze({
  PATROL_POST: BlackboardKey.of<number>('patrol_post'),
  RETURNING: BlackboardKey.of<boolean>('returning'),
  LOOK_AT: BlackboardKey.of<Point>('look_at'),
});
