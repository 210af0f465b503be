import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAnvil, loadStructure } from '@mobwise/world-adapters';
import { writeNbt } from '../../../packages/world-adapters/test/support/nbt';
import { type Block, COMPRESS, chunk, region, V1_15, V1_21 } from '../../../packages/world-adapters/test/support/saves';
import { litematic, litematicRegion, sponge } from '../../../packages/world-adapters/test/support/structures';
import { mutateBytes } from './mutate';

/** Twenty states, so that an index takes five bits and does not divide a long. */
const STATES = Array.from({ length: 20 }, (_, nth) => `note_block[note=${nth}]`);
const BLOCKS = Array.from({ length: 200 }, (_, nth): Block => [nth & 15, nth >> 4, nth % 7, STATES[nth % 20]]);
const [PADDED, SPANNING] = [V1_21, V1_15].map((version) => chunk(0, 0, BLOCKS, version).nbt);
const LZ4 = COMPRESS[4](PADDED);
const REGION = region([1, 2, 3, 4].map((compression, x) => ({ x, z: 0, nbt: PADDED, compression })));
const BUILD = { size: [5, 4, 3], states: Array.from({ length: 60 }, (_, nth) => STATES[nth % 20]) };
const STRUCTURES = [litematic({ main: litematicRegion(BUILD) }), sponge(BUILD, 3)].map(writeNbt);

async function loadRegion(folder: string, bytes: Buffer): Promise<string[]> {
  writeFileSync(join(folder, 'r.0.0.mca'), bytes);
  const { world, report } = await loadAnvil(join(folder, 'r.0.0.mca'));
  for (const { x, z } of world.chunks()) world.getChunk(x, z);
  world.close();
  return report.problems.map(({ cause }) => cause);
}

/** Each reads one damaged input, and returns or throws what it was told is wrong with it. */
export const FILE_TARGETS = {
  lz4: (random, folder) =>
    loadRegion(folder, region([{ x: 0, z: 0, compression: 4, stored: mutateBytes(LZ4, random) }])),

  'packed-indices': (random, folder) => {
    const nbt = mutateBytes(random.pick([PADDED, SPANNING]), random);
    return loadRegion(folder, region([{ x: 0, z: 0, compression: 3, nbt }]));
  },

  'region-header': (random, folder) => {
    const bytes = Buffer.from(REGION);
    // The table of sectors, or the header of the first chunk.
    const start = random.pick([0, 8192]);
    mutateBytes(bytes.subarray(start, start + 20), random).copy(bytes, start);
    return loadRegion(folder, random.chance(0.3) ? mutateBytes(bytes, random, 8200) : bytes);
  },

  structure: async (random, folder) => {
    writeFileSync(join(folder, 'build.schem'), mutateBytes(random.pick(STRUCTURES), random));
    (await loadStructure(join(folder, 'build.schem'))).world.close();
    return [];
  },
};
