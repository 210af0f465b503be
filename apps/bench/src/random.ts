import { SeededRandom } from '@mobwise/world-core';

/** Numbers in [0, 1) that the seed alone decides. */
export function seededRandom(seed: number): () => number {
  const random = new SeededRandom(seed);
  return () => random.next();
}

export function pick<T>(items: readonly T[], random: () => number): T {
  return items[Math.floor(random() * items.length)]!;
}
