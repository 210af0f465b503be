// How a mob changes blocks. Each change is an event that the host may veto, and then a call of the level's `setBlock`.
import { BehaviourKeys } from '@mobwise/cortex-runtime';
import { CommonBlackboardKeys } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import { propertyOf, storeOf, Trait } from '@mobwise/world-core/internal';
import type { Mob } from './mob';

/** The cell, and the other half of it if it holds a door. */
function cellsOfBlock({ level }: Mob, cell: Point): Point[] {
  const blocks = storeOf(level.world);
  const { x, y, z } = cell;
  const otherY = propertyOf(blocks.stateAt(x, y, z), 'half') === 'lower' ? y + 1 : y - 1;
  return blocks.traitsAt(x, y, z) & blocks.traitsAt(x, otherY, z) & Trait.DOOR ? [cell, { x, y: otherY, z }] : [cell];
}

/** A mob breaks a door only to get at something. One that is merely strolling goes another way. */
function hasErrand({ target, blackboard }: Mob): boolean {
  const { LAST_SEEN_POS, DESTINATION } = CommonBlackboardKeys;
  return target !== undefined || blackboard.has(LAST_SEEN_POS) || blackboard.has(DESTINATION);
}

/** Answers the controller's request for a door, gate or trapdoor. False refuses it. */
export function useDoor(mob: Mob, cell: Point, open: boolean): boolean {
  const { world, events, settings } = mob.level;
  if (mob.brain?.breaksDoors) {
    if (!open || !hasErrand(mob) || !reportDigging(mob, cell, 0)) return false;
    if (!mob.blackboard.has(BehaviourKeys.DOOR)) mob.blackboard.set(BehaviourKeys.DOOR, cell);
    return true;
  }
  if (events.ask('door', { mob, cell, open }) === undefined) return false;
  // Edited as text, so that a modded door keeps its name.
  const swung = (half: Point): string => world.getBlock(half)!.replace(/\bopen=\w+/, `open=${open}`);
  return cellsOfBlock(mob, cell).every((half) => settings.setBlock(half, swung(half)) !== false);
}

/** False if the host forbids the digging. */
export function reportDigging(mob: Mob, cell: Point, progress: number): boolean {
  return mob.level.events.ask('dig', { mob, cell, progress }) !== undefined;
}

export function breakBlock(mob: Mob, cell: Point): boolean {
  if (!reportDigging(mob, cell, 1)) return false;
  return cellsOfBlock(mob, cell).every((half) => mob.level.settings.setBlock(half, 'minecraft:air') !== false);
}
