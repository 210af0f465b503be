// Condenses minecraft-data's hardness and tool tables into the one that `src/digging/materials.ts` reads.
import { writeFileSync } from 'node:fs';
import minecraftData, { type IndexedBlock } from 'minecraft-data';
import blockTable from '../src/blocks/blocks.generated.json';

const data = minecraftData(blockTable.gameVersion);

/** The weakest tool of each tier, in order. */
const TIER_NAMES = ['wooden', 'stone', 'iron', 'diamond'];

/** What shears and swords cut faster than a hand does, by minecraft-data's name for the material. */
const BLADE_SPEEDS: Readonly<Record<string, { shears?: number; sword?: number }>> = {
  coweb: { shears: 15, sword: 15 },
  leaves: { shears: 15, sword: 1.5 },
  wool: { shears: 5 },
  vine_or_glow_lichen: { shears: 2 },
  plant: { sword: 1.5 },
  gourd: { sword: 1.5 },
  // Enough to cut bamboo in one tick.
  sword_instantly_mines: { sword: 30 },
};

/**
 * Since 1.20.5, minecraft-data has given ores, obsidian and metal blocks the tag "incorrect_for_wooden_tool" in place of
 * "mineable/pickaxe", which makes every good pickaxe as slow as a hand on them. Bamboo has lost its axe in the same way.
 */
function toolKindOf({ name, material = '' }: IndexedBlock): string {
  if (material.startsWith('incorrect_for_')) return 'pickaxe';
  if (name === 'bamboo') return 'axe';
  return /mineable\/(\w+)/.exec(material)?.[1] ?? '';
}

/** The lowest tier of tool that makes the block drop, from 1; or 0 if a hand does. */
function tierOf({ harvestTools = {} }: IndexedBlock): number {
  const tools = Object.keys(harvestTools).map((id) => data.items[Number(id)]!.name);
  return TIER_NAMES.findIndex((tier) => tools.some((tool) => tool.startsWith(tier))) + 1;
}

function rowOf(block: IndexedBlock): string {
  const { shears = 1, sword = 1 } = Object.assign({}, ...block.material!.split(';').map((tag) => BLADE_SPEEDS[tag]));
  const isBreakable = block.diggable && block.name !== 'water' && block.name !== 'lava';
  return JSON.stringify([isBreakable ? block.hardness : -1, toolKindOf(block), tierOf(block), shears, sword]);
}

const rows = data.blocksArray.map(rowOf);
const distinct = [...new Set(rows)];
const table = { materials: distinct.map((row) => JSON.parse(row)), ofBlock: rows.map((row) => distinct.indexOf(row)) };
writeFileSync(new URL('../src/digging/materials.generated.json', import.meta.url), `${JSON.stringify(table)}\n`);
