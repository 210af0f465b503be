import { ShapeShift } from '../blocks/shape-shift';
import { SHAPE_OF_STATE, SHAPES } from '../blocks/shapes';
import { TRAITS_OF_STATE, Trait } from '../blocks/traits';
import { CONTACT, type Point, requirePoint } from '../geometry/point';
import { TimeSpan } from '../geometry/time-span';
import type { BlockReader } from '../storage/block-reader';
import { storeOf, type VoxelWorld } from '../voxel-world';

export interface RayHit {
  /** Where the ray met the shape. */
  readonly point: Point;
  /** The cell of the block that it met. */
  readonly block: Point;
  /** From the ray's start, in blocks. */
  readonly distance: number;
  /** True if what stopped it was the edge of an unloaded chunk. */
  readonly unloaded: boolean;
}

const MISS = Number.POSITIVE_INFINITY;
const span = new TimeSpan();
const shift = new ShapeShift();
/** The cell of the latest hit. */
const struck = { x: 0, y: 0, z: 0 };

/** A ray that runs along the seam between two blocks belongs to the upper one, and cannot slip between them. */
function offSeam(start: number, end: number): number {
  return start === end ? start + CONTACT : start;
}

/** When the ray enters the shape of the block at x, y, z, or `MISS`. */
function enterShape(state: number, x: number, y: number, z: number, from: Point, to: Point): number {
  const shape = SHAPES[SHAPE_OF_STATE[state]!]!;
  shift.read(state, x, z);
  const offsetX = x + shift.x - offSeam(from.x, to.x);
  const offsetY = y - offSeam(from.y, to.y);
  const offsetZ = z + shift.z - offSeam(from.z, to.z);
  let first = MISS;
  for (let i = 0; i < shape.length; i += 6) {
    span.reset();
    if (
      span.clip(offsetX + shape[i]!, offsetX + shape[i + 3]!, to.x - from.x) &&
      span.clip(offsetY + shape[i + 1]!, offsetY + shape[i + 4]!, to.y - from.y) &&
      span.clip(offsetZ + shape[i + 2]!, offsetZ + shape[i + 5]!, to.z - from.z) &&
      span.exit > 0
    ) {
      first = Math.min(first, Math.max(span.enter, 0));
    }
  }
  return first;
}

/** When a ray at `start`, moving by `delta`, leaves the cell. */
function leaveCell(start: number, delta: number, cell: number): number {
  return delta === 0 ? MISS : (cell + (delta > 0 ? 1 : 0) - start) / delta;
}

/** The share of the way from `from` to `to` at which a ray first meets a shape: under 1 for a hit, else infinite. */
export function castRay(blocks: BlockReader, from: Point, to: Point): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const dz = to.z - from.z;
  let x = Math.floor(offSeam(from.x, to.x));
  let y = Math.floor(offSeam(from.y, to.y));
  let z = Math.floor(offSeam(from.z, to.z));
  let leaveX = leaveCell(from.x, dx, x);
  let leaveY = leaveCell(from.y, dy, y);
  let leaveZ = leaveCell(from.z, dz, z);
  let first = 1;
  for (;;) {
    // The cell below counts too, for the top of a fence or a wall.
    for (let cellY = y; cellY >= y - 1; cellY--) {
      const state = blocks.stateAt(x, cellY, z);
      if ((TRAITS_OF_STATE[state]! & (cellY === y ? Trait.SHAPE : Trait.TALL)) === 0) continue;
      const time = enterShape(state, x, cellY, z, from, to);
      if (time >= first) continue;
      first = time;
      struck.x = x;
      struck.y = cellY;
      struck.z = z;
    }
    const leave = Math.min(leaveX, leaveY, leaveZ);
    if (leave >= first) return first < 1 ? first : MISS;
    if (leave === leaveX) {
      x += dx > 0 ? 1 : -1;
      leaveX = leaveCell(from.x, dx, x);
    } else if (leave === leaveZ) {
      z += dz > 0 ? 1 : -1;
      leaveZ = leaveCell(from.z, dz, z);
    } else {
      y += dy > 0 ? 1 : -1;
      leaveY = leaveCell(from.y, dy, y);
    }
  }
}

/** The first collision shape on the straight line between two points. An unloaded chunk stops it, and stays unloaded. */
export function raycast(world: VoxelWorld, from: Point, to: Point): RayHit | undefined {
  requirePoint(from, 'from');
  requirePoint(to, 'to');
  const blocks = storeOf(world);
  const time = castRay(blocks, from, to);
  if (time === MISS) return undefined;
  const [dx, dy, dz] = [(to.x - from.x) * time, (to.y - from.y) * time, (to.z - from.z) * time];
  return {
    point: { x: from.x + dx, y: from.y + dy, z: from.z + dz },
    block: { ...struck },
    distance: Math.hypot(dx, dy, dz),
    unloaded: !blocks.isLoaded(struck.x, struck.z),
  };
}
