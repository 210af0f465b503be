import { NearTest } from '../goals/distance-tests';
import { hasEdits } from '../results/path-result';
import { placeOf } from '../search/route';
import { heightOf, pocketOf } from '../space/levels';
import { NOWHERE, type Pass } from './pass';
import type { Route } from './route';
import type { Scene } from './scene';

/** A goal that spreads over more blocks than this along any axis is not examined place by place. */
const MAX_GOAL_SIZE = 16;

/** Whether no place of the unedited world meets the goal, so that every route to it must end with edits. */
function isGoalBuried(scene: Scene): boolean {
  const { goal, graph, world } = scene;
  const { minX, minY, minZ, maxX, maxY, maxZ } = goal.bounds;
  if (!(Math.max(maxX - minX, maxY - minY, maxZ - minZ) <= MAX_GOAL_SIZE)) return false;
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

/** The index of the last of a draft's places that is there without any edit. The rest lie in rock or air. */
function lastNaturalPlace({ graph }: Scene, { places }: Route): number {
  const last = places.findLastIndex((node) => {
    const { x, level, z } = placeOf(graph, node);
    return pocketOf(level) !== 0 || graph.space.places.isPlace(x, heightOf(level), z);
  });
  return Math.max(last, 0);
}

/** Whether a draft gets to its place number `end` without an edit, and as directly as `heuristicWeight` asks for. */
function isGoodWalk(scene: Scene, { places, walkCosts, editCosts }: Route, end: number): boolean {
  const least = new NearTest(scene.positionOf(places[end]!), 0).estimate(scene.placeOf(scene.start));
  return editCosts[end] === 0 && walkCosts[end]! <= scene.limits.heuristicWeight * least;
}

/**
 * The pass that looks for a cheaper route than a draft, at true prices. It may edit only from the draft's places, and
 * may walk anywhere. Undefined if it could save little.
 */
export function polishOf(scene: Scene, draft: Route, meetsGoal: boolean, supply: number): Pass | undefined {
  if (scene.limits.heuristicWeight <= 1) return undefined;
  const { places, editCosts } = draft;
  const edits = draft.nodes.some(hasEdits);
  // No walk can save the last stretch to a buried goal, so only the way to where that begins is in question.
  const isBuried = edits && meetsGoal && isGoalBuried(scene);
  const end = isBuried ? lastNaturalPlace(scene, draft) : places.length - 1;
  if (isGoodWalk(scene, draft, end)) return undefined;
  const stretch = places.slice(end).map((node, index) => [node, editCosts[end + index]! - editCosts[end]!] as const);
  return {
    goal: meetsGoal ? scene.goal : new NearTest(scene.positionOf(places.at(-1)!), 0),
    supply,
    maxCost: draft.cost,
    editsFrom: edits ? new Set(places) : NOWHERE,
    unavoidable: isBuried ? new Map(stretch) : undefined,
  };
}
