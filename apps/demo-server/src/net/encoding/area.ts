import type { Area, Point } from '@mobwise/protocol';

/** Blocks from the area's centre on the further axis: the point is inside if this is within the radius. */
export function reachFrom(area: Area, { x, z }: Pick<Point, 'x' | 'z'>): number {
  return Math.max(Math.abs(x - area.x), Math.abs(z - area.z));
}
