import type { VoxelWorld } from './voxel-world';

const MIRROR = Symbol.for('mobwise.world.mirror');

/** Notes that a world is a copy of a live one, to which its own edits are not sent. */
export function markAsMirror(world: VoxelWorld): void {
  Object.defineProperty(world, MIRROR, { value: true });
}

export function isMirror(world: VoxelWorld): boolean {
  return MIRROR in world;
}
