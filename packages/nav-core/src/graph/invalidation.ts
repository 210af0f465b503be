import type { CellBounds } from '@mobwise/world-core/internal';
import { FEET } from '../space/columns';
import * as At from './layout';
import type { NavGraph } from './nav-graph';

/** Makes a graph forget all that it worked out from the blocks within `changed`. */
export function invalidate(graph: NavGraph, changed: CellBounds): void {
  const { reachSideways, reachDown } = graph.space.agent;
  graph.plain.forget(around(graph, changed, reachSideways, FEET));
  // The outermost ring of places is affected only if the change alters the terrain of a place that they lead to.
  const isTerrainKept = keepsTerrain(graph, changed);
  graph.forEachIn(around(graph, changed, reachSideways - (isTerrainKept ? 1 : 0), 0), (node) => {
    graph.forgetOutgoing(node);
    if (!isTerrainKept) graph.details[node * At.DETAIL_WORDS + At.TERRAIN] = 0;
  });
  if (graph.besideThinShapes.size > 0) {
    graph.forEachIn(around(graph, changed, 2, reachDown), (node) => {
      if (graph.besideThinShapes.delete(node)) graph.forgetOutgoing(node);
    });
  }
  if (graph.reverse.length > 0) forEachNear(graph, changed, (node) => graph.forgetIncoming(node));
  graph.reclaimEdges();
}

/** Whether the searches that used the stamps after this one read anything within `changed`. */
export function wasReadSince(graph: NavGraph, stamp: number, changed: CellBounds): boolean {
  let read = graph.plain.wasUsedSince(stamp, around(graph, changed, 2 * graph.space.agent.reachSideways, FEET));
  forEachNear(graph, changed, (node) => {
    read ||=
      graph.words[node * At.NODE_WORDS + At.STAMP]! > stamp ||
      (graph.reverse[node * At.DETAIL_WORDS + At.REVERSE_STAMP] ?? 0) > stamp;
  });
  return read;
}

/** Visits each node whose moves can depend on the blocks within `changed`, and each that those can lead to. */
export function forEachNear(graph: NavGraph, changed: CellBounds, visit: (node: number) => void): void {
  const { reachSideways, reachDown, reachUp } = graph.space.agent;
  graph.forEachIn(around(graph, changed, 2 * reachSideways, Math.max(reachDown, reachUp)), visit);
}

/** Whether a change is confined to one column and leaves every place's terrain as it was. That is true of most edits. */
function keepsTerrain(graph: NavGraph, changed: CellBounds): boolean {
  let keeps = changed.minX === changed.maxX && changed.minZ === changed.maxZ && !graph.space.agent.climbsWalls;
  if (!keeps) return false;
  graph.forEachIn(around(graph, changed, 1, 0), (node) => {
    const before = graph.details[node * At.DETAIL_WORDS + At.TERRAIN]!;
    keeps &&= before === graph.surveyTerrain(node);
  });
  return keeps;
}

/** Holds the places within `sideways` cells of `changed`, and `further` cells beyond a move's reach up and down. */
function around(graph: NavGraph, changed: CellBounds, sideways: number, further: number): CellBounds {
  const { span, reachDown, reachUp } = graph.space.agent;
  return {
    minX: changed.minX - sideways - span + 1,
    minY: changed.minY - reachUp - further,
    minZ: changed.minZ - sideways - span + 1,
    maxX: changed.maxX + sideways,
    maxY: changed.maxY + reachDown + further,
    maxZ: changed.maxZ + sideways,
  };
}
