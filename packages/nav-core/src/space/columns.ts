import { type BlockReader, TRAITS_OF_STATE, Trait } from '@mobwise/world-core/internal';

/*
 * Most of a world is air, plain cubes and water, and moves among those are a matter of a few bit operations. A "stack"
 * describes ten cells of a column in one integer, as three masks with the lowest cell in the lowest bit:
 *
 *   bits  0-9   solid   a plain cube
 *   bits 10-19  wet     water and nothing else
 *   bits 20-29  odd     anything else that matters to a body, which calls for real shapes
 */
export const STACK_CELLS = 10;
export const WET_SHIFT = 10;
export const ODD_SHIFT = 20;
export const STACK_MASK = (1 << STACK_CELLS) - 1;

const PLAIN_CUBE = Trait.SHAPE | Trait.CUBE;
/** Cells read at a time: enough to spare that a column is rarely read again as the search climbs or descends. */
const WINDOW = 16;
const SIDE_BITS = 6;
const SIDE_MASK = (1 << SIDE_BITS) - 1;

// A cache entry.
const X = 0;
const Z = 1;
const BOTTOM = 2;
const EPOCH = 3;
/** Solid in the low half and wet in the high half, for the `WINDOW` cells from `BOTTOM` up. */
const SOLID_AND_WET = 4;
const ODD = 5;
const ENTRY = 6;

/** The stacks of the columns read lately, one entry for each position in a 64 x 64 square that wraps around. */
export class Columns {
  private readonly entries = new Int32Array(ENTRY << (2 * SIDE_BITS));
  private epoch = 1;

  constructor(private readonly blocks: BlockReader) {}

  get bytes(): number {
    return this.entries.byteLength;
  }

  forget(): void {
    this.epoch = (this.epoch + 1) | 0;
  }

  /** The ten cells from `y` up. */
  stack(x: number, y: number, z: number): number {
    const { entries } = this;
    const at = (((x & SIDE_MASK) << SIDE_BITS) | (z & SIDE_MASK)) * ENTRY;
    const isKnown = entries[at + X] === x && entries[at + Z] === z && entries[at + EPOCH] === this.epoch;
    if (!isKnown || (y - entries[at + BOTTOM]!) >>> 0 > WINDOW - STACK_CELLS) this.read(at, x, y, z);
    const skip = y - entries[at + BOTTOM]!;
    const solidAndWet = entries[at + SOLID_AND_WET]! >>> skip;
    const odd = entries[at + ODD]! >>> skip;
    return (
      (solidAndWet & STACK_MASK) |
      (((solidAndWet >>> WINDOW) & STACK_MASK) << WET_SHIFT) |
      ((odd & STACK_MASK) << ODD_SHIFT)
    );
  }

  /** The union of the stacks in a square of columns. */
  union(x: number, y: number, z: number, span: number): number {
    if (span === 1) return this.stack(x, y, z);
    let union = 0;
    for (let i = 0; i < span; i++) for (let j = 0; j < span; j++) union |= this.stack(x + i, y, z + j);
    return union;
  }

  /** The cells that are plain water in every column of a square. */
  flooded(x: number, y: number, z: number, span: number): number {
    let flooded = STACK_MASK;
    for (let i = 0; i < span; i++) for (let j = 0; j < span; j++) flooded &= this.stack(x + i, y, z + j) >> WET_SHIFT;
    return flooded;
  }

  private read(at: number, x: number, y: number, z: number): void {
    const { entries, blocks } = this;
    const bottom = y - ((WINDOW - STACK_CELLS) >> 1);
    let solidAndWet = 0;
    let odd = blocks.traitsAt(x, bottom - 1, z) & Trait.TALL ? 1 : 0;
    for (let cell = 0; cell < WINDOW; cell++) {
      const traits = TRAITS_OF_STATE[blocks.stateAt(x, bottom + cell, z)]!;
      if (traits === PLAIN_CUBE) solidAndWet |= 1 << cell;
      else if (traits === Trait.WATER) solidAndWet |= 1 << (cell + WINDOW);
      else if (traits !== 0) odd |= (traits & Trait.TALL ? 3 : 1) << cell;
    }
    entries[at + X] = x;
    entries[at + Z] = z;
    entries[at + BOTTOM] = bottom;
    entries[at + EPOCH] = this.epoch;
    entries[at + SOLID_AND_WET] = solidAndWet;
    entries[at + ODD] = odd;
  }
}

/** Every stack for a place at height y begins at y - `FEET`, so that they all come from the same window. */
export const FEET = 4;
/** The tallest body, in cells, that fits in a stack with a cell to spare above. Taller ones always use real shapes. */
export const MAX_STACKED_HEIGHT = STACK_CELLS - FEET - 1;

/** Bits `from` to `to` of a mask, both included. */
export function cellBits(from: number, to: number): number {
  return (2 << to) - (1 << from);
}

/** The cells of a stack that are wet or odd. */
export function unplain(stack: number): number {
  return ((stack >> WET_SHIFT) | (stack >> ODD_SHIFT)) & STACK_MASK;
}
