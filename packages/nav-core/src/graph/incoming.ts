import { BANK_HEIGHT } from '@mobwise/world-core/internal';
import { TerrainBit } from '../profiles/terrain';
import type { AgentType } from '../space/agent-type';
import { LEVEL_SHIFT } from '../space/levels';
import { DETAIL_WORDS, IN_END, LEVEL, NODE_WORDS, X, Z } from './layout';
import type { NavGraph } from './nav-graph';

const levels: number[] = [];
const sources: number[] = [];

/** The most cells by which a move to another column rises. A floater can bob up a block and a half at the end of a step. */
export function cellsOfRise(agent: AgentType): number {
  return agent.walks ? Math.ceil(Math.max(agent.maxRise, BANK_HEIGHT)) + (agent.floats ? 1 : 0) : 1;
}

/** The most cells by which a move falls. */
export function cellsOfFall(agent: AgentType, endsInWater: boolean): number {
  const maxFall = endsInWater ? agent.maxFallIntoWater : agent.capabilities.maxFall;
  return agent.walks ? Math.ceil(maxFall) + agent.maxSink + 1 : 1;
}

/**
 * Finds a node's incoming edges, unless they are known, by expanding every place within one move of it. Moves are
 * one-way, so reversing the node's outgoing edges would not give them.
 */
export function expandIncoming(graph: NavGraph, node: number): void {
  if (graph.coverReverse()[node * DETAIL_WORDS + IN_END] !== 0) return;
  const at = node * NODE_WORDS;
  const { space } = graph;
  const { agent, blocks } = space;
  const [x, y, z] = [graph.words[at + X]!, graph.words[at + LEVEL]! >> LEVEL_SHIFT, graph.words[at + Z]!];
  const lowest = y - cellsOfRise(agent);
  const fall = cellsOfFall(agent, (graph.terrainOf(node) & TerrainBit.WATER) !== 0);
  const highest = Math.min(y + fall, blocks.minY + blocks.height);
  const reach = agent.jumpGap + 1;

  sources.length = 0;
  for (let dx = -reach; dx <= reach; dx++) {
    for (let dz = -reach; dz <= reach; dz++) {
      const isAdjacent = Math.abs(dx) <= 1 && Math.abs(dz) <= 1;
      if (!isAdjacent && dx !== 0 && dz !== 0) continue;
      if (!space.isLoaded(x + dx, z + dz)) {
        sources.push(0);
        continue;
      }
      levels.length = 0;
      space.places.collectBetween(
        x + dx,
        z + dz,
        dx === 0 && dz === 0 ? Math.min(lowest, y - agent.maxBob) : lowest,
        highest,
        levels,
      );
      if (isAdjacent && (dx === 0 || dz === 0)) space.pockets.collectBetween(x + dx, z + dz, lowest, highest, levels);
      for (const level of levels) sources.push(graph.nodeAt(x + dx, level, z + dz));
    }
  }
  graph.setIncoming(node, sources);
}
