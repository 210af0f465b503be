import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { loadAnvil, loadStructure } from '@mobwise/world-adapters';
import minecraftData from 'minecraft-data';
import { expect, it } from 'vitest';
import { describeShared, sharedPath } from '../../../tools/testing/shared';
import { at, splitState } from './support/nbt';

const RENAMES = {
  grass: 'short_grass',
  grass_path: 'dirt_path',
  chain: 'iron_chain',
  sign: 'oak_sign',
  portal: 'nether_portal',
  mob_spawner: 'spawner',
  wall_sign: 'oak_wall_sign',
};
const TALL_PLANT = /sunflower|lilac|tall_grass|large_fern|rose_bush|peony/;

/** What a sample says, in today's words. Of a numeric block, only what the old game stored. */
function expectedOf(sample: string, dataVersion: number) {
  const isNumeric = /^\d+:\d+$/.test(sample);
  const { name, properties } = splitState(isNumeric ? minecraftData.legacy.pc.blocks[sample] : sample);
  let block = name.replace('minecraft:', '');
  if (block === 'stone_slab' && dataVersion < 1802) block = 'smooth_stone_slab';
  if (block === 'cauldron' && properties.level > 0) block = 'water_cauldron';
  if (block === 'cauldron') delete properties.level;
  // A mod's additions to a vanilla block are not kept.
  for (const key of Object.keys(properties)) if (/^(north|south)_(east|west)$/.test(key)) delete properties[key];
  if (block === 'jigsaw') delete properties.facing;
  for (const side of block.endsWith('_wall') ? ['north', 'east', 'south', 'west'] : []) {
    properties[side] = { true: 'low', false: 'none' }[properties[side]] ?? properties[side];
  }
  if (isNumeric) {
    const isUpper = properties.half === 'upper';
    if (isUpper && TALL_PLANT.test(block)) return { name: expect.stringMatching(TALL_PLANT), properties };
    const derived = [
      [/_stairs/, ['shape']],
      [/_fence$|_wall$|_pane|_bars/, ['north', 'east', 'south', 'west', 'up']],
      [/_door/, isUpper ? ['facing', 'open'] : ['hinge', 'powered']],
      [/_trapdoor/, ['powered']],
      [/_gate|chest/, ['in_wall', 'type']],
    ].find(([pattern]) => pattern.test(block));
    for (const property of derived?.[1] ?? []) delete properties[property];
  }
  return { name: splitState(RENAMES[block] ?? block).name, properties };
}

function expectSamples(world, { samples, dataVersion }) {
  for (const [x, y, z, sample] of samples) {
    const actual = splitState(world.getBlock(at(x, y, z)));
    expect(actual, `${sample} at ${x}, ${y}, ${z}`).toMatchObject(expectedOf(sample, dataVersion ?? 0));
  }
}

function fingerprint(path: string) {
  if (statSync(path).isDirectory()) return readdirSync(path).map((name) => [name, fingerprint(join(path, name))]);
  return createHash('sha1').update(readFileSync(path)).digest('hex');
}

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

describeShared('real saves', () => {
  it.each(readdirSync(sharedPath('data/anvil')))('%s', async (name) => {
    const folder = sharedPath('data/anvil', name);
    const expected = readJson(join(folder, 'expected.json'));
    const before = fingerprint(folder);
    const { world, report } = await loadAnvil(folder);
    // The game gave this status to whole chunks that it upgraded to 1.13.
    const whole = expected.fullChunks + (expected.statuses?.mobs_spawned ?? 0);
    expect(report).toMatchObject({
      chunksLoaded: whole,
      chunksUnfinished: expected.chunks - whole,
      problems: whole > 0 ? [] : [{ cause: expect.stringMatching(/unfinished|list no chunks/) }],
    });
    expect(world.chunks()).toHaveLength(whole);
    expect(report.unknownBlocks.length > 0).toBe(name.includes('modded'));
    expectSamples(world, expected);
    expect(fingerprint(folder)).toEqual(before);
  });
});

describeShared('real structures', () => {
  it.each(readdirSync(sharedPath('data/structures')).filter((name) => !name.endsWith('.json')))('%s', async (name) => {
    const file = sharedPath('data/structures', name);
    const expected = readJson(`${file}.expected.json`);
    const before = fingerprint(file);
    const { world, size } = await loadStructure(file);
    expect(size).toEqual(at(...expected.size));
    // This sample is the air of one region, in a cell where another region has stone, which `nonAirBlocks` counts.
    const isOverlap = ([x, y, z]) => name === 'quarry.litematic' && x === 78 && y === 20 && z === 36;
    const samples = expected.samples.map((sample) => (isOverlap(sample) ? sample.with(3, 'minecraft:stone') : sample));
    expectSamples(world, { ...expected, samples });
    let blocks = 0;
    for (const { palette, indices = new Uint8Array(4096) } of world
      .chunks()
      .flatMap(({ x, z }) => world.getChunk(x, z))) {
      const isBlock = palette.map((state) => !/:(cave_|void_)?air$/.test(state));
      if (isBlock.includes(true)) blocks += indices.filter((index) => isBlock[index]).length;
    }
    expect(blocks).toBe(expected.nonAirBlocks);
    expect(fingerprint(file)).toEqual(before);
  });
});
