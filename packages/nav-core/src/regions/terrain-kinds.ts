import { UNLOADED_EDGE } from '../graph/layout';
import { LANDING_TERRAIN, TerrainBit } from '../profiles/terrain';
import type { TerrainCostTable } from '../profiles/terrain-cost-table';
import type { AgentType } from '../space/agent-type';

/** The kind of a place that the profile forbids. Such a place is in no region. */
export const FORBIDDEN = 0;

/**
 * Sorts places into the kinds that regions keep apart: those that cost the same and are equally wet. A kind is the
 * cost of travelling one block, made negative in water.
 */
export class TerrainKinds {
  /** The terrain bits that shut an edge. */
  readonly shut: number;
  /** What moves imply about a dry place. */
  private readonly dry: number;

  constructor(
    readonly costTable: TerrainCostTable,
    agent: AgentType,
  ) {
    this.shut = costTable.forbidden | UNLOADED_EDGE;
    this.dry = agent.walks ? TerrainBit.WALKABLE : agent.dives ? TerrainBit.BREACH : TerrainBit.OPEN;
  }

  of(ofPlace: number): number {
    const { costTable } = this;
    // These bear only on how a place is entered.
    const terrain = ofPlace & ~LANDING_TERRAIN;
    if (terrain & costTable.forbidden) return FORBIDDEN;
    return terrain & TerrainBit.WATER ? -1 - costTable.price(terrain) : 1 + costTable.price(terrain | this.dry);
  }
}
