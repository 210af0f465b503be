import type { Point } from '@mobwise/world-core';
import { LEVEL, NODE_WORDS, X, Z } from '../graph/layout';
import type { NavGraph } from '../graph/nav-graph';
import { Move } from '../moves/move';
import { MOVEMENTS, type PathNode } from '../results/path-result';
import { NUDGE_X, NUDGE_Z } from '../space/agent-type';
import { heightOf, LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';

/** A place as users see it: the centre of the bottom of the box, nudged if a panel calls for it. */
export function pathNode(space: Space, x: number, level: number, z: number, move: number): PathNode {
  const { clearance } = space;
  const y = heightOf(level);
  const nudge = clearance.nudgeAt(x, y, z);
  return {
    x: clearance.centre(x) + NUDGE_X[nudge]!,
    y,
    z: clearance.centre(z) + NUDGE_Z[nudge]!,
    movement: MOVEMENTS[move]!,
  };
}

export function positionOf({ space, words }: NavGraph, node: number): Point {
  const at = node * NODE_WORDS;
  const { x, y, z } = pathNode(space, words[at + X]!, words[at + LEVEL]!, words[at + Z]!, Move.WALK);
  return { x, y, z };
}

/** What the first node of a route is labelled, as no move enters it. */
export function restingMove({ agent, holds, clearance }: Space, x: number, level: number, z: number): number {
  if (!agent.walks) return agent.dives ? Move.SWIM : Move.FLY;
  const isWet = holds.isBuoyant(x, level >> LEVEL_SHIFT, z);
  const mayHang = isWet || agent.climbsLadders || agent.climbsWalls;
  if (!mayHang || clearance.stands(x, heightOf(level), z)) return Move.WALK;
  return isWet ? Move.SWIM : Move.CLIMB;
}
