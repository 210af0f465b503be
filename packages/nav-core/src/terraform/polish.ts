import { NearTest } from '../goals/distance-tests';
import { hasEdits } from '../results/path-result';
import { placeOf } from '../search/route';
import { heightOf, pocketOf } from '../space/levels';
import { NOWHERE, type Pass } from './pass';
import type { Route } from './route';
import type { Scene } from './scene';

/** A goal that spreads over more blocks than this along any axis is not examined place by place. */
const MAhasEditsGOAL_SIZE = 16;

/** Whether no place of the unedited world meets the goal, so that every route to it must end with edits. */
function isGoalBuried(scene: Scene): boolean {
  const { goal, graph, world } = scene;
  const { minX, minY, minZ, maxX, maxY, maxZ } = goal.bounds;
  if (!(Math.max(maxX - minX, maxY - minY, maxZ - minZ) <= MAhasEditsGOAL_SIZE)) return false;
  const half = graph.space.agent.span / 2;
  world.show(0);
  for (let x = Math.floor(minX - half); x <= maxX - half; x++) {
    for (let z = Math.floor(minZ - half); z <= maxZ - half; z++) {
      const levels: number[] = [];
      graph.space.places.collectBetween(x, z, Math.floor(minY), Math.floor(maxY), levels);
      if (levels.some((level) => scene.meets(goal, graph.nodeAt(x, level, z)))) return false;
    }
  }
  return true;
}

/** For each place on a draft's last stretch through rock or air, what its edits have cost since that stretch began. */
function costsOfLastStretch({ graph }: Scene, { places, editCosts }: Route): Map<number, number> {
  const lastNatural = places.findLastIndex((node) => {
    const { x, level, z } = placeOf(graph, node);
    return pocketOf(level) !== 0 || graph.space.places.isPlace(x, heightOf(level), z);
  });
  const first = Math.max(lastNatural, 0);
  return new Map(places.slice(first).map((node, index) => [node, editCosts[first + index]! - editCosts[first]!]));
}

/**
 * The pass that looks for a cheaper route than a draft, at true prices. It may edit only from the draft's places, and
 * may walk anywhere. Undefined if the draft is as good as the request's `heuristicWeight` asks for.
 */
export function polishOf(scene: Scene, draft: Route, meetsGoal: boolean, supply: number): Pass | undefined {
  const { heuristicWeight } = scene.limits;
  const goal = meetsGoal ? scene.goal : new NearTest(scene.positionOf(draft.places.at(-1)!), 0);
  const edits = draft.nodes.some(hasEdits);
  const isGoodWalk = !edits && draft.cost <= heuristicWeight * goal.estimate(scene.placeOf(scene.start));
  if (heuristicWeight <= 1 || isGoodWalk) return undefined;
  return {
    goal,
    supply,
    maxCost: draft.cost,
    editsFrom: edits ? new Set(draft.places) : NOWHERE,
    // No walk can save the last stretch to a buried goal, so the pass does not try them all before it goes down.
    unavoidable: edits && meetsGoal && isGoalBuried(scene) ? costsOfLastStretch(scene, draft) : undefined,
  };
}
