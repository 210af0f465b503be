import type { Point } from '@mobwise/world-core';
import type { CostContext } from '../influences/user-code';
import type { GoalFunctions } from '../request/goals';
import { GoalTest } from './goal-test';

/** A user's own goal. Its functions get a copy of each place, which they may keep. */
export class CustomTest extends GoalTest {
  constructor(
    private readonly functions: GoalFunctions,
    private readonly context: CostContext,
  ) {
    super();
  }

  isMet({ x, y, z }: Point): boolean {
    const answer = this.functions.reached({ x, y, z }, this.context);
    if (typeof answer === 'boolean') return answer;
    throw new TypeError(`A goal's reached must be true or false, but at ${x}, ${y}, ${z} it was ${String(answer)}`);
  }

  distance({ x, y, z }: Point): number {
    const answer = this.functions.estimate({ x, y, z }, this.context);
    if (Number.isFinite(answer)) return answer;
    throw new TypeError(`A goal's estimate must be a finite number, but at ${x}, ${y}, ${z} it was ${String(answer)}`);
  }
}
