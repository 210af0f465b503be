/** Numbers in [0, 1) that the seed alone decides. */
export function seededRandom(seed: number): () => number {
  let count = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    count = (count + 0x6d2b79f5) | 0;
    const mixed = Math.imul(count ^ (count >>> 15), 0x297a2d39);
    const remixed = Math.imul(mixed ^ (mixed >>> 14), 0x2c1b3c6d);
    return ((remixed ^ (remixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

export function pick<T>(items: readonly T[], random: () => number): T {
  return items[Math.floor(random() * items.length)]!;
}
