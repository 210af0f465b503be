import { breathFor } from '@mobwise/world-core/internal';
import { expandIncoming } from '../graph/incoming';
import * as At from '../graph/layout';
import { TerrainBit } from '../profiles/terrain';
import { visitGoalPlaces } from './goal-places';
import type { PathSearch } from './path-search';
import { positionOf } from './route';

/** The most places that the flood expands before it gives up. */
const MAX_FLOOD = 4096;

/**
 * Whether it is proved that no way to the goals can be swum with `budget` ticks of breath. It floods backwards from
 * them, and stops wherever air is too far ahead.
 */
export function isSealedByWater({ graph, targets, edgeCosts }: PathSearch, start: number, budget: number): boolean {
  const { blocks, agent } = graph.space;
  const queue: number[] = [];
  if (targets.all.some((target) => visitGoalPlaces(graph, target, (node) => queue.push(node)) !== 'all')) return false;
  /** For each place found, the fewest ticks under water from there to air. */
  const needed = new Map(queue.map((node) => [node, 0]));
  for (let head = 0; head < queue.length; head++) {
    const node = queue[head]!;
    if (node === start || head === MAX_FLOOD) return false;
    expandIncoming(graph, node);
    const end = graph.reverse[node * At.DETAIL_WORDS + At.IN_END]!;
    for (let edge = graph.reverse[node * At.DETAIL_WORDS + At.IN_START]!; edge < end; edge += At.EDGE_WORDS) {
      const source = graph.edges[edge + At.EDGE_LINK]! >> At.NODE_SHIFT;
      if (source === 0) return false;
      if (!edgeCosts.allows(source, node, graph.edges[edge + At.EDGE_TERRAIN]!)) continue;
      const ticks =
        needed.get(node)! + breathFor(blocks, positionOf(graph, source), positionOf(graph, node), agent.height);
      const fromSource = graph.terrainOf(source) & TerrainBit.UNDERWATER ? ticks : 0;
      if (ticks > budget || fromSource >= (needed.get(source) ?? Number.POSITIVE_INFINITY)) continue;
      needed.set(source, fromSource);
      queue.push(source);
    }
  }
  return true;
}
