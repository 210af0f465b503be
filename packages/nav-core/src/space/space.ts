import type { BlockReader } from '@mobwise/world-core/internal';
import type { AgentType } from './agent-type';
import { Clearance } from './clearance';
import { Columns } from './columns';
import { Holds } from './holds';
import { Places } from './places';
import { Pockets } from './pockets';
import { TerrainSurvey } from './terrain-survey';

/**
 * The geometry queries of one agent type in one world. Nothing is cached, so every answer comes from the present
 * blocks.
 */
export class Space {
  readonly columns: Columns;
  readonly clearance: Clearance;
  readonly holds: Holds;
  readonly places: Places;
  readonly pockets: Pockets;
  readonly terrain: TerrainSurvey;

  constructor(
    readonly blocks: BlockReader,
    readonly agent: AgentType,
  ) {
    const columns = new Columns(blocks);
    this.columns = columns;
    this.clearance = new Clearance(blocks, agent);
    this.holds = new Holds(blocks, columns, agent);
    this.places = new Places(blocks, columns, this.clearance, this.holds, agent);
    this.pockets = new Pockets(blocks, this.clearance, this.holds, this.places, agent);
    this.terrain = new TerrainSurvey(blocks, columns, agent);
  }

  /** Adds the level of every place in a column, centred or not, whose feet are in the cells from `lowest` to `highest`. */
  collectPlaces(x: number, z: number, lowest: number, highest: number, levels: number[]): void {
    this.places.collectBetween(x, z, lowest, highest, levels);
    this.pockets.collectBetween(x, z, lowest, highest, levels);
  }

  /** Whether all the cells that a body at x, z stands in are loaded. */
  isLoaded(x: number, z: number): boolean {
    const { span } = this.agent;
    for (let cellX = x; cellX < x + span; cellX = (cellX | 15) + 1) {
      for (let cellZ = z; cellZ < z + span; cellZ = (cellZ | 15) + 1)
        if (!this.blocks.isLoaded(cellX, cellZ)) return false;
    }
    return true;
  }
}
