import type { PathNode } from '@mobwise/nav-core';
import { distance } from '@mobwise/world-core/internal';

/** No planned leg but a drop is longer than this, in blocks. A plan that was written by hand may have any. */
const LONG_LEG = 16;
const PIECE = 4;
/** A drop goes no further sideways than this. */
const DROP_RUN = 2;
/** The most blocks that the long legs of one plan may add up to. */
const MAX_TOTAL = 100_000;

function isDrop(from: PathNode, to: PathNode): boolean {
  return to.y < from.y && Math.hypot(to.x - from.x, to.z - from.z) <= DROP_RUN;
}

/**
 * The same route with each long leg cut into pieces, because a follower scans the box round its whole segment on every
 * tick. Undefined if the long legs add up to more than `MAX_TOTAL`.
 */
export function withShortLegs(nodes: readonly PathNode[]): readonly PathNode[] | undefined {
  const route: PathNode[] = [];
  let total = 0;
  for (const to of nodes) {
    const from = route.at(-1) ?? to;
    const length = distance(from, to);
    if (length > LONG_LEG) total += length;
    if (total > MAX_TOTAL) return undefined;
    const pieces = length > LONG_LEG && !isDrop(from, to) ? Math.ceil(length / PIECE) : 1;
    for (let piece = 1; piece < pieces; piece++) {
      const along = (axis: 'x' | 'y' | 'z'): number => from[axis] + ((to[axis] - from[axis]) * piece) / pieces;
      route.push({ x: along('x'), y: along('y'), z: along('z'), movement: to.movement });
    }
    route.push(to);
  }
  return route.length === nodes.length ? nodes : route;
}
