import { Trait } from '../blocks/traits';
import type { Point } from '../geometry/point';
import type { BlockReader } from '../storage/block-reader';
import { EYE_LEVEL, FALLING_LEVEL, waterLevelOf, waterNinthsAt } from './water';

// What the planner assumes of a diver, and what the follower must therefore deliver. A player's rates, in ticks a block.
const ACROSS = 10.3;
/** Flowing water may run against the diver. */
const ACROSS_CURRENT = 36;
const DOWN = 42;
const UP = 7;
const DOWN_WATERFALL = 14;
const UP_WATERFALL = 11;
const UP_BUBBLES = 3;

/** The ticks of a breath that no dive is planned to use. They cover starting, turning and waiting for a door. */
export const DIVE_RESERVE = 20;

/** Whether a floater with its feet at height `y` of a column has its eyes under water, and cannot just lift its head. */
export function isSubmerged(blocks: BlockReader, x: number, y: number, z: number, height: number): boolean {
  const eyes = y + height * EYE_LEVEL;
  const cell = Math.floor(eyes) | 0;
  if ((eyes - cell) * 9 >= waterNinthsAt(blocks, x, cell, z)) return false;
  return cell > Math.floor(y) || (blocks.traitsAt(x, cell + 1, z) & (Trait.WATER | Trait.SHAPE)) !== 0;
}

function ticksToSwim(blocks: BlockReader, from: Point, to: Point): number {
  const [x, y, z] = [Math.floor(to.x), Math.floor(to.y), Math.floor(to.z)];
  const level = waterLevelOf(blocks.stateAt(x, y, z));
  const isFalling = level >= FALLING_LEVEL;
  const across = Math.hypot(to.x - from.x, to.z - from.z) * (level > 0 && !isFalling ? ACROSS_CURRENT : ACROSS);
  if (to.y < from.y) return across + (from.y - to.y) * (isFalling ? DOWN_WATERFALL : DOWN);
  const up = blocks.traitsAt(x, y, z) & Trait.BUBBLES_UP ? UP_BUBBLES : isFalling ? UP_WATERFALL : UP;
  return across + (to.y - from.y) * up;
}

/** The ticks of breath that one step of a route takes. A step with one end in air counts by half. */
export function breathFor(blocks: BlockReader, from: Point, to: Point, height: number): number {
  const starts = isSubmerged(blocks, Math.floor(from.x), from.y, Math.floor(from.z), height);
  const ends = isSubmerged(blocks, Math.floor(to.x), to.y, Math.floor(to.z), height);
  return starts || ends ? ticksToSwim(blocks, from, to) / (starts && ends ? 1 : 2) : 0;
}
