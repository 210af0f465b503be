import type { Point, VoxelWorld } from '@mobwise/world-core';
import { apart, type Column, chunkCentres, skyline, spiral } from './ground';

const BUILT_BY_HAND =
  /dirt_path|planks|cobblestone|_log\[axis=[xz]|_stairs|_slab|farmland|bricks|_wool|glass|hay_block|concrete|smooth_|cut_/;
/** Each chunk is sampled in 25 columns. */
const SAMPLES = [...spiral(6, 3)];
/** The chunks that count towards a place, which is about what the page's first view takes in. */
const SURROUNDINGS = [...spiral(32, 16)];
/** This many built samples around a place make a settlement. A lone hut or a boulder has fewer. */
const SETTLEMENT = 16;
/** What a sample of bare ground is worth beside a built one, so that with no buildings the widest land wins. */
const BARE_GROUND = 0.001;

export interface Village {
  readonly middle: Point;
  /** Most of its buildings lie within this many blocks. */
  readonly radius: number;
}

export interface Site {
  /** Where to look for open ground. */
  readonly near: Column | Point;
  readonly village?: Village | undefined;
}

interface ChunkSurvey {
  readonly centre: Column;
  /** The sampled columns whose highest block was built. */
  readonly built: readonly Point[];
  readonly interest: number;
}

const blockUnder = (world: VoxelWorld, top: Point): string => world.getBlock({ ...top, y: top.y - 0.01 })!;

function surveyChunk(world: VoxelWorld, centre: Column): ChunkSurvey {
  const tops = SAMPLES.flatMap(({ x, z }) => skyline(world, centre.x + x, centre.z + z) ?? []);
  const built = tops.filter((top) => BUILT_BY_HAND.test(blockUnder(world, top)));
  return { centre, built, interest: built.length + (tops.length + 1) * BARE_GROUND };
}

/** Undefined if too little is built to make one. */
function villageOf(built: readonly Point[]): Village | undefined {
  if (built.length < SETTLEMENT) return undefined;
  const mean = (axis: keyof Point): number => built.reduce((sum, point) => sum + point[axis], 0) / built.length;
  const middle = { x: mean('x'), y: mean('y'), z: mean('z') };
  const distances = built.map((point) => apart(point, middle)).sort((a, b) => a - b);
  return { middle, radius: distances[Math.floor(distances.length * 0.75)]! };
}

/** Whether leaves are over or beside at least a third of these places. */
export function isWooded(world: VoxelWorld, places: readonly Point[]): boolean {
  const tops = places.flatMap((place) =>
    [...spiral(3, 3)].flatMap(({ x, z }) => skyline(world, place.x + x, place.z + z) ?? []),
  );
  return tops.filter((top) => blockUnder(world, top).includes('leaves')).length > tops.length / 3;
}

/**
 * Where a save is worth watching: at its spawn if there are buildings there, or else in its largest settlement. With no
 * settlement it is the spawn again, or the middle of the widest land if the spawn's chunk is missing.
 */
export function chooseSite(world: VoxelWorld, spawn: Point | undefined): Site {
  const keyOf = (x: number, z: number): string => `${x >> 4},${z >> 4}`;
  const surveys = new Map(chunkCentres(world).map((centre) => [keyOf(centre.x, centre.z), surveyChunk(world, centre)]));
  const around = ({ x, z }: Column): ChunkSurvey[] =>
    SURROUNDINGS.flatMap((offset) => surveys.get(keyOf(x + offset.x, z + offset.z)) ?? []);
  const villageAt = (place: Column): Village | undefined => villageOf(around(place).flatMap(({ built }) => built));
  const interestOf = (place: Column): number =>
    around(place).reduce((sum, { centre, interest }) => sum + interest / (32 + apart(centre, place)), 0);

  const loadedSpawn = spawn && world.isLoaded(spawn) ? spawn : undefined;
  const atSpawn = loadedSpawn && villageAt(loadedSpawn);
  if (loadedSpawn && atSpawn) return { near: loadedSpawn, village: atSpawn };
  const { centre } = [...surveys.values()]
    .map(({ centre }) => ({ centre, interest: interestOf(centre) }))
    .reduce((a, b) => (b.interest > a.interest ? b : a));
  const village = villageAt(centre);
  return village ? { near: { x: village.middle.x, z: village.middle.z }, village } : { near: loadedSpawn ?? centre };
}
