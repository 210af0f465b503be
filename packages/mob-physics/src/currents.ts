import {
  type BlockReader,
  FALLING_LEVEL,
  type Footing,
  TRAITS_OF_STATE,
  Trait,
  Vector,
  waterLevelOf,
} from '@mobwise/world-core/internal';
import type { MovingBox } from './moving-box';

/** Blocks a tick, gained each tick. */
const CURRENT_PUSH = 0.014;
const DRY = -1;
const SIDE_X = [0, -1, 0, 1];
const SIDE_Z = [1, 0, -1, 0];

const flow = new Vector();
const total = new Vector();

/** How far the water has dropped from a full cell, from 0 to 7. */
function dropOf(state: number): number {
  if ((TRAITS_OF_STATE[state]! & Trait.WATER) === 0) return DRY;
  return waterLevelOf(state) < FALLING_LEVEL ? waterLevelOf(state) : 0;
}

function normalise(vector: Vector): void {
  const length = Math.sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
  if (length === 0) return;
  vector.x /= length;
  vector.y /= length;
  vector.z /= length;
}

/** How much lower the water lies in a neighbouring cell, or under it if that cell is open. */
function slopeTo(blocks: BlockReader, x: number, y: number, z: number, drop: number): number {
  const state = blocks.stateAt(x, y, z);
  if (dropOf(state) !== DRY) return dropOf(state) - drop;
  if (TRAITS_OF_STATE[state]! & Trait.SHAPE) return 0;
  const below = dropOf(blocks.stateAt(x, y - 1, z));
  return below === DRY ? 0 : below - drop + FALLING_LEVEL;
}

function addFlowOfCell(blocks: BlockReader, x: number, y: number, z: number): void {
  const state = blocks.stateAt(x, y, z);
  const drop = dropOf(state);
  if (drop === DRY) return;
  flow.x = flow.y = flow.z = 0;
  let beside = 0;
  for (let side = 0; side < 4; side++) {
    const sideX = x + SIDE_X[side]!;
    const sideZ = z + SIDE_Z[side]!;
    const slope = slopeTo(blocks, sideX, y, sideZ, drop);
    flow.x += SIDE_X[side]! * slope;
    flow.z += SIDE_Z[side]! * slope;
    if (waterLevelOf(state) >= FALLING_LEVEL)
      beside |= blocks.traitsAt(sideX, y, sideZ) | blocks.traitsAt(sideX, y + 1, sideZ);
  }
  if (beside & Trait.SHAPE) {
    normalise(flow);
    flow.y -= 6;
  }
  normalise(flow);
  total.x += flow.x;
  total.y += flow.y;
  total.z += flow.z;
}

/** Pushes a body along the flow of the water that it is in. */
export function applyCurrent(blocks: BlockReader, footing: Footing, velocity: MovingBox['velocity']): void {
  total.x = total.y = total.z = 0;
  for (let x = footing.minX; x <= footing.maxX; x++) {
    for (let z = footing.minZ; z <= footing.maxZ; z++) {
      for (let y = footing.minY; y <= footing.maxY; y++) addFlowOfCell(blocks, x, y, z);
    }
  }
  normalise(total);
  velocity.x += total.x * CURRENT_PUSH;
  velocity.y += total.y * CURRENT_PUSH;
  velocity.z += total.z * CURRENT_PUSH;
}
