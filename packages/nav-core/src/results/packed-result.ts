import type { Point } from '@mobwise/world-core';
import {
  createResult,
  hasEdits,
  MOVEMENTS,
  type PathNode,
  type PathResult,
  PathStatus,
  PathStop,
  withEdits,
} from './path-result';
import { proofReachOf, withProofReach } from './proof-reach';

const STATUSES = Object.keys(PathStatus) as readonly PathStatus[];
const STOPS = Object.keys(PathStop) as readonly PathStop[];

/** A packed result is status, stop, cost, visited, the goal's x, y, z (NaN for none), a count of nodes and its proof's reach. */
const HEADER = 9;
/** Then come x, y, z and movement for each node. Doubles keep every figure exactly as the search gave it. */
const NODE = 4;
/** Added to the movement of a node that has edits. Two counts follow it, and then x, y, z for each dig and placement. */
const EDITED = 256;

function editsLength({ dig = [], place = [] }: PathNode): number {
  return 2 + 3 * (dig.length + place.length);
}

function packEdits({ dig = [], place = [] }: PathNode, out: Float64Array, at: number): void {
  out.set([dig.length, place.length, ...[...dig, ...place].flatMap(({ x, y, z }) => [x, y, z])], at);
}

function unpackEdits(node: PathNode, packed: Float64Array, at: number): PathNode {
  const cells: Point[] = [];
  for (let from = at + 2; cells.length < packed[at]! + packed[at + 1]!; from += 3)
    cells.push({ x: packed[from]!, y: packed[from + 1]!, z: packed[from + 2]! });
  return withEdits(node, cells.slice(0, packed[at]), cells.slice(packed[at]));
}

/** How many numbers a result takes. */
export function packedLength(result: PathResult): number {
  let length = HEADER + result.nodes.length * NODE;
  for (const node of result.nodes) if (hasEdits(node)) length += editsLength(node);
  return length;
}

/** Writes a result for another thread. Its `reason` and `error` are left out. */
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
  out[at + 8] = proofReachOf(result);
  for (let index = 0, to = at + HEADER; index < nodes.length; index++, to += NODE) {
    const node = nodes[index]!;
    out[to] = node.x;
    out[to + 1] = node.y;
    out[to + 2] = node.z;
    out[to + 3] = MOVEMENTS.indexOf(node.movement);
    if (!hasEdits(node)) continue;
    out[to + 3]! += EDITED;
    packEdits(node, out, to + NODE);
    to += editsLength(node);
  }
}

export function unpackResult(packed: Float64Array, at: number): PathResult {
  const nodes = new Array<PathNode>(packed[at + 7]! | 0);
  for (let index = 0, from = at + HEADER; index < nodes.length; index++, from += NODE) {
    const code = packed[from + 3]! | 0;
    nodes[index] = {
      x: packed[from]!,
      y: packed[from + 1]!,
      z: packed[from + 2]!,
      movement: MOVEMENTS[code & ~EDITED]!,
    };
    if (code < EDITED) continue;
    nodes[index] = unpackEdits(nodes[index]!, packed, from + NODE);
    from += editsLength(nodes[index]!);
  }
  const goal = Number.isNaN(packed[at + 4])
    ? undefined
    : { x: packed[at + 4]!, y: packed[at + 5]!, z: packed[at + 6]! };
  const [status, stop] = [STATUSES[packed[at]!]!, STOPS[packed[at + 1]!]!];
  return withProofReach(createResult(status, stop, nodes, packed[at + 2]!, packed[at + 3]!, goal), packed[at + 8]!);
}
