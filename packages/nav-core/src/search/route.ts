import type { Point } from '@mobwise/world-core';
import { LEVEL, MOVE_MASK, NODE_WORDS, OFF_CENTRE_MOVE, PARENT, X, Z } from '../graph/layout';
import { Move } from '../moves/move';
import { OffCentreTrace, type Place } from '../moves/off-centre-trace';
import { MOVEMENTS, type PathNode } from '../results/path-result';
import { heightOf, LEVEL_SHIFT, pocketOf } from '../space/levels';
import type { Space } from '../space/space';
import { type NodePool, START } from './node-pool';

/** A graph, or a search's pool of nodes with the space that they lie in. */
interface Nodes {
  readonly space: Space;
  readonly words: Int32Array;
}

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

export function placeOf({ words }: Nodes, node: number): Place {
  const at = node * NODE_WORDS;
  return { x: words[at + X]!, level: words[at + LEVEL]!, z: words[at + Z]! };
}

export function positionOf(graph: Nodes, node: number): Point {
  const { x, level, z } = placeOf(graph, node);
  return graph.space.pockets.positionOf(x, level, z);
}

/** The nodes of an off-centre move that follow `first`. Undefined if the blocks have changed and no longer allow it. */
export function offCentreNodes(space: Space, from: Place, first: Point, to: Place): PathNode[] | undefined {
  let trace = traces.get(space);
  if (trace === undefined) {
    trace = new OffCentreTrace(space);
    traces.set(space, trace);
  }
  return trace.nodesBetween(from, first, to);
}

/**
 * Cuts a route that ends at `place` back to the node at which it entered the place's patch, and returns that node. An
 * off-centre move can go on from there, with no detour to the place's own position.
 */
export function backToEntry(nodes: PathNode[], { clearance }: Space, place: Place): PathNode {
  const isInPatch = ({ x, y, z }: Point): boolean =>
    y === heightOf(place.level) &&
    Math.max(Math.abs(x - clearance.centre(place.x)), Math.abs(z - clearance.centre(place.z))) < 0.5;
  while (nodes.length > 1 && isInPatch(nodes.at(-2)!)) nodes.pop();
  return nodes.at(-1)!;
}

/** Adds to a route what one edge of the graph comes to: one node, or a few if the move is off-centre. */
export function appendMove(nodes: PathNode[], graph: Nodes, from: number, to: number, move: number): void {
  const { space, words } = graph;
  const at = to * NODE_WORDS;
  if (move !== OFF_CENTRE_MOVE) {
    nodes.push(pathNode(space, words[at + X]!, words[at + LEVEL]!, words[at + Z]!, move));
    return;
  }
  const [start, end] = [placeOf(graph, from), placeOf(graph, to)];
  const legs = offCentreNodes(space, start, backToEntry(nodes, space, start), end);
  // Only a search that raced an edit finds no legs, and its result is thrown away.
  nodes.push(...(legs ?? [pathNode(space, end.x, end.level, end.z, Move.WALK)]));
}

/** The route by which a search came to a node of its pool. */
export function routeTo(space: Space, pool: NodePool, end: number): PathNode[] {
  const { words } = pool;
  const places = { space, words };
  const chain: number[] = [];
  for (let node = end; node !== 0; node = pool.parentOf(node)) chain.push(node);
  const { x, level, z } = placeOf(places, START);
  const nodes = [pathNode(space, x, level, z, restingMove(space, x, level, z))];
  for (let index = chain.length - 2; index >= 0; index--) {
    const node = chain[index]!;
    appendMove(nodes, places, chain[index + 1]!, node, words[node * NODE_WORDS + PARENT]! & MOVE_MASK);
  }
  return nodes;
}

/** The movement code of a route's first node. No move enters that node, so the code says how the body rests there. */
export function restingMove({ agent, holds, clearance }: Space, x: number, level: number, z: number): number {
  if (!agent.walks) return agent.dives ? Move.SWIM : Move.FLY;
  const isWet = holds.isBuoyant(x, level >> LEVEL_SHIFT, z);
  if (pocketOf(level) !== 0) return isWet && (agent.dives || heightOf(level) % 1 !== 0) ? Move.SWIM : Move.WALK;
  const mayHang = isWet || agent.climbsLadders || agent.climbsWalls;
  if (!mayHang || clearance.stands(x, heightOf(level), z)) return Move.WALK;
  return isWet ? Move.SWIM : Move.CLIMB;
}
