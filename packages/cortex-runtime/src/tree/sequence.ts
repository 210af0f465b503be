import type { Agent } from '@mobwise/cortex-sensing';
import { type Action, type ActionEnd, ActionOutcome } from '../core/action';
import { type Control, controlsIn } from '../core/controls';
import type { Mind } from '../core/mind';
import type { TreeNode } from './nodes';

/** How far one agent has got. */
interface Progress<A extends Agent> {
  step: number;
  /** Undefined if the step had nothing to offer when its turn came. */
  action: Action<A> | undefined;
  run: unknown;
}

/** Runs its steps one after another. It is an action and not a node, because each agent has its own place in it. */
export class Sequence<A extends Agent> implements Action<A, Progress<A>> {
  readonly name = 'sequence';
  readonly priority: number;
  readonly claims: readonly Control[];

  constructor(private readonly steps: readonly TreeNode<A>[]) {
    if (steps.length === 0) throw new RangeError('A sequence needs at least one step');
    this.priority = Math.max(...steps.map((step) => step.topPriority));
    this.claims = controlsIn(steps.flatMap((step) => step.controlSets).reduce((all, set) => all | set, 0));
  }

  canStart(mind: Mind<A>): boolean {
    return this.steps[0]!.offer(mind, undefined) !== undefined;
  }

  start(mind: Mind<A>): Progress<A> {
    const progress = { step: 0, action: undefined, run: undefined };
    this.startStep(mind, progress);
    return progress;
  }

  tick(mind: Mind<A>, progress: Progress<A>): ActionOutcome {
    const { action } = progress;
    if (action === undefined) return ActionOutcome.failed('PRECONDITION');
    const outcome = action.tick(mind, progress.run);
    if (outcome?.status !== 'SUCCESS' || progress.step === this.steps.length - 1) return outcome;
    progress.action = undefined;
    action.stop?.(mind, progress.run, 'SUCCESS');
    progress.step++;
    this.startStep(mind, progress);
    return ActionOutcome.RUNNING;
  }

  stop(mind: Mind<A>, { action, run }: Progress<A>, end: ActionEnd): void {
    action?.stop?.(mind, run, end);
  }

  describe(mind: Mind<A>, { step, action, run }: Progress<A>): string {
    const doing = action === undefined ? 'unable to go on' : (action.describe?.(mind, run) ?? action.name);
    return `${doing} (step ${step + 1} of ${this.steps.length})`;
  }

  private startStep(mind: Mind<A>, progress: Progress<A>): void {
    const action = this.steps[progress.step]!.offer(mind, undefined)?.action;
    progress.run = action?.start?.(mind);
    progress.action = action;
  }
}
