import { EntityPathfinder } from '@mobwise/nav-core';
import type { Probe } from '@mobwise/protocol';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { explainResult } from '../core/explain-stop';
import type { MobType } from '../core/mob-type';

/** A probe runs on the tick thread, where `onVisit` can watch it, so it is held to a small part of a tick. */
const LIMITS = { maxPathLength: 384, maxVisited: 20_000 };
const MAX_CELLS_SHOWN = 10_000;

const pathfinder = new EntityPathfinder();

/** One search, laid open. It runs twice: once to be timed, and once to be watched, which is slower. */
export function probeRoute(world: VoxelWorld, start: Point, goal: Point, kind: MobType): Probe {
  const request = { world, start, goal, limits: LIMITS, ...kind.traversal };
  const began = performance.now();
  const result = pathfinder.findPath(request);
  const micros = Math.round((performance.now() - began) * 1000);

  const searched: number[] = [];
  const watched = { ...request, limits: { ...LIMITS, maxVisited: MAX_CELLS_SHOWN } };
  pathfinder.findPath(watched, {
    onVisit: ({ x, y, z }) => searched.push(Math.floor(x), Math.floor(y), Math.floor(z)),
  });

  const { status, stop, nodes, visited } = result;
  return { status, stop, explanation: explainResult(result), nodes, visited, searched, micros };
}
