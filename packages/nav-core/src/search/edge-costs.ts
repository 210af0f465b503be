import type { Point } from '@mobwise/world-core';
import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { ANY_EDGE, UNLOADED_EDGE } from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import type { Influence } from '../influences/influences';
import { HARMFUL_TERRAIN, LANDING_TERRAIN, TerrainBit } from '../profiles/terrain';
import type { TerrainCostTable } from '../profiles/terrain-cost-table';
import { InfluenceMap } from './influence-map';

/**
 * The cost of each step in forbidden terrain for a mob that started there. It is high enough to make the mob leave at
 * once.
 */
const ESCAPE_PENALTY = 32;

/** What a request's profile and influences add to the lengths of a graph's edges. */
export class EdgeCosts {
  /** An edge whose terrain has none of these bits is open and free, and need not be asked about. */
  mask = 0;
  /** The penalty of the edge that `allows` last accepted. */
  penalty: number = DOUBLE_ZERO;
  /** Since `begin`: whether any edge had a penalty, and whether any led into an unloaded chunk. */
  metPenalty = false;
  metUnloaded = false;
  /** Since `begin`: whether any edge that was asked about led under water. */
  metUnderwater = false;
  /** The terrain that would hurt this mob. */
  harmful = 0;
  hasInfluences = false;

  private costTable!: TerrainCostTable;
  private readonly influences: InfluenceMap;

  constructor(private readonly graph: NavGraph) {
    this.influences = new InfluenceMap(graph);
  }

  begin(costTable: TerrainCostTable, influences: readonly Influence[] | undefined, start: Point): void {
    this.costTable = costTable;
    this.hasInfluences = influences !== undefined && influences.length > 0;
    if (this.hasInfluences) this.influences.begin(influences!, start);
    this.mask = costTable.priced | UNLOADED_EDGE | TerrainBit.UNDERWATER | (this.hasInfluences ? ANY_EDGE : 0);
    this.metPenalty = false;
    this.metUnloaded = false;
    this.metUnderwater = false;
    this.harmful = costTable.priced & HARMFUL_TERRAIN;
  }

  /**
   * Whether the edge may be taken. If so, it also sets `penalty`. A mob may leave forbidden terrain, but not enter it.
   */
  allows(from: number, to: number, terrain: number): boolean {
    if (terrain & UNLOADED_EDGE) {
      this.metUnloaded = true;
      return false;
    }
    if (terrain & TerrainBit.UNDERWATER) this.metUnderwater = true;
    const forbidden = terrain & this.costTable.forbidden;
    if (forbidden !== 0 && (forbidden & (LANDING_TERRAIN | ~this.graph.terrainOf(from))) !== 0) return false;
    this.penalty = this.costTable.price(terrain) + (forbidden === 0 ? 0 : ESCAPE_PENALTY);
    if (this.hasInfluences && !this.influencesAllow(from, to, terrain)) return false;
    if (this.penalty > 0) this.metPenalty = true;
    return true;
  }

  /** Whether the mob could wait at a place without burning, freezing or drowning. */
  isSafeToStay(node: number): boolean {
    return (this.graph.terrainOf(node) & (this.harmful | TerrainBit.UNDERWATER)) === 0;
  }

  private influencesAllow(from: number, to: number, terrain: number): boolean {
    const { influences } = this;
    if (influences.entersBan(from, to)) return false;
    if (terrain & TerrainBit.NARROW ? influences.straysOffCentre(from, to) : influences.cutsZone(from, to))
      return false;
    this.penalty = Math.max(this.penalty + influences.costAt(to), 0) + (influences.isBanned(to) ? ESCAPE_PENALTY : 0);
    return true;
  }
}
