import type { Agent } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import { requireFunction, requireNumber, requireTicks } from '@mobwise/world-core/internal';
import type { Mind } from '../core/mind';

/** Something that an agent may want. A tree acts on it through `BehaviourTree.whenGoal`. */
export interface Motive<A extends Agent = Agent> {
  readonly name: string;
  /** How much the agent wants it now. At 0 it does not apply, and is dropped even during its commitment. */
  score(mind: Mind<A>): number;
  /** Completes "because …" in explanations. */
  readonly reason?: string;
  /** It is kept this long, unless an action ends, the situation changes or an emergency arises. Default 20. */
  readonly minCommitTicks?: number;
  /** After this long it is chosen afresh, with a new destination. Default 200. */
  readonly maxCommitTicks?: number;
  /** If false, only an emergency, a failure or a score of 0 ends it before `maxCommitTicks`. Default true. */
  readonly interruptible?: boolean;
  /** It is scored every tick, and beats every goal that is not an emergency. */
  readonly emergency?: boolean;
  /** Written to `DESTINATION` on commitment, and removed with the goal. */
  destination?(mind: Mind<A>): Point | undefined;
}

export interface GoalChooserOptions<A extends Agent = Agent> {
  readonly goals: readonly Motive<A>[];
  /** Ticks between reviews, once a goal's least commitment has passed. Default 20. */
  readonly reviewTicks?: number;
  /** What a failure takes off its goal's score. Default 60. */
  readonly penalty?: number;
  /** The penalty falls in a straight line to nothing over this long. Default 200. */
  readonly penaltyTicks?: number;
  /**
   * Read every tick. A change in its answer forces a review, as does a change of target, of its visibility, of the
   * agent's band of health, or by two bands of distance.
   */
  readonly watch?: (mind: Mind<A>) => unknown;
}

/** A motive with its defaults filled in. */
export interface GoalRule<A extends Agent> {
  readonly motive: Motive<A>;
  readonly minCommitTicks: number;
  readonly maxCommitTicks: number;
  readonly interruptible: boolean;
  readonly emergency: boolean;
}

function ruleOf<A extends Agent>(motive: Motive<A>, index: number): GoalRule<A> {
  const option = (name: string): string => `goals[${index}].${name}`;
  if (typeof motive?.name !== 'string') throw new TypeError(`${option('name')} must be a string`);
  requireFunction(option('score'), motive.score);
  const {
    minCommitTicks = Math.min(20, motive.maxCommitTicks ?? 20),
    interruptible = true,
    emergency = false,
  } = motive;
  const { maxCommitTicks = Math.max(200, minCommitTicks) } = motive;
  if (motive.maxCommitTicks !== undefined) requireTicks(option('maxCommitTicks'), maxCommitTicks);
  if (requireTicks(option('minCommitTicks'), minCommitTicks, 0) > maxCommitTicks) {
    throw new RangeError(`${option('minCommitTicks')} must not exceed its maxCommitTicks`);
  }
  return { motive, minCommitTicks, maxCommitTicks, interruptible, emergency };
}

/** The goals that agents choose among, and the rules of choosing. It holds nothing about any one agent. */
export class GoalChooser<A extends Agent = Agent> {
  /** @internal */
  readonly rules: readonly GoalRule<A>[];
  /** @internal */
  readonly emergencies: readonly GoalRule<A>[];
  readonly reviewTicks: number;
  readonly penalty: number;
  readonly penaltyTicks: number;
  readonly watch: ((mind: Mind<A>) => unknown) | undefined;

  constructor({ goals, reviewTicks = 20, penalty = 60, penaltyTicks = 200, watch }: GoalChooserOptions<A>) {
    if (!Array.isArray(goals)) throw new TypeError('goals must be an array');
    this.rules = goals.map(ruleOf<A>);
    this.emergencies = this.rules.filter((rule) => rule.emergency);
    const repeated = goals.find((goal, index) => goals.findIndex((other) => other.name === goal.name) < index);
    if (repeated) throw new RangeError(`goals has two named ${JSON.stringify(repeated.name)}`);
    this.reviewTicks = requireTicks('reviewTicks', reviewTicks);
    this.penalty = requireNumber('penalty', penalty, 0);
    this.penaltyTicks = requireTicks('penaltyTicks', penaltyTicks);
    this.watch = watch && requireFunction('watch', watch);
  }
}
