import { type BoundingBox, CONTACT, type Point, requireBox, requirePoint } from '../geometry/point';
import { TimeSpan } from '../geometry/time-span';
import type { BlockReader } from '../storage/block-reader';
import { storeOf, type VoxelWorld } from '../voxel-world';
import { Colliders } from './colliders';

/** A long sweep gathers shapes this many blocks at a time, so that a diagonal costs its length and not its area. */
const STRETCH = 2;

const colliders = new Colliders();
const span = new TimeSpan();

/** The earliest time at which the moving box enters any gathered collider; 0 if it starts in one. */
function firstContact(from: Point, dx: number, dy: number, dz: number, box: BoundingBox): number {
  const { boxes } = colliders;
  const half = box.width / 2 - CONTACT;
  let first = Number.POSITIVE_INFINITY;
  for (let i = 0; i < colliders.length; i += 6) {
    span.reset();
    if (
      span.clip(boxes[i]! - half - from.x, boxes[i + 3]! + half - from.x, dx) &&
      span.clip(boxes[i + 1]! - box.height + CONTACT - from.y, boxes[i + 4]! - CONTACT - from.y, dy) &&
      span.clip(boxes[i + 2]! - half - from.z, boxes[i + 5]! + half - from.z, dz) &&
      span.exit > 0
    ) {
      first = Math.min(first, Math.max(span.enter, 0));
    }
  }
  return first;
}

/** `sweepBox` on any thread, for arguments that are known to be sound. */
export function sweepBlocks(blocks: BlockReader, from: Point, to: Point, box: BoundingBox): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const dz = to.z - from.z;
  const half = box.width / 2;
  const stretches = Math.max(1, Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz)) / STRETCH));
  for (let stretch = 0; stretch < stretches; stretch++) {
    const begin = stretch / stretches;
    const end = (stretch + 1) / stretches;
    colliders.gather(
      blocks,
      from.x + Math.min(dx * begin, dx * end) - half,
      from.y + Math.min(dy * begin, dy * end),
      from.z + Math.min(dz * begin, dz * end) - half,
      from.x + Math.max(dx * begin, dx * end) + half,
      from.y + Math.max(dy * begin, dy * end) + box.height,
      from.z + Math.max(dz * begin, dz * end) + half,
      from.y,
    );
    const contact = firstContact(from, dx, dy, dz, box);
    if (contact < end) return contact;
  }
  return 1;
}

/**
 * How much of the straight line a box travels before it hits a block, from 0 to 1; 1 means that the way is clear.
 * Sliding along a face is no hit. Unloaded chunks are solid.
 */
export function sweepBox(world: VoxelWorld, from: Point, to: Point, box: BoundingBox): number {
  requirePoint(from, 'from');
  requirePoint(to, 'to');
  requireBox(box);
  return sweepBlocks(storeOf(world), from, to, box);
}

/** Whether a box at this position overlaps a block or an unloaded chunk. Touching is not overlapping. */
export function boxCollides(world: VoxelWorld, position: Point, box: BoundingBox): boolean {
  requirePoint(position, 'position');
  requireBox(box);
  return sweepBlocks(storeOf(world), position, position, box) < 1;
}
