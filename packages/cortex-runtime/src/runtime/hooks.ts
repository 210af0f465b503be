import type { Agent } from '@mobwise/cortex-sensing';
import { requireFunction, requireTicks } from '@mobwise/world-core/internal';
import type { Mind } from '../core/mind';

/** Work that is done on an agent's first tick and regularly after that, whatever its action. */
export interface PeriodicHook<A extends Agent = Agent> {
  readonly intervalTicks: number;
  run(mind: Mind<A>): void;
}

export function checkHooks<A extends Agent>(hooks: readonly PeriodicHook<A>[]): void {
  for (const [index, hook] of hooks.entries()) {
    requireTicks(`hooks[${index}].intervalTicks`, hook?.intervalTicks);
    requireFunction(`hooks[${index}].run`, hook.run);
  }
}

/** Runs each hook that fell due within the last `elapsed` ticks, once. */
export function runDueHooks<A extends Agent>(hooks: readonly PeriodicHook<A>[], mind: Mind<A>, elapsed: number): void {
  for (let i = 0; i < hooks.length; i++) if ((mind.age - 1) % hooks[i]!.intervalTicks < elapsed) hooks[i]!.run(mind);
}
