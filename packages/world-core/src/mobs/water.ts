import { TRAITS_OF_STATE, Trait } from '../blocks/traits';
import { vanillaBlock } from '../blocks/vanilla-blocks';
import type { BlockReader } from '../storage/block-reader';
import type { Steerable } from './steerable';

/** Ticks that a full breath lasts, and the ticks of it that come back for each tick in air. */
export const FULL_AIR = 300;
export const AIR_REFILL = 4;
/** The height of a mob's eyes, as a share of its own. */
export const EYE_LEVEL = 0.85;

/** Water of this `level` or more is falling. */
export const FALLING_LEVEL = 8;
const SOURCE = vanillaBlock('water')!.firstState;

/** The `level` of a water block, and 0 for anything else. */
export function waterLevelOf(state: number): number {
  return state >= SOURCE && state < SOURCE + 16 ? state - SOURCE : 0;
}

/** How much of a cell its water fills, in ninths: 0 if it is dry, 8 for a source, and 9 under more water. */
export function waterNinthsAt(blocks: BlockReader, x: number, y: number, z: number): number {
  const state = blocks.stateAt(x, y, z);
  if ((TRAITS_OF_STATE[state]! & Trait.WATER) === 0) return 0;
  if (blocks.traitsAt(x, y + 1, z) & Trait.WATER) return 9;
  const level = waterLevelOf(state);
  return level < FALLING_LEVEL ? 8 - level : 8;
}

/** Whether a mob's eyes are under water. It can breathe in a bubble column. */
export function isHoldingBreath(blocks: BlockReader, { position, box }: Pick<Steerable, 'position' | 'box'>): boolean {
  const eyes = position.y + box.height * EYE_LEVEL;
  const x = Math.floor(position.x) | 0;
  const y = Math.floor(eyes) | 0;
  const z = Math.floor(position.z) | 0;
  if (blocks.traitsAt(x, y, z) & (Trait.BUBBLES_UP | Trait.BUBBLES_DOWN)) return false;
  return (eyes - y) * 9 < waterNinthsAt(blocks, x, y, z);
}
