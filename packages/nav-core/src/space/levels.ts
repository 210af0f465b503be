/*
 * A place is three integers. `x` and `z` are the lowest corner of the square of cells that the body stands in.
 * `level` is the height of its feet in 32nds of a block, of which every collision shape is a whole number, shifted up
 * over three bits that name a pocket. Pocket 0 is the place at the centre of the square. See `pockets.ts`.
 */
const POCKET_BITS = 3;
const STEPS_PER_BLOCK = 32;
export const MAX_POCKET = 7;

export const LEVEL_SHIFT = 8;
export const LEVELS_PER_BLOCK = 256;
/** Returned in place of a level when there is no such place. */
export const NO_LEVEL = -0x20000000;

export function levelOf(y: number): number {
  return Math.round(y * STEPS_PER_BLOCK) << POCKET_BITS;
}

export function heightOf(level: number): number {
  return (level >> POCKET_BITS) / STEPS_PER_BLOCK;
}

/** 0 for a centred place, and otherwise the number of an off-centre one. */
export function pocketOf(level: number): number {
  return level & MAX_POCKET;
}

export function isWholeLevel(level: number): boolean {
  return (level & (LEVELS_PER_BLOCK - 1)) === 0;
}
