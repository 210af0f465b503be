import { mustBe, requireCount, requireNumber, requirePositive } from '@mobwise/world-core/internal';

export interface SharedFieldOptions {
  /** The fewest actors that share a field. A crowd that has far to go needs more. Default 8. */
  readonly minCrowd?: number;
  /** The most memory that fields may hold; those least recently asked for go first. Default 32 MiB. */
  readonly maxBytes?: number;
  /** How long a field that nobody asks for is kept. Default 10. No clock is read with `parallelism: 0`. */
  readonly expirySeconds?: number;
}

/** Timers cannot wait much longer. */
const MAX_EXPIRY_SECONDS = 86_400;

export function resolveFieldOptions(given: boolean | SharedFieldOptions | undefined): Required<SharedFieldOptions> {
  if (!['boolean', 'object', 'undefined'].includes(typeof given)) {
    throw new TypeError(mustBe('sharedFields', 'true, false or an object of options', given));
  }
  const { minCrowd = 8, maxBytes = 32 * 2 ** 20, expirySeconds = 10 } = (typeof given === 'object' && given) || {};
  requirePositive('sharedFields.expirySeconds', expirySeconds);
  return {
    minCrowd: requireCount('sharedFields.minCrowd', minCrowd, 1),
    maxBytes: requireCount('sharedFields.maxBytes', maxBytes, 0),
    expirySeconds: requireNumber('sharedFields.expirySeconds', expirySeconds, 0, MAX_EXPIRY_SECONDS),
  };
}
