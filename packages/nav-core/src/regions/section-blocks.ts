import { type BlockReader, UNPLAIN_SHIFT } from '@mobwise/world-core/internal';

/*
 * A window is a section of the world with a margin all round, as one 32-bit mask for each column. Bit `BELOW` is the
 * section's lowest cell, so a mask also covers eight cells under the section and eight over it.
 */
export const BELOW = 8;
export const IN_SECTION: number = 0xffff << BELOW;
/** Columns beside the section. A wide body needs `span - 1` more on the east and the south. */
export const MARGIN = 2;
/** From a column's index to that of the column south of it. */
export const ROW = 24;
export const WINDOW_COLUMNS: number = ROW * ROW;
/** The widest body, in cells, that a window has room for. */
export const MAX_WINDOW_SPAN: number = ROW - 16 - 2 * MARGIN + 1;

/** The index of a column, which is counted from the section's corner. */
export function columnAt(x: number, z: number): number {
  return (z + MARGIN) * ROW + x + MARGIN;
}

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);
export const highestBit = (bits: number): number => 31 - Math.clz32(bits);

/** Sets each bit that has a set bit up to `down` cells below it or `up` cells above it. */
export function smear(mask: number, down: number, up: number): number {
  let smeared = mask;
  for (let cells = 1; cells <= down; cells++) smeared |= mask << cells;
  for (let cells = 1; cells <= up; cells++) smeared |= mask >>> cells;
  return smeared;
}

/** Adds to each column's mask those of the columns up to `size - 1` east and south of it. */
export function widen(masks: Int32Array, size: number): void {
  for (let pass = 1; pass < size; pass++) {
    for (let at = 0; at < WINDOW_COLUMNS - ROW - 1; at++)
      masks[at]! |= masks[at + 1]! | masks[at + ROW]! | masks[at + ROW + 1]!;
  }
}

/** The blocks of one window, by kind. Each mask tells whether any of the cells that a body stands in is of that kind. */
export class SectionBlocks {
  /** Plain cubes, and everything odd. */
  readonly filled: Int32Array = new Int32Array(WINDOW_COLUMNS);
  readonly wet: Int32Array = new Int32Array(WINDOW_COLUMNS);
  /** Anything but water alone. */
  readonly notWet: Int32Array = new Int32Array(WINDOW_COLUMNS);
  /** Anything but air, plain cubes and water: it calls for real shapes. Cells that are not loaded are odd. */
  readonly odd: Int32Array = new Int32Array(WINDOW_COLUMNS);
  hasWet = false;
  hasOdd = false;

  constructor(
    private readonly blocks: BlockReader,
    private readonly span: number,
  ) {}

  /** The arguments are the section's lowest corner. */
  read(x: number, y: number, z: number): void {
    const { blocks, filled, wet, notWet, odd, span } = this;
    const size = 16 + 2 * MARGIN + span - 1;
    blocks.copyOutlines(x - MARGIN, y - 16, z - MARGIN, size, wet, ROW);
    blocks.copyOutlines(x - MARGIN, y, z - MARGIN, size, filled, ROW);
    blocks.copyOutlines(x - MARGIN, y + 16, z - MARGIN, size, odd, ROW);
    let anyWet = 0;
    let anyOdd = 0;
    for (let row = 0; row < size * ROW; row += ROW) {
      for (let at = row; at < row + size; at++) {
        const under = wet[at]!;
        const own = filled[at]!;
        const over = odd[at]!;
        const isFilled = ((under >> 8) & 0xff) | ((own & 0xffff) << 8) | (over << 24);
        const isUnplain = (under >>> 24) | ((own >>> UNPLAIN_SHIFT) << 8) | ((over >>> UNPLAIN_SHIFT) << 24);
        filled[at] = isFilled;
        wet[at] = isUnplain & ~isFilled;
        notWet[at] = ~isUnplain | isFilled;
        odd[at] = isUnplain & isFilled;
        anyWet |= isUnplain & ~isFilled;
        anyOdd |= isUnplain & isFilled;
      }
    }
    this.hasWet = anyWet !== 0;
    this.hasOdd = anyOdd !== 0;
    if (span > 1) for (const masks of [filled, wet, notWet, odd]) widen(masks, span);
  }
}
