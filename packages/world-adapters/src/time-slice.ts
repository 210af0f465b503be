import { setImmediate } from 'node:timers/promises';

/** Milliseconds of work between turns of the event loop. */
const SLICE = 3;

/** Lets long work share its thread with a game's tick. */
export class TimeSlice {
  private end = performance.now() + SLICE;

  get isOver(): boolean {
    return performance.now() >= this.end;
  }

  async next(): Promise<void> {
    await setImmediate();
    this.end = performance.now() + SLICE;
  }
}
