import { SeededRandom } from '@mobwise/world-core';

export type Random = Pick<SeededRandom, 'next' | 'int' | 'pick'>;

/** A repeatable stream for tests, whose functions can be passed around by themselves. */
export function seeded(seed: number): Random {
  const random = new SeededRandom(seed);
  return { next: () => random.next(), int: (min, max) => random.int(min, max), pick: (items) => random.pick(items) };
}
