import { setTimeout } from 'node:timers/promises';
import { EntityPathfinder, type NavigationRequest, type PathResult } from '@mobwise/nav-core';
import type { Probe } from '@mobwise/protocol';
import type { Point } from '@mobwise/world-core';
import { explainResult } from '../core/explain-stop';
import type { Instance } from '../core/instance';
import type { MobType } from '../core/mob-type';
import { explainEnds } from './probe-ends';

const LIMITS = { maxPathLength: 384, maxVisited: 20_000 };
const MAX_CELLS_SHOWN = 10_000;
/** The longest that a probe holds the tick thread at a time, and how long it then leaves it alone. */
const SLICE_MILLIS = 8;
const MAX_WATCHED_PASSES = 12;

const pathfinder = new EntityPathfinder();

/** On this thread if it is quick, which gives its time without a trip to a worker. Otherwise on the pool. */
async function timedSearch(level: Instance, request: NavigationRequest): Promise<[PathResult, micros: number]> {
  let began = performance.now();
  let result = pathfinder.findPath(request, { timeoutMs: SLICE_MILLIS });
  if (result.status === 'TIMED_OUT') {
    began = performance.now();
    result = await level.navigation.submit(request);
  }
  return [result, Math.round((performance.now() - began) * 1000)];
}

/**
 * The cells that a search visits, as x, y, z, x, y, z… Only this thread can watch one, so it runs for a slice at a
 * time. Each pass starts again and gets further, because the planner keeps the moves that it has worked out.
 */
async function watchedSearch(request: NavigationRequest): Promise<number[]> {
  const capped = { ...request, limits: { ...LIMITS, maxVisited: MAX_CELLS_SHOWN } };
  for (let pass = 1; ; pass++) {
    const cells: number[] = [];
    const { status } = pathfinder.findPath(capped, {
      timeoutMs: SLICE_MILLIS,
      onVisit: ({ x, y, z }) => cells.push(Math.floor(x), Math.floor(y), Math.floor(z)),
    });
    if (status !== 'TIMED_OUT' || pass === MAX_WATCHED_PASSES) return cells;
    await setTimeout(SLICE_MILLIS);
  }
}

function explainSearch(result: PathResult): string {
  const proof = ' The search stopped as soon as it had shown that the start or the goal is shut in.';
  return explainResult(result) + (result.stop === 'FRONTIER_EXHAUSTED' ? proof : '');
}

/** One search, with its time, the cells that it visited, and why it ended. */
export async function probeRoute(level: Instance, from: Point, to: Point, kind: MobType): Promise<Probe> {
  const { world } = level;
  const request = { world, start: from, goal: to, limits: LIMITS, ...kind.traversal };
  const [result, micros] = await timedSearch(level, request);
  const searched = await watchedSearch(request);
  const { status, stop, nodes, visited } = result;
  const explanation = (status === 'PARTIAL' && explainEnds(world, from, to, kind)) || explainSearch(result);
  return { from, to, mob: kind.name, status, stop, explanation, nodes, visited, searched, micros };
}
