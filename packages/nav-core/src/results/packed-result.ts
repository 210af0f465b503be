import { createResult, MOVEMENTS, type PathNode, type PathResult, PathStatus, PathStop } from './path-result';

const STATUSES = Object.keys(PathStatus) as readonly PathStatus[];
const STOPS = Object.keys(PathStop) as readonly PathStop[];

/** A packed result is status, stop, cost, visited, the goal's x, y, z (NaN for none) and a count of nodes. */
const HEADER = 8;
/** Then come x, y, z and movement for each node. Doubles keep every figure exactly as the search gave it. */
const NODE = 4;

/** How many numbers a result takes. */
export function packedLength(result: PathResult): number {
  return HEADER + result.nodes.length * NODE;
}

/** Writes a result for another thread, but for its `reason` or `error`. */
export function packResult(result: PathResult, out: Float64Array, at: number): void {
  const { goal, nodes } = result;
  out[at] = STATUSES.indexOf(result.status);
  out[at + 1] = STOPS.indexOf(result.stop);
  out[at + 2] = result.cost;
  out[at + 3] = result.visited;
  out[at + 4] = goal?.x ?? Number.NaN;
  out[at + 5] = goal?.y ?? Number.NaN;
  out[at + 6] = goal?.z ?? Number.NaN;
  out[at + 7] = nodes.length;
  for (let index = 0, to = at + HEADER; index < nodes.length; index++, to += NODE) {
    const node = nodes[index]!;
    out[to] = node.x;
    out[to + 1] = node.y;
    out[to + 2] = node.z;
    out[to + 3] = MOVEMENTS.indexOf(node.movement);
  }
}

export function unpackResult(packed: Float64Array, at: number): PathResult {
  const nodes = new Array<PathNode>(packed[at + 7]! | 0);
  for (let index = 0, from = at + HEADER; index < nodes.length; index++, from += NODE) {
    nodes[index] = {
      x: packed[from]!,
      y: packed[from + 1]!,
      z: packed[from + 2]!,
      movement: MOVEMENTS[packed[from + 3]! | 0]!,
    };
  }
  const goal = Number.isNaN(packed[at + 4])
    ? undefined
    : { x: packed[at + 4]!, y: packed[at + 5]!, z: packed[at + 6]! };
  const [status, stop] = [STATUSES[packed[at]!]!, STOPS[packed[at + 1]!]!];
  return createResult(status, stop, nodes, packed[at + 2]!, packed[at + 3]!, goal);
}
