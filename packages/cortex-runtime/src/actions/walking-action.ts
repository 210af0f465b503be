import type { Agent } from '@mobwise/cortex-sensing';
import { requireFinite, requirePositive, requireTicks } from '@mobwise/world-core/internal';
import type { Action, ActionEnd, ActionOptions, ActionOutcome } from '../core/action';
import type { Control } from '../core/controls';
import type { Mind } from '../core/mind';

export interface WalkingOptions extends ActionOptions {
  /** The mover's pace while this runs. Default: as it was. */
  readonly pace?: number;
  /** After a failure it is not offered for this long, so that a hopeless trip is not planned every tick. Default 20. */
  readonly retryTicks?: number;
}

/** The state of one run: the action's own, and the pace to put back. */
export type Walk<State> = State & { readonly earlierPace: number | undefined };

/** The base of an action that walks. It claims MOVE, sets a pace, rests after a failure and stops the mover at its end. */
export abstract class WalkingAction<A extends Agent, State extends object> implements Action<A, Walk<State>> {
  readonly name: string;
  readonly priority: number;
  readonly claims: readonly Control[];
  private readonly pace: number | undefined;
  private readonly retryTicks: number;

  protected constructor(options: WalkingOptions, defaultName: string, defaultPriority: number) {
    this.name = options.name ?? defaultName;
    this.priority = requireFinite('priority', options.priority ?? defaultPriority);
    this.claims = options.claims ?? ['MOVE'];
    this.pace = options.pace === undefined ? undefined : requirePositive('pace', options.pace);
    this.retryTicks = requireTicks('retryTicks', options.retryTicks ?? 20, 0);
  }

  canStart(mind: Mind<A>): boolean {
    return this.applies(mind) && mind.cooldowns.isReady(this.name);
  }

  start(mind: Mind<A>): Walk<State> {
    const { mover } = mind;
    const earlierPace = this.pace === undefined ? undefined : mover.pace;
    const state = this.begin(mind);
    if (earlierPace !== undefined) mover.pace = this.pace;
    return Object.assign(state, { earlierPace });
  }

  abstract tick(mind: Mind<A>, state: State): ActionOutcome;

  stop(mind: Mind<A>, walk: Walk<State>, end: ActionEnd): void {
    mind.mover.cancel();
    if (walk.earlierPace !== undefined) mind.mover.pace = walk.earlierPace;
    // A target that has been lost may be back at any moment.
    if (end === 'FAILURE' && mind.feedback?.reason !== 'TARGET_LOST') mind.cooldowns.start(this.name, this.retryTicks);
    this.finish?.(mind, walk, end);
  }

  describe(_mind: Mind<A>, walk: Walk<State>): string {
    return this.inWords(walk);
  }

  /** Whether there is anything for it to do. */
  protected abstract applies(mind: Mind<A>): boolean;
  /** Returns the state of one run, which is a new object each time. */
  protected abstract begin(mind: Mind<A>): State;
  /** What it is doing, for `explain`. */
  protected abstract inWords(state: State): string;
  /** Tidies up, after the mover has been stopped. */
  protected finish?(mind: Mind<A>, state: State, end: ActionEnd): void;
}
