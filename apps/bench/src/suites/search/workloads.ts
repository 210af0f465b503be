import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateTown } from '@mobwise/demo-server';
import { EntityPathfinder, type NavigationRequest } from '@mobwise/nav-core';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { type Build, copyInto, OWN_BUILD } from '../../builds';
import { pick, seededRandom } from '../../random';
import type { BenchContext } from '../../suite';

export const HUMANOID = { width: 0.6, height: 1.95 };

/** How far apart the ends of a pair are, in blocks, and the path length allowed. */
const CLASSES = {
  near: { min: 8, max: 16, pathLength: 64, count: 60 },
  mid: { min: 24, max: 48, pathLength: 64, count: 60 },
  far: { min: 80, max: 120, pathLength: 192, count: 25 },
} as const;
export type ClassName = keyof typeof CLASSES;
export const CLASS_NAMES = Object.keys(CLASSES) as ClassName[];

export type Pair = readonly [start: Point, goal: Point];
export type Pairs = Readonly<Record<ClassName, readonly Pair[]>>;

export interface Workload {
  readonly name: string;
  readonly world: VoxelWorld;
  readonly pairs: Pairs;
  /** The same world again, with nothing memoised. The default is this checkout's build. */
  reload(build?: Build): Promise<VoxelWorld>;
}

export function byClass<T>(make: (name: ClassName) => T): Record<ClassName, T> {
  return { near: make('near'), mid: make('mid'), far: make('far') };
}

/** Requests with default options but for the class's path length. */
export function requestsFor(world: VoxelWorld, pairs: Pairs, name: ClassName): NavigationRequest[] {
  const limits = { maxPathLength: CLASSES[name].pathLength };
  return pairs[name].map(([start, goal]) => ({ world, start, goal, box: HUMANOID, limits }));
}

/** The highest block of a column that is not air or a plant, and where a mob would stand on it. */
export function surfaceAt(world: VoxelWorld, x: number, z: number): { point: Point; block: string } | undefined {
  for (let y = world.minY + world.height - 1; y >= world.minY; y--) {
    const block = world.getBlock({ x, y, z });
    if (block === undefined) return undefined;
    if (block === 'minecraft:air' || (world.collisionShape(block).length === 0 && !/water|lava/.test(block))) continue;
    return { point: { x: x + 0.5, y: y + 1, z: z + 0.5 }, block };
  }
  return undefined;
}

/** Draws pairs of points on open ground that lie `min` to `max` blocks apart, until `count` of them pass the test. */
export function drawApart(
  world: VoxelWorld,
  random: () => number,
  { min, max, count }: { readonly min: number; readonly max: number; readonly count: number },
  accepts: (pair: Pair) => boolean,
): Pair[] {
  const chunks = world.chunks().sort((a, b) => a.x - b.x || a.z - b.z);
  const groundAt = (x: number, z: number): Point | undefined => {
    const surface = surfaceAt(world, Math.floor(x), Math.floor(z));
    return surface && !/leaves|water|lava/.test(surface.block) ? surface.point : undefined;
  };
  const pairs: Pair[] = [];
  for (let tries = 0; pairs.length < count && tries < count * 200; tries++) {
    const chunk = pick(chunks, random);
    const [bearing, distance] = [random() * 2 * Math.PI, min + random() * (max - min)];
    const start = groundAt((chunk.x + random()) * 16, (chunk.z + random()) * 16);
    const goal = start && groundAt(start.x + Math.cos(bearing) * distance, start.z + Math.sin(bearing) * distance);
    if (start && goal && accepts([start, goal])) pairs.push([start, goal]);
  }
  return pairs;
}

/** Pairs of each class, each of which an exact search solves within the class's limit. */
export function drawPairs(world: VoxelWorld, seed: number): Pairs {
  const random = seededRandom(seed);
  const pathfinder = new EntityPathfinder();
  return byClass((name) => {
    const limits = { maxPathLength: CLASSES[name].pathLength, heuristicWeight: 1 };
    const isSolvable = ([start, goal]: Pair): boolean =>
      pathfinder.findPath({ world, start, goal, box: HUMANOID, limits }).found;
    return drawApart(world, random, CLASSES[name], isSolvable);
  });
}

type StoredPoint = [number, number, number];
type StoredWorkload = { world: string } & Record<ClassName, [StoredPoint, StoredPoint][]>;

async function readWorkload(shared: string, name: string): Promise<Workload> {
  const stored: StoredWorkload = JSON.parse(readFileSync(join(shared, 'workloads', `${name}.json`), 'utf8'));
  const point = ([x, y, z]: StoredPoint): Point => ({ x, y, z });
  const reload = async (build = OWN_BUILD): Promise<VoxelWorld> =>
    (await build.loadAnvil(join(shared, 'data', stored.world))).world;
  const pairs = byClass((each) => stored[each].map(([start, goal]): Pair => [point(start), point(goal)]));
  return { name, world: await reload(), pairs, reload };
}

export async function loadWorkloads({ shared }: Pick<BenchContext, 'shared'>): Promise<Workload[]> {
  if (shared !== undefined) return [await readWorkload(shared, 'hills'), await readWorkload(shared, 'wilds')];
  const reload = async (build = OWN_BUILD): Promise<VoxelWorld> => copyInto(build, generateTown().world);
  const world = await reload();
  return [{ name: 'town', world, pairs: drawPairs(world, 0), reload }];
}
