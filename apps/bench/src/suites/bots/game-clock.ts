import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const TICK_MILLIS = 50;

const realNow = performance.now.bind(performance);

/** Real milliseconds, less those in which the event loop was waiting for something to do. */
function busyNow(): number {
  return realNow() - performance.nodeTiming.idleTime;
}

/**
 * Runs a game at 20 ticks a second, but skips the waits in which nothing would happen. `performance.now` skips them
 * too, since the peer reads it to tell that it is stuck or has thought for too long.
 */
export class GameClock implements Disposable {
  /** The longest turn of the event loop since `startWatching`, in real milliseconds, whatever it was spent on. */
  longestStall = 0;
  private skipped = 0;
  private turnBegan = 0;
  private tickBegan = 0;

  constructor() {
    performance.now = () => realNow() + this.skipped;
  }

  startWatching(): void {
    this.longestStall = 0;
    this.turnBegan = busyNow();
    this.tickBegan = realNow();
  }

  /** Lets the event loop turn once, and then for as much of the tick as `isBusy` holds. */
  async finishTick(isBusy: () => boolean): Promise<void> {
    await nextTurn();
    this.endTurn();
    while (realNow() - this.tickBegan < TICK_MILLIS && isBusy()) {
      await sleep(1);
      this.endTurn();
    }
    const now = realNow();
    this.skipped += Math.max(0, TICK_MILLIS - (now - this.tickBegan));
    this.tickBegan = now;
  }

  [Symbol.dispose](): void {
    performance.now = realNow;
  }

  private endTurn(): void {
    const now = busyNow();
    this.longestStall = Math.max(this.longestStall, now - this.turnBegan);
    this.turnBegan = now;
  }
}
