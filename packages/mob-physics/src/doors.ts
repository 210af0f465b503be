import type { Point, VoxelWorld } from '@mobwise/world-core';
import { propertyOf, requirePoint, storeOf, Trait } from '@mobwise/world-core/internal';

function swing(world: VoxelWorld, cell: Point, open: boolean): void {
  // Edited as text, so that a modded door keeps its name.
  world.setBlock(cell, world.getBlock(cell)!.replace(/\bopen=\w+/, `open=${open}`));
}

/**
 * Opens or shuts the door, gate or trapdoor in a cell as a hand would: both halves of a door, and nothing made of iron.
 * Returns whether the block now stands as asked.
 */
export function setDoor(world: VoxelWorld, cell: Point, open: boolean): boolean {
  requirePoint(cell, 'cell');
  const blocks = storeOf(world);
  const [x, y, z] = [Math.floor(cell.x), Math.floor(cell.y), Math.floor(cell.z)];
  const traits = blocks.traitsAt(x, y, z);
  if ((traits & (Trait.DOOR | Trait.GATE | Trait.TRAPDOOR)) === 0) return false;
  if ((traits & Trait.IRON) === 0) {
    swing(world, cell, open);
    const half = propertyOf(blocks.stateAt(x, y, z), 'half');
    const otherY = half === 'lower' ? y + 1 : y - 1;
    const isOtherHalf =
      (traits & blocks.traitsAt(x, otherY, z) & Trait.DOOR) !== 0 &&
      propertyOf(blocks.stateAt(x, otherY, z), 'half') !== half;
    if (isOtherHalf) swing(world, { x, y: otherY, z }, open);
  }
  return ((blocks.traitsAt(x, y, z) & Trait.OPEN) !== 0) === open;
}
