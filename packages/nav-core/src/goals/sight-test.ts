import type { Point } from '@mobwise/world-core';
import { type BlockReader, castRay, SHAPE_OF_STATE, SHAPES } from '@mobwise/world-core/internal';
import { NearTest } from './distance-tests';
import { RIM } from './goal-test';

const AXES = ['x', 'y', 'z'] as const;
const CUBE = [0, 0, 0, 1, 1, 1];
/** A ray stops this many blocks short of the face that it is aimed at, so that the face itself does not block it. */
const GAP = 1e-3;
/** No face's middle is further than this from the centre of its cell. A fence's top is the furthest. */
const FURTHEST_FACE = 1;

/** One face of a block. */
export interface Face {
  /** The middle of the face. */
  readonly point: Point;
  /** A unit step out of the block. */
  readonly normal: Point;
}

/** The faces of the boxes that make up a block's collision shape. A block with no such shape counts as a cube. */
export function facesOf(blocks: BlockReader, cell: Point): Face[] {
  const shape = SHAPES[SHAPE_OF_STATE[blocks.stateAt(cell.x, cell.y, cell.z)]!]!;
  const boxes = shape.length > 0 ? shape : CUBE;
  const faces: Face[] = [];
  for (let box = 0; box < boxes.length; box += 6) {
    const middle = (axis: number): number => cell[AXES[axis]!] + (boxes[box + axis]! + boxes[box + axis + 3]!) / 2;
    for (let side = 0; side < 6; side++) {
      const axis = AXES[side % 3]!;
      faces.push({
        point: { x: middle(0), y: middle(1), z: middle(2), [axis]: cell[axis] + boxes[box + side]! },
        normal: { x: 0, y: 0, z: 0, [axis]: side < 3 ? -1 : 1 },
      });
    }
  }
  return faces;
}

/** Whether the middle of a face is turned towards the eyes, within `reach` of them, and hidden by no collision shape. */
export function isFaceInSight(blocks: BlockReader, eyes: Point, { point, normal }: Face, reach: number): boolean {
  const [dx, dy, dz] = [eyes.x - point.x, eyes.y - point.y, eyes.z - point.z];
  if (dx * normal.x + dy * normal.y + dz * normal.z <= GAP || Math.hypot(dx, dy, dz) > reach + RIM) return false;
  const before = { x: point.x + GAP * normal.x, y: point.y + GAP * normal.y, z: point.z + GAP * normal.z };
  return castRay(blocks, eyes, before) >= 1;
}

/** Met where a face of a block is in view and within reach. It reads the blocks as they are each time it is asked. */
export class SightTest extends NearTest {
  constructor(
    private readonly blocks: BlockReader,
    private readonly cell: Point,
    private readonly reach: number,
    private readonly eyeHeight: number,
  ) {
    super({ x: cell.x + 0.5, y: cell.y + 0.5 - eyeHeight, z: cell.z + 0.5 }, reach + FURTHEST_FACE);
    this.centre = { x: cell.x + 0.5, y: cell.y + 0.5, z: cell.z + 0.5 };
  }

  override isMet(place: Point): boolean {
    const { blocks, cell, reach } = this;
    if (!super.isMet(place) || !blocks.isLoaded(cell.x, cell.z)) return false;
    const eyes = { x: place.x, y: place.y + this.eyeHeight, z: place.z };
    return facesOf(blocks, cell).some((face) => isFaceInSight(blocks, eyes, face, reach));
  }
}
