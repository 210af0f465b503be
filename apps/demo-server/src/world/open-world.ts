import { basename, resolve } from 'node:path';
import {
  type AnvilOptions,
  identifyWorld,
  type LoadedSave,
  type LoadOptions,
  loadAnvil,
  loadStructure,
  streamAnvil,
} from '@mobwise/world-adapters';
import type { VoxelWorld } from '@mobwise/world-core';
import { UserError } from '../errors';
import { EDGE } from '../town/layout';
import { chooseSite, type Site } from './find-village';
import type { Column } from './ground';
import { withCachedTown } from './town-cache';

/** In blocks. Enough for the largest watch, and it bounds time and memory however large the save is. */
export const DEFAULT_RADIUS = 256;
/** A save with no more regions than this is loaded whole. */
const SMALL_SAVE_REGIONS = 4;
const REGION_BLOCKS = 512;
/** The lawn under a structure reaches this far beyond it, in blocks. */
const LAWN_MARGIN = 24;
const PROBLEMS_SHOWN = 3;
const TOWN_CHUNKS = (EDGE / 8) ** 2;

export interface WorldOptions {
  /** A save or a structure. Default: the generated town. */
  readonly world?: string | undefined;
  /** For the town, the posts and the intruder. Default 1. */
  readonly seed?: number | undefined;
  readonly dimension?: string | undefined;
  /** Where to set up. Default: a village, or the spawn. */
  readonly at?: Column | undefined;
  /** How much of a save to load around there, in blocks. */
  readonly radius?: number | undefined;
  /** `fraction` runs from 0 to 1 within each stage. */
  readonly onProgress?: (progress: { readonly stage: string; readonly fraction: number }) => void;
  /** Told of anything that was skipped or guessed. */
  readonly onWarning?: (line: string) => void;
  readonly signal?: AbortSignal;
}

export interface OpenedWorld extends Site {
  readonly world: VoxelWorld;
  readonly name: string;
  /** Without `minecraft:`. */
  readonly dimension: string;
  readonly isTown: boolean;
}

function loadOptions({ onProgress, signal }: WorldOptions): LoadOptions {
  return { signal, onProgress: ({ done, total }) => onProgress?.({ stage: 'Reading chunks', fraction: done / total }) };
}

/** Loads around the first of these that has finished chunks: where the user said, the spawn, the nearest regions. */
async function loadArea(path: string, options: WorldOptions): Promise<LoadedSave> {
  const anvil: AnvilOptions = { ...loadOptions(options), dimension: options.dimension };
  const { radius = DEFAULT_RADIUS, at } = options;
  if (at !== undefined) return loadAnvil(path, { ...anvil, area: { center: at, radius } });

  // Opening a stream lists the regions and reads the spawn, but loads nothing.
  const listing = await streamAnvil(path, { dimension: options.dimension, signal: options.signal });
  await listing.close();
  if (listing.regions.length <= SMALL_SAVE_REGIONS && options.radius === undefined) return loadAnvil(path, anvil);

  const spawn = listing.spawn ?? { x: 0, z: 0 };
  const fromSpawn = ({ x, z }: Column): number => Math.hypot(x - spawn.x, z - spawn.z);
  const regions = listing.regions.map(({ x, z }) => ({ x: (x + 0.5) * REGION_BLOCKS, z: (z + 0.5) * REGION_BLOCKS }));
  let save = await loadAnvil(path, { ...anvil, area: { center: spawn, radius } });
  for (const center of regions.sort((a, b) => fromSpawn(a) - fromSpawn(b))) {
    if (save.report.chunksLoaded > 0) break;
    save = await loadAnvil(path, { ...anvil, area: { center, radius: Math.max(radius, REGION_BLOCKS / 2) } });
  }
  return save;
}

async function openSave(path: string, options: WorldOptions): Promise<Omit<OpenedWorld, 'name' | 'isTown'>> {
  const { world, spawn, dimension, report } = await loadArea(path, options);
  const { at, onWarning } = options;
  const problems = report.problems.map(
    ({ file, chunk, cause }) => `${basename(file)}${chunk ? `, chunk ${chunk.x}, ${chunk.z}` : ''}: ${cause}`,
  );
  if (report.chunksLoaded === 0) {
    const where = at ? ` near ${at.x}, ${at.z}` : '';
    throw new UserError(`${path} has no finished chunks${where}${problems.length > 0 ? ` (${problems[0]})` : ''}`);
  }
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) onWarning?.(`Skipped ${problem}`);
  if (problems.length > PROBLEMS_SHOWN) onWarning?.(`Skipped ${problems.length - PROBLEMS_SHOWN} more`);
  const { unknownBlocks } = report;
  if (unknownBlocks.length > 0)
    onWarning?.(`Guessed the shapes of ${unknownBlocks.length} unknown blocks, such as ${unknownBlocks[0]}`);

  const site = at ? { near: at } : chooseSite(world, spawn);
  return { world, ...site, dimension: dimension.replace(/^minecraft:/, '') };
}

/** A structure has no ground of its own, so it is stood on a lawn. */
async function openStructure(path: string, options: WorldOptions): Promise<Omit<OpenedWorld, 'name' | 'isTown'>> {
  if (options.dimension !== undefined) throw new UserError(`${path} is a structure, which has no --dimension`);
  const { world, size } = await loadStructure(path, loadOptions(options));
  const [from, to] = [-LAWN_MARGIN, LAWN_MARGIN - 1];
  world.fill({ x: from, y: -1, z: from }, { x: size.x + to, y: -1, z: size.z + to }, 'grass_block');
  return { world, near: options.at ?? { x: size.x / 2, z: -2 }, dimension: 'overworld' };
}

function openTown(options: WorldOptions): Promise<OpenedWorld> {
  options.onProgress?.({ stage: 'Building the town', fraction: 0 });
  if (options.dimension !== undefined && !/^(minecraft:)?overworld$/.test(options.dimension)) {
    throw new UserError('The generated town has only an overworld; give a save to use --dimension');
  }
  return withCachedTown(
    options.seed ?? 1,
    async (folder) => {
      const { world, spawn, report } = await loadAnvil(folder, loadOptions(options));
      if (report.chunksLoaded !== TOWN_CHUNKS || spawn === undefined) throw new UserError(`${folder} is damaged`);
      return { world, near: options.at ?? spawn, name: 'Mobwise town', dimension: 'overworld', isTown: true };
    },
    options.signal,
  );
}

/** Loads whatever the user named. Every failure but an abort is a `UserError`. */
export async function openWorld(options: WorldOptions): Promise<OpenedWorld> {
  const { world: path } = options;
  try {
    if (path === undefined) return await openTown(options);
    const open = (await identifyWorld(path)) === 'structure' ? openStructure : openSave;
    return { ...(await open(path, options)), name: basename(resolve(path)), isTown: false };
  } catch (error) {
    options.signal?.throwIfAborted();
    throw new UserError((error as Error).message, { cause: error });
  }
}
