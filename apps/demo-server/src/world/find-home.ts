import { EntityPathfinder, type MobPreset } from '@mobwise/nav-core';
import type { BoundingBox, Point, VoxelWorld } from '@mobwise/world-core';
import {
  apart,
  type Column,
  chunkCentres,
  groundNear,
  isFitToStand,
  reachablePlaces,
  skyline,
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
/** A place with more than this overhead is in a cave, and not under a roof or a tree. */
const CAVE_DEPTH = 12;
const WAY_BACK = { maxPathLength: 256, maxVisited: 2 * ROOMY };
const PLATFORM_RADIUS = 7;

/** The highest place to stand in each of a few columns around each centre, no more than `depth` under the skyline. */
function* topPlaces(
  world: VoxelWorld,
  centres: readonly Column[],
  top: number,
  depth: number,
  box: BoundingBox,
): Generator<Point> {
  for (const centre of centres) {
    for (const offset of spiral(6, 6)) {
      const column = { x: centre.x + offset.x, z: centre.z + offset.z };
      const bottom = Math.max(world.minY, (skyline(world, column.x, column.z)?.y ?? top) - depth);
      const [highest] = standingPlaces(world, column, { top, bottom }, box);
      if (highest !== undefined) yield highest;
    }
  }
}

/** Places to try, nearest first: the point itself, the columns around it, a few in every chunk, and caves last. */
function* candidates(world: VoxelWorld, near: Column | Point, dimension: string, { box }: MobPreset): Generator<Point> {
  const exact = 'y' in near ? groundNear(world, near, 2, box) : undefined;
  if (exact !== undefined) yield exact;
  const centres = [near, ...chunkCentres(world).sort((a, b) => apart(a, near) - apart(b, near))];
  const isNether = dimension === 'the_nether';
  const top = isNether ? NETHER_CEILING : world.minY + world.height;
  if (!isNether) yield* topPlaces(world, centres, top, CAVE_DEPTH, box);
  yield* topPlaces(world, centres, top, Number.POSITIVE_INFINITY, box);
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
  const tried = new Set<string>();
  const keyOf = ({ x, y, z }: Point): string => `${Math.floor(x)},${Math.floor(y)},${Math.floor(z)}`;
  let best: { home: Point | undefined; room: number } = { home: undefined, room: CRAMPED - 1 };
  let floods = 0;
  for (const start of candidates(world, near, dimension, traversal)) {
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
