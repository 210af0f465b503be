import { FEET } from '../space/columns';

/*
 * The eight steps from a place are packed into one integer, with four bits for each heading. The headings go round the
 * compass from the lowest bits up, so the odd ones are diagonal. A heading's bits are 0 if it has no step, and otherwise
 * the step's `top`: `FEET` plus the blocks that it gains, which is from 1 to 5.
 */
export const TOP_MASK = 7;
/** A heading's bits begin at the heading shifted up by this. */
export const HEADING_SHIFT = 2;
/** The bits that steps use. The highest of each four is spare. */
export const STEP_BITS = 0x77777777;
/** The lowest bit of each heading. */
const ONES = 0x11111111;

/** The offsets of the headings, plus 1, packed in the same way. Shifts are quicker than an array's bounds checks. */
const EASTWARDS = 0x21000122;
const SOUTHWARDS = 0x00012221;

/** These take the position of a heading's bits. */
export const stepX = (at: number): number => ((EASTWARDS >> at) & 3) - 1;
export const stepZ = (at: number): number => ((SOUTHWARDS >> at) & 3) - 1;

const turned = (steps: number, bits: number): number => (steps << bits) | (steps >>> -bits);

/** The lowest bit of each heading whose bits are not all 0. */
export function headingsOf(steps: number): number {
  return (steps | (steps >> 1) | (steps >> 2) | (steps >> 3)) & ONES;
}

/**
 * For the place that one of `steps` leads to: the steps from there that would end at the first place, or where one of
 * its own steps ends. Going straight there is never longer, so a search need not try them.
 */
export function stepsCoveredBy(steps: number, at: number): number {
  const ahead = turned(steps, -at);
  const beside =
    at & (1 << HEADING_SHIFT)
      ? ((ahead & 0x70) << 8) | ((ahead & 0x70000000) >> 8)
      : ((ahead & 0x770) << 4) | ((ahead & 0x77000000) >> 4);
  const known = beside | (FEET << 16);
  return turned((known + Math.imul(FEET - (ahead & TOP_MASK), headingsOf(known))) | 0, at);
}
