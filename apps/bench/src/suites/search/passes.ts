import { EntityPathfinder, type NavigationRequest } from '@mobwise/nav-core';
import { timeMicros } from '../../timing';

export const pathfinder: EntityPathfinder = new EntityPathfinder();

/** Keeps the reads of the nodes from being optimised away. */
export const sink = { sum: 0.5 };

/** Runs every request once and reads every node. Returns how many places were expanded. */
export function pass(
  requests: readonly NavigationRequest[],
  planner: Pick<EntityPathfinder, 'findPath'> = pathfinder,
): number {
  let visited = 0;
  for (const request of requests) {
    const result = planner.findPath(request);
    if (result.reason !== undefined) throw new Error(`a timed request was refused: ${result.reason}`);
    let sum = 0;
    for (const node of result.nodes) sum += node.x + node.y + node.z + node.movement.length;
    sink.sum = sum;
    visited += result.visited;
  }
  return visited;
}

/** Mean microseconds a search, over one pass. */
export function passMicros(requests: readonly NavigationRequest[]): number {
  return timeMicros(() => pass(requests)) / requests.length;
}

/** A pass over near pairs is too short to time well, so passes are repeated for this long. */
const WARM_MICROS = 30_000;

/** Mean microseconds a search, once the places that the requests need are memoised. */
export function warmMicros(requests: readonly NavigationRequest[]): number {
  pass(requests);
  let elapsed = 0;
  let passes = 0;
  for (; elapsed < WARM_MICROS; passes++) elapsed += timeMicros(() => pass(requests));
  return elapsed / passes / requests.length;
}
