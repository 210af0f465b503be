import type { Point, VoxelWorld } from '@mobwise/world-core';
import { apart, type Column, chunkCentres, skyline, spiral } from './ground';

const BUILT_BY_HAND =
  /dirt_path|planks|cobblestone|_log\[axis=[xz]|_stairs|_slab|farmland|bricks|_wool|glass|hay_block|concrete|smooth_|cut_/;
/** Each chunk is sampled in 25 columns. */
const SAMPLES = [...spiral(6, 3)];
/** The chunks that count towards a place, which is about what the page's first view takes in. */
const SURROUNDINGS = [...spiral(32, 16)];
/** This many built samples around a place make a settlement. A lone hut or a boulder has fewer. */
const SETTLEMENT = 20;
/** What a sample of bare ground is worth beside a built one, so that with no buildings the widest land wins. */
const BARE_GROUND = 0.001;

interface ChunkSurvey {
  readonly centre: Column;
  /** The sampled columns whose highest block was built. */
  readonly built: readonly Column[];
  readonly interest: number;
}

function surveyChunk(world: VoxelWorld, centre: Column): ChunkSurvey {
  const tops = SAMPLES.flatMap(({ x, z }) => skyline(world, centre.x + x, centre.z + z) ?? []);
  const built = tops.filter((top) => BUILT_BY_HAND.test(world.getBlock({ ...top, y: top.y - 0.01 })!));
  return { centre, built, interest: built.length + (tops.length + 1) * BARE_GROUND };
}

/**
 * Where a save is worth watching: at its spawn if there are buildings there, or else in its largest settlement. With no
 * settlement it is the spawn again, or the middle of the widest land if the spawn's chunk is missing.
 */
export function chooseSite(world: VoxelWorld, spawn: Point | undefined): Column | Point {
  const keyOf = (x: number, z: number): string => `${x >> 4},${z >> 4}`;
  const surveys = new Map(chunkCentres(world).map((centre) => [keyOf(centre.x, centre.z), surveyChunk(world, centre)]));
  const around = ({ x, z }: Column): ChunkSurvey[] =>
    SURROUNDINGS.flatMap((offset) => surveys.get(keyOf(x + offset.x, z + offset.z)) ?? []);
  const builtAround = (place: Column): Column[] => around(place).flatMap(({ built }) => built);
  const interestOf = (place: Column): number =>
    around(place).reduce((sum, { centre, interest }) => sum + interest / (32 + apart(centre, place)), 0);

  const loadedSpawn = spawn && world.isLoaded(spawn) ? spawn : undefined;
  if (loadedSpawn && builtAround(loadedSpawn).length >= SETTLEMENT) return loadedSpawn;
  const { centre } = [...surveys.values()]
    .map(({ centre }) => ({ centre, interest: interestOf(centre) }))
    .reduce((a, b) => (b.interest > a.interest ? b : a));
  return builtAround(centre).length >= SETTLEMENT ? centre : (loadedSpawn ?? centre);
}
