import type { NavigationMode } from '@mobwise/world-core';

/** What a place can be, for pricing. One place may be several of these at once. */
export const TerrainType = {
  /** On a floor. */
  WALKABLE: 'WALKABLE',
  /** In the air. */
  OPEN: 'OPEN',
  /** Holding on to a ladder, a wall or a ceiling. */
  CLIMBING: 'CLIMBING',
  /** No block is this unless a profile's `blockTerrain` says so. */
  BLOCKED: 'BLOCKED',
  WATER: 'WATER',
  /** Water more than ten blocks below sea level. */
  DEEP_WATER: 'DEEP_WATER',
  WATER_BORDER: 'WATER_BORDER',
  /** The air just over water, for a swimmer that leaps. */
  BREACH: 'BREACH',
  LAVA: 'LAVA',
  /** Fire, a magma block, a lit campfire or a cauldron of lava. */
  FIRE: 'FIRE',
  /** Next to fire or lava. */
  FIRE_IN_NEIGHBOR: 'FIRE_IN_NEIGHBOR',
  /** A cactus or a berry bush. */
  DAMAGING: 'DAMAGING',
  DAMAGING_IN_NEIGHBOR: 'DAMAGING_IN_NEIGHBOR',
  /** At or next to a wither rose or dripstone. */
  DAMAGE_CAUTIOUS: 'DAMAGE_CAUTIOUS',
  POWDER_SNOW: 'POWDER_SNOW',
  STICKY_HONEY: 'STICKY_HONEY',
  COBWEB: 'COBWEB',
  /** On top of a fence or a wall. */
  FENCE: 'FENCE',
  RAIL: 'RAIL',
  COCOA: 'COCOA',
  /** In the cell of an open door or gate. */
  DOOR_OPEN: 'DOOR_OPEN',
  /** In the cell of a closed door or gate. */
  WALKABLE_DOOR: 'WALKABLE_DOOR',
  /** In or on a trapdoor, a lily pad or a big dripleaf. */
  TRAPDOOR: 'TRAPDOOR',
  /** Off the centres of the cells, to get past a thin shape: between two posts, or along a lane between two fences. */
  NARROW: 'NARROW',
  /** With its eyes under water, for a mob that floats. */
  UNDERWATER: 'UNDERWATER',
  /** In a bubble column that drags down, or in one that lifts a mob that means to keep to the bed. */
  BUBBLE_COLUMN: 'BUBBLE_COLUMN',
  /** In water that flows, for a walker. */
  CURRENT: 'CURRENT',
  /** Landing on the tip of a stalagmite from more than a block. */
  STALAGMITE: 'STALAGMITE',
  /** Landing on farmland from more than half a block, for a mob that is heavy enough to trample it. */
  FARMLAND: 'FARMLAND',
} as const;
export type TerrainType = keyof typeof TerrainType;

/** Blocks of detour that a mob would take to avoid one step there. Negative means never. */
export type TerrainCosts = Readonly<Partial<Record<TerrainType, number>>>;

export const TERRAIN_TYPES = Object.keys(TerrainType) as readonly TerrainType[];

/** Each type as one bit of a place's terrain. */
export const TerrainBit = Object.freeze(
  Object.fromEntries(TERRAIN_TYPES.map((type, index) => [type, 1 << index])),
) as Readonly<Record<TerrainType, number>>;

/** The types that a place has only for a move that lands hard on it. */
export const LANDING_TERRAIN: number = TerrainBit.STALAGMITE | TerrainBit.FARMLAND;
/** The types that hurt a mob that stays in them, unless its profile makes them free. */
export const HARMFUL_TERRAIN: number =
  TerrainBit.FIRE | TerrainBit.LAVA | TerrainBit.DAMAGING | TerrainBit.POWDER_SNOW | TerrainBit.BUBBLE_COLUMN;

const ON_LAND: TerrainCosts = {
  BLOCKED: -1,
  LAVA: -1,
  DAMAGING: -1,
  POWDER_SNOW: -1,
  NARROW: 1,
  BUBBLE_COLUMN: -1,
  STALAGMITE: -1,
  BREACH: 4,
  WATER: 8,
  FIRE_IN_NEIGHBOR: 8,
  DAMAGING_IN_NEIGHBOR: 8,
  STICKY_HONEY: 8,
  FIRE: 16,
  COBWEB: 16,
  UNDERWATER: 24,
  FARMLAND: 24,
};
const AT_HOME_IN_WATER: TerrainCosts = { ...ON_LAND, WATER: 0, BUBBLE_COLUMN: 0 };

/** The costs that a profile overrides. Types not listed are free. */
export function defaultCosts(mode: NavigationMode): TerrainCosts {
  return mode === 'WATER' || mode === 'AMPHIBIOUS' ? AT_HOME_IN_WATER : ON_LAND;
}
