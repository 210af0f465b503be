import { reading, shareOf, sumOf } from './counts';

export const BUCKETS = 32;
const LAST_BUCKET_FLOOR = 2 ** (BUCKETS - 2);

/** The bucket of a whole number of microseconds: its length in bits. */
export function bucketOf(micros: number): number {
  return micros < LAST_BUCKET_FLOOR ? 32 - Math.clz32(micros) : BUCKETS - 1;
}

/** The most microseconds that a bucket holds. */
export function topOfBucket(bucket: number): number {
  return bucket === BUCKETS - 1 ? Number.POSITIVE_INFINITY : 2 ** bucket - 1;
}

/** Durations in microseconds. Samples and percentiles are rounded up, so a reported tail is never optimistic. */
export interface LatencyHistogram {
  readonly count: number;
  readonly totalMicros: number;
  readonly meanMicros: number;
  /** The largest sample. Between two snapshots it is a bound: the top of the highest bucket in use, or less. */
  readonly maxMicros: number;
  readonly p50Micros: number;
  readonly p90Micros: number;
  readonly p99Micros: number;
  /** 32 counts. Bucket `i` holds samples from `2 ** (i - 1)` to `2 ** i - 1`, and the last has no upper end. */
  readonly buckets: readonly number[];
  /** At least this share of the samples, from 0 to 1, took no longer than the result. 0 if there are none. */
  percentileMicros(share: number): number;
  since(earlier: LatencyHistogram): LatencyHistogram;
}

export function latencyHistogram(buckets: number[], totalMicros: number, largest: number): LatencyHistogram {
  const count = sumOf(buckets);

  const percentileMicros = (share: number): number => {
    if (!(share >= 0 && share <= 1)) throw new RangeError(`A percentile is a share from 0 to 1, not ${share}`);
    if (count === 0) return 0;
    let rank = Math.max(1, Math.ceil(share * count));
    const bucket = buckets.findIndex((samples) => {
      rank -= samples;
      return rank <= 0;
    });
    return Math.min(topOfBucket(bucket), largest);
  };

  const since = (earlier: LatencyHistogram): LatencyHistogram => {
    const added = buckets.map((samples, bucket) => samples - earlier.buckets[bucket]!);
    return latencyHistogram(added, totalMicros - earlier.totalMicros, largest);
  };

  const data = {
    count,
    totalMicros,
    meanMicros: shareOf(totalMicros, count),
    maxMicros: percentileMicros(1),
    p50Micros: percentileMicros(0.5),
    p90Micros: percentileMicros(0.9),
    p99Micros: percentileMicros(0.99),
    buckets: Object.freeze(buckets),
  };
  return reading(data, { percentileMicros, since });
}
