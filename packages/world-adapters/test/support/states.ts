import { VoxelWorld } from '@mobwise/world-core';
import { VANILLA_BLOCKS } from '@mobwise/world-core/internal';
import { at } from './nbt';

/** Several hundred blocks with no properties, so that each name is a whole state. The first is air. */
export const PLAIN_STATES = VANILLA_BLOCKS.filter((block) => block.stateCount === 1).map(
  (block) => `minecraft:${block.name}`,
);

const scratch = new VoxelWorld();

/** A state as `getBlock` spells it. */
export function spelled(state: string): string {
  scratch.setBlock(at(0, 0, 0), state);
  return scratch.getBlock(at(0, 0, 0));
}

export function statesAt(world, blocks): string[] {
  return blocks.map(([x, y, z]) => world.getBlock(at(x, y, z)));
}
