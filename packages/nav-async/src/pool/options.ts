import { availableParallelism } from 'node:os';
import { requireCount, requireObject, requirePositive } from '@mobwise/world-core/internal';

export interface PoolOptions {
  /** Worker threads, up to 256. Default: half the cores, from 1 to 8. With 0, searches run on the calling thread. */
  readonly parallelism?: number;
  /** How many searches may wait for a worker before more are shed. Default 256. */
  readonly queueCapacity?: number;
  /**
   * With a `parallelism` of 0, pauses a search after this many milliseconds to let the event loop turn. It suits cost
   * code that cannot be sent to a worker. Default: a search runs to its end.
   */
  readonly sliceMs?: number;
  /** For bundlers: the path or file URL of your own build of `@mobwise/nav-async/worker`. */
  readonly workerFile?: string | URL;
}

const MAX_PARALLELISM = 256;

export function poolSize(options: PoolOptions): { parallelism: number; queueCapacity: number } {
  requireObject('options', options);
  const { parallelism = Math.min(Math.max(availableParallelism() >> 1, 1), 8), queueCapacity = 256 } = options;
  if (options.sliceMs !== undefined) {
    requirePositive('sliceMs', options.sliceMs);
    if (parallelism !== 0)
      throw new RangeError('sliceMs is for searches on the calling thread, and needs a parallelism of 0');
  }
  return {
    parallelism: requireCount('parallelism', parallelism, 0, MAX_PARALLELISM),
    queueCapacity: requireCount('queueCapacity', queueCapacity, 0),
  };
}
