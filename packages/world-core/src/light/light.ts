import type { Point } from '../geometry/point';
import { storeOf, type VoxelWorld } from '../voxel-world';
import { LightCache } from './light-cache';

/** Each copy of this module keeps its own, and both follow the world's journal. */
const caches = new WeakMap<VoxelWorld, LightCache>();

/** Undefined if the point's chunk is not loaded. */
function cacheAt(world: VoxelWorld, point: Point): LightCache | undefined {
  let cache = caches.get(world);
  if (cache === undefined) {
    cache = new LightCache(storeOf(world));
    caches.set(world, cache);
    storeOf(world).onClose(() => caches.delete(world));
  }
  return world.isLoaded(point) ? cache : undefined;
}

/** How much of the sky's light reaches the cell at noon, from 0 to 15. Undefined if its chunk is not loaded. */
export function skyLightAt(world: VoxelWorld, point: Point): number | undefined {
  return cacheAt(world, point)?.skyLight(Math.floor(point.x) | 0, Math.floor(point.y) | 0, Math.floor(point.z) | 0);
}

/** The light of torches, lava and other glowing blocks in the cell, from 0 to 15. Undefined if it is not loaded. */
export function blockLightAt(world: VoxelWorld, point: Point): number | undefined {
  return cacheAt(world, point)?.blockLight(Math.floor(point.x) | 0, Math.floor(point.y) | 0, Math.floor(point.z) | 0);
}
