export const TICKS_PER_SECOND = 20;
export const TICK_MILLIS: number = 1000 / TICKS_PER_SECOND;
/** A loop that is further behind than this forgets the lost time, rather than racing to make it up. */
const MAX_ARREARS_MILLIS = 5 * TICK_MILLIS;

/**
 * Calls `beat` twenty times a second, and returns a function that stops it. Each beat is timed from when the last was
 * due, so that timers' lateness does not add up. However late it runs, the loop yields between beats: that is when
 * finished searches and clients' messages arrive.
 */
export function startTickLoop(beat: () => void): () => void {
  let due = performance.now();
  let timer = setTimeout(run);

  function run(): void {
    const now = performance.now();
    due = Math.max(due, now - MAX_ARREARS_MILLIS) + TICK_MILLIS;
    timer = setTimeout(run, Math.max(1, due - now));
    beat();
  }
  return () => clearTimeout(timer);
}
