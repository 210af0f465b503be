import type { Point } from '@mobwise/world-core';
import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import { ANY_EDGE, UNLOADED_EDGE } from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import type { Influence } from '../influences/influences';
import { TerrainBit } from '../profiles/terrain';
import type { TerrainCostTable } from '../profiles/terrain-cost-table';
import { InfluenceMap } from './influence-map';

/** For each step that a mob stays somewhere forbidden because it started there: enough to make it leave at once. */
const ESCAPE_PENALTY = 32;

/** What a request's profile and influences add to the lengths of a graph's edges. */
export class EdgeCosts {
  /** An edge whose terrain has none of these bits is open and free, and need not be asked about. */
  mask = 0;
  /** Of the edge last allowed. */
  penalty: number = DOUBLE_ZERO;
  /** Since `begin`: whether any edge had a penalty, and whether any led into an unloaded chunk. */
  metPenalty = false;
  metUnloaded = false;

  private costTable!: TerrainCostTable;
  private hasInfluences = false;
  private readonly influences: InfluenceMap;

  constructor(private readonly graph: NavGraph) {
    this.influences = new InfluenceMap(graph);
  }

  begin(costTable: TerrainCostTable, influences: readonly Influence[] | undefined, start: Point): void {
    this.costTable = costTable;
    this.hasInfluences = influences !== undefined && influences.length > 0;
    if (this.hasInfluences) this.influences.begin(influences!, start);
    this.mask = costTable.priced | UNLOADED_EDGE | (this.hasInfluences ? ANY_EDGE : 0);
    this.metPenalty = false;
    this.metUnloaded = false;
  }

  /** Whether the edge may be taken, and if so sets `penalty`. What is forbidden can be left but never entered. */
  allows(from: number, to: number, terrain: number): boolean {
    if (terrain & UNLOADED_EDGE) {
      this.metUnloaded = true;
      return false;
    }
    const forbidden = terrain & this.costTable.forbidden;
    if (forbidden !== 0 && (forbidden & ~this.graph.terrainOf(from)) !== 0) return false;
    this.penalty = this.costTable.price(terrain) + (forbidden === 0 ? 0 : ESCAPE_PENALTY);
    if (this.hasInfluences && !this.influencesAllow(from, to, terrain)) return false;
    if (this.penalty > 0) this.metPenalty = true;
    return true;
  }

  private influencesAllow(from: number, to: number, terrain: number): boolean {
    const { influences } = this;
    const bans = influences.bansAt(to);
    if (bans !== 0 && (bans & ~influences.bansAt(from)) !== 0) return false;
    if (terrain & TerrainBit.NARROW ? influences.straysOffCentre(from, to) : influences.cutsZone(from, to))
      return false;
    this.penalty = Math.max(this.penalty + influences.costAt(to), 0) + (bans === 0 ? 0 : ESCAPE_PENALTY);
    return true;
  }
}
