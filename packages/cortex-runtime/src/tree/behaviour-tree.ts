import type { Agent } from '@mobwise/cortex-sensing';
import { requireFinite, requireFunction } from '@mobwise/world-core/internal';
import { type Action, ActionCategory } from '../actions/action';
import type { Mind } from '../mind';

/** An action on the terms that one leaf of a tree gives it. Those terms hold for as long as it runs. */
export interface Offer<A extends Agent = Agent> {
  readonly action: Action<A>;
  readonly priority: number;
  readonly category: ActionCategory;
}

/** A node runs nothing and remembers nothing, so any number of agents can share it. */
export interface BehaviourNode<A extends Agent = Agent> {
  /** What this branch would have the agent do now, given what it is doing. */
  offer(mind: Mind<A>, running: Offer<A> | undefined): Offer<A> | undefined;
  /** The labels of the conditions between this node and an offer, or undefined if that is not one of its own. */
  conditionsOf(offer: Offer<A>): string[] | undefined;
}

export interface OfferOptions {
  /** Default: the action's own. */
  readonly priority?: number;
  /** Default: the action's own. */
  readonly category?: ActionCategory;
}

/** A node, or an action that is offered on its own terms. */
export type Branch<A extends Agent = Agent> = BehaviourNode<A> | Action<A>;

/** An emergency beats anything else, whatever their priorities. */
export function outranks<A extends Agent>(a: Offer<A>, b: Offer<A>): boolean {
  const isEmergency = a.category === 'EMERGENCY';
  return isEmergency === (b.category === 'EMERGENCY') ? a.priority > b.priority : isEmergency;
}

class Leaf<A extends Agent> implements BehaviourNode<A>, Offer<A> {
  readonly priority: number;
  readonly category: ActionCategory;

  constructor(
    readonly action: Action<A>,
    options: OfferOptions,
  ) {
    requireFunction('action.tick', action?.tick);
    if (typeof action.name !== 'string') throw new TypeError('action.name must be a string');
    this.priority = requireFinite('priority', options.priority ?? action.priority ?? 0);
    this.category = options.category ?? action.category ?? 'NORMAL';
    if (!Object.hasOwn(ActionCategory, this.category)) {
      throw new RangeError(`category must be NORMAL, LOCKED or EMERGENCY, not ${this.category}`);
    }
  }

  offer(mind: Mind<A>, running: Offer<A> | undefined): Offer<A> | undefined {
    const { action } = this;
    return action === running?.action || action.canStart === undefined || action.canStart(mind) ? this : undefined;
  }

  conditionsOf(offer: Offer<A>): string[] | undefined {
    return offer === this ? [] : undefined;
  }
}

class Condition<A extends Agent> implements BehaviourNode<A> {
  constructor(
    private readonly label: string,
    private readonly test: (mind: Mind<A>, running: Offer<A> | undefined) => boolean,
    private readonly child: BehaviourNode<A>,
  ) {}

  offer(mind: Mind<A>, running: Offer<A> | undefined): Offer<A> | undefined {
    return this.test(mind, running) ? this.child.offer(mind, running) : undefined;
  }

  conditionsOf(offer: Offer<A>): string[] | undefined {
    const below = this.child.conditionsOf(offer);
    return below && [this.label, ...below];
  }
}

class Choice<A extends Agent> implements BehaviourNode<A> {
  constructor(
    private readonly children: readonly BehaviourNode<A>[],
    private readonly takesFirst: boolean,
  ) {}

  offer(mind: Mind<A>, running: Offer<A> | undefined): Offer<A> | undefined {
    const { children } = this;
    let best: Offer<A> | undefined;
    for (let i = 0; i < children.length; i++) {
      const offer = children[i]!.offer(mind, running);
      if (offer === undefined) continue;
      if (this.takesFirst) return offer;
      if (best === undefined || outranks(offer, best) || (offer === running && !outranks(best, offer))) best = offer;
    }
    return best;
  }

  conditionsOf(offer: Offer<A>): string[] | undefined {
    return this.children.map((child) => child.conditionsOf(offer)).find((labels) => labels !== undefined);
  }
}

export function nodeOf<A extends Agent>(branch: Branch<A>): BehaviourNode<A> {
  if (typeof branch !== 'object' || branch === null) throw new TypeError('A tree is made of nodes and actions');
  return 'offer' in branch ? branch : new Leaf(branch, {});
}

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
  /** The best of all offers: emergencies first, then by priority. A tie goes to the running action, then the first. */
  best<A extends Agent>(...branches: Branch<A>[]): BehaviourNode<A>;
  /** The offer of the first branch that makes one. */
  first<A extends Agent>(...branches: Branch<A>[]): BehaviourNode<A>;
} = {
  action: (action, options = {}) => new Leaf(action, options),
  when: (label, test, branch) => new Condition(label, requireFunction('test', test), nodeOf(branch)),
  whenGoal: (goal, branch) => new Condition(goalLabel(goal), (mind) => mind.goal === goal, nodeOf(branch)),
  whenReady<A extends Agent>(cooldown: string, branch: Branch<A>) {
    const child = nodeOf(branch);
    // An action that starts its own cooldown is not cut short by it.
    const isOpen = (mind: Mind<A>, running: Offer<A> | undefined): boolean =>
      mind.cooldowns.isReady(cooldown) || (running !== undefined && child.offer(mind, running) === running);
    return new Condition(`${cooldown} was off cooldown`, isOpen, child);
  },
  best: (...branches) => new Choice(branches.map(nodeOf), false),
  first: (...branches) => new Choice(branches.map(nodeOf), true),
};
