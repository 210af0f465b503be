import type { Pattern } from './patterns';

export interface Paint {
  /** 0xRRGGBB. */
  readonly colour: number;
  readonly pattern: Pattern;
}

/** The first name that a block's name starts with wins, so the longer names come first. */
const DYES: Readonly<Record<string, number>> = {
  light_blue: 0x4fb4e0,
  light_gray: 0xa0a09a,
  white: 0xf4f3ee,
  orange: 0xf28425,
  magenta: 0xc551bb,
  yellow: 0xf9cf3a,
  lime: 0x7cc228,
  pink: 0xf29ab6,
  gray: 0x4c5256,
  cyan: 0x1d969e,
  purple: 0x8636b6,
  blue: 0x3f4cb0,
  brown: 0x7d5230,
  green: 0x5e7a22,
  red: 0xbb3029,
  black: 0x26262b,
};
const DYED = /_(wool|carpet|bed|stained_glass|terracotta|concrete|banner|shulker_box|candle|tulip)/;
const TERRACOTTA = 0xa2664a;

/** Planks, bark and leaves. */
const WOODS: Readonly<Record<string, readonly [number, number, number]>> = {
  dark_oak: [0x684626, 0x5a4128, 0x3f8230],
  pale_oak: [0xebe1df, 0x6a605c, 0x8b9486],
  oak: [0xc09c60, 0x85693e, 0x54a03a],
  spruce: [0x93703f, 0x634326, 0x3d7149],
  birch: [0xd9c88a, 0xe8e6df, 0x86b352],
  jungle: [0xb5835b, 0x6b5524, 0x43a52c],
  acacia: [0xc26a39, 0x77706a, 0x7d9f35],
  mangrove: [0x863e37, 0x5e4a2e, 0x5c9a30],
  cherry: [0xeabbb5, 0x45293a, 0xf5b6d3],
  bamboo: [0xcfba58, 0x86993f, 0x6ca233],
  crimson: [0x773951, 0x6b2029, 0x8c0f0f],
  warped: [0x32756f, 0x40405a, 0x1a8582],
};

/** The first pattern that matches the name wins. A stair, slab or wall is found by its material's name. */
const MATERIALS: readonly (readonly [RegExp, number, Pattern?])[] = [
  [/^(water|bubble_column)$/, 0x3f8fdc, 'ripples'],
  [/^lava$|magma|^fire$|^campfire/, 0xff7a1f],
  [/^soul_(fire|torch|wall_torch|lantern|campfire)|sea_lantern|beacon/, 0x9fe8ee],
  [/^redstone_(wire|block|torch|wall)|^tnt|poppy|rose_bush|red_mushroom|^nether_wart/, 0xd2332a],
  [/torch$|lantern$|glowstone|shroomlight|froglight|redstone_lamp|end_rod/, 0xffd27a, 'smooth'],
  [/(gold|copper)_ore/, 0xc9b596, 'ore'],
  [/nether_quartz_ore|netherrack/, 0x833a39],
  [/deepslate.*_ore/, 0x7d7d84, 'ore'],
  [/_ore$/, 0xc4bfbb, 'ore'],
  [/^grass_block/, 0x79b450],
  [/^(short_|tall_)?grass$|fern|^bush|firefly_bush|sugar_cane|_stem$(?<!mushroom_stem)/, 0x6fae48],
  [/pale_.*moss/, 0x858d80],
  [/^moss_|azalea|dripleaf|vine|lily_pad|cactus$|kelp|seagrass|pickle|berry|lichen/, 0x5c9638, 'foliage'],
  [/carrots|potatoes|beetroots|melon|_crop$|slime/, 0x62b03a],
  [/wheat|^hay_|sponge|dry_grass|honey|^bee/, 0xdcbb4a, 'bark'],
  [/dandelion|sunflower|^bell$|gold|wildflowers/, 0xfad83f, 'smooth'],
  [/cornflower|orchid|lapis|^tube_coral/, 0x4f7fe8],
  [/allium|lilac|amethyst|purpur|chorus|portal$|^bubble_coral/, 0xb085d6],
  [/peony|petals|blossom|cactus_flower|^brain_coral/, 0xf2a9cf],
  [/daisy|bluet|lily_of|cobweb|snow|^cake/, 0xf8fbfd, 'smooth'],
  [/pumpkin|torchflower|resin|^fire_coral|^horn_coral/, 0xe58a25, 'bark'],
  [/dirt_path|grass_path/, 0xb89a5c],
  [/farmland|^soul_s|podzol|leaf_litter/, 0x6b4a2d],
  [/mud_brick|packed_mud/, 0x9c7a5a, 'bricks'],
  [/^mud|mycelium/, 0x5f565c],
  [/dirt|dead_bush|roots$|brown_mushroom|dripstone|cocoa/, 0x926c4a],
  [/red_sand/, 0xc8712c],
  [/sand|end_stone|bone/, 0xe6d9a8],
  [/gravel/, 0x9b9490, 'cobbles'],
  [/^clay/, 0xa8aebb],
  [/ice$|diamond/, 0xa5c8fa, 'smooth'],
  [/glass/, 0x8fc6e8, 'smooth'],
  [/emerald/, 0x3fd06c, 'panel'],
  [/oxidized|prismarine|warped_nylium|sprouts/, 0x5ab096, 'ashlar'],
  [/weathered/, 0x76a377, 'ashlar'],
  [/copper|lightning_rod/, 0xcd7858, 'ashlar'],
  [/red_nether_brick|crimson_nylium/, 0x96393a, 'bricks'],
  [/nether_brick/, 0x47242b, 'bricks'],
  [/^bricks?(_|$)/, 0xb9624c, 'bricks'],
  [/terracotta|pot$|^potted/, TERRACOTTA, 'smooth'],
  [/quartz|calcite|diorite|mushroom_stem/, 0xefece4, 'smooth'],
  [/granite/, 0xa87562],
  [/obsidian|coal_block|sculk|netherite/, 0x241f33],
  [/blackstone|basalt|bedrock|anvil|cauldron|hopper|chain$|spawner/, 0x4b484f],
  [/deepslate_(tile|brick)/, 0x69718a, 'bricks'],
  [/deepslate|tuff/, 0x66676b],
  [/^iron_(door|trapdoor|block)/, 0xdfe1e3, 'panel'],
  [/iron|rail$/, 0x9a9da1],
  [/mossy/, 0x8a9a78, 'cobbles'],
  [/cobblestone|furnace|smoker|dispenser|dropper|observer|piston/, 0x9d9d9b, 'cobbles'],
  [/stone_brick/, 0xa5a5a3, 'ashlar'],
  [/smooth_stone|polished/, 0xadafae, 'panel'],
  [/stone|andesite|lever|repeater|comparator/, 0x9a9a9a],
  [/ladder|scaffolding/, 0xd0a45e],
  [/chest|barrel|table|shelf|lectern|loom|composter|jukebox|note_block/, 0xa9793f, 'panel'],
  [/leaves|sapling/, 0x54a03a, 'foliage'],
  [/plank|log|wood|timber|door|fence|sign/, 0xb08d57, 'planks'],
];
const UNKNOWN: Paint = { colour: 0xa9a29a, pattern: 'rough' };

function halfway(a: number, b: number): number {
  return ((a & 0xfefefe) >> 1) + ((b & 0xfefefe) >> 1);
}

function dyed(name: string): Paint | undefined {
  const dye = DYED.test(name) ? Object.keys(DYES).find((each) => name.startsWith(`${each}_`)) : undefined;
  if (dye === undefined) return undefined;
  return { colour: name.endsWith('terracotta') ? halfway(DYES[dye]!, TERRACOTTA) : DYES[dye]!, pattern: 'smooth' };
}

function wooden(name: string): Paint | undefined {
  const wood = Object.keys(WOODS).find((each) => `_${name}_`.includes(`_${each}_`));
  if (wood === undefined || /nylium|^potted/.test(name)) return undefined;
  const [planks, bark, leaves] = WOODS[wood]!;
  if (/leaves|sapling|propagule|wart|fungus|roots|^bamboo$/.test(name)) return { colour: leaves, pattern: 'foliage' };
  if (/_(log|wood|stem|hyphae|block)$/.test(name)) {
    return { colour: name.startsWith('stripped') ? planks : bark, pattern: 'bark' };
  }
  return { colour: planks, pattern: name.endsWith('door') ? 'panel' : 'planks' };
}

/** By the words in the name, without its namespace, so that new and modded blocks mostly look right too. */
export function paintOf(name: string): Paint {
  const paint = dyed(name) ?? wooden(name);
  if (paint) return paint;
  const material = MATERIALS.find(([pattern]) => pattern.test(name));
  return material ? { colour: material[1], pattern: material[2] ?? 'rough' } : UNKNOWN;
}
