import type { BlockProperties } from '@mobwise/world-core/internal';

/** A block state with a namespaced name. */
export interface NamedState {
  readonly name: string;
  readonly properties: BlockProperties;
}

/** The game's data versions at which block states changed their meaning. */
export const DataVersion = {
  /** Numeric ids gave way to names, during 1.13. */
  FLATTENING: 1451,
  RELEASE_1_13: 1519,
  /** The old stone slab became the smooth stone slab, and a new block took its name, during 1.14. */
  SMOOTH_STONE_SLAB: 1802,
  /** No index continues from one long into the next, from during 1.16. */
  PADDED_INDICES: 2529,
  RELEASE_1_18: 2860,
  /** For a file that does not say. */
  LATEST: Number.POSITIVE_INFINITY,
} as const;

type Upgrade = (state: NamedState, dataVersion: number) => NamedState;

function renameTo(name: string): Upgrade {
  return ({ properties }) => ({ name: `minecraft:${name}`, properties });
}

/** Until 1.16 a wall's side was true or false. */
const upgradeWall: Upgrade = ({ name, properties }) => {
  const upgraded = { ...properties };
  for (const side of ['north', 'east', 'south', 'west']) {
    if (upgraded[side] === 'true') upgraded[side] = 'low';
    else if (upgraded[side] === 'false') upgraded[side] = 'none';
  }
  return { name, properties: upgraded };
};

/** Until 1.17 one block was both the empty cauldron and the full one. */
const upgradeCauldron: Upgrade = (state) =>
  (state.properties.level ?? '0') === '0' ? state : { ...state, name: 'minecraft:water_cauldron' };

const upgradeStoneSlab: Upgrade = (state, dataVersion) =>
  dataVersion < DataVersion.SMOOTH_STONE_SLAB ? { ...state, name: 'minecraft:smooth_stone_slab' } : state;

const upgradeJigsaw: Upgrade = (state) => {
  const { facing } = state.properties;
  if (facing === undefined) return state;
  const top = facing === 'up' ? 'north' : facing === 'down' ? 'south' : 'up';
  return { name: state.name, properties: { orientation: `${facing}_${top}` } };
};

const upgradeCreakingHeart: Upgrade = (state) => {
  const { active, creaking } = state.properties;
  const isAwake = active === 'true' || creaking === 'active';
  if (!isAwake && creaking !== 'dormant') return state;
  return { ...state, properties: { ...state.properties, creaking_heart_state: isAwake ? 'awake' : 'dormant' } };
};

/** Only the stone slab needs the version: no other old name or value has been given a new meaning. */
const UPGRADES = new Map<string, Upgrade>([
  ['minecraft:grass', renameTo('short_grass')],
  ['minecraft:grass_path', renameTo('dirt_path')],
  ['minecraft:sign', renameTo('oak_sign')],
  ['minecraft:wall_sign', renameTo('oak_wall_sign')],
  ['minecraft:chain', renameTo('iron_chain')],
  // Snapshots of 1.13 stored these under names that the release changed.
  ['minecraft:portal', renameTo('nether_portal')],
  ['minecraft:mob_spawner', renameTo('spawner')],
  ...['oak', 'spruce', 'birch', 'jungle', 'acacia', 'dark_oak'].map((tree): [string, Upgrade] => [
    `minecraft:${tree}_bark`,
    renameTo(`${tree}_wood`),
  ]),
  ['minecraft:stone_slab', upgradeStoneSlab],
  ['minecraft:cauldron', upgradeCauldron],
  ['minecraft:jigsaw', upgradeJigsaw],
  ['minecraft:creaking_heart', upgradeCreakingHeart],
]);

/** Today's spelling of a state from 1.13 or later. */
export function upgradeState(state: NamedState, dataVersion: number): NamedState {
  const isWall = state.name.endsWith('_wall') && state.name.startsWith('minecraft:');
  return (isWall ? upgradeWall : UPGRADES.get(state.name))?.(state, dataVersion) ?? state;
}
