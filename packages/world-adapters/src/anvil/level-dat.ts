import { join } from 'node:path';
import type { Point } from '@mobwise/world-core';
import type { LegacyNames } from '../blocks/legacy-blocks';
import { causeOf, statIfPresent } from '../bytes/files';
import { LEVEL_LIMITS } from '../limits';
import { Compound } from '../nbt/compound';
import { readNbtFile } from '../nbt/nbt-file';
import type { LoadProblem } from '../report';
import { dimensionId, OVERWORLD, type SaveLocation } from './locate';
import { joinSpans, type SectionSpan, sectionLevel } from './saved-chunk';

/** What level.dat says, if there is one. */
export interface Level {
  /** The world's spawn block, if it lies in this dimension. */
  readonly spawn?: Point | undefined;
  /** Of the game that last opened the save. */
  readonly dataVersion?: number;
  /** The dimension's height, if level.dat spells out its type rather than naming it. */
  readonly span?: SectionSpan | undefined;
  readonly legacyNames?: LegacyNames;
  readonly problems: readonly LoadProblem[];
}

const LEVEL_TAGS = {
  Data: {
    DataVersion: true,
    SpawnX: true,
    SpawnY: true,
    SpawnZ: true,
    spawn: { pos: true, dimension: true },
    WorldGenSettings: { dimensions: { '*': { type: { min_y: true, height: true } } } },
  },
  FML: { Registries: { 'minecraft:blocks': { ids: true }, 'fml:blocks': { ids: true } } },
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

function compoundAt(root: Compound, path: readonly string[]): Compound | undefined {
  return path.reduce<Compound | undefined>((parent, name) => {
    const child = parent?.get(name);
    return child instanceof Compound ? child : undefined;
  }, root);
}

function spanIn(data: Compound, dimension: string): SectionSpan | undefined {
  const type = compoundAt(data, ['WorldGenSettings', 'dimensions', dimension, 'type']);
  // A type of 1.16 has no height.
  if (!type?.has('height')) return undefined;
  const [minY, height] = [type.integer('min_y', 0), type.integer('height')];
  if (height < 1) throw new Error(`it gives ${dimension} a height of ${height}`);
  return joinSpans(sectionLevel(minY >> 4), sectionLevel((minY + height - 1) >> 4));
}

/** Forge records the numeric id that it gave to each block of each mod. */
function forgeBlockNames(root: Compound): LegacyNames {
  const forge = root.has('FML') ? root.compound('FML') : undefined;
  const registries = forge?.has('Registries') ? forge.compound('Registries') : undefined;
  const blocks = registries?.get('minecraft:blocks') ?? registries?.get('fml:blocks');
  const entries = blocks instanceof Compound && blocks.has('ids') ? blocks.compounds('ids') : [];
  const names = entries.map((entry) => [entry.integer('V'), entry.string('K')] as const);
  return new Map(names.filter(([, name]) => !name.startsWith('minecraft:')));
}

/** Like the game, it falls back on level.dat_old. The blocks can be read without either. */
export async function readLevel({ root, dimension }: SaveLocation): Promise<Level> {
  const problems: LoadProblem[] = [];
  for (const file of [join(root, 'level.dat'), join(root, 'level.dat_old')]) {
    if (!(await statIfPresent(file))) continue;
    try {
      const level = await readNbtFile(file, LEVEL_TAGS, LEVEL_LIMITS);
      const data = level.compound('Data');
      const dataVersion = data.integer('DataVersion', 0);
      const [spawn, span] = [spawnIn(data, dimension), spanIn(data, dimension)];
      return { spawn, span, dataVersion, legacyNames: forgeBlockNames(level), problems };
    } catch (error) {
      problems.push({ file, cause: causeOf(error) });
    }
  }
  return { problems };
}
