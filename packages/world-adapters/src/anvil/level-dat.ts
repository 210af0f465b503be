import { join } from 'node:path';
import type { Point } from '@mobwise/world-core';
import { causeOf, statIfPresent } from '../bytes/files';
import { LEVEL_LIMITS } from '../limits';
import type { Compound } from '../nbt/compound';
import { readNbtFile } from '../nbt/nbt-file';
import type { LoadProblem } from '../report';
import { dimensionId, OVERWORLD, type SaveLocation } from './locate';

const LEVEL_TAGS = {
  Data: { SpawnX: true, SpawnY: true, SpawnZ: true, spawn: { pos: true, dimension: true } },
} as const;

function spawnIn(data: Compound, dimension: string): Point | undefined {
  if (data.has('spawn')) {
    const spawn = data.compound('spawn');
    const [x, y, z] = spawn.triple('pos');
    return dimensionId(spawn.string('dimension', OVERWORLD)) === dimension ? { x, y, z } : undefined;
  }
  if (!data.has('SpawnX') || dimension !== OVERWORLD) return undefined;
  return { x: data.integer('SpawnX'), y: data.integer('SpawnY'), z: data.integer('SpawnZ') };
}

/** The world's spawn block, if it lies in this dimension. Like the game, it falls back on level.dat_old. */
export async function readSpawn(
  { root, dimension }: SaveLocation,
  onProblem: (problem: LoadProblem) => void,
): Promise<Point | undefined> {
  for (const file of [join(root, 'level.dat'), join(root, 'level.dat_old')]) {
    if (!(await statIfPresent(file))) continue;
    try {
      return spawnIn((await readNbtFile(file, LEVEL_TAGS, LEVEL_LIMITS)).compound('Data'), dimension);
    } catch (error) {
      onProblem({ file, cause: causeOf(error) });
    }
  }
  return undefined;
}
