import type { Goal, PathNode } from '@mobwise/nav-core';
import { cornersWithinPatch, hasEdits, isOffCentre, isPointGoal } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import { distanceSquared, sweepBlocks } from '@mobwise/world-core/internal';
import { MOVES } from './moves';
import type { PathFollower } from './path-follower';
import { readNode } from './path-segment';

/** A mob this near to a segment's line, in blocks, is on it. */
const ON_LINE = 0.3;
/** The furthest that a mob goes straight across open ground to get on to a route. */
const CROSSING_RANGE = 10;
/** A plan is joined only at its first few nodes, so that one which comes back past its start is walked in full. */
const PLAN_ENTRANCE = 3;

/** How far a mob is from a segment, or infinity if it could not simply carry on along it. */
function offsetFromSegment({ motor }: PathFollower, from: PathNode, to: PathNode): number {
  const { position, stepHeight } = motor.mob;
  const [dx, dy, dz] = [to.x - from.x, motor.footing.free ? to.y - from.y : 0, to.z - from.z];
  const along = (position.x - from.x) * dx + (position.y - from.y) * dy + (position.z - from.z) * dz;
  const share = Math.max(0, Math.min(along / (dx * dx + dy * dy + dz * dz) || 0, 1));
  const across = Math.sqrt((from.x + dx * share - position.x) ** 2 + (from.z + dz * share - position.z) ** 2);
  if (motor.footing.free) return Math.max(across, Math.abs(from.y + dy * share - position.y));
  const outside = Math.max(Math.min(from.y, to.y) - position.y, position.y - Math.max(from.y, to.y), 0);
  return outside > Math.max(stepHeight, 0.5) ? Number.POSITIVE_INFINITY : across + outside / 100;
}

function stepOnToSegment(follower: PathFollower, nodes: readonly PathNode[], count: number): boolean {
  let best = 0;
  let least = ON_LINE;
  for (let index = 1; index < count; index++) {
    const offset = offsetFromSegment(follower, nodes[index - 1]!, nodes[index]!);
    // The earlier segment wins a tie: it is done at once if the mob is truly at its end.
    if (offset < least - 1e-9) {
      best = index;
      least = offset;
    }
  }
  if (best > 0) follower.take(nodes, best, nodes[best - 1]!);
  return best > 0;
}

function crossToRoute(follower: PathFollower, nodes: readonly PathNode[], count: number): boolean {
  const { shortcutTest, motor } = follower;
  const { position } = motor.mob;
  let nearest = 0;
  for (let index = 1; index < count; index++) {
    if (distanceSquared(nodes[index]!, position) < distanceSquared(nodes[nearest]!, position)) nearest = index;
  }
  const range = follower.exact ? 1 : CROSSING_RANGE;
  shortcutTest.from.copy(position);
  for (let index = Math.min(nearest + 2, nodes.length - 1); index >= nearest; index--) {
    const node = nodes[index]!;
    if (MOVES[node.movement].startsFrom === 'FLOOR' || distanceSquared(node, position) > range * range) continue;
    readNode(shortcutTest.to, node);
    if (hasEdits(node) || !shortcutTest.isClear()) continue;
    follower.take(nodes, index);
    return true;
  }
  return false;
}

/** Puts a mob on a route at the place where it now is, with no doubling back. False if it is not by the route. */
export function joinNearby(follower: PathFollower, nodes: readonly PathNode[], amongFirst = nodes.length): boolean {
  const count = Math.min(amongFirst, nodes.length);
  return (
    follower.motor.supported &&
    follower.canStopNow &&
    (stepOnToSegment(follower, nodes, count) || crossToRoute(follower, nodes, count))
  );
}

/** Keeps the present route as far as `seam`, where the new one starts. False if the mob has passed it. */
function joinAtSeam(follower: PathFollower, nodes: readonly PathNode[], seam: PathNode | undefined): boolean {
  const end = seam === undefined ? -1 : follower.nodes.indexOf(seam, follower.index);
  if (end < 0 || distanceSquared(seam!, nodes[0]!) > ON_LINE ** 2) return false;
  follower.extend([...follower.nodes.slice(follower.index, end + 1), ...nodes.slice(1)], 0);
  return true;
}

/** Whether a route's first node is no more than a step and a hop away. */
function isNearStart({ motor }: PathFollower, [start]: readonly PathNode[]): boolean {
  const { position, jumpHeight, box } = motor.mob;
  const across = Math.hypot(start!.x - position.x, start!.z - position.z);
  return across <= 0.75 + box.width / 2 && start!.y - position.y <= jumpHeight;
}

/** The corners of a way from a route's first or last node to a point in the same patch of standing room. */
function cornersFrom({ motor, settings }: PathFollower, node: PathNode, point: Point): PathNode[] | undefined {
  const { mode, capabilities, profile } = settings;
  return cornersWithinPatch(motor.blocks, { box: motor.mob.box, mode, capabilities, profile }, node, point);
}

/** Heads for a route's first node, round any post that stands between it and the mob. */
function takeFromStart(follower: PathFollower, nodes: readonly PathNode[]): void {
  const { blocks, mob } = follower.motor;
  const first = nodes[0]!;
  const isBlocked = sweepBlocks(blocks, { x: mob.position.x, y: first.y, z: mob.position.z }, first, mob.box) < 1;
  const corners = isBlocked ? cornersFrom(follower, first, mob.position) : undefined;
  follower.take(corners === undefined ? nodes : [...corners.reverse(), ...nodes], 0);
}

/** Puts a mob on a plan that starts near by. */
export function joinPlan(follower: PathFollower, nodes: readonly PathNode[]): void {
  const { motor } = follower;
  motor.footing.read(motor.blocks, motor.mob);
  // A mob in mid-leap lands first, and goes to the plan's start from there.
  if (!follower.canStopNow && follower.hasRoute) follower.extend([follower.nodes[follower.index]!, ...nodes], 0);
  else if (!joinNearby(follower, nodes, PLAN_ENTRANCE)) takeFromStart(follower, nodes);
}

/**
 * Puts a mob on the route that was searched for from `seam`, or else from the `place` where it then was.
 * Returns false if it has moved too far since.
 */
export function joinAnswer(
  follower: PathFollower,
  nodes: readonly PathNode[],
  seam: PathNode | undefined,
  place: Point,
): boolean {
  if (joinNearby(follower, nodes) || joinAtSeam(follower, nodes, seam)) return true;
  const { x, z } = follower.motor.mob.position;
  // A mob that has stood waiting for this route heads for its first node, however far up or down that is.
  const hasWaited = !follower.hasRoute && seam === undefined && Math.hypot(place.x - x, place.z - z) < 1;
  if (!hasWaited && !isNearStart(follower, nodes)) return false;
  takeFromStart(follower, nodes);
  return true;
}

/** A route ends at the centre of a cell, or in the roomiest part of a pocket. Where the ground allows, this adds a last step to the very point. */
export function withExactEnd(
  follower: PathFollower,
  nodes: readonly PathNode[],
  goal: Goal,
  reachRange: number,
): readonly PathNode[] {
  const end = nodes.at(-1)!;
  if (follower.exact || !isPointGoal(goal) || reachRange > 0 || MOVES[end.movement] !== MOVES.WALK) return nodes;
  const across = Math.hypot(goal.x - end.x, goal.z - end.z);
  const last: PathNode = { x: goal.x, y: end.y, z: goal.z, movement: 'WALK' };
  const corners = across >= 0.3 && isOffCentre(end) ? cornersFrom(follower, end, last) : undefined;
  if (corners !== undefined) return [...nodes, ...corners, last];
  if (across < 0.3 || across > 1) return nodes;
  const { shortcutTest } = follower;
  readNode(shortcutTest.from, end);
  readNode(shortcutTest.to, last);
  return shortcutTest.isClear() ? [...nodes, last] : nodes;
}
