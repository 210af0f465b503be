import { VANILLA_BLOCKS } from '@mobwise/world-core/internal';

export const at = (x: number, y: number, z: number) => ({ x, y, z });

/** Several hundred blocks with no properties, so that each name is a whole state. */
export const PLAIN_STATES = VANILLA_BLOCKS.filter((block) => block.stateCount === 1).map(
  (block) => `minecraft:${block.name}`,
);
