import { TRAITS_OF_STATE, Trait } from './traits';

/** How far the game moves a shape either way from the centre of its cell, in blocks. */
const BAMBOO_SHIFT = 0.25;
const DRIPSTONE_SHIFT = 0.125;

/** Four bits of the hash give a shift from -0.25 to 0.25. The result is measured from the lowest shift, `-limit`. */
function shiftFrom(bits: number, limit: number): number {
  return Math.max(-limit, Math.min(((bits & 15) / 15 - 0.5) / 2, limit)) + limit;
}

/**
 * What to add to a state's boxes in one column. The game moves bamboo and pointed dripstone sideways by a hash of x and
 * z, and `SHAPES` holds them as they stand at x = z = 0. The result is left in fields, so that no double is allocated.
 */
export class ShapeShift {
  x = 0;
  z = 0;

  read(state: number, x: number, z: number): void {
    const traits = TRAITS_OF_STATE[state]!;
    if ((traits & Trait.SHIFTED) === 0) {
      this.x = this.z = 0;
      return;
    }
    // The game's hash has 64 bits, but the ones that it uses depend only on the lowest 32.
    const seed = Math.imul(x, 3_129_871) ^ Math.imul(z, 116_129_781);
    const hash = (Math.imul(Math.imul(seed, seed), 42_317_861) + Math.imul(seed, 11)) >> 16;
    const limit = traits & Trait.CAUTIOUS ? DRIPSTONE_SHIFT : BAMBOO_SHIFT;
    this.x = shiftFrom(hash, limit);
    this.z = shiftFrom(hash >> 8, limit);
  }
}
