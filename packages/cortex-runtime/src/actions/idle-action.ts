import { requireFinite } from '@mobwise/world-core/internal';
import type { Mind } from '../mind';
import { type Action, type ActionOptions, ActionOutcome } from './action';

/** Stops moving, and never ends. Priority 0. */
export class IdleAction implements Action {
  readonly name: string;
  readonly priority: number;

  constructor({ name = 'idle', priority = 0 }: ActionOptions = {}) {
    this.name = name;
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
