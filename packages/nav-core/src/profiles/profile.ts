import {
  booleanFault,
  describe,
  type Fault,
  nearestName,
  VANILLA_BLOCKS,
  vanillaBlock,
} from '@mobwise/world-core/internal';
import { TERRAIN_TYPES, type TerrainCosts, TerrainType } from './terrain';

/** A mob's terrain costs and swimming habits. It is plain data, so it can be sent to a worker. */
export interface MobTraversalProfile {
  /** Overrides of the default costs. A step costs its length plus the dearest of the types that it enters. */
  readonly costs: TerrainCosts;
  /** Blocks, by name, that count as a type of terrain in place of their own, for a mob in or on them. */
  readonly blockTerrain: Readonly<Record<string, TerrainType>>;
  /** Whether a walker swims at the surface of deep water, rather than walking its bed. */
  readonly floats: boolean;
  /** Whether a swimmer may leap through the air just over the water. */
  readonly breaches: boolean;
  /** Whether the surface of lava is a floor to a walker, as to a strider. Its costs must also allow LAVA. */
  readonly walksOnLava?: boolean;
}

/** The frozen profiles that `derive` has made. They need no further validation. */
const vetted = new WeakSet<object>();

function derive(base: Partial<MobTraversalProfile>, changes: Partial<MobTraversalProfile>): MobTraversalProfile {
  const fault = profileFault(base) ?? profileFault(changes);
  if (fault !== undefined) throw new RangeError(fault);
  const profile = Object.freeze({
    costs: Object.freeze({ ...base.costs, ...changes.costs }),
    blockTerrain: Object.freeze({ ...base.blockTerrain, ...changes.blockTerrain }),
    floats: changes.floats ?? base.floats ?? true,
    breaches: changes.breaches ?? base.breaches ?? false,
    walksOnLava: changes.walksOnLava ?? base.walksOnLava ?? false,
  });
  vetted.add(profile);
  return profile;
}

const DEFAULT = derive({}, {});

export const MobTraversalProfile: {
  /** The default costs, for a mob that swims at the surface. */
  readonly DEFAULT: MobTraversalProfile;
  /** A new profile: `base` with `changes` laid over it, cost by cost. Throws on an unknown type or block. */
  derive(base: MobTraversalProfile, changes: Partial<MobTraversalProfile>): MobTraversalProfile;
} = Object.freeze({ DEFAULT, derive });

/**
 * Fills in a profile's defaults and freezes it. A complete one is returned as it is, so that caches keyed by it still
 * hit.
 */
export function resolveProfile(given: Partial<MobTraversalProfile> | undefined): MobTraversalProfile {
  if (given == null || given === DEFAULT) return DEFAULT;
  return vetted.has(given) ? (given as MobTraversalProfile) : derive({}, given);
}

function typeFault(field: string, type: string): Fault {
  if (Object.hasOwn(TerrainType, type)) return undefined;
  return `${field} has no terrain type ${describe(type)}; did you mean "${nearestName(String(type), TERRAIN_TYPES)}"?`;
}

/** Checks that a name is a vanilla block's. A name in another namespace cannot be checked, and passes. */
export function blockNameFault(field: string, name: string): Fault {
  if (typeof name === 'string' && (vanillaBlock(name) || !namespaced(name).startsWith('minecraft:'))) return undefined;
  const known = VANILLA_BLOCKS.map((block) => block.name);
  const nearest = nearestName(String(name).replace('minecraft:', ''), known);
  return `${field} names no block: ${describe(name)}; did you mean "${nearest}"?`;
}

export function namespaced(name: string): string {
  return name.includes(':') ? name : `minecraft:${name}`;
}

export function profileFault(profile: Partial<MobTraversalProfile> | undefined): Fault {
  if (profile == null || vetted.has(profile)) return undefined;
  if (typeof profile !== 'object') return `profile must be an object, not ${describe(profile)}`;
  for (const [type, cost] of Object.entries(profile.costs ?? {})) {
    if (typeof cost !== 'number' || Number.isNaN(cost))
      return `profile.costs.${type} must be a number, not ${describe(cost)}`;
    const fault = typeFault('profile.costs', type);
    if (fault !== undefined) return fault;
  }
  for (const [name, type] of Object.entries(profile.blockTerrain ?? {})) {
    const fault = blockNameFault('profile.blockTerrain', name) ?? typeFault('profile.blockTerrain', type);
    if (fault !== undefined) return fault;
  }
  return (
    booleanFault('profile.floats', profile.floats ?? true) ??
    booleanFault('profile.walksOnLava', profile.walksOnLava ?? false) ??
    booleanFault('profile.breaches', profile.breaches ?? false)
  );
}
