import { BUCKETS, bucketOf, type LatencyHistogram, latencyHistogram } from '../snapshots/latency-histogram';

export class LatencyRecorder {
  private readonly buckets = new Float64Array(BUCKETS);
  private totalMicros = 0;
  private largest = 0;

  /** Takes milliseconds, as clocks give them. Two threads' clocks can differ a little, so less than 0 counts as 0. */
  record(millis: number): void {
    const micros = millis > 0 ? millis * 1000 : 0;
    const whole = Math.ceil(micros);
    this.buckets[bucketOf(whole)]!++;
    this.totalMicros += micros;
    if (whole > this.largest) this.largest = whole;
  }

  snapshot(): LatencyHistogram {
    return latencyHistogram([...this.buckets], this.totalMicros, this.largest);
  }
}
