import type { PathNode } from '@mobwise/nav-core';
import { distanceSquared } from '@mobwise/world-core/internal';
import type { Follower } from './follower';
import { readNode } from './leg';

/** A mob this near to a leg's line, in blocks, is on it. */
const ON_LINE = 0.3;
/** The furthest that a mob goes straight across open ground to get on to a route. */
const CROSSING_RANGE = 10;

/** How far a mob is from a leg, or infinity if it could not simply carry on along it. */
function offsetFromLeg({ drive }: Follower, from: PathNode, to: PathNode): number {
  const { position, stepHeight } = drive.mob;
  const [dx, dy, dz] = [to.x - from.x, drive.footing.free ? to.y - from.y : 0, to.z - from.z];
  const along = (position.x - from.x) * dx + (position.y - from.y) * dy + (position.z - from.z) * dz;
  const share = Math.max(0, Math.min(along / (dx * dx + dy * dy + dz * dz) || 0, 1));
  const across = Math.sqrt((from.x + dx * share - position.x) ** 2 + (from.z + dz * share - position.z) ** 2);
  if (drive.footing.free) return Math.max(across, Math.abs(from.y + dy * share - position.y));
  const outside = Math.max(Math.min(from.y, to.y) - position.y, position.y - Math.max(from.y, to.y), 0);
  return outside > Math.max(stepHeight, 0.5) ? Number.POSITIVE_INFINITY : across + outside / 100;
}

function stepOnToLeg(follower: Follower, nodes: readonly PathNode[], count: number): boolean {
  let best = 0;
  let least = ON_LINE;
  for (let index = 1; index < count; index++) {
    const offset = offsetFromLeg(follower, nodes[index - 1]!, nodes[index]!);
    // The earlier leg wins a tie: it is done at once if the mob is truly at its end.
    if (offset < least - 1e-9) {
      best = index;
      least = offset;
    }
  }
  if (best > 0) follower.take(nodes, best, nodes[best - 1]!);
  return best > 0;
}

function crossToRoute(follower: Follower, nodes: readonly PathNode[], count: number): boolean {
  const { openWay, drive } = follower;
  const { position } = drive.mob;
  let nearest = 0;
  for (let index = 1; index < count; index++) {
    if (distanceSquared(nodes[index]!, position) < distanceSquared(nodes[nearest]!, position)) nearest = index;
  }
  const range = follower.exact ? 1 : CROSSING_RANGE;
  openWay.from.copy(position);
  for (let index = Math.min(nearest + 2, nodes.length - 1); index >= nearest; index--) {
    const node = nodes[index]!;
    if (node.movement === 'JUMP' || distanceSquared(node, position) > range * range) continue;
    readNode(openWay.to, node);
    if (!openWay.isClear()) continue;
    follower.take(nodes, index);
    return true;
  }
  return false;
}

/** Puts a mob on a route at the place where it now is, with no doubling back. False if it is not by the route. */
export function joinNearby(follower: Follower, nodes: readonly PathNode[], amongFirst = nodes.length): boolean {
  const count = Math.min(amongFirst, nodes.length);
  return (
    follower.drive.supported &&
    !follower.isCommitted &&
    (stepOnToLeg(follower, nodes, count) || crossToRoute(follower, nodes, count))
  );
}

/** Keeps the present route as far as `seam`, where the new one starts. False if the mob has passed it. */
export function joinAtSeam(follower: Follower, nodes: readonly PathNode[], seam: PathNode | undefined): boolean {
  const end = seam === undefined ? -1 : follower.nodes.indexOf(seam, follower.index);
  if (end < 0 || distanceSquared(seam!, nodes[0]!) > ON_LINE ** 2) return false;
  follower.extend([...follower.nodes.slice(follower.index, end + 1), ...nodes.slice(1)], 0);
  return true;
}

/** Whether a route's first node is no more than a step and a hop away. */
export function isByStart({ drive }: Follower, [start]: readonly PathNode[]): boolean {
  const { position, jumpHeight, box } = drive.mob;
  const across = Math.hypot(start!.x - position.x, start!.z - position.z);
  return across <= 0.75 + box.width / 2 && start!.y - position.y <= jumpHeight;
}
