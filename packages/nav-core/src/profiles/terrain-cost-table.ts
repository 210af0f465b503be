import type { NavigationMode } from '@mobwise/world-core';
import type { MobTraversalProfile } from './profile';
import { defaultCosts, TERRAIN_TYPES, type TerrainCosts } from './terrain';

/** A profile's costs, arranged for pricing terrain bits. */
export class TerrainCostTable {
  /** The bits that cost something or are forbidden. Terrain with none of them needs no pricing. */
  readonly priced: number = 0;
  readonly forbidden: number = 0;
  /** The cost of each terrain type, by its bit number. */
  private readonly costs = new Float64Array(TERRAIN_TYPES.length);

  constructor(
    readonly defaults: TerrainCosts,
    overrides: TerrainCosts,
  ) {
    for (const [index, type] of TERRAIN_TYPES.entries()) {
      const cost = overrides[type] ?? defaults[type] ?? 0;
      if (cost !== 0) this.priced |= 1 << index;
      if (cost < 0 || cost === Number.POSITIVE_INFINITY) this.forbidden |= 1 << index;
      else this.costs[index] = cost;
    }
  }

  equals(other: TerrainCostTable): boolean {
    return (
      this === other ||
      (this.forbidden === other.forbidden && this.costs.every((cost, bit) => cost === other.costs[bit]))
    );
  }

  /** The highest cost among the terrain's types. Forbidden types are left out. */
  price(terrain: number): number {
    let dearest = 0;
    for (let bits = terrain & this.priced; bits !== 0; bits &= bits - 1) {
      dearest = Math.max(dearest, this.costs[31 - Math.clz32(bits & -bits)]!);
    }
    return dearest;
  }
}

const costTables = new WeakMap<MobTraversalProfile, TerrainCostTable[]>();

export function costTableOf(profile: MobTraversalProfile, mode: NavigationMode): TerrainCostTable {
  const defaults = defaultCosts(mode);
  const known = costTables.get(profile) ?? [];
  for (const costTable of known) if (costTable.defaults === defaults) return costTable;
  const costTable = new TerrainCostTable(defaults, profile.costs);
  costTables.set(profile, [...known, costTable]);
  return costTable;
}
