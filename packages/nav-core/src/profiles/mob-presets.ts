import type { BoundingBox, NavigationMode } from '@mobwise/world-core';
import { nearestName } from '@mobwise/world-core/internal';
import { GroundCapabilities } from './capabilities';
import { MobTraversalProfile } from './profile';
import type { TerrainCosts } from './terrain';

/** How a vanilla mob gets about. Spread it into a request, a `Body`'s options or a controller's. */
export interface MobPreset {
  readonly box: BoundingBox;
  readonly mode: NavigationMode;
  readonly profile: MobTraversalProfile;
  readonly capabilities: GroundCapabilities;
}

/** Mobs that travel alike, each with its width and height as an adult. */
interface Family extends Partial<MobTraversalProfile> {
  readonly mode?: NavigationMode;
  readonly capabilities?: Partial<GroundCapabilities>;
  readonly mobs: Readonly<Record<string, readonly [width: number, height: number]>>;
}

const ANIMAL: TerrainCosts = { FIRE: -1, FIRE_IN_NEIGHBOR: 16 };
const FIREPROOF: TerrainCosts = { FIRE: 0, FIRE_IN_NEIGHBOR: 0 };
const HARDY: TerrainCosts = { ...FIREPROOF, DAMAGING: 8, POWDER_SNOW: 8, LAVA: 8 };
const PREFERS_WATER: TerrainCosts = { WALKABLE: 6 };
const STEPS_A_BLOCK = { stepHeight: 1 };
const OPENS_DOORS = { openDoors: true };
const HUMANOID = [0.6, 1.95] as const;
const SKELETAL = [0.6, 1.99] as const;
const EQUINE = [1.3964844, 1.6] as const;

// biome-ignore format: a table, with one family an entry
const FAMILIES: readonly Family[] = [
  { floats: false, mobs: {
    zombie: HUMANOID, husk: HUMANOID, zombie_villager: HUMANOID, giant: [3.6, 12], zoglin: [1.3964844, 1.4],
    skeleton: SKELETAL, stray: SKELETAL, bogged: SKELETAL, parched: SKELETAL, snow_golem: [0.7, 1.9], shulker: [1, 1] } },
  { floats: false, capabilities: STEPS_A_BLOCK, mobs: { iron_golem: [1.4, 2.7] } },
  { mobs: {
    creeper: [0.6, 1.7], witch: HUMANOID, evoker: HUMANOID, illusioner: HUMANOID, pillager: HUMANOID, vindicator: HUMANOID,
    slime: [0.52, 0.52], magma_cube: [0.52, 0.52], sulfur_cube: [0.49, 0.49], silverfish: [0.4, 0.3], endermite: [0.4, 0.3] } },
  { costs: { FIRE: -1 }, mobs: { player: [0.6, 1.8] }, capabilities: {
    openDoors: true, openGates: true, openTrapdoors: true, climb: true, jumpGap: 2, dive: true, maxFallIntoWater: 64 } },
  { costs: ANIMAL, mobs: {
    cow: [0.9, 1.4], mooshroom: [0.9, 1.4], sheep: [0.9, 1.3], pig: [0.9, 0.9], rabbit: [0.49, 0.6], cat: [0.6, 0.7],
    ocelot: [0.6, 0.7], panda: [1.3, 1.25], polar_bear: [1.4, 1.4], armadillo: [0.7, 0.65], wolf: [0.6, 0.85], goat: [0.9, 1.3],
    wandering_trader: HUMANOID } },
  { costs: ANIMAL, capabilities: STEPS_A_BLOCK, mobs: {
    mule: EQUINE, skeleton_horse: EQUINE, donkey: [1.3964844, 1.5], llama: [0.9, 1.87], trader_llama: [0.9, 1.87] } },
  { costs: { ...ANIMAL, DAMAGING_IN_NEIGHBOR: -1 }, capabilities: STEPS_A_BLOCK, mobs: { horse: EQUINE, zombie_horse: EQUINE } },
  { costs: ANIMAL, capabilities: { stepHeight: 1.5 }, mobs: { camel: [1.7, 2.375], camel_husk: [1.7, 2.375] } },
  { costs: ANIMAL, floats: false, mobs: { hoglin: [1.3964844, 1.4] } },
  { costs: ANIMAL, capabilities: OPENS_DOORS, mobs: { villager: HUMANOID } },
  { costs: ANIMAL, floats: false, capabilities: OPENS_DOORS, mobs: { piglin: HUMANOID, piglin_brute: HUMANOID } },
  { costs: { ...ANIMAL, DAMAGING_IN_NEIGHBOR: 16 }, floats: false, capabilities: { ...OPENS_DOORS, ...STEPS_A_BLOCK }, mobs: { copper_golem: [0.49, 0.98] } },
  { costs: { ...ANIMAL, DAMAGING: 0, DAMAGING_IN_NEIGHBOR: 0 }, mobs: { fox: [0.6, 0.7] } },
  { costs: { ...ANIMAL, WATER: 0 }, mobs: { chicken: [0.4, 0.7] } },
  { costs: { ...ANIMAL, WATER: -1, DAMAGE_CAUTIOUS: -1 }, mobs: { sniffer: [1.9, 1.75] } },
  { costs: { WATER: -1 }, capabilities: STEPS_A_BLOCK, mobs: { enderman: [0.6, 2.9] } },
  { capabilities: STEPS_A_BLOCK, mobs: { ravager: [1.95, 2.2] } },
  { costs: { ...FIREPROOF, WATER: -1, LAVA: 0 }, walksOnLava: true, mobs: { strider: [0.9, 1.7] } },
  { costs: { ...FIREPROOF, WATER: -1, LAVA: 8 }, floats: false, mobs: { blaze: [0.6, 1.8] } },
  { costs: { LAVA: 8 }, floats: false, mobs: { wither_skeleton: [0.7, 2.4], zombified_piglin: HUMANOID } },
  { costs: { FIRE: -1, TRAPDOOR: -1 }, mobs: { breeze: [0.6, 1.77] } },
  { costs: HARDY, mobs: { warden: [0.9, 2.9] } },
  { costs: HARDY, capabilities: { stepHeight: 1.0625 }, mobs: { creaking: [0.9, 2.7] } },
  { mode: 'WALL_CLIMBER', mobs: { spider: [1.4, 0.9], cave_spider: [0.7, 0.5] } },
  { mode: 'WATER', mobs: {
    cod: [0.5, 0.3], salmon: [0.7, 0.4], tropical_fish: [0.5, 0.4], pufferfish: [0.7, 0.7], tadpole: [0.4, 0.3],
    guardian: [0.85, 0.85], elder_guardian: [1.9975, 1.9975], squid: [0.8, 0.8], glow_squid: [0.8, 0.8] } },
  { mode: 'WATER', costs: ANIMAL, mobs: { nautilus: [0.875, 0.95], zombie_nautilus: [0.875, 0.95] } },
  { mode: 'WATER', breaches: true, mobs: { dolphin: [0.9, 0.6] } },
  { mode: 'AMPHIBIOUS', costs: PREFERS_WATER, capabilities: STEPS_A_BLOCK, mobs: { drowned: HUMANOID } },
  { mode: 'AMPHIBIOUS', costs: { ...ANIMAL, ...PREFERS_WATER }, capabilities: STEPS_A_BLOCK, mobs: { axolotl: [0.75, 0.42] } },
  { mode: 'AMPHIBIOUS', costs: { ...ANIMAL, ...PREFERS_WATER, DOOR_OPEN: -1 }, capabilities: STEPS_A_BLOCK, mobs: { turtle: [1.2, 0.4] } },
  { mode: 'AMPHIBIOUS', costs: { ...ANIMAL, WATER: 4, DEEP_WATER: 5, TRAPDOOR: -1 }, capabilities: STEPS_A_BLOCK, mobs: { frog: [0.5, 0.5] } },
  { mode: 'FLYING', costs: { ...ANIMAL, WATER: -1, COCOA: -1, WATER_BORDER: 16, FIRE_IN_NEIGHBOR: -1 }, mobs: { bee: [0.55, 0.5] } },
  { mode: 'FLYING', costs: { FIRE: -1, FIRE_IN_NEIGHBOR: -1, COCOA: -1 }, mobs: { parrot: [0.5, 0.9] } },
  { mode: 'FLYING', costs: ANIMAL, mobs: { happy_ghast: [4, 4] } },
  { mode: 'FLYING', mobs: {
    vex: [0.4, 0.8], allay: [0.35, 0.6], bat: [0.5, 0.9], phantom: [0.9, 0.5], ghast: [4, 4], wither: [0.9, 3.5], ender_dragon: [16, 8] } },
];

function presetsOf({ mode = 'GROUND', capabilities, mobs, ...traits }: Family): [string, MobPreset][] {
  const shared = {
    mode,
    profile: MobTraversalProfile.derive(MobTraversalProfile.DEFAULT, traits),
    capabilities: Object.freeze({ ...GroundCapabilities.STANDARD, ...capabilities }),
  };
  return Object.entries(mobs).map(([name, [width, height]]) => [
    name,
    Object.freeze({ box: Object.freeze({ width, height }), ...shared }),
  ]);
}

const PRESETS = new Map(FAMILIES.flatMap(presetsOf));
const PRESET_CAPABILITIES = new Set<unknown>(Array.from(PRESETS.values(), (preset) => preset.capabilities));

/** Every name that `mobPreset` knows, in alphabetical order. */
export const MOB_NAMES: readonly string[] = Object.freeze([...PRESETS.keys()].sort());

/** The preset of a vanilla mob, named with or without `minecraft:`. An unknown name throws, and suggests the nearest. */
export function mobPreset(name: string): MobPreset {
  const bareName = String(name).replace(/^minecraft:/, '');
  const preset = PRESETS.get(bareName);
  if (preset !== undefined) return preset;
  throw new RangeError(`Unknown mob ${JSON.stringify(name)}; did you mean "${nearestName(bareName, MOB_NAMES)}"?`);
}

/** Whether these are a preset's own capabilities, which describe a kind of mob and are no demand on one body. */
export function isPresetCapabilities(capabilities: unknown): boolean {
  return PRESET_CAPABILITIES.has(capabilities);
}
