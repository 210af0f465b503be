import { VoxelWorld } from '@mobwise/world-core';

export const at = (x, y, z) => ({ x, y, z });

/** A stone floor with its top at y 1, then inclusive fills of `[x0, y0, z0, x1, y1, z1, state]`. */
export function yardWith(...fills) {
  const world = new VoxelWorld();
  world.fill(at(-24, 0, -24), at(24, 0, 24), 'stone');
  for (const [x0, y0, z0, x1, y1, z1, state] of fills) world.fill(at(x0, y0, z0), at(x1, y1, z1), state);
  return world;
}
