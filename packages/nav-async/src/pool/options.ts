import { availableParallelism } from 'node:os';

export interface PoolOptions {
  /** Worker threads, up to 256. Default: half the cores, from 1 to 8. With 0, searches run on the calling thread. */
  readonly parallelism?: number;
  /** How many searches may wait for a worker before more are shed. Default 256. */
  readonly queueCapacity?: number;
  /** For bundlers: the path or file URL of your own build of `@mobwise/nav-async/worker`. */
  readonly workerFile?: string | URL;
}

const MAX_PARALLELISM = 256;

/** Returns the value, or throws an error that names the option. */
export function requireCount(name: string, value: number, min: number, max: number = Number.POSITIVE_INFINITY): number {
  if (typeof value === 'number' && Math.floor(value) === value && value >= min && value <= max) return value;
  const range = Number.isFinite(max) ? `from ${min} to ${max}` : `of ${min} or more`;
  throw new RangeError(
    `${name} must be a whole number ${range}, not ${typeof value === 'string' ? `"${value}"` : value}`,
  );
}

export function poolSize(options: PoolOptions): { parallelism: number; queueCapacity: number } {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError('options must be an object, such as { parallelism: 2, queueCapacity: 256 }');
  }
  const { parallelism = Math.min(Math.max(availableParallelism() >> 1, 1), 8), queueCapacity = 256 } = options;
  return {
    parallelism: requireCount('parallelism', parallelism, 0, MAX_PARALLELISM),
    queueCapacity: requireCount('queueCapacity', queueCapacity, 0),
  };
}
