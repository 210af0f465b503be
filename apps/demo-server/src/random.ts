import { SeededRandom } from '@mobwise/world-core';

/** Has a hash of its own, because the town and the posts that each `--seed` gives are part of a release. */
export class Random extends SeededRandom {
  protected override hash(state: number): number {
    const once = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
    return twice ^ (twice >>> 15);
  }
}
