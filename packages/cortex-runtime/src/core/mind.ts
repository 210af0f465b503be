import type { Agent, Blackboard } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import type { FailureReason } from './action';
import type { Cooldowns } from './cooldowns';
import type { Mover, MoverGoal } from './mover';

/** What last went wrong for an agent. */
export interface Feedback {
  readonly reason: FailureReason;
  /** The names of the action that reported it, and of the goal that it served. */
  readonly action: string;
  readonly goal: string | undefined;
  /** Where the agent stood, and its `age` then. */
  readonly position: Point;
  readonly age: number;
}

/** All that belongs to one agent, as goals, trees, actions and hooks see it. They themselves can then be shared. */
export interface Mind<A extends Agent = Agent> {
  readonly agent: A;
  readonly blackboard: Blackboard;
  readonly mover: Mover<MoverGoal>;
  readonly cooldowns: Cooldowns;
  /** How many ticks it has run for. */
  readonly age: number;
  /** The name of the goal that it is committed to. */
  readonly goal: string | undefined;
  /** The latest report of a blocked or failed action, for 80 ticks. */
  readonly feedback: Feedback | undefined;
  /** In [0, 1). The stream depends only on the seed and the agent's id. It may be destructured. */
  random(): number;
}
