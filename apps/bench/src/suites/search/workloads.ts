import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateTown } from '@mobwise/demo-server';
import { EntityPathfinder, GroundSearchLimits, type NavigationRequest } from '@mobwise/nav-core';
import { loadAnvil } from '@mobwise/world-adapters';
import type { Point, VoxelWorld } from '@mobwise/world-core';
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
  /** The same world again, with nothing memoised. */
  reload(): Promise<VoxelWorld>;
}

export function byClass<T>(make: (name: ClassName) => T): Record<ClassName, T> {
  return { near: make('near'), mid: make('mid'), far: make('far') };
}

/** Requests with default options but for the class's path length. */
export function requestsFor(world: VoxelWorld, pairs: Pairs, name: ClassName): NavigationRequest[] {
  const limits = GroundSearchLimits.ofPathLength(CLASSES[name].pathLength);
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

/** Pairs on open ground, each of which Dijkstra's search solves within its class's limit. */
export function drawPairs(world: VoxelWorld, seed: number): Pairs {
  const random = seededRandom(seed);
  const chunks = world.chunks().sort((a, b) => a.x - b.x || a.z - b.z);
  const pathfinder = new EntityPathfinder();
  const groundAt = (x: number, z: number): Point | undefined => {
    const surface = surfaceAt(world, Math.floor(x), Math.floor(z));
    return surface && !/leaves|water|lava/.test(surface.block) ? surface.point : undefined;
  };
  return byClass((name) => {
    const { min, max, pathLength, count } = CLASSES[name];
    const limits = { maxPathLength: pathLength, heuristicWeight: 0 };
    const pairs: Pair[] = [];
    for (let tries = 0; pairs.length < count && tries < count * 200; tries++) {
      const chunk = pick(chunks, random);
      const [bearing, distance] = [random() * 2 * Math.PI, min + random() * (max - min)];
      const start = groundAt((chunk.x + random()) * 16, (chunk.z + random()) * 16);
      const goal = start && groundAt(start.x + Math.cos(bearing) * distance, start.z + Math.sin(bearing) * distance);
      if (start && goal && pathfinder.findPath({ world, start, goal, box: HUMANOID, limits }).found)
        pairs.push([start, goal]);
    }
    return pairs;
  });
}

type StoredPoint = [number, number, number];
type StoredWorkload = { world: string } & Record<ClassName, [StoredPoint, StoredPoint][]>;

async function readWorkload(shared: string, name: string): Promise<Workload> {
  const stored: StoredWorkload = JSON.parse(readFileSync(join(shared, 'workloads', `${name}.json`), 'utf8'));
  const point = ([x, y, z]: StoredPoint): Point => ({ x, y, z });
  const reload = async (): Promise<VoxelWorld> => (await loadAnvil(join(shared, 'data', stored.world))).world;
  const pairs = byClass((each) => stored[each].map(([start, goal]): Pair => [point(start), point(goal)]));
  return { name, world: await reload(), pairs, reload };
}

export async function loadWorkloads({ shared }: Pick<BenchContext, 'shared'>): Promise<Workload[]> {
  if (shared !== undefined) return [await readWorkload(shared, 'hills'), await readWorkload(shared, 'wilds')];
  const reload = async (): Promise<VoxelWorld> => generateTown().world;
  const world = await reload();
  return [{ name: 'town', world, pairs: drawPairs(world, 0), reload }];
}
