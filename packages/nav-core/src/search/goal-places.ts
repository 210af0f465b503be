import type { NavGraph } from '../graph/nav-graph';
import type { Target } from './targets';

/** The most cells to look through for the places that count as arriving. */
const MAX_GOAL_CELLS = 16_384;

const levels: number[] = [];

/** Visits the node of each place that meets a goal, and says which of them it was able to visit. */
export function visitGoalPlaces(
  graph: NavGraph,
  target: Target,
  visit: (node: number) => void,
): 'all' | 'loaded ones' | 'too many' {
  if (target.node !== 0 && !graph.drownsAt(target.node)) visit(target.node);
  if (target.node !== 0 && target.range === 0) return 'all';
  const { space } = graph;
  const { minY, height } = space.blocks;
  const { bounds } = target;
  const half = space.agent.span / 2;
  const [west, east] = [Math.round(bounds.minX - half), Math.round(bounds.maxX - half)];
  const [north, south] = [Math.round(bounds.minZ - half), Math.round(bounds.maxZ - half)];
  const bottom = Math.floor(Math.max(bounds.minY, minY));
  const top = Math.floor(Math.min(bounds.maxY, minY + height));
  // The parts of an `allOf` may have no place in common.
  if (west > east || north > south || bottom > top) return 'all';
  if ((east - west + 1) * (south - north + 1) * (top - bottom + 1) > MAX_GOAL_CELLS) return 'too many';
  let isLoaded = true;
  for (let x = west; x <= east; x++) {
    for (let z = north; z <= south; z++) {
      isLoaded &&= space.isLoaded(x, z);
      levels.length = 0;
      space.collectPlaces(x, z, bottom, top, levels);
      for (const level of levels) {
        const node = graph.nodeAt(x, level, z);
        if (target.measure(graph.words, node).isInRange && !graph.drownsAt(node)) visit(node);
      }
    }
  }
  return isLoaded ? 'all' : 'loaded ones';
}
