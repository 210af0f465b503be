import { type BlockReader, UNPLAIN_SHIFT } from '@mobwise/world-core/internal';

/*
 * Among air, plain cubes and water, moves are a matter of a few bit operations. A "stack" describes ten cells of a
 * column in one integer, as three masks with the lowest cell in the lowest bit:
 *
 *   bits  0-9   solid   a plain cube
 *   bits 10-19  wet     water and nothing else
 *   bits 20-29  odd     anything else that matters to a body, or the cell over it, which calls for real shapes
 */
export const STACK_CELLS = 10;
export const WET_SHIFT = 10;
export const ODD_SHIFT = 20;
const STACK_MASK = (1 << STACK_CELLS) - 1;

/** Where the centre is among the nine stacks of `around`. The one at dx, dz is at `MIDDLE + 3 dz + dx`. */
export const MIDDLE = 4;

/**
 * Converts an outline to a stack. The outline must begin one cell lower, because a fence there reaches into the stack.
 */
function stackOf(outline: number): number {
  const odd = outline & (outline >> UNPLAIN_SHIFT);
  const solid = ((outline & ~odd) >> 1) & STACK_MASK;
  const wet = (((outline >> UNPLAIN_SHIFT) & ~odd) >> 1) & STACK_MASK;
  return solid | (wet << WET_SHIFT) | ((((odd >> 1) | (odd & ~solid)) & STACK_MASK) << ODD_SHIFT);
}

/** Reads stacks from the world's outlines. Each is the ten cells from `y` up. */
export class Columns {
  constructor(private readonly blocks: BlockReader) {}

  stack(x: number, y: number, z: number): number {
    return stackOf(this.blocks.outlineAt(x, y - 1, z, STACK_CELLS + 1, 1));
  }

  /** Writes the `union` at x, z and at each of its eight neighbours. */
  around(x: number, y: number, z: number, span: number, out: Int32Array): void {
    if (span === 1) {
      this.blocks.outlinesAround(x, y - 1, z, STACK_CELLS + 1, out);
      for (let i = 0; i < 9; i++) out[i] = stackOf(out[i]!);
    } else {
      for (let i = 0; i < 9; i++) out[i] = this.union(x + (i % 3) - 1, y, z + ((i / 3) | 0) - 1, span);
    }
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
}

/**
 * A place's stacks begin this many cells under its feet, so that they hold the floor at the end of a fall of 3 blocks.
 */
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
