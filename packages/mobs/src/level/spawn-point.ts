import { boxCollides } from '@mobwise/world-core';
import { storeOf, sweepBlocks } from '@mobwise/world-core/internal';
import type { Mob } from '../mob/mob';

/**
 * Stands a new mob on whatever its feet are sunk in, if there is room within a block. Hosts spawn at whole heights,
 * which puts a mob inside a slab or the top of a fence, and a mob that has sunk into a fence may never get out.
 */
export function liftOntoFloor({ body: { world, position, box } }: Mob): void {
  const above = { x: position.x, y: position.y + 1, z: position.z };
  if (!world.isLoaded(position) || !boxCollides(world, position, box) || boxCollides(world, above, box)) return;
  position.y = above.y - sweepBlocks(storeOf(world), above, position, box);
}
