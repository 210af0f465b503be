import type { Point } from '@mobwise/world-core';
import { LEVEL, NODE_WORDS, OFF_CENTRE_MOVE, X, Z } from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { Move } from '../moves/move';
import { OffCentreTrace, type Place } from '../moves/off-centre-trace';
import { MOVEMENTS, type PathNode } from '../results/path-result';
import { heightOf, LEVEL_SHIFT, pocketOf } from '../space/levels';
import type { Space } from '../space/space';

const traces = new WeakMap<Space, OffCentreTrace>();

/** A place as users see it: the centre of the bottom of the box. */
export function pathNode(space: Space, x: number, level: number, z: number, move: number): PathNode {
  const movement = MOVEMENTS[move]!;
  const { clearance, agent, pockets } = space;
  if (agent.nudges === 1 && pocketOf(level) === 0)
    return { x: clearance.centre(x), y: heightOf(level), z: clearance.centre(z), movement };
  const position = pockets.positionOf(x, level, z);
  return { x: position.x, y: position.y, z: position.z, movement };
}

export function placeOf({ words }: NavGraph, node: number): Place {
  const at = node * NODE_WORDS;
  return { x: words[at + X]!, level: words[at + LEVEL]!, z: words[at + Z]! };
}

export function positionOf(graph: NavGraph, node: number): Point {
  const { x, level, z } = placeOf(graph, node);
  return graph.space.pockets.positionOf(x, level, z);
}

/** The nodes of an off-centre move, without its first. Undefined if the blocks have changed and no longer allow it. */
export function offCentreNodes(space: Space, from: Place, to: Place): PathNode[] | undefined {
  let trace = traces.get(space);
  if (trace === undefined) {
    trace = new OffCentreTrace(space);
    traces.set(space, trace);
  }
  return trace.nodesBetween(from, to);
}

/** Adds to a route what one edge of the graph comes to: one node, or a few if the move is off-centre. */
export function appendMove(nodes: PathNode[], graph: NavGraph, from: number, to: number, move: number): void {
  const { space, words } = graph;
  // Only a search that raced an edit finds no legs, and its result is thrown away.
  const legs = move === OFF_CENTRE_MOVE ? offCentreNodes(space, placeOf(graph, from), placeOf(graph, to)) : undefined;
  const at = to * NODE_WORDS;
  if (legs !== undefined) nodes.push(...legs);
  else
    nodes.push(
      pathNode(space, words[at + X]!, words[at + LEVEL]!, words[at + Z]!, move === OFF_CENTRE_MOVE ? Move.WALK : move),
    );
}

/** What the first node of a route is labelled, as no move enters it. */
export function restingMove({ agent, holds, clearance }: Space, x: number, level: number, z: number): number {
  if (!agent.walks) return agent.dives ? Move.SWIM : Move.FLY;
  const isWet = holds.isBuoyant(x, level >> LEVEL_SHIFT, z);
  if (pocketOf(level) !== 0) return isWet && (agent.dives || heightOf(level) % 1 !== 0) ? Move.SWIM : Move.WALK;
  const mayHang = isWet || agent.climbsLadders || agent.climbsWalls;
  if (!mayHang || clearance.stands(x, heightOf(level), z)) return Move.WALK;
  return isWet ? Move.SWIM : Move.CLIMB;
}
