// The town is square and centred on 0, 0. Distances are in blocks from the centre, along an axis.

/** Where feet stand in the streets. */
export const STREET_LEVEL = 64;
export const MAIN_STREET = 3;
export const SQUARE = 12;
export const LANE = { from: 22, to: 24 } as const;
export const RING_ROAD = { from: 40, to: 42 } as const;
export const WALL = { from: 43, to: 45 } as const;
export const MOAT = { from: 51, to: 55 } as const;
/** The land runs from `-EDGE` to `EDGE - 1`: sixteen chunks each way. */
export const EDGE = 128;

/** Distance from the centre such that equal values trace a square with rounded corners, as the moat does. */
export function ringDistance(x: number, z: number): number {
  const straight = WALL.from - 1;
  const [east, south] = [Math.abs(x) - straight, Math.abs(z) - straight];
  return straight + (east > 0 && south > 0 ? Math.hypot(east, south) : Math.max(east, south));
}
