import type { Entity, VoxelWorld } from '@mobwise/world-core';
import {
  type BlockReader,
  CONTACT,
  propertyOf,
  requireBox,
  requirePoint,
  storeOf,
  Trait,
} from '@mobwise/world-core/internal';
import { eyeLevelOf } from './agent';

/** How high the water in a cell stands above its floor. The game counts in ninths, of which a source has eight. */
function depthOfWater(blocks: BlockReader, x: number, y: number, z: number): number {
  if (blocks.traitsAt(x, y + 1, z) & Trait.WATER) return 1;
  const state = blocks.stateAt(x, y, z);
  const level = blocks.nameOf(state) === 'minecraft:water' ? Number(propertyOf(state, 'level')) : 0;
  return (level < 8 ? 8 - level : 8) / 9;
}

/** Whether water reaches any part of the entity's box, or its eyes. */
export function touchesWater(world: VoxelWorld, entity: Entity): boolean {
  const blocks = storeOf(world);
  const { position, box } = entity;
  requirePoint(position, 'position');
  requireBox(box);
  const half = box.width / 2 - CONTACT;
  const top = Math.max(position.y + box.height - CONTACT, eyeLevelOf(entity));
  for (let x = Math.floor(position.x - half); x < position.x + half; x++) {
    for (let z = Math.floor(position.z - half); z < position.z + half; z++) {
      for (let y = Math.floor(position.y); y < top; y++) {
        if ((blocks.traitsAt(x, y, z) & Trait.WATER) === 0) continue;
        if (y >= position.y || y + depthOfWater(blocks, x, y, z) > position.y) return true;
      }
    }
  }
  return false;
}
