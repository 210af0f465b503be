import table from './blocks.generated.json';
import { UNLOADED, VANILLA_BLOCKS } from './vanilla-blocks';

export const EMPTY_SHAPE = 0;
export const CUBE_SHAPE = 1;

/**
 * Each distinct collision shape: six numbers a box (min x, y, z, then max x, y, z), in blocks from the cell's lowest
 * corner. A box stays inside its cell, except that it may rise to 1.5.
 */
export const SHAPES: readonly Float64Array[] = table.shapes.map((boxes: number[]) =>
  Float64Array.from(boxes, (thirtySeconds) => thirtySeconds / 32),
);

/** Index into `SHAPES`, by state. */
export const SHAPE_OF_STATE: Uint16Array = new Uint16Array(UNLOADED + 1);
for (const { firstState, stateCount, shapes } of VANILLA_BLOCKS) {
  if (shapes.length === 1) SHAPE_OF_STATE.fill(shapes[0]!, firstState, firstState + stateCount);
  else SHAPE_OF_STATE.set(shapes, firstState);
}
SHAPE_OF_STATE[UNLOADED] = CUBE_SHAPE;
