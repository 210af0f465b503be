/** Two ticks. Any longer between two readings, the process was held up and could not hear from its workers. */
const LONGEST_GAP_MILLIS = 100;

/** Measures how long a bot has waited for a route. It must be read on every tick. */
export class ThinkTimer {
  private millis = 0;
  private readAt = 0;

  restart(): void {
    this.millis = 0;
    this.readAt = performance.now();
  }

  /** The milliseconds since `restart`, less those in which the process was held up. */
  read(): number {
    const now = performance.now();
    this.millis += Math.min(now - this.readAt, LONGEST_GAP_MILLIS);
    this.readAt = now;
    return this.millis;
  }
}
