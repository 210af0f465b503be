import { EntityPathfinder, Goals, type MobPreset, MobTraversalProfile } from '@mobwise/nav-core';
import { type BoundingBox, boxCollides, type Point, raycast, type VoxelWorld } from '@mobwise/world-core';

/** Floors on which nobody would be posted, and things that nobody would be posted in. */
const BAD_FLOOR = /leaves|magma_block|cactus|campfire|_fence|_wall\b|dripstone\[|cauldron|lily_pad|bamboo\[/;
const BAD_AIR = /:(lava|(soul_)?fire|sweet_berry|powder_snow|cobweb)/;
const WATER = /:(water(\[|$)|bubble_column|kelp|(tall_)?seagrass)|waterlogged=true/;

export function isWater(state: string): boolean {
  return WATER.test(state);
}

/** A place on the map. */
export interface Column {
  readonly x: number;
  readonly z: number;
}

/** The first surface in a column at or below `fromY`, as a point in the middle of the column. */
function surfaceBelow(world: VoxelWorld, x: number, fromY: number, z: number): Point | undefined {
  const from = { x: Math.floor(x) + 0.5, y: fromY, z: Math.floor(z) + 0.5 };
  if (fromY <= world.minY || !world.isLoaded(from)) return undefined;
  const hit = raycast(world, from, { ...from, y: world.minY - 1 });
  // Shapes are in sixteenths and halves of them. Rounding undoes the ray's arithmetic.
  return hit && { ...from, y: Math.round(hit.point.y * 32) / 32 };
}

/** The top of the highest shape in a column. */
export function skyline(world: VoxelWorld, x: number, z: number): Point | undefined {
  return surfaceBelow(world, x, world.minY + world.height, z);
}

/** Whether a box that rests at this point is dry, safe and clear of blocks. */
export function isFitToStand(world: VoxelWorld, feet: Point, box: BoundingBox): boolean {
  const floor = world.getBlock({ ...feet, y: feet.y - 0.01 })!;
  const air = world.getBlock(feet)!;
  return !BAD_FLOOR.test(floor) && !BAD_AIR.test(air) && !isWater(air) && !boxCollides(world, feet, box);
}

/** The dry, safe places in a column where a box can stand, from `top` down to `bottom`. */
export function* standingPlaces(
  world: VoxelWorld,
  column: Column,
  { top, bottom }: { readonly top: number; readonly bottom: number },
  box: BoundingBox,
): Generator<Point> {
  for (let y = top; y >= bottom; ) {
    const feet = surfaceBelow(world, column.x, y, column.z);
    if (feet === undefined || feet.y < bottom) return;
    if (isFitToStand(world, feet, box)) yield feet;
    y = feet.y - 1;
  }
}

/** The highest standing place within `reach` blocks above or below a point, in its column. */
export function groundNear(world: VoxelWorld, point: Point, reach: number, box: BoundingBox): Point | undefined {
  const [highest] = standingPlaces(world, point, { top: point.y + reach, bottom: point.y - reach }, box);
  return highest;
}

export function distance(a: Point, b: Point): number {
  const [x, y, z] = [a.x - b.x, a.y - b.y, a.z - b.z];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The distance on the map, whatever the heights. */
export function apart(a: Column, b: Column): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

export function chunkCentres(world: VoxelWorld): Column[] {
  return world.chunks().map(({ x, z }) => ({ x: x * 16 + 8, z: z * 16 + 8 }));
}

/** Offsets from a centre in widening squares, `step` apart, out to `radius`. */
export function* spiral(radius: number, step: number): Generator<Column> {
  yield { x: 0, z: 0 };
  for (let ring = step; ring <= radius; ring += step) {
    for (let along = -ring; along < ring; along += step) {
      yield* [
        { x: along, z: -ring },
        { x: ring, z: along },
        { x: -along, z: ring },
        { x: -ring, z: -along },
      ];
    }
  }
}

/** How to flood: cheapest place first, keeping out of water, until a budget is spent. */
const FLOOD_LIMITS = { maxPathLength: Number.POSITIVE_INFINITY, heuristicWeight: 0 };
const NEVER_REACHED = 1e6;

/** Up to `count` places that a mob can reach on foot from `start`, nearest first: a search that has nothing to find. */
export function reachablePlaces(world: VoxelWorld, start: Point, traversal: MobPreset, count: number): Point[] {
  const places: Point[] = [];
  new EntityPathfinder().findPath(
    {
      ...traversal,
      world,
      start,
      goal: Goals.awayFrom(start, NEVER_REACHED),
      mode: 'GROUND',
      profile: MobTraversalProfile.derive(traversal.profile, { costs: { WATER: -1 } }),
      capabilities: { ...traversal.capabilities, climb: false },
      limits: { ...FLOOD_LIMITS, maxVisited: count },
    },
    { onVisit: ({ x, y, z }) => places.push({ x, y, z }) },
  );
  return places;
}
