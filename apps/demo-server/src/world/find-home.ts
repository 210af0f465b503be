import { EntityPathfinder, type MobPreset } from '@mobwise/nav-core';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import {
  apart,
  type Column,
  chunkCentres,
  groundNear,
  isFitToStand,
  reachablePlaces,
  spiral,
  standingPlaces,
} from './ground';

/** This many connected places is room enough for a show. Fewer may be a roof, a pit or a treetop. */
const ROOMY = 2500;
/** With fewer than this there is no patrolling at all. */
const CRAMPED = 12;
const MAX_FLOODS = 200;
/** The nether's ceiling has bedrock from here up, and nothing on top to guard. */
const NETHER_CEILING = 122;
const WAY_BACK = { maxPathLength: 256, maxVisited: 2 * ROOMY };
const PLATFORM_RADIUS = 7;

/** Places to try, nearest first: the point itself, the columns around it, and then a few in every chunk. */
function* candidates(world: VoxelWorld, near: Column | Point, top: number, { box }: MobPreset): Generator<Point> {
  const exact = 'y' in near ? groundNear(world, near, 2, box) : undefined;
  if (exact !== undefined) yield exact;
  const chunks = chunkCentres(world).sort((a, b) => apart(a, near) - apart(b, near));
  for (const centre of [near, ...chunks]) {
    for (const { x, z } of spiral(6, 6)) {
      const [highest] = standingPlaces(world, { x: centre.x + x, z: centre.z + z }, { top, bottom: world.minY }, box);
      if (highest !== undefined) yield highest;
    }
  }
}

/**
 * A mob can drop from a ledge into plenty of room and never climb back, or drop into a pit on the way. This is the
 * nearest of the flooded places that has a way both to and from most of the others.
 */
function wellConnected(world: VoxelWorld, places: readonly Point[], traversal: MobPreset): Point | undefined {
  const pathfinder = new EntityPathfinder();
  const leads = (start: Point, goal: Point): boolean =>
    pathfinder.findPath({ world, start, goal, limits: WAY_BACK, ...traversal }).found;
  const at = (share: number): Point => places[Math.floor(share * places.length)]!;
  const samples = [0.3, 0.45, 0.6, 0.75, 0.9].map(at);
  const isJoined = (place: Point): boolean =>
    samples.filter((other) => leads(other, place) && leads(place, other)).length > samples.length / 2;
  const nearestFirst = Array.from({ length: 16 }, (_, step) => at((step / 16) ** 2));
  return nearestFirst.find((place) => isFitToStand(world, place, traversal.box) && isJoined(place));
}

/** Open ground near a place: the nearest with room to patrol, or failing that the roomiest. */
export function findHome(
  world: VoxelWorld,
  near: Column | Point,
  dimension: string,
  traversal: MobPreset,
): Point | undefined {
  const top = dimension === 'the_nether' ? NETHER_CEILING : world.minY + world.height;
  const tried = new Set<string>();
  const keyOf = ({ x, y, z }: Point): string => `${Math.floor(x)},${Math.floor(y)},${Math.floor(z)}`;
  let best: { home: Point | undefined; room: number } = { home: undefined, room: CRAMPED - 1 };
  let floods = 0;
  for (const start of candidates(world, near, top, traversal)) {
    if (tried.has(keyOf(start))) continue;
    const places = reachablePlaces(world, start, traversal, ROOMY + 1);
    const joined = places.length > best.room ? wellConnected(world, places, traversal) : undefined;
    if (joined !== undefined) best = { home: joined, room: places.length };
    if (best.room >= ROOMY || ++floods === MAX_FLOODS) break;
    for (const place of places) tried.add(keyOf(place));
  }
  return best.home;
}

/** For an ocean or a void: lays a floor above everything in the nearest chunk, and returns its middle. */
export function layPlatform(world: VoxelWorld, near: Column): Point {
  const { x, z } = chunkCentres(world).reduce((a, b) => (apart(b, near) < apart(a, near) ? b : a));
  const [chunkX, chunkZ] = [x >> 4, z >> 4];
  const highest = world
    .getChunk(chunkX, chunkZ)!
    .findLast(({ palette }) => palette.some((state) => !state.endsWith('air')));
  const y = Math.min(highest === undefined ? 64 : highest.y * 16 + 16, world.minY + world.height - 4);
  const corner = (sign: number, dy: number): Point => ({
    x: x + sign * PLATFORM_RADIUS,
    y: y + dy,
    z: z + sign * PLATFORM_RADIUS,
  });
  world.fill(corner(-1, 1), corner(1, 3), 'air');
  world.fill(corner(-1, 0), corner(1, 0), 'oak_planks');
  return { x: x + 0.5, y: y + 1, z: z + 0.5 };
}
