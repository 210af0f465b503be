import type { Paint } from './paints';

/** Min x, y, z and then max x, y, z, within the cell. */
export type Box = readonly number[];

/** Each is one mesh in a chunk: `cutout` has holes and two sides, and `clear` is blended. */
export const LAYERS = ['solid', 'cutout', 'clear'] as const;
export type Layer = (typeof LAYERS)[number];

export interface Part {
  /** A cross is two upright sheets along the box's diagonals. */
  readonly form: 'box' | 'cross';
  readonly box: Box;
  readonly layer: Layer;
  readonly paint: Paint;
  /** If the sides differ from the top. */
  readonly sides?: Paint;
  readonly glows?: boolean;
}

export const CUBE: Box = [0, 0, 0, 1, 1, 1];

/** A box given in sixteenths of a block. */
export function pixels(...corners: number[]): Box {
  return corners.map((corner) => corner / 16);
}

/** Takes a box that lies against the cell's north side to the same place against another. */
export function turned(box: Box, side: string | undefined): Box {
  const [x0, y0, z0, x1, y1, z1] = box as [number, number, number, number, number, number];
  if (side === 'south') return [1 - x1, y0, 1 - z1, 1 - x0, y1, 1 - z0];
  if (side === 'west') return [z0, y0, 1 - x1, z1, y1, 1 - x0];
  if (side === 'east') return [1 - z1, y0, x0, 1 - z0, y1, x1];
  return box;
}

export function solid(box: Box, paint: Paint): Part {
  return { form: 'box', box, layer: 'solid', paint };
}

export function cutout(box: Box, { colour }: Paint, pattern: Paint['pattern']): Part {
  return { form: 'box', box, layer: 'cutout', paint: { colour, pattern } };
}

export function cross(height: number, { colour }: Paint, pattern: Paint['pattern']): Part {
  return { form: 'cross', box: [0.1, 0, 0.1, 0.9, height, 0.9], layer: 'cutout', paint: { colour, pattern } };
}
