import type { Agent } from '@mobwise/cortex-sensing';
import { requireChoice, requireFinite, requireFunction } from '@mobwise/world-core/internal';
import { type Action, ActionCategory } from '../core/action';
import { ALL_CONTROLS } from '../core/controls';
import type { Mind } from '../core/mind';
import { controlsOf, isRunning, type Offer, type OfferStack, type Running, sharedStack } from './offers';

/** A node runs nothing and remembers nothing, so any number of agents can share it. */
export interface BehaviourNode<A extends Agent = Agent> {
  /** The foremost thing that this branch would have the agent do now, given what it is doing. */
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

/** What a node's descendants could ever offer, which is known when the tree is built. */
interface Prospects {
  /** The set of controls that each leaf takes. */
  readonly controlSets: readonly number[];
  readonly topPriority: number;
}

/** A built-in node. It can make several offers at once, if their controls do not overlap. */
export abstract class TreeNode<A extends Agent> implements BehaviourNode<A>, Prospects {
  readonly controlSets: readonly number[];
  readonly topPriority: number;
  /** Bit `taken` is set if some leaf could run while that set of controls is in use. */
  private readonly fitting: number = 0;

  constructor(below: readonly Prospects[]) {
    this.controlSets = [...new Set(below.flatMap((each) => each.controlSets))];
    this.topPriority = Math.max(...below.map((each) => each.topPriority));
    for (let taken = 0; taken <= ALL_CONTROLS; taken++) {
      if (taken === 0 || this.controlSets.some((set) => (set & taken) === 0)) this.fitting |= 1 << taken;
    }
  }

  /** Pushes its offers, foremost first, leaving out those that need a control in `taken`. Returns the controls of them. */
  abstract gather(mind: Mind<A>, running: Running<A> | undefined, taken: number, stack: OfferStack<A>): number;

  abstract conditionsOf(offer: Offer<A>): string[] | undefined;

  /** False if it is not worth asking, because everything below it needs a control in `taken`. */
  fitsBeside(taken: number): boolean {
    return ((this.fitting >> taken) & 1) !== 0;
  }

  offer(mind: Mind<A>, running: Offer<A> | undefined): Offer<A> | undefined {
    const stack = sharedStack<A>();
    const base = stack.size;
    try {
      return this.gather(mind, running && { offer: running, next: undefined }, 0, stack)
        ? stack.offers[base]
        : undefined;
    } finally {
      stack.size = base;
    }
  }
}

export class Leaf<A extends Agent> extends TreeNode<A> implements Offer<A> {
  readonly action: Action<A>;
  readonly priority: number;
  readonly category: ActionCategory;
  readonly controls: number;

  constructor(action: Action<A>, options: OfferOptions) {
    requireFunction('action.tick', action?.tick);
    if (typeof action.name !== 'string') throw new TypeError('action.name must be a string');
    const { priority = action.priority ?? 0, category = action.category ?? 'NORMAL' } = options;
    const controls = controlsOf({ action, priority, category });
    super([{ controlSets: [controls], topPriority: priority }]);
    this.action = action;
    this.priority = requireFinite('priority', priority);
    this.category = requireChoice('category', category, Object.values(ActionCategory));
    this.controls = controls;
  }

  gather(mind: Mind<A>, running: Running<A> | undefined, taken: number, stack: OfferStack<A>): number {
    const { action, controls } = this;
    if ((controls & taken) !== 0) return 0;
    let own = running;
    while (own !== undefined && own.offer.action !== action) own = own.next;
    if (own === undefined && action.canStart !== undefined && !action.canStart(mind)) return 0;
    stack.push(this);
    return controls;
  }

  conditionsOf(offer: Offer<A>): string[] | undefined {
    return offer === this ? [] : undefined;
  }
}

export class Condition<A extends Agent> extends TreeNode<A> {
  constructor(
    private readonly label: string,
    private readonly test: (mind: Mind<A>) => boolean,
    protected readonly child: TreeNode<A>,
  ) {
    super([child]);
  }

  gather(mind: Mind<A>, running: Running<A> | undefined, taken: number, stack: OfferStack<A>): number {
    return this.test(mind) ? this.child.gather(mind, running, taken, stack) : 0;
  }

  conditionsOf(offer: Offer<A>): string[] | undefined {
    const below = this.child.conditionsOf(offer);
    return below && [this.label, ...below];
  }
}

/** Holds back new actions during a cooldown. An action that starts its own cooldown is not cut short by it. */
export class CooldownGate<A extends Agent> extends Condition<A> {
  constructor(
    private readonly cooldown: string,
    child: TreeNode<A>,
  ) {
    super(`${cooldown} was off cooldown`, () => true, child);
  }

  override gather(mind: Mind<A>, running: Running<A> | undefined, taken: number, stack: OfferStack<A>): number {
    const isReady = mind.cooldowns.isReady(this.cooldown);
    if (!isReady && running === undefined) return 0;
    const base = stack.size;
    const claimed = this.child.gather(mind, running, taken, stack);
    return isReady ? claimed : stack.keep(base, (offer) => isRunning(offer, running));
  }
}

abstract class Choice<A extends Agent> extends TreeNode<A> {
  constructor(protected readonly children: readonly TreeNode<A>[]) {
    super(children);
  }

  conditionsOf(offer: Offer<A>): string[] | undefined {
    return this.children.map((child) => child.conditionsOf(offer)).find((labels) => labels !== undefined);
  }
}

/** Gives each control to the first child that wants it. */
export class FirstChoice<A extends Agent> extends Choice<A> {
  gather(mind: Mind<A>, running: Running<A> | undefined, taken: number, stack: OfferStack<A>): number {
    const { children } = this;
    let claimed = 0;
    for (let i = 0; i < children.length; i++) {
      const child = children[i]!;
      if (child.fitsBeside(taken | claimed)) claimed |= child.gather(mind, running, taken | claimed, stack);
    }
    return claimed;
  }
}

const isFree = <A extends Agent>(offer: Offer<A>, taken: number): boolean => (controlsOf(offer) & taken) === 0;

/** Gives each control to the best offer that wants it. */
export class BestChoice<A extends Agent> extends Choice<A> {
  gather(mind: Mind<A>, running: Running<A> | undefined, taken: number, stack: OfferStack<A>): number {
    const { children } = this;
    const base = stack.size;
    for (let i = 0; i < children.length; i++) children[i]!.gather(mind, running, taken, stack);
    stack.rank(base, running);
    return stack.keep(base, isFree);
  }
}

/** Adapts a user's own node, which makes one offer at a time, and may offer anything. */
class UsersNode<A extends Agent> extends TreeNode<A> {
  constructor(private readonly node: BehaviourNode<A>) {
    super([{ controlSets: Array.from({ length: ALL_CONTROLS }, (_, index) => index + 1), topPriority: 0 }]);
  }

  gather(mind: Mind<A>, running: Running<A> | undefined, taken: number, stack: OfferStack<A>): number {
    // With several actions running, the node is shown its own.
    let own = running;
    if (running?.next !== undefined) while (own !== undefined && !this.conditionsOf(own.offer)) own = own.next;
    const offer = this.node.offer(mind, (own ?? running)?.offer);
    if (offer === undefined || !isFree(offer, taken)) return 0;
    stack.push(offer);
    return controlsOf(offer);
  }

  conditionsOf(offer: Offer<A>): string[] | undefined {
    return this.node.conditionsOf(offer);
  }
}

export function nodeOf<A extends Agent>(branch: Branch<A>): TreeNode<A> {
  if (typeof branch !== 'object' || branch === null) throw new TypeError('A tree is made of nodes and actions');
  if ('gather' in branch && 'fitsBeside' in branch) return branch as TreeNode<A>;
  return 'offer' in branch ? new UsersNode(branch) : new Leaf(branch, {});
}
