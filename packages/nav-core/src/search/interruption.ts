import type { SearchControl } from '../request/search-control';

/** Tells a running search when its caller wants it to stop. */
export class Interruption {
  private readonly deadline: number;
  /** On the clock of `performance.now()`, which is finer than `Date.now()` and never jumps. */
  private readonly timeout: number;

  constructor(readonly control: SearchControl) {
    this.deadline = control.deadline ?? Number.POSITIVE_INFINITY;
    this.timeout = control.timeoutMs === undefined ? Number.POSITIVE_INFINITY : performance.now() + control.timeoutMs;
  }

  get isPossible(): boolean {
    return this.control.signal !== undefined || Math.min(this.deadline, this.timeout) < Number.POSITIVE_INFINITY;
  }

  check(): 'CANCELLED' | 'TIMED_OUT' | undefined {
    if (this.control.signal?.aborted) return 'CANCELLED';
    if (this.deadline < Number.POSITIVE_INFINITY && Date.now() >= this.deadline) return 'TIMED_OUT';
    if (this.timeout < Number.POSITIVE_INFINITY && performance.now() >= this.timeout) return 'TIMED_OUT';
    return undefined;
  }
}
