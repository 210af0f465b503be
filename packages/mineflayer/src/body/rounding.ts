import type { Vec3 } from 'vec3';

/** The faces of block shapes lie on this grid, in lines a block. */
const GRID = 32;
/** In blocks: more than any rounding error within the world's border, and far less than a server notices. */
const HAIR = 1e-7;

/** How far a coordinate is past the nearest line of the grid. */
function overshoot(coordinate: number): number {
  return coordinate - Math.round(coordinate * GRID) / GRID;
}

function backedOff(centre: number, halfWidth: number): number {
  const [high, low] = [overshoot(centre + halfWidth), -overshoot(centre - halfWidth)];
  if (high > 0 && high < HAIR) return centre - HAIR;
  return low > 0 && low < HAIR ? centre + HAIR : centre;
}

/**
 * mineflayer's physics works out the box afresh from the position on each tick. At some coordinates, such as beside
 * x = -2, that rounds a box which touches a wall into it, and the wall no longer stops it: the bot walks in, and the
 * server puts it back, for ever. This moves such a box out again.
 */
export function backOffWalls(position: Vec3, halfWidth: number): void {
  position.x = backedOff(position.x, halfWidth);
  position.z = backedOff(position.z, halfWidth);
}
