import { VANILLA_BLOCKS, type VanillaBlock } from '../blocks/vanilla-blocks';
import table from './materials.generated.json';

/** All that decides how fast a block breaks. Many blocks share one. */
export interface Material {
  /** The game's figure: 1.5 for stone. Infinite for what cannot be broken, which includes air and fluids. */
  readonly hardness: number;
  /** The kind of tool that is made for it: pickaxe, axe, shovel or hoe. Empty if there is none. */
  readonly toolKind: string;
  /** The lowest tier of tool that makes it drop, from 1 for wood to 4 for diamond; 0 if a hand does. */
  readonly tier: number;
  /** How many times as fast as a hand these two are. */
  readonly shearsSpeed: number;
  readonly swordSpeed: number;
}

type Row = [hardness: number, toolKind: string, tier: number, shearsSpeed: number, swordSpeed: number];

const MATERIALS = (table.materials as Row[]).map(([hardness, toolKind, tier, shearsSpeed, swordSpeed]) => ({
  hardness: hardness < 0 ? Number.POSITIVE_INFINITY : hardness,
  toolKind,
  tier,
  shearsSpeed,
  swordSpeed,
}));
const byBlock = new Map(VANILLA_BLOCKS.map((block, index) => [block, MATERIALS[table.ofBlock[index]!]!]));

export function materialOf(block: VanillaBlock): Material {
  return byBlock.get(block)!;
}
