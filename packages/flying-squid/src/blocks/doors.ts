import type { Point, VoxelWorld } from '@mobwise/world-core';

const OPENS_BY_HAND = /^minecraft:(?!iron_)\w+(_door|_trapdoor|_fence_gate)\[/;

/** Opens or shuts a door, gate or trapdoor, as a player's click does. False if the cell holds none. */
export function swingDoor(world: VoxelWorld, cell: Point): boolean {
  const state = world.getBlock(cell) ?? '';
  if (!OPENS_BY_HAND.test(state)) return false;
  const otherHalf = { ...cell, y: cell.y + (state.includes('half=upper') ? -1 : 1) };
  const isTall = /_door\[/.test(state) && /_door\[/.test(world.getBlock(otherHalf)!);
  const open = `open=${state.includes('open=false')}`;
  for (const half of isTall ? [cell, otherHalf] : [cell]) {
    world.setBlock(half, world.getBlock(half)!.replace(/\bopen=\w+/, open));
  }
  return true;
}
