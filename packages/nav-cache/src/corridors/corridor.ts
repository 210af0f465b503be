import type { BoundingBox, Point } from '@mobwise/world-core';
import type { CellBounds } from '@mobwise/world-core/internal';
import { overlaps } from '@mobwise/world-core/internal';

/** Cells beside the box that still matter: a hazard that it would brush, a wall that it grips. */
const SIDE_MARGIN = 1;
/** Down to the floor, which is a fence's own cell for a mob on top of one. */
const FLOOR_MARGIN = 1;
/** Room to hop. */
const HEAD_MARGIN = 1.25;

export function emptyBounds(): CellBounds {
  return { minX: 0, minY: 0, minZ: 0, maxX: 0, maxY: 0, maxZ: 0 };
}

/** The cells on which the step into a route's node depends. A route's corridor is those of all its steps. */
export function stepBounds(out: CellBounds, nodes: readonly Point[], index: number, box: BoundingBox): CellBounds {
  const from = nodes[Math.max(index - 1, 0)]!;
  const to = nodes[index]!;
  const side = box.width / 2 + SIDE_MARGIN;
  out.minX = Math.floor(Math.min(from.x, to.x) - side);
  out.minY = Math.floor(Math.min(from.y, to.y) - FLOOR_MARGIN);
  out.minZ = Math.floor(Math.min(from.z, to.z) - side);
  out.maxX = Math.ceil(Math.max(from.x, to.x) + side) - 1;
  out.maxY = Math.ceil(Math.max(from.y, to.y) + box.height + HEAD_MARGIN) - 1;
  out.maxZ = Math.ceil(Math.max(from.z, to.z) + side) - 1;
  return out;
}

const step = emptyBounds();

export function corridorTouches(nodes: readonly Point[], box: BoundingBox, changes: readonly CellBounds[]): boolean {
  if (changes.length === 0) return false;
  for (let index = 0; index < nodes.length; index++) {
    stepBounds(step, nodes, index, box);
    for (const change of changes) if (overlaps(step, change)) return true;
  }
  return false;
}
