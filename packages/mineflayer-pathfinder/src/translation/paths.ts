import type { PathNode, PathResult } from '@mobwise/nav-core';
import { Vec3 } from 'vec3';
import { Move } from '../move';

export interface ComputedPath {
  /** `partial` means that there is more to come. */
  status: 'noPath' | 'timeout' | 'success' | 'partial';
  cost: number;
  /** Milliseconds since the search was asked for. */
  time: number;
  visitedNodes: number;
  /** The same as `visitedNodes`, as the planner does not count the others. */
  generatedNodes: number;
  /** Without the start. */
  path: Move[];
  /** The search itself, where there is one on this thread. It has no public members. */
  context: object;
}

export type PartiallyComputedPath = ComputedPath;

export type Route = Pick<PathResult, 'nodes' | 'cost' | 'visited'>;

export const NO_ROUTE: Route = { nodes: [], cost: 0, visited: 0 };

function moveTo(node: PathNode, from: PathNode, remainingBlocks: number): Move {
  const move = new Move(node.x, node.y, node.z);
  const [dx, dz] = [Math.round(node.x - from.x), Math.round(node.z - from.z)];
  // A tower is built on the block below, and a bridge against the block behind.
  const dy = dx === 0 && dz === 0 ? 1 : 0;
  move.cost = move.distanceTo(new Vec3(from.x, from.y, from.z));
  move.remainingBlocks = remainingBlocks;
  move.toBreak = (node.dig ?? []).map(({ x, y, z }) => new Vec3(x, y, z));
  move.toPlace = (node.place ?? []).map(({ x, y, z }) => ({ x: x - dx, y: y - dy, z: z - dz, dx, dy, dz }));
  move.parkour = node.movement === 'JUMP';
  return move;
}

export function computedPath(
  status: PartiallyComputedPath['status'],
  { nodes, cost, visited }: Route,
  { blocks, time, context = {} }: { blocks: number; time: number; context?: object },
): PartiallyComputedPath {
  let remaining = blocks;
  const path = nodes.slice(1).map((node, index) => {
    remaining -= node.place?.length ?? 0;
    return moveTo(node, nodes[index]!, remaining);
  });
  return { status, cost, time, visitedNodes: visited, generatedNodes: visited, path, context };
}
