import type { Agent } from '@mobwise/cortex-sensing';
import { requireFunction } from '@mobwise/world-core/internal';
import type { Action } from '../core/action';
import type { Mind } from '../core/mind';
import {
  type BehaviourNode,
  BestChoice,
  type Branch,
  Condition,
  CooldownGate,
  FirstChoice,
  Leaf,
  nodeOf,
  type OfferOptions,
} from './nodes';
import { type Period, scheduleOf } from './schedule';
import { Sequence } from './sequence';

/** The label of a `whenGoal` node. An explanation gives the goal's own reason in its place. */
export function goalLabel(goal: string): string {
  return `its goal is ${goal}`;
}

/** Builds trees. Wherever a branch is wanted, an action will do. */
export const BehaviourTree: {
  /** Offers an action with another priority or category than its own. */
  action<A extends Agent>(action: Action<A>, options?: OfferOptions): BehaviourNode<A>;
  /** Asks the branch only while the test holds. `label` completes "because …" in explanations. */
  when<A extends Agent>(label: string, test: (mind: Mind<A>) => boolean, branch: Branch<A>): BehaviourNode<A>;
  /** Asks the branch only while the agent is committed to this goal. */
  whenGoal<A extends Agent>(goal: string, branch: Branch<A>): BehaviourNode<A>;
  /** Lets the branch begin only when this cooldown is over. It does not start the cooldown. */
  whenReady<A extends Agent>(cooldown: string, branch: Branch<A>): BehaviourNode<A>;
  /**
   * The best of all offers: emergencies first, then by priority. A tie goes to the running action, then the first.
   * Lesser offers run beside it if their claims allow.
   */
  best<A extends Agent>(...branches: Branch<A>[]): BehaviourNode<A>;
  /** The offer of the first branch that makes one. Later offers run beside it if their claims allow. */
  first<A extends Agent>(...branches: Branch<A>[]): BehaviourNode<A>;
  /**
   * Runs each step until it succeeds, and then the next. It fails when a step fails or has nothing to offer. It claims
   * all that its steps claim, and has the highest of their priorities.
   */
  sequence<A extends Agent>(...steps: Branch<A>[]): Action<A>;
  /** Asks the branch of whichever period the level's `timeOfDay` is in. */
  schedule<A extends Agent>(...periods: Period<A>[]): BehaviourNode<A>;
} = {
  action: (action, options = {}) => new Leaf(action, options),
  when: (label, test, branch) => new Condition(label, requireFunction('test', test), nodeOf(branch)),
  whenGoal: (goal, branch) => new Condition(goalLabel(goal), (mind) => mind.goal === goal, nodeOf(branch)),
  whenReady: (cooldown, branch) => new CooldownGate(cooldown, nodeOf(branch)),
  best: (...branches) => new BestChoice(branches.map(nodeOf)),
  first: (...branches) => new FirstChoice(branches.map(nodeOf)),
  sequence: (...steps) => new Sequence(steps.map(nodeOf)),
  schedule: (...periods) => scheduleOf(periods),
};
