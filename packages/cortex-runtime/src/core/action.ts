import type { Agent } from '@mobwise/cortex-sensing';
import type { Control } from './controls';
import type { Mind } from './mind';

/** What may take over from a running action. The sensor is skipped during the last two. */
export const ActionCategory = {
  /** Any emergency, or a higher priority. */
  NORMAL: 'NORMAL',
  /** Only an emergency. It runs to its end even if the tree no longer offers it. */
  LOCKED: 'LOCKED',
  /** Only an emergency of higher priority. */
  EMERGENCY: 'EMERGENCY',
} as const;
export type ActionCategory = (typeof ActionCategory)[keyof typeof ActionCategory];

export const FailureReason = {
  NO_PATH: 'NO_PATH',
  STUCK: 'STUCK',
  TARGET_LOST: 'TARGET_LOST',
  BLOCKED: 'BLOCKED',
  DANGER: 'DANGER',
  COOLDOWN: 'COOLDOWN',
  PRECONDITION: 'PRECONDITION',
  UNSUITABLE_CONDITIONS: 'UNSUITABLE_CONDITIONS',
} as const;
export type FailureReason = (typeof FailureReason)[keyof typeof FailureReason];

export type ActionOutcome =
  | { readonly status: 'RUNNING' | 'SUCCESS'; readonly reason?: undefined }
  | { readonly status: 'BLOCKED' | 'FAILED'; readonly reason: FailureReason };

/** What an action's tick returns. */
export const ActionOutcome: {
  readonly RUNNING: ActionOutcome;
  readonly SUCCESS: ActionOutcome;
  /** Reports a setback, and carries on. */
  blocked(reason: FailureReason): ActionOutcome;
  /** Reports a setback, and stops. */
  failed(reason: FailureReason): ActionOutcome;
} = {
  RUNNING: Object.freeze({ status: 'RUNNING', reason: undefined }),
  SUCCESS: Object.freeze({ status: 'SUCCESS', reason: undefined }),
  blocked: (reason) => ({ status: 'BLOCKED', reason }),
  failed: (reason) => ({ status: 'FAILED', reason }),
};

export type ActionEnd = 'SUCCESS' | 'FAILURE' | 'INTERRUPTED';

/**
 * Something that an agent does over one or more ticks. It holds nothing about any agent: `start` returns the state
 * of one run, and the runtime hands that back to the other methods.
 */
export interface Action<A extends Agent = Agent, Run = unknown> {
  readonly name: string;
  /** Default 0. */
  readonly priority?: number;
  /** Default NORMAL. */
  readonly category?: ActionCategory;
  /** What it uses. Actions whose claims do not overlap run side by side. Default: everything. */
  readonly claims?: readonly Control[];
  /** The tree offers it only if this holds, or if it is already running. */
  canStart?(mind: Mind<A>): boolean;
  /** Its first `tick` comes on the tick after this. */
  start?(mind: Mind<A>): Run;
  tick(mind: Mind<A>, run: Run): ActionOutcome;
  stop?(mind: Mind<A>, run: Run, end: ActionEnd): void;
  /** What it is doing, in a few words that can begin a sentence: "chasing player 7". */
  describe?(mind: Mind<A>, run: Run): string;
}

/** What every built-in action takes. */
export interface ActionOptions {
  /** Also the name of its cooldown. Two actions with one name share a cooldown. */
  readonly name?: string;
  readonly priority?: number;
  readonly claims?: readonly Control[];
}
