import { type Agent, Blackboard, type Sensor } from '@mobwise/cortex-sensing';
import { copyOf } from '@mobwise/cortex-sensing/internal';
import type { SeededRandom } from '@mobwise/world-core';
import { requireFunction } from '@mobwise/world-core/internal';
import type { Action, ActionEnd, ActionOutcome } from '../actions/action';
import { Commitment } from '../goals/commitment';
import type { GoalChooser } from '../goals/goal-chooser';
import type { Feedback, Mind } from '../mind';
import type { Mover } from '../mover';
import { type BehaviourNode, type Branch, nodeOf, type Offer, outranks } from '../tree/behaviour-tree';
import { messageOf, nameOfEntity } from '../words';
import { type Cooldowns, Countdowns } from './cooldowns';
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
  readonly mover: Mover;
  readonly cooldowns: Cooldowns = new Countdowns(this);

  private readonly tree: BehaviourNode<A>;
  private readonly sensor: Sensor<A> | undefined;
  private readonly commitment: Commitment<A> | undefined;
  private readonly hooks: readonly PeriodicHook<A>[];
  private readonly stream: SeededRandom;
  private readonly onError: (error: unknown, agent: A) => void;

  private ticks = 0;
  private running: Offer<A> | undefined = undefined;
  private run: unknown = undefined;
  /** The goal that was held when the running action started. */
  private servedGoal: string | undefined = undefined;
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
  }

  get age(): number {
    return this.ticks;
  }

  get goal(): string | undefined {
    return this.heldGoal;
  }

  get action(): Action<A> | undefined {
    return this.running?.action;
  }

  /** The way through the tree to the running action: the labels of its conditions, and then its name. */
  get branch(): string[] {
    const { running } = this;
    return running ? [...(this.tree.conditionsOf(running) ?? []), running.action.name] : [];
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
    if (this.fault !== undefined) return;
    try {
      if (this.agent.alive) this.think();
      else this.stopAction('INTERRUPTED');
    } catch (error) {
      this.halt(error);
    }
  }

  /** Stops the running action, even a LOCKED one. The next tick chooses again. */
  interrupt(): void {
    try {
      this.stopAction('INTERRUPTED');
    } catch (error) {
      this.halt(error);
    }
  }

  resume(): void {
    this.fault = undefined;
  }

  /** What the agent is doing and why, in a few sentences. */
  explain(): string {
    const { running, commitment } = this;
    if (this.fault !== undefined) return `Halted by an error: ${messageOf(this.fault.error)}`;
    if (!this.agent.alive) return 'Doing nothing, because it is dead.';
    if (this.ticks === 0) return 'Doing nothing, because it has not been ticked yet.';
    return explanationOf({
      doing: running ? (running.action.describe?.(this, this.run) ?? running.action.name) : 'doing nothing',
      conditions: running ? this.branch.slice(0, -1) : ['its tree offers no action'],
      goal: commitment?.rule?.motive,
      scores: commitment?.scores(this) ?? [],
      feedback: this.feedback,
      age: this.ticks,
    });
  }

  private think(): void {
    this.ticks++;
    if (!this.isAbsorbed) this.sensor?.tick(this.agent, this.blackboard);
    const { running } = this;
    if (running !== undefined) {
      const outcome = running.action.tick(this, this.run);
      if (outcome?.status !== 'RUNNING') this.apply(running, outcome);
    }
    const hooksComeLast = this.isAbsorbed;
    if (!hooksComeLast) runDueHooks(this.hooks, this);
    this.decide();
    if (hooksComeLast) runDueHooks(this.hooks, this);
  }

  /** Whether the running action is LOCKED or EMERGENCY. */
  private get isAbsorbed(): boolean {
    return this.running !== undefined && this.running.category !== 'NORMAL';
  }

  private apply({ action }: Offer<A>, outcome: ActionOutcome): void {
    const status = outcome?.status;
    if (status !== 'SUCCESS' && status !== 'BLOCKED' && status !== 'FAILED') {
      throw new TypeError(`The tick of ${action.name} must return an ActionOutcome`);
    }
    const { reason } = outcome;
    if (reason !== undefined) {
      const position = copyOf(this.agent.position);
      this.latestFeedback = { reason, action: action.name, goal: this.servedGoal, position, age: this.ticks };
    }
    if (status === 'BLOCKED') return;
    this.commitment?.actionEnded(this, this.servedGoal === this.heldGoal ? reason : undefined);
    this.stopAction(status === 'SUCCESS' ? 'SUCCESS' : 'FAILURE');
  }

  private decide(): void {
    const { commitment } = this;
    if (commitment !== undefined) {
      commitment.update(this);
      this.heldGoal = commitment.rule?.motive.name;
    }
    const { running } = this;
    const offer = this.tree.offer(this, running);
    if (offer === running) {
      // The tree wants it under the present goal too.
      this.servedGoal = this.heldGoal;
      return;
    }
    if (
      running !== undefined &&
      mustFinish(running) &&
      !(offer?.category === 'EMERGENCY' && outranks(offer, running))
    ) {
      return;
    }
    if (offer?.action !== running?.action) {
      this.stopAction('INTERRUPTED');
      this.run = offer?.action.start?.(this);
    }
    this.running = offer;
    this.servedGoal = this.heldGoal;
  }

  private stopAction(end: ActionEnd): void {
    const { running, run } = this;
    this.running = undefined;
    this.run = undefined;
    running?.action.stop?.(this, run, end);
  }

  private halt(error: unknown): void {
    this.fault = { error };
    const errors = [error];
    for (const tidy of [() => this.stopAction('INTERRUPTED'), () => this.mover.cancel()]) {
      try {
        tidy();
      } catch (later) {
        errors.push(later);
      }
    }
    for (const each of errors) this.onError(each, this.agent);
  }
}

/** Other actions last only while the tree offers them. A LOCKED one stays so even when offered as an emergency. */
function mustFinish<A extends Agent>({ category, action }: Offer<A>): boolean {
  return category === 'LOCKED' || (category === 'EMERGENCY' && action.category === 'LOCKED');
}
