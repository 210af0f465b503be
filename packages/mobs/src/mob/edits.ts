// How a mob changes blocks. Each change is an event that the host may veto, and then a call of the level's `setBlock`.
import { BehaviourKeys } from '@mobwise/cortex-runtime';
import { CommonBlackboardKeys } from '@mobwise/cortex-sensing';
import type { DigOrder, PlaceOrder, Point } from '@mobwise/world-core';
import { blockOfState, propertyOf, storeOf, Trait } from '@mobwise/world-core/internal';
import type { Mob } from './mob';

/** A block that a controller has asked to have dug. */
export interface Digging {
  readonly cell: Point;
  readonly order: DigOrder;
  readonly settle: (isBroken: boolean) => void;
  ticks: number;
}

/** The game shows this many stages of cracks. */
const DIG_STAGES = 10;

/** The cell, and the other half of it if it holds a door or a tall plant. */
function cellsOfBlock({ level }: Mob, cell: Point): Point[] {
  const blocks = storeOf(level.world);
  const state = blocks.stateAt(cell.x, cell.y, cell.z);
  const half = propertyOf(state, 'half');
  if (half !== 'lower' && half !== 'upper') return [cell];
  const other = { x: cell.x, y: cell.y + (half === 'lower' ? 1 : -1), z: cell.z };
  return blockOfState(blocks.stateAt(other.x, other.y, other.z)) === blockOfState(state) ? [cell, other] : [cell];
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

/** The water in a block stays. */
export function breakBlock(mob: Mob, cell: Point): boolean {
  const { world, settings } = mob.level;
  const remains = ({ x, y, z }: Point): string =>
    storeOf(world).traitsAt(x, y, z) & Trait.WATER ? 'minecraft:water' : 'minecraft:air';
  if (!reportDigging(mob, cell, 1)) return false;
  return cellsOfBlock(mob, cell).every((half) => settings.setBlock(half, remains(half)) !== false);
}

/** Answers the controller's request to dig. The promise gives false if the host forbids it, at any stage. */
export function startDigging(mob: Mob, cell: Point, order: DigOrder): false | Promise<boolean> {
  if (!Number.isFinite(order.ticks) || !reportDigging(mob, cell, 0)) return false;
  return new Promise((settle) => {
    mob.digging = { cell, order, ticks: 0, settle };
  });
}

/** Call it once a tick, while the mob has a block to dig. */
export function continueDigging(mob: Mob, digging: Digging): void {
  const { cell, order, settle } = digging;
  const stageAt = (ticks: number): number => Math.floor((DIG_STAGES * ticks) / order.ticks);
  const ticks = ++digging.ticks;
  if (!order.signal.aborted && ticks < order.ticks) {
    if (stageAt(ticks) === stageAt(ticks - 1)) return;
    mob.swing();
    if (reportDigging(mob, cell, ticks / order.ticks)) return;
  }
  mob.digging = undefined;
  const isBroken = !order.signal.aborted && ticks >= order.ticks && breakBlock(mob, cell);
  if (!isBroken) reportDigging(mob, cell, -1);
  settle(isBroken);
}

export function placeBlock(mob: Mob, cell: Point, { block = 'minecraft:cobblestone' }: PlaceOrder): boolean {
  const { events, settings } = mob.level;
  if (events.ask('place', { mob, cell, block }) === undefined) return false;
  mob.swing();
  return settings.setBlock(cell, block) !== false;
}
