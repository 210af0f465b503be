import { type Agent, Blackboard, type Sensor } from '@mobwise/cortex-sensing';
import { copyOf } from '@mobwise/cortex-sensing/internal';
import type { SeededRandom } from '@mobwise/world-core';
import { requireFunction, requireTicks } from '@mobwise/world-core/internal';
import type { Action, ActionEnd, ActionOutcome } from '../core/action';
import { type Cooldowns, Countdowns } from '../core/cooldowns';
import type { Feedback, Mind } from '../core/mind';
import type { Mover, MoverGoal } from '../core/mover';
import { messageOf, nameOfEntity } from '../core/words';
import { Commitment } from '../goals/commitment';
import type { GoalChooser } from '../goals/goal-chooser';
import { type Branch, nodeOf, type TreeNode } from '../tree/nodes';
import { type Offer, sharedStack } from '../tree/offers';
import { Activity, isUnchanged, link, listOf, nextOffers } from './activities';
import { explanationOf } from './explanation';
import { checkHooks, type PeriodicHook, runDueHooks } from './hooks';
import { randomOfAgent } from './random';

export interface CortexRuntimeOptions<A extends Agent = Agent> {
  readonly agent: A;
  readonly tree: Branch<A>;
  /** Needed by actions that walk. */
  readonly mover?: Mover;
  /** Use `combineSensors` for several. */
  readonly sensor?: Sensor<A>;
  readonly goals?: GoalChooser<A>;
  readonly hooks?: readonly PeriodicHook<A>[];
  readonly blackboard?: Blackboard;
  /** An integer. Agents that share it still draw different numbers, by their ids. Default 0. */
  readonly seed?: number;
  /** Told when a sensor, goal, condition, action or hook throws, which halts this agent. Default: the console. */
  readonly onError?: (error: unknown, agent: A) => void;
}

/** What a runtime keeps besides its blackboard and its running actions, as plain data. */
export interface RuntimeState {
  readonly age: number;
  /** Its place in its stream of random numbers. */
  readonly random: number;
  /** The ticks left of each. */
  readonly cooldowns: Readonly<Record<string, number>>;
}

const FEEDBACK_TICKS = 80;
const NO_HOOKS: readonly never[] = [];

const NO_MOVER: Mover = {
  active: false,
  state: 'IDLE',
  targetUnreachable: false,
  moveTo() {
    throw new Error('This agent cannot walk: give its CortexRuntime a mover');
  },
  cancel() {},
};

function logError(error: unknown, agent: Agent): void {
  console.error('Mobwise halted %s:', nameOfEntity(agent), error);
}

/** One agent's brain: each tick it senses, acts, chooses a goal and asks its tree what to do next. */
export class CortexRuntime<A extends Agent = Agent> implements Mind<A> {
  readonly agent: A;
  readonly blackboard: Blackboard;
  readonly mover: Mover<MoverGoal>;
  readonly cooldowns: Cooldowns = new Countdowns(this);

  private readonly tree: TreeNode<A>;
  private readonly sensor: Sensor<A> | undefined;
  private readonly commitment: Commitment<A> | undefined;
  private readonly hooks: readonly PeriodicHook<A>[];
  private readonly stream: SeededRandom;
  private readonly onError: (error: unknown, agent: A) => void;

  private ticks = 0;
  private running: Activity<A> | undefined = undefined;
  private heldGoal: string | undefined = undefined;
  private latestFeedback: Feedback | undefined = undefined;
  private fault: { readonly error: unknown } | undefined = undefined;

  constructor(options: CortexRuntimeOptions<A>) {
    const { agent, mover = NO_MOVER, sensor, goals, hooks = NO_HOOKS, seed = 0 } = options;
    if (agent?.level === undefined) throw new TypeError('agent must be an entity that has a level');
    requireFunction('mover.moveTo', mover.moveTo);
    requireFunction('mover.cancel', mover.cancel);
    if (sensor !== undefined) requireFunction('sensor.tick', sensor.tick);
    if (goals !== undefined && goals.rules === undefined) throw new TypeError('goals must be a GoalChooser');
    if (options.tree === undefined) throw new TypeError('tree must be a behaviour tree or an action');
    if (!Number.isInteger(seed)) throw new RangeError(`seed must be an integer, not ${seed}`);
    checkHooks(hooks);
    this.agent = agent;
    this.blackboard = options.blackboard ?? new Blackboard();
    this.mover = mover;
    this.tree = nodeOf(options.tree);
    this.sensor = sensor;
    this.commitment = goals && new Commitment(goals);
    this.hooks = hooks;
    this.stream = randomOfAgent(seed, agent.id);
    this.onError = requireFunction('onError', options.onError ?? logError);
    this.random = this.random.bind(this);
  }

  get age(): number {
    return this.ticks;
  }

  get goal(): string | undefined {
    return this.heldGoal;
  }

  /** The foremost running action. */
  get action(): Action<A> | undefined {
    return this.running?.offer.action;
  }

  /** Every running action, foremost first. */
  get actions(): Action<A>[] {
    return listOf(this.running).map(({ offer }) => offer.action);
  }

  /** The way through the tree to the foremost action: the labels of its conditions, and then its name. */
  get branch(): string[] {
    const offer = this.running?.offer;
    return offer ? [...(this.tree.conditionsOf(offer) ?? []), offer.action.name] : [];
  }

  get feedback(): Feedback | undefined {
    const feedback = this.latestFeedback;
    return feedback !== undefined && this.ticks - feedback.age <= FEEDBACK_TICKS ? feedback : undefined;
  }

  /** True from when something throws until `resume`. */
  get halted(): boolean {
    return this.fault !== undefined;
  }

  random(): number {
    return this.stream.next();
  }

  /** Call it once a tick, before the mover's own. A dead or halted agent does nothing. */
  tick(): void {
    this.advance(1);
  }

  /** A `tick` for an agent that thinks only now and then. Its age and cooldowns move on by all the ticks since the last. */
  advance(ticks: number): void {
    if (ticks !== 1) requireTicks('ticks', ticks);
    if (this.fault !== undefined) return;
    try {
      if (this.agent.alive) this.think(ticks);
      else this.stopAll();
    } catch (error) {
      this.halt(error);
    }
  }

  /** Stops the running actions, even LOCKED ones. The next tick chooses again. */
  interrupt(): void {
    try {
      this.stopAll();
    } catch (error) {
      this.halt(error);
    }
  }

  resume(): void {
    this.fault = undefined;
  }

  saveState(): RuntimeState {
    return { age: this.ticks, random: this.stream.state, cooldowns: (this.cooldowns as Countdowns).running() };
  }

  /** For a runtime that has not been ticked yet. Its actions start afresh, from what its blackboard holds. */
  restoreState({ age, random, cooldowns }: RuntimeState): void {
    this.ticks = requireTicks('age', age, 0);
    this.stream.state = random | 0;
    for (const [name, ticks] of Object.entries(cooldowns)) this.cooldowns.start(name, ticks);
  }

  /** What the agent is doing and why, in a few sentences. */
  explain(): string {
    const { running, commitment } = this;
    if (this.fault !== undefined) return `Halted by an error: ${messageOf(this.fault.error)}`;
    if (!this.agent.alive) return 'Doing nothing, because it is dead.';
    if (this.ticks === 0) return 'Doing nothing, because it has not been ticked yet.';
    const doings = listOf(running).map(({ offer: { action }, run }) => action.describe?.(this, run) ?? action.name);
    return explanationOf({
      doing: doings.join(' and ') || 'doing nothing',
      conditions: running ? this.branch.slice(0, -1) : ['its tree offers no action'],
      goal: commitment?.rule?.motive,
      scores: commitment?.scores(this) ?? [],
      feedback: this.feedback,
      age: this.ticks,
    });
  }

  private think(elapsed: number): void {
    this.ticks += elapsed;
    if (!this.isAbsorbed) this.sensor?.tick(this.agent, this.blackboard);
    for (let activity = this.running; activity !== undefined; ) {
      const { next } = activity;
      const outcome = activity.offer.action.tick(this, activity.run);
      // The action may have interrupted the agent, as by killing it.
      if (this.running === undefined) break;
      if (outcome?.status !== 'RUNNING') this.apply(activity, outcome);
      activity = next;
    }
    const hooksComeLast = this.isAbsorbed;
    if (!hooksComeLast) runDueHooks(this.hooks, this, elapsed);
    if (this.agent.alive) this.decide();
    if (hooksComeLast) runDueHooks(this.hooks, this, elapsed);
  }

  /** Whether a running action is LOCKED or EMERGENCY. */
  private get isAbsorbed(): boolean {
    for (let each = this.running; each !== undefined; each = each.next)
      if (each.offer.category !== 'NORMAL') return true;
    return false;
  }

  private apply(activity: Activity<A>, outcome: ActionOutcome): void {
    const { offer, servedGoal } = activity;
    const status = outcome?.status;
    if (status !== 'SUCCESS' && status !== 'BLOCKED' && status !== 'FAILED') {
      throw new TypeError(`The tick of ${offer.action.name} must return an ActionOutcome`);
    }
    const { reason } = outcome;
    if (reason !== undefined) {
      const position = copyOf(this.agent.position);
      this.latestFeedback = { reason, action: offer.action.name, goal: servedGoal, position, age: this.ticks };
    }
    if (status === 'BLOCKED') return;
    this.commitment?.actionEnded(this, servedGoal === this.heldGoal ? reason : undefined);
    this.stop(activity, status === 'SUCCESS' ? 'SUCCESS' : 'FAILURE');
  }

  private decide(): void {
    const { commitment } = this;
    if (commitment !== undefined) {
      commitment.update(this);
      this.heldGoal = commitment.rule?.motive.name;
    }
    const stack = sharedStack<A>();
    const base = stack.size;
    try {
      this.tree.gather(this, this.running, 0, stack);
      if (!isUnchanged(this.running, stack, base)) this.switchTo(stack.offers.slice(base, stack.size));
      else for (let each = this.running; each !== undefined; each = each.next) each.servedGoal = this.heldGoal;
    } finally {
      stack.size = base;
    }
  }

  /** An action that is offered again, even by another branch, carries on without a restart. */
  private switchTo(offered: readonly Offer<A>[]): void {
    const before = listOf(this.running);
    const offers = nextOffers(
      before.map(({ offer }) => offer),
      offered,
    );
    for (const activity of before) {
      if (!offers.some(({ action }) => action === activity.offer.action)) this.stop(activity, 'INTERRUPTED');
    }
    const after = offers.map((offer) => {
      const activity = before.find((each) => each.offer.action === offer.action) ?? this.start(offer);
      activity.offer = offer;
      if (offered.includes(offer)) activity.servedGoal = this.heldGoal;
      return activity;
    });
    this.running = link(after);
  }

  private start(offer: Offer<A>): Activity<A> {
    const activity = new Activity(offer);
    activity.run = offer.action.start?.(this);
    // Listed at once, so that it is stopped if the next action throws as it starts.
    activity.next = this.running;
    this.running = activity;
    return activity;
  }

  private stop(activity: Activity<A>, end: ActionEnd): void {
    this.running = link(listOf(this.running).filter((each) => each !== activity));
    activity.offer.action.stop?.(this, activity.run, end);
  }

  private stopAll(): void {
    while (this.running !== undefined) this.stop(this.running, 'INTERRUPTED');
  }

  private halt(error: unknown): void {
    this.fault = { error };
    const errors = [error];
    const stops = listOf(this.running).map((activity) => () => this.stop(activity, 'INTERRUPTED'));
    for (const tidy of [...stops, () => this.mover.cancel()]) {
      try {
        tidy();
      } catch (later) {
        errors.push(later);
      }
    }
    for (const each of errors) this.onError(each, this.agent);
  }
}
