export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}

/** Wall-clock microseconds that one call takes. */
export function timeMicros(work: () => void): number {
  const start = performance.now();
  work();
  return (performance.now() - start) * 1000;
}

export function medianMicros(repeats: number, work: () => void): number {
  return median(Array.from({ length: repeats }, () => timeMicros(work)));
}

/** The microseconds of processor time that one call takes, on all threads. Other programs disturb it less than the clock. */
export function cpuMicros(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}
