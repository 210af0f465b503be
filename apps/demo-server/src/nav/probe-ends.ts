import { boxCollides, type Point, type VoxelWorld } from '@mobwise/world-core';
import type { MobType } from '../core/mob-type';
import { isWater } from '../world/ground';

/** Why this mob cannot be at this place, as words that follow "The goal". */
function objectionTo(
  world: VoxelWorld,
  place: Point,
  { name, traversal }: MobType,
  isGoal: boolean,
): string | undefined {
  const { box, mode, profile } = traversal;
  const mob = `the ${name.replaceAll('_', ' ')}`;
  const block = world.getBlock(place);
  if (block === undefined) return 'is in a chunk that is not loaded';
  if (mode === 'WATER' && !isWater(block)) return `is out of the water, and ${mob} only swims`;
  // A mob may leave terrain that it would never enter, and may squeeze out of a place where it does not fit.
  if (!isGoal) return undefined;
  if (isWater(block) && (profile.costs.WATER ?? 0) < 0) return `is in water, which ${mob} keeps out of`;
  if (block.startsWith('minecraft:lava') && (profile.costs.LAVA ?? -1) < 0)
    return `is in lava, which ${mob} keeps out of`;
  const isBuried = boxCollides(world, place, { width: Math.min(box.width, 0.2), height: box.height });
  return isBuried ? `has no room for ${mob}, which is ${box.height} blocks tall` : undefined;
}

/** For a search that found no route: what is wrong with its start or its goal, if anything is. */
export function explainEnds(world: VoxelWorld, start: Point, goal: Point, kind: MobType): string | undefined {
  const atStart = objectionTo(world, start, kind, false);
  if (atStart !== undefined) return `The start ${atStart}.`;
  const atGoal = objectionTo(world, goal, kind, true);
  return atGoal && `The goal ${atGoal}.`;
}
