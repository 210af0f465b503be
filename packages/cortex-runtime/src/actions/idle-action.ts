import { requireFinite } from '@mobwise/world-core/internal';
import { type Action, type ActionOptions, ActionOutcome } from '../core/action';
import type { Control } from '../core/controls';
import type { Mind } from '../core/mind';

/** Stops moving, and never ends. Priority 0. */
export class IdleAction implements Action {
  readonly name: string;
  readonly priority: number;
  readonly claims: readonly Control[];

  constructor({ name = 'idle', priority = 0, claims = ['MOVE'] }: ActionOptions = {}) {
    this.name = name;
    this.claims = claims;
    this.priority = requireFinite('priority', priority);
  }

  start(mind: Mind): void {
    mind.mover.cancel();
  }

  tick(): ActionOutcome {
    return ActionOutcome.RUNNING;
  }

  describe(): string {
    return 'standing idle';
  }
}
