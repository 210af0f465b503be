/*
 * A place is three integers. `x` and `z` are the lowest corner of the square of cells that the body stands in, and
 * `level` is the height of its feet in 32nds of a block, of which every collision shape is a whole number.
 */
export const LEVEL_SHIFT = 5;
export const LEVELS_PER_BLOCK = 32;
/** In place of a level: there is no such place. */
export const NO_LEVEL = -0x20000000;

export function levelOf(y: number): number {
  return Math.round(y * LEVELS_PER_BLOCK) | 0;
}

export function heightOf(level: number): number {
  return level / LEVELS_PER_BLOCK;
}

export function isWholeLevel(level: number): boolean {
  return (level & (LEVELS_PER_BLOCK - 1)) === 0;
}
