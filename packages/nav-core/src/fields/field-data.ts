import type { Point } from '@mobwise/world-core';

/** Every route to one target from the places around it, as plain data that crosses threads. */
export interface TargetFieldData {
  /** `PLACE_WORDS` for each place. Place 0 is the target; there are none if the target has no place. */
  readonly places: Int32Array;
  /** An open-addressed table of place indices plus one, at `slotOf`. Its length is a power of two. */
  readonly slots: Int32Array;
  /** The snapped target. */
  readonly target: Point | undefined;
  /** The journal revision of the world that it describes. */
  readonly revision: number;
  readonly visited: number;
}

export const PLACE_WORDS = 7;
export const PLACE_X = 0;
export const PLACE_LEVEL = 1;
export const PLACE_Z = 2;
/** The place one move nearer the target, and that move's code. */
export const PLACE_NEXT = 3;
export const PLACE_MOVE = 4;
/** The cost and the length from this place to the target, as floats. */
export const PLACE_COST = 5;
export const PLACE_LENGTH = 6;

export function slotOf(slots: Int32Array, x: number, level: number, z: number): number {
  return (
    ((Math.imul(x, 0x9e3779b1) + Math.imul(level, 0x85ebca6b) + Math.imul(z, 0xc2b2ae35)) >>> 8) & (slots.length - 1)
  );
}
