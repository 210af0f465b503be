import type { Point } from '@mobwise/world-core';
import { Trait } from '@mobwise/world-core/internal';
import { isPointGoal } from '../request/goals';
import type { Scene } from './scene';

/** The flood gives up this many cells from the goal along any axis, or once it has filled this many. */
const MAX_REACH = 31;
const MAX_CELLS = 32_768;
const NEIGHBOURS = [
  [0, -1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, 1, 0],
] as const;

const cellOf = ({ x, y, z }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) });

/**
 * Whether the goal lies inside a shell of full blocks that no route may dig, with the start outside. That proves that
 * there is no route, where a search would go on through all the rock around. It floods outwards from the goal, depth
 * first, so that it leaves an open goal at once.
 */
export function isEnclosed(scene: Scene): boolean {
  const { blocks, edits, world } = scene;
  const { goal } = scene.request;
  // The flood begins in the cells that the feet must get into, or else in the one that the eyes must see into.
  const sighted = !isPointGoal(goal) && goal.goal === 'sight' ? goal.block : undefined;
  const { minX, minY, minZ, maxX, maxY, maxZ } = scene.goal.bounds;
  const from = cellOf(sighted ?? { x: minX, y: minY, z: minZ });
  const to = cellOf(sighted ?? { x: maxX, y: maxY, z: maxZ });
  if (!(Math.max(to.x - from.x, to.y - from.y, to.z - from.z) < MAX_REACH / 2)) return false;
  const start = cellOf(scene.placeOf(scene.start));
  world.show(0);
  const cellsTall = sighted === undefined ? scene.space.agent.cellsTall : 1;
  const isWall = (x: number, feet: number, z: number): boolean => {
    for (let y = feet; y < feet + cellsTall; y++)
      if (blocks.traitsAt(x, y, z) & Trait.CUBE && (edits.digging?.isFixed(x, y, z) ?? true)) return true;
    return false;
  };

  const seen = new Set<number>();
  const stack: Point[] = [];
  /** False if the cell shows that there is no proof to be had. */
  const enter = (x: number, y: number, z: number, isOpen = false): boolean => {
    const [dx, dy, dz] = [x - from.x, y - from.y, z - from.z];
    if (Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz)) > MAX_REACH || !blocks.isLoaded(x, z)) return false;
    const key = ((dx & 63) << 12) | ((dy & 63) << 6) | (dz & 63);
    if (!seen.has(key) && (isOpen || !isWall(x, y, z))) stack.push({ x, y, z });
    seen.add(key);
    return seen.size < MAX_CELLS && (x !== start.x || y !== start.y || z !== start.z);
  };

  for (let x = from.x; x <= to.x; x++) {
    for (let y = from.y; y <= to.y; y++)
      for (let z = from.z; z <= to.z; z++) if (!enter(x, y, z, sighted !== undefined)) return false;
  }
  for (let cell = stack.pop(); cell !== undefined; cell = stack.pop()) {
    for (const [dx, dy, dz] of NEIGHBOURS) if (!enter(cell.x + dx, cell.y + dy, cell.z + dz)) return false;
  }
  return true;
}
