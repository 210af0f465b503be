import { AIR } from '@mobwise/world-core/internal';
import { type PathNode, withEdits } from '../results/path-result';
import { offCentreNodes, pathNode, placeOf, positionOf } from '../search/route';
import { PLACED } from './edited-world';
import * as At from './labels';
import type { Scene } from './scene';

/** A route that has been read out of a pass, and outlives it. */
export interface Route {
  readonly nodes: readonly PathNode[];
  /** The same places, as nodes of the scene's graph. */
  readonly places: readonly number[];
  /** What the moves and the edits have cost by each of those places. */
  readonly walkCosts: readonly number[];
  readonly editCosts: readonly number[];
  readonly cost: number;
  readonly blocksUsed: number;
}

export function routeTo({ world, graph, space }: Scene, labels: At.Labels, last: number): Route {
  const { words } = labels;
  const chain = labels.chainTo(last);
  const nodes = chain.flatMap((label): PathNode | PathNode[] => {
    const parent = words[label + At.PARENT]!;
    const [before, after] = [words[parent + At.LAST_EDIT]!, words[label + At.LAST_EDIT]!];
    const entry = words[label + At.ENTRY]!;
    const to = placeOf(graph, words[label + At.NODE]!);
    world.show(after);
    const node = pathNode(space, to.x, to.level, to.z, entry & At.MOVE_MASK);
    if (entry & At.OFF_CENTRE) {
      const from = words[parent + At.NODE]!;
      return offCentreNodes(space, placeOf(graph, from), positionOf(graph, from), to) ?? node;
    }
    if (before === after) return node;
    return withEdits(node, world.cellsBetween(before, after, AIR), world.cellsBetween(before, after, PLACED));
  });
  return {
    nodes,
    places: chain.map((label) => words[label + At.NODE]!),
    walkCosts: chain.map((label) => labels.doubles[(label >> 1) + At.WALK_COST]!),
    editCosts: chain.map((label) => labels.doubles[(label >> 1) + At.EDIT_COST]!),
    cost: labels.costOf(last),
    blocksUsed: words[last + At.BLOCKS_USED]!,
  };
}
