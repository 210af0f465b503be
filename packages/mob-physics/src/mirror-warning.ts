import type { VoxelWorld } from '@mobwise/world-core';
import { isMirror } from '@mobwise/world-core/internal';

const DEEDS = { onDoor: 'moved a door', onDig: 'dug a block', onPlace: 'placed a block' };
const warnedOf = {
  onDoor: new WeakSet<VoxelWorld>(),
  onDig: new WeakSet<VoxelWorld>(),
  onPlace: new WeakSet<VoxelWorld>(),
};

/** Warns once for each mirrored world that a body without this handler changes, since the server never hears of it. */
export function warnIfMirrored(world: VoxelWorld, handler: keyof typeof DEEDS): void {
  if (!isMirror(world) || warnedOf[handler].has(world)) return;
  warnedOf[handler].add(world);
  console.warn(
    `Mobwise: a Body with no ${handler} ${DEEDS[handler]} in a mirrored world, so the server's world has not changed. Give the Body an ${handler} that changes the server's block.`,
  );
}
