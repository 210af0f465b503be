import type { BoundingBox, Point } from '@mobwise/world-core';
import { PIT_DEPTH, type Scene } from './scenes';

/** Positions tried along each block. It is no multiple of the planner's own sampling. */
const PITCH = 20;
const TOUCH = 1e-7;
// The game's figures, in blocks.
const JUMP = 1.25;
const SAFE_FALL = 3;
/** A swimmer's feet ride this far under the top of the water. */
const DRAUGHT = 0.5;
/** How far over its feet a swimmer climbs out: onto a bank with a carpet on it. */
const BANK = 0.6;

const NEIGHBOURS = [
  { x: 1, z: 0 },
  { x: -1, z: 0 },
  { x: 0, z: 1 },
  { x: 0, z: -1 },
];

type Box = readonly [minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number];

interface Spot {
  readonly i: number;
  readonly j: number;
  readonly y: number;
  readonly previous?: Spot;
}

/** What a body can touch while its centre is over one cell, and the height at which it floats there. */
interface Column {
  readonly boxes: readonly Box[];
  readonly floatY: number;
}

function columnsOf({ world, size }: Scene, { width }: BoundingBox): Column[][] {
  const boxes: Box[] = [];
  for (let x = -1; x <= size.x; x++) {
    for (let z = -1; z <= size.z; z++) {
      for (let y = -PIT_DEPTH - 1; y <= size.y; y++) {
        for (const [a, b, c, d, e, f] of world.collisionShape(world.getBlock({ x, y, z })!, { x, y, z }))
          boxes.push([x + a - width / 2, y + b, z + c - width / 2, x + d + width / 2, y + e, z + f + width / 2]);
      }
    }
  }
  return Array.from({ length: size.x }, (_, x) =>
    Array.from({ length: size.z }, (_, z) => ({
      boxes: boxes.filter((box) => box[0] <= x + 1 && box[3] >= x && box[2] <= z + 1 && box[5] >= z),
      floatY: /:water|logged=true/.test(world.getBlock({ x, y: -1, z })!) ? -DRAUGHT : Number.NEGATIVE_INFINITY,
    })),
  );
}

function wayTo(end: Spot): Point[] {
  const way: Point[] = [];
  for (let spot: Spot | undefined = end; spot !== undefined; spot = spot.previous)
    way.push({ x: spot.i / PITCH, y: spot.y, z: spot.j / PITCH });
  return way.reverse();
}

/**
 * Floods a scene a twentieth of a block at a time, with nothing but its collision boxes: the body shuffles, hops onto
 * whatever a jump reaches, drops and floats. Returns a way to the goal for a body of this size, if there is one.
 */
export function flood(scene: Scene, body: BoundingBox): Point[] | undefined {
  const { size, start, goal } = scene;
  const columns = columnsOf(scene, body);
  const columnAt = (i: number, j: number): Column | undefined =>
    columns[Math.floor(i / PITCH)]?.[Math.floor(j / PITCH)];
  const known: Box[][] = new Array(size.x * size.z * PITCH * PITCH);
  const boxesAt = (i: number, j: number): Box[] => {
    const index = i * size.z * PITCH + j;
    if (known[index] !== undefined) return known[index];
    const [x, z] = [i / PITCH, j / PITCH];
    const isOver = (box: Box): boolean =>
      x > box[0] + TOUCH && x < box[3] - TOUCH && z > box[2] + TOUCH && z < box[5] - TOUCH;
    known[index] = columnAt(i, j)!.boxes.filter(isOver);
    return known[index];
  };
  const isClear = (boxes: Box[], low: number, high: number): boolean =>
    boxes.every((box) => box[4] <= low + TOUCH || box[1] >= high + body.height - TOUCH);

  const queue: Spot[] = [{ i: Math.round(start.x * PITCH), j: Math.round(start.z * PITCH), y: start.y }];
  const seen = new Set<number>();
  /** Rises to `y`, moves over to i, j, and drops until something holds the body up. */
  const tryMove = (from: Spot, i: number, j: number, y: number): void => {
    const boxes = boxesAt(i, j);
    if (!isClear(boxes, y, y) || (y > from.y && !isClear(boxesAt(from.i, from.j), from.y, y))) return;
    let rest = Math.min(columnAt(i, j)!.floatY, y);
    for (const box of boxes) if (box[4] <= y) rest = Math.max(rest, box[4]);
    const key = (Math.round(rest * 32) * size.x * PITCH + i) * size.z * PITCH + j;
    if (rest >= y - SAFE_FALL && seen.size < seen.add(key).size) queue.push({ i, j, y: rest, previous: from });
  };

  for (const spot of queue) {
    if (spot.y === goal.y && Math.hypot(spot.i / PITCH - goal.x, spot.j / PITCH - goal.z) < 0.1) return wayTo(spot);
    const highest = spot.y + (spot.y === columnAt(spot.i, spot.j)!.floatY ? BANK : JUMP);
    for (const step of NEIGHBOURS) {
      const i = spot.i + step.x;
      const j = spot.j + step.z;
      if (columnAt(i, j) === undefined) continue;
      tryMove(spot, i, j, spot.y);
      for (const box of boxesAt(i, j)) if (box[4] > spot.y && box[4] <= highest) tryMove(spot, i, j, box[4]);
    }
  }
  return undefined;
}
