import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { generateTown } from '@mobwise/demo-server';
import { loadAnvil, loadStructure } from '@mobwise/world-adapters';
import { SeededRandom, type VoxelWorld } from '@mobwise/world-core';
import { Course } from './course';
import { OBSTACLES } from './obstacles';

/** The saves with room for a long route, and the dimension to read where it is not the overworld. */
const SAVES: Readonly<Record<string, string | undefined>> = {
  '1.8.9-prismarine': undefined,
  '1.12.2-prismarine': undefined,
  '1.13.2-prismarine': undefined,
  '1.18.1-save-gomc': undefined,
  '1.18.2-village-bontech': undefined,
  '1.20.2-end-goodphantom': 'the_end',
  '1.20.6-prismarine': undefined,
  '1.21.1-nether-jumpr': 'the_nether',
  '1.21.11-village-siegestopper': undefined,
  '26.1.2-mixed-built-goodphantom': undefined,
  '26.1.2-save-quickmessage': undefined,
  '26.2-village-modded-archblocks': undefined,
};
/** A building stands on a lawn this many blocks wider than itself. */
const LAWN = 6;

/** The worlds and buildings to walk in. */
export function siteNames(shared: string | undefined): string[] {
  if (shared === undefined) return ['town'];
  const structures = readdirSync(join(shared, 'data/structures')).filter((file) => !file.endsWith('.json'));
  return [
    ...Object.keys(SAVES).map((save) => `anvil/${save}`),
    ...structures.sort().map((file) => `structures/${file}`),
  ];
}

/** The course of a site that is named `<obstacle>#<seed>`. */
export function buildCourse(site: string): Course {
  const [obstacle, seed] = site.split('#');
  const course = new Course(new SeededRandom(Number(seed)));
  OBSTACLES[obstacle!]!.build(course);
  return course;
}

export async function loadSite(name: string, shared: string | undefined): Promise<VoxelWorld> {
  if (name.includes('#')) return buildCourse(name).world;
  if (name === 'town') return generateTown().world;
  if (shared === undefined) throw new Error(`${name} needs the shared folder`);
  const path = join(shared, 'data', name);
  if (name.startsWith('anvil/'))
    return (await loadAnvil(path, { dimension: SAVES[name.slice('anvil/'.length)] })).world;
  const { world, size } = await loadStructure(path);
  world.fill({ x: -LAWN, y: -1, z: -LAWN }, { x: size.x + LAWN, y: -1, z: size.z + LAWN }, 'grass_block');
  return world;
}
