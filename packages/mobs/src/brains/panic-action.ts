import { type ActionEnd, FleeAction, type Mind } from '@mobwise/cortex-runtime';
import type { Mob } from '../mob/mob';
import { standable } from './parts';

/** A frightened mob uses about one and a half times its speed attribute, and speed goes by the square of that. */
const PANIC_HASTE = 1.5 ** 2;

type Run = ReturnType<FleeAction<Mob>['start']>;

/** Flees faster than a controller's `pace` allows. */
export class PanicAction extends FleeAction<Mob> {
  constructor(safeDistance: number) {
    super({ safeDistance, standable, repathTicks: 40 });
  }

  override start(mind: Mind<Mob>): Run {
    mind.agent.stature.setHaste(PANIC_HASTE);
    return super.start(mind);
  }

  override stop(mind: Mind<Mob>, run: Run, end: ActionEnd): void {
    mind.agent.stature.setHaste(1);
    super.stop(mind, run, end);
  }
}
