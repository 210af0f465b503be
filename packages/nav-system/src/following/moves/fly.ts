import { defineMove, type Move } from './move';

/** Through the air, in any direction. */
export const fly: Move = defineMove({
  allowsShortcut: (footing) => footing.inWater || footing.free,
  isFlight: () => true,
  // A flyer needs no floor, so it depends only on the space that it sweeps.
  bounds() {},
});
