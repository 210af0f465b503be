import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { loadAnvil } from '@mobwise/world-adapters';
import { blockLightAt, skyLightAt } from '@mobwise/world-core';
import nbt from 'prismarine-nbt';
import { expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { describeShared, sharedPath } from '../../../tools/testing/shared';

/** About this many cells of each kind of light are drawn from each save. */
const SAMPLE = 4000;
const ZLIB = 2;
const LIGHTS = { SkyLight: skyLightAt, BlockLight: blockLightAt };

/** The NBT of a chunk, read without the loader. Undefined unless it is stored with zlib. */
function readChunk(region, x, z) {
  const start = (region.readUInt32BE(((x & 31) + (z & 31) * 32) * 4) >>> 8) * 4096;
  if (start === 0 || region[start + 4] !== ZLIB) return undefined;
  const chunk = nbt.simplify(nbt.parseUncompressed(inflateSync(region.subarray(start + 5))));
  return chunk.Level ?? chunk;
}

/** Light crosses chunk borders, and the game lit the edge of a save from chunks that are not finished. */
function isInland(world, { x, z }) {
  return [-16, 0, 16].every((dx) =>
    [-16, 0, 16].every((dz) => world.isLoaded({ x: x * 16 + dx, y: 0, z: z * 16 + dz })),
  );
}

/** The cells of up to 40 chunks whose stored light is neither full nor nothing, by kind of light. */
function partlyLitCells(world, save) {
  const isNether = basename(save).includes('nether');
  const files = readdirSync(save, { recursive: true }).filter(
    (file) => basename(dirname(file)) === 'region' && (isNether || !/DIM|the_end|the_nether/.test(file)),
  );
  const regions = new Map(files.map((file) => [basename(file), readFileSync(join(save, file))]));
  const inland = world.chunks().filter((chunk) => isInland(world, chunk));
  const cells = { SkyLight: [], BlockLight: [] };
  for (const { x, z } of inland.filter((_, index) => index % Math.ceil(inland.length / 40) === 0)) {
    const chunk = readChunk(regions.get(`r.${x >> 5}.${z >> 5}.mca`), x, z);
    for (const section of chunk?.sections ?? chunk?.Sections ?? []) {
      for (const [kind, list] of Object.entries(cells)) {
        for (let cell = 0; section[kind] && cell < 4096; cell++) {
          const stored = (section[kind][cell >> 1] >> ((cell & 1) * 4)) & 15;
          if (stored === 0 || stored === 15) continue;
          list.push({
            x: x * 16 + (cell & 15),
            y: section.Y * 16 + (cell >> 8),
            z: z * 16 + ((cell >> 4) & 15),
            stored,
          });
        }
      }
    }
  }
  return cells;
}

// Saves from before 1.14 are left out. Their light followed other rules, and is often stale: open sky stored as 14.
describeShared('computed light against the light that the game stored', () => {
  const BOTH = ['SkyLight', 'BlockLight'];
  it.each([
    ['1.15.2-debug-mcaselector', BOTH],
    ['1.16.2-debug-mcaselector', BOTH],
    ['1.18.1-save-gomc', BOTH],
    ['1.18.2-village-bontech', BOTH],
    ['1.20.6-prismarine', BOTH],
    ['1.21.1-nether-jumpr', ['BlockLight']],
    ['1.21.11-village-siegestopper', BOTH],
    ['26.1.2-mixed-built-goodphantom', ['SkyLight']],
    ['26.1.2-save-quickmessage', BOTH],
    ['26.2-village-modded-archblocks', BOTH],
  ])('agrees on nearly all the partly lit air in %s', async (name, kinds) => {
    const save = sharedPath('data/anvil', name);
    const { world } = await loadAnvil(save);
    const cells = partlyLitCells(world, save);
    const random = seeded(1);
    for (const kind of kinds) {
      const air = cells[kind]
        .filter(() => random.next() < SAMPLE / cells[kind].length)
        .filter((cell) => /^minecraft:(cave_)?air$/.test(world.getBlock(cell)));
      const agreed = air.filter((cell) => LIGHTS[kind](world, cell) === cell.stored);
      expect(air.length, kind).toBeGreaterThan(30);
      expect(agreed.length / air.length, kind).toBeGreaterThanOrEqual(0.99);
    }
  });
});
