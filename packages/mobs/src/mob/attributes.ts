/** What the game gives an adult mob of one type, on normal difficulty. */
export interface Attributes {
  /** The movement speed attribute, times the share of it that the mob's own goals use. Undefined if `speed` is set. */
  readonly speedAttribute: number | undefined;
  /** In blocks a tick, for a mob that the game moves by rules of its own. These are estimates. */
  readonly speed: number | undefined;
  /** In half hearts, as is `attackDamage`, which is that of its usual attack with its usual weapon. */
  readonly maxHealth: number;
  readonly attackDamage: number;
  /** In blocks. */
  readonly eyeHeight: number;
  readonly followRange: number;
  /** From 0 to 1. */
  readonly knockbackResistance: number;
  /** Turns the damage that a fall would do to a player into this mob's. */
  readonly fallDamage: (damage: number) => number;
  readonly isFireproof: boolean;
}

type Traits = Partial<Pick<Attributes, 'knockbackResistance' | 'fallDamage' | 'isFireproof'>>;
type Row = [
  speed: number | { blocks: number },
  health: number,
  eyes: number,
  range: number,
  damage: number,
  ...Traits[],
];

const FIREPROOF: Traits = { isFireproof: true };
const UNHURT_BY_FALLS: Traits = { fallDamage: () => 0 };
/** Horses and their kin fall 3 blocks farther unhurt, and then take half the damage. */
const HOOFED: Traits = { fallDamage: (damage) => Math.floor((damage - 3) / 2) };
const softFall = (points: number): Traits => ({ fallDamage: (damage) => damage - points });
const steady = (knockbackResistance: number): Traits => ({ knockbackResistance });
const blocks = (speed: number): { blocks: number } => ({ blocks: speed });

// Where the game draws health or speed at random, as for horses, the row has the mean. Slimes are the smallest size.
// biome-ignore format: a table, with one type a line
const ROWS: Readonly<Record<string, Row>> = {
  allay: [blocks(0.2), 20, 0.36, 16, 2],
  armadillo: [0.14, 12, 0.26, 16, 0],
  axolotl: [blocks(0.1), 14, 0.2751, 16, 2],
  bat: [blocks(0.25), 6, 0.45, 16, 0],
  bee: [blocks(0.15), 10, 0.3, 16, 2],
  blaze: [0.23, 20, 1.53, 48, 6, FIREPROOF, UNHURT_BY_FALLS],
  bogged: [0.25, 16, 1.74, 16, 4],
  breeze: [0.63 * 0.6, 30, 1.3452, 24, 1, UNHURT_BY_FALLS],
  camel: [0.09 * 2, 32, 2.275, 16, 0, HOOFED],
  camel_husk: [0.09 * 2, 32, 2.275, 16, 0, HOOFED],
  cat: [0.3 * 0.8, 10, 0.35, 16, 3, UNHURT_BY_FALLS],
  cave_spider: [0.3, 12, 0.45, 16, 2],
  chicken: [0.25, 4, 0.644, 16, 0, UNHURT_BY_FALLS],
  cod: [blocks(0.1), 3, 0.195, 16, 0],
  copper_golem: [0.2, 12, 0.8125, 16, 0, UNHURT_BY_FALLS],
  cow: [0.2, 10, 1.3, 16, 0],
  creaking: [0.4, 1, 2.3, 32, 3],
  creeper: [0.25, 20, 1.445, 16, 2],
  dolphin: [blocks(0.3), 10, 0.3, 16, 3],
  donkey: [0.175, 22, 1.425, 16, 0, HOOFED],
  drowned: [0.23, 20, 1.74, 35, 3],
  elder_guardian: [blocks(0.1), 80, 0.99875, 16, 8],
  ender_dragon: [blocks(0.6), 200, 6.8, 16, 10, FIREPROOF, steady(1)],
  enderman: [0.3, 40, 2.55, 64, 7],
  endermite: [0.25, 8, 0.13, 16, 2],
  evoker: [0.5 * 0.6, 24, 1.6575, 12, 6],
  fox: [0.3, 10, 0.4, 32, 2, softFall(2)],
  frog: [blocks(0.06), 10, 0.425, 16, 10, softFall(5)],
  ghast: [blocks(0.1), 10, 2.6, 100, 6, FIREPROOF],
  giant: [0.5, 100, 10.44, 16, 50],
  glow_squid: [blocks(0.08), 10, 0.4, 16, 0],
  goat: [0.2, 10, 1.105, 16, 2, softFall(10)],
  guardian: [blocks(0.2), 30, 0.425, 16, 6],
  happy_ghast: [blocks(0.1), 20, 2.6, 16, 0],
  hoglin: [0.3, 40, 1.19, 16, 6, steady(0.6)],
  horse: [0.225, 22, 1.52, 16, 0, HOOFED],
  husk: [0.23, 20, 1.74, 35, 3],
  illusioner: [0.5 * 0.6, 32, 1.6575, 18, 4],
  iron_golem: [0.25, 100, 2.295, 16, 15, steady(1), UNHURT_BY_FALLS],
  llama: [0.175, 22, 1.7765, 16, 1, HOOFED],
  magma_cube: [blocks(0.1), 1, 0.325, 16, 3, FIREPROOF, UNHURT_BY_FALLS],
  mooshroom: [0.2, 10, 1.3, 16, 0],
  mule: [0.175, 22, 1.52, 16, 0, HOOFED],
  nautilus: [blocks(0.2), 15, 0.2751, 16, 3, steady(0.3)],
  ocelot: [0.3 * 0.8, 10, 0.595, 16, 3, UNHURT_BY_FALLS],
  panda: [0.15, 20, 1.0625, 16, 6],
  parched: [0.25, 16, 1.74, 16, 4],
  parrot: [blocks(0.2), 6, 0.54, 16, 3],
  phantom: [blocks(0.4), 20, 0.175, 16, 2],
  pig: [0.25, 10, 0.765, 16, 0],
  piglin: [0.35, 16, 1.79, 16, 8],
  piglin_brute: [0.35, 50, 1.79, 12, 13],
  pillager: [0.35, 24, 1.6575, 32, 4],
  player: [blocks(0.216), 20, 1.62, 16, 1],
  polar_bear: [0.25, 30, 1.19, 20, 6],
  pufferfish: [blocks(0.08), 3, 0.455, 16, 0],
  rabbit: [0.3 * 0.6, 3, 0.59, 16, 3],
  ravager: [0.3, 100, 1.87, 32, 12, steady(0.75)],
  salmon: [blocks(0.12), 3, 0.26, 16, 0],
  sheep: [0.23, 8, 1.235, 16, 0],
  shulker: [blocks(0.01), 30, 0.5, 16, 4, FIREPROOF, UNHURT_BY_FALLS, steady(1)],
  silverfish: [0.25, 8, 0.13, 16, 1],
  skeleton: [0.25, 20, 1.74, 16, 4],
  skeleton_horse: [0.2, 15, 1.52, 16, 0, HOOFED],
  slime: [blocks(0.1), 1, 0.325, 16, 0],
  sniffer: [0.1, 14, 1.05, 16, 0],
  snow_golem: [0.2, 4, 1.7, 16, 0, UNHURT_BY_FALLS],
  spider: [0.3, 16, 0.65, 16, 2],
  squid: [blocks(0.08), 10, 0.4, 16, 0],
  stray: [0.25, 20, 1.74, 16, 4],
  strider: [0.175, 20, 1.445, 16, 0, FIREPROOF],
  sulfur_cube: [blocks(0.1), 4, 0.175, 16, 0],
  tadpole: [blocks(0.08), 6, 0.195, 16, 0],
  trader_llama: [0.175, 22, 1.7765, 16, 1, HOOFED],
  tropical_fish: [blocks(0.1), 3, 0.26, 16, 0],
  turtle: [blocks(0.05), 30, 0.34, 16, 0],
  vex: [blocks(0.3), 14, 0.51875, 16, 9, FIREPROOF],
  villager: [0.5 * 0.5, 20, 1.62, 16, 0],
  vindicator: [0.35, 24, 1.6575, 12, 13],
  wandering_trader: [0.7 * 0.35, 20, 1.62, 16, 0],
  warden: [0.3, 500, 2.465, 24, 30, FIREPROOF, steady(1)],
  witch: [0.25, 26, 1.62, 16, 6],
  wither: [blocks(0.25), 300, 2.975, 40, 8, FIREPROOF],
  wither_skeleton: [0.25, 20, 2.1, 16, 8, FIREPROOF],
  wolf: [0.3, 8, 0.68, 16, 4],
  zoglin: [0.3, 40, 1.19, 16, 6, FIREPROOF, steady(0.6)],
  zombie: [0.23, 20, 1.74, 35, 3],
  zombie_horse: [0.225, 25, 1.52, 16, 0, HOOFED],
  zombie_nautilus: [blocks(0.22), 15, 0.2751, 16, 3, steady(0.3)],
  zombie_villager: [0.23, 20, 1.74, 35, 3],
  zombified_piglin: [0.23, 20, 1.79, 35, 8, FIREPROOF],
};

const PLAIN: Required<Traits> = { knockbackResistance: 0, fallDamage: (damage) => damage, isFireproof: false };

function attributesIn([speed, maxHealth, eyeHeight, followRange, attackDamage, ...traits]: Row): Attributes {
  return {
    speedAttribute: typeof speed === 'number' ? speed : undefined,
    speed: typeof speed === 'number' ? undefined : speed.blocks,
    maxHealth,
    attackDamage,
    eyeHeight,
    followRange,
    ...Object.assign({}, PLAIN, ...traits),
  };
}

const ATTRIBUTES = new Map(Object.entries(ROWS).map(([name, row]) => [name, attributesIn(row)]));

/** `preset` is one of nav-core's `MOB_NAMES`. */
export function attributesOf(preset: string): Attributes {
  return ATTRIBUTES.get(preset)!;
}
