import { type BlockProperties, parseState } from '@mobwise/world-core/internal';
import table from './legacy-blocks.generated.json';
import type { NamedState } from './upgrade';

/*
 * Before 1.13 a block was an id and four bits of meta. Row `id` of the table holds the block's old name, and then its
 * state in 1.13 for each meta, with '' where the game used none. Everything here answers in 1.13's names.
 */
const ROWS: readonly (readonly string[])[] = table;
const idsByOldName = new Map(ROWS.map(([name], id) => [`minecraft:${name}`, id]));

/** Where a file's ids are not the game's own: namespaced old names, by id. */
export type LegacyNames = ReadonlyMap<number, string>;

export function legacyIdOf(oldName: string): number | undefined {
  return idsByOldName.get(oldName);
}

/** A meta that the game never wrote keeps its top bit if it can, as that tells the upper half from the lower. */
export function flattenId(id: number, meta: number): NamedState | undefined {
  const states = ROWS[id]?.slice(1) ?? [];
  const state = states[meta] || states[meta & 8] || states.find(Boolean);
  return state === undefined ? undefined : parseState(state);
}

/** The old id of the block that a mod's block acts like, where the meta gives its shape. */
const IDS_OF_STAND_INS: Readonly<Record<string, number>> = {
  oak_stairs: 53,
  oak_door: 64,
  ladder: 65,
  iron_door: 71,
  oak_trapdoor: 96,
  oak_fence_gate: 107,
  oak_slab: 126,
  iron_trapdoor: 167,
};

/** Mods built such blocks on the game's own, so their meta means the same. */
export function moddedProperties(standIn: string, meta: number): BlockProperties {
  const id = IDS_OF_STAND_INS[standIn];
  return { ...(id === undefined ? {} : flattenId(id, meta)?.properties), meta: String(meta) };
}

/** The properties that chose between blocks which now have names of their own. */
const VARIANT_PROPERTIES = ['variant', 'color', 'type', 'contents'];
/** Words that count against a name unless the variant has them: blue wool is not light blue. */
const QUALIFIERS = ['light', 'dark', 'wall'];
const NEW_WORDS: Readonly<Record<string, string>> = {
  silver: 'light_gray',
  smooth_granite: 'polished_granite',
  smooth_diorite: 'polished_diorite',
  smooth_andesite: 'polished_andesite',
  smooth_sandstone: 'cut_sandstone',
  smooth_red_sandstone: 'cut_red_sandstone',
  wood_old: 'petrified_oak',
  houstonia: 'azure_bluet',
  syringa: 'lilac',
  paeonia: 'peony',
  lines_x: 'pillar',
  lines_y: 'pillar',
  lines_z: 'pillar',
};

function wordsOf(text: string): string[] {
  return text.split(/[:_]/);
}

/** The words that the block's name is expected to have today. */
function variantWords(properties: BlockProperties): string[] {
  const variants = VARIANT_PROPERTIES.flatMap((key) => properties[key] ?? []);
  const words = variants.flatMap((variant) =>
    wordsOf(Object.hasOwn(NEW_WORDS, variant) ? NEW_WORDS[variant]! : variant),
  );
  // A torch or a skull that faces sideways is on a wall.
  if (['north', 'east', 'south', 'west'].includes(properties.facing!)) words.push('wall');
  if (properties.wet === 'true') words.push('wet');
  return words;
}

/**
 * A state as the structure files of 1.10 to 1.12 spell it, such as `wooden_slab[half=top,variant=birch]`. Of the
 * blocks that its id became, it takes the first whose name has the most words in common with its variant.
 */
export function flattenNamed(state: NamedState): NamedState {
  const id = legacyIdOf(state.name);
  if (id === undefined) return state;
  const words = variantWords(state.properties);
  const score = (word: string): number => (words.includes(word) ? 1 : QUALIFIERS.includes(word) ? -1 : 0);
  const likeness = ({ name }: NamedState): number => wordsOf(name).reduce((sum, word) => sum + score(word), 0);
  const candidates = Array.from({ length: 16 }, (_, meta) => flattenId(id, meta)!);
  const best = candidates.reduce((a, b) => (likeness(b) > likeness(a) ? b : a));
  const { half } = state.properties;
  const slabType: BlockProperties = best.properties.type === 'bottom' && half !== undefined ? { type: half } : {};
  return { name: best.name, properties: { ...best.properties, ...state.properties, ...slabType } };
}
