import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EntityPathfinder } from '@mobwise/nav-core';
import { loadAnvil } from '@mobwise/world-adapters';
import { VoxelWorld } from '@mobwise/world-core';
import type { BenchContext } from './suite';

/** One build of Mobwise. A world belongs to the build that made it. */
export interface Build {
  readonly name: string;
  readonly VoxelWorld: typeof VoxelWorld;
  readonly loadAnvil: typeof loadAnvil;
  readonly pathfinder: Pick<EntityPathfinder, 'findPath'>;
}

export const OWN_BUILD: Build = { name: 'Mobwise', VoxelWorld, loadAnvil, pathfinder: new EntityPathfinder() };

/** This checkout's build, and then that of `--baseline` if it was given. */
export async function buildsOf({ baseline }: BenchContext): Promise<Build[]> {
  if (baseline === undefined) return [OWN_BUILD];
  const [core, adapters, navigation] = await Promise.all(
    ['world-core', 'world-adapters', 'nav-core'].map((name) => {
      const entry = join(baseline, 'packages', name, 'dist', 'index.js');
      if (!existsSync(entry)) throw new Error(`--baseline must be a built checkout, but ${entry} does not exist`);
      return import(pathToFileURL(entry).href);
    }),
  );
  const pathfinder = new navigation.EntityPathfinder();
  return [OWN_BUILD, { name: 'baseline', VoxelWorld: core.VoxelWorld, loadAnvil: adapters.loadAnvil, pathfinder }];
}

export function emptyLike(build: Build, { minY, height }: VoxelWorld): VoxelWorld {
  return new build.VoxelWorld({ minY, height, missingChunks: 'unloaded' });
}

/** One of this build's worlds, as a world of the given build. */
export function copyInto(build: Build, source: VoxelWorld): VoxelWorld {
  if (build === OWN_BUILD) return source;
  const world = emptyLike(build, source);
  for (const { x, z } of source.chunks()) world.setChunk(x, z, source.getChunk(x, z)!);
  return world;
}
