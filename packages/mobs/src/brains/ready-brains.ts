import { requireChoice } from '@mobwise/world-core/internal';
import type { Brain } from '../mob/brain';
import { creeper } from './creeper';
import { monster, neutral } from './fighters';
import { grazer } from './grazer';
import { ironGolem } from './iron-golem';
import { skeleton } from './skeleton';
import { spider } from './spider';
import { villager } from './villager';
import { wolf } from './wolf';
import { zombie } from './zombie';

export type BrainName =
  'zombie' | 'skeleton' | 'spider' | 'creeper' | 'villager' | 'iron_golem' | 'wolf' | 'grazer' | 'monster' | 'neutral';

/** The ready brains. Spread one into a brain of your own to change a part of it. */
export const Brains: Readonly<Record<BrainName, Brain>> = Object.freeze({
  zombie,
  skeleton,
  spider,
  creeper,
  villager,
  iron_golem: ironGolem,
  wolf,
  grazer,
  monster,
  neutral,
});

export const READY_BRAINS: readonly Brain[] = Object.values(Brains);

/** The presets that take each brain. A player takes none, and any other preset is a grazer. */
// biome-ignore format: a table, with one brain an entry
const USERS: readonly (readonly [Brain | null, readonly string[]])[] = [
  [zombie, ['zombie', 'husk', 'drowned', 'zombie_villager', 'vindicator', 'ravager', 'giant']],
  [skeleton, [
    'skeleton', 'stray', 'bogged', 'parched', 'pillager', 'illusioner', 'evoker', 'witch', 'blaze', 'breeze', 'ghast',
    'shulker', 'guardian', 'elder_guardian', 'wither']],
  [spider, ['spider', 'cave_spider']],
  [creeper, ['creeper']],
  [villager, ['villager', 'wandering_trader']],
  [ironGolem, ['iron_golem', 'snow_golem']],
  [wolf, ['wolf']],
  [monster, [
    'wither_skeleton', 'silverfish', 'endermite', 'slime', 'magma_cube', 'phantom', 'vex', 'hoglin', 'zoglin', 'piglin',
    'piglin_brute', 'creaking', 'warden', 'ender_dragon']],
  [neutral, [
    'enderman', 'zombified_piglin', 'bee', 'polar_bear', 'panda', 'llama', 'trader_llama', 'dolphin', 'nautilus',
    'zombie_nautilus']],
  [null, ['player']],
];

const BRAIN_OF_PRESET = new Map(USERS.flatMap(([brain, presets]) => presets.map((preset) => [preset, brain] as const)));

/** The brain that was asked for, or else the preset's. */
export function brainFor(preset: string, asked: Brain | BrainName | null | undefined): Brain | null {
  if (typeof asked === 'string') return Brains[requireChoice('brain', asked, Object.keys(Brains) as BrainName[])];
  if (asked === undefined) {
    const brain = BRAIN_OF_PRESET.get(String(preset).replace(/^minecraft:/, ''));
    return brain === undefined ? grazer : brain;
  }
  if (asked !== null && typeof asked.name !== 'string') throw new TypeError('brain.name must be a string');
  return asked;
}
