import { TRAITS_OF_STATE, Trait } from '../blocks/traits';

/*
 * Most of a world is air, plain cubes and water, and moving among those needs no shapes. An outline sums up a column
 * of sixteen cells in one word, with two bits for each and the lowest cell in the lowest bit of each half:
 *
 *                      filled (bits 0-15)   unplain (bits 16-31)
 *   nothing to a body         0                    0
 *   a plain cube              1                    0
 *   water alone               0                    1
 *   anything else             1                    1
 *
 * Every mixed section keeps the outlines of its 256 columns up to date, so all threads share them.
 */
export const UNPLAIN_SHIFT = 16;
/** Both bits of the lowest cell. */
export const ODD_CELL = 0x10001;
/** Times a cell's bits, gives a column of such cells. */
export const WHOLE_COLUMN = 0xffff;

/** The bits of a vanilla state, as the lowest cell. */
export const OUTLINE_OF_STATE: Int32Array = TRAITS_OF_STATE.map((traits) => {
  if (traits === (Trait.SHAPE | Trait.CUBE)) return 1;
  if (traits === Trait.WATER) return 1 << UNPLAIN_SHIFT;
  return traits === 0 ? 0 : ODD_CELL;
});

const UNIFORM_OUTLINES = [0, 1, 1 << UNPLAIN_SHIFT, ODD_CELL].map((cell) =>
  new Int32Array(256).fill(Math.imul(cell, WHOLE_COLUMN)),
);

/** The outlines of a section whose cells all have these bits, so that it can be read like a mixed one. */
export function uniformOutlines(cell: number): Int32Array {
  return UNIFORM_OUTLINES[(cell & 1) | (cell >> (UNPLAIN_SHIFT - 1))]!;
}

/** The sixteen cells that begin `skip` cells up `lower` and carry on into `upper`. */
export function spliceOutlines(lower: number, upper: number, skip: number): number {
  const fromLower = Math.imul(WHOLE_COLUMN >> skip, ODD_CELL);
  return ((lower >> skip) & fromLower) | ((upper << (16 - skip)) & ~fromLower);
}
