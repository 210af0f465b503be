import { setImmediate as nextTurn } from 'node:timers/promises';

const TICK_MILLIS = 50;

const realNow = performance.now.bind(performance);

/**
 * Runs a game at 20 ticks a second, but skips the waits in which nothing would happen. `performance.now` skips them
 * too, since the peer reads it to tell that it is stuck or has thought for too long.
 */
export class GameClock implements Disposable {
  /** The longest turn of the event loop since `startWatching`, in real milliseconds. */
  longestStall = 0;
  private skipped = 0;
  private turnBegan = realNow();
  private tickBegan = realNow();

  constructor() {
    performance.now = () => realNow() + this.skipped;
  }

  startWatching(): void {
    this.longestStall = 0;
    this.turnBegan = this.tickBegan = realNow();
  }

  /** Lets the event loop turn at least once, and then for as much of the tick as `isBusy` holds. */
  async finishTick(isBusy: () => boolean): Promise<void> {
    do {
      await nextTurn();
      const now = realNow();
      this.longestStall = Math.max(this.longestStall, now - this.turnBegan);
      this.turnBegan = now;
    } while (this.turnBegan - this.tickBegan < TICK_MILLIS && isBusy());
    this.skipped += Math.max(0, TICK_MILLIS - (this.turnBegan - this.tickBegan));
    this.tickBegan = this.turnBegan;
  }

  [Symbol.dispose](): void {
    performance.now = realNow;
  }
}
