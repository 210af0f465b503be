import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { identifyWorld, loadAnvil, loadStructure } from '@mobwise/world-adapters';
import { describe, expect, it } from 'vitest';
import { fileWith, folderWith } from './support/folders';
import { at, writeNbt } from './support/nbt';
import { chunk, levelDat, region, regionFiles } from './support/saves';
import { sponge } from './support/structures';

/** A dimension that can be told by its one block. */
const dimension = (folder, block) => regionFiles([chunk(0, 0, [[0, 0, 0, block]])], folder);
const level = levelDat({ SpawnX: 1, SpawnY: 2, SpawnZ: -3 });

const TREE = {
  'old/level.dat': level,
  ...dimension('old/region', 'dirt'),
  ...dimension('old/DIM-1/region', 'netherrack'),
  ...dimension('old/DIM1/region', 'end_stone'),
  ...regionFiles([{ x: 0, z: 0, nbt: writeNbt({ Entities: [] }) }], 'old/entities'),
  'new/level.dat': levelDat({ spawn: { pos: Int32Array.of(1, 2, -3), dimension: 'minecraft:overworld' } }),
  ...dimension('new/dimensions/minecraft/overworld/region', 'dirt'),
  ...dimension('new/dimensions/minecraft/the_nether/region', 'netherrack'),
  ...dimension('new/dimensions/pack/deep/mine/region', 'tuff'),
  'server/server.properties': 'motd=hello\r\nlevel-name=mon \\u00eele\r\n',
  'server/mon île/level.dat': level,
  ...dimension('server/mon île/region', 'dirt'),
  ...dimension('server/mon île_nether/DIM-1/region', 'netherrack'),
  ...dimension('server/backup/region', 'sand'),
  'unpacked/world/level.dat': level,
  ...dimension('unpacked/world/region', 'dirt'),
  ...dimension('unpacked/world_the_end/DIM1/region', 'end_stone'),
  ...dimension('two/DIM-1/region', 'netherrack'),
  ...dimension('two/DIM1/region', 'end_stone'),
};

describe('a path', () => {
  it.each([
    ['old', undefined, 'dirt'],
    ['old/level.dat', undefined, 'dirt'],
    ['old/region/', undefined, 'dirt'],
    ['old/region/r.0.0.mca', undefined, 'dirt'],
    ['old', 'nether', 'netherrack'],
    ['old/level.dat', 'minecraft:the_end', 'end_stone'],
    ['old/DIM-1', undefined, 'netherrack'],
    ['new', undefined, 'dirt'],
    ['new/dimensions/minecraft/overworld', undefined, 'dirt'],
    ['new/dimensions/minecraft/overworld/region/r.0.0.mca', 'overworld', 'dirt'],
    ['new', 'the_nether', 'netherrack'],
    ['new', 'pack:deep/mine', 'tuff'],
    ['server', undefined, 'dirt'],
    ['server', 'the_nether', 'netherrack'],
    ['server/mon île', 'the_nether', 'netherrack'],
    ['server/mon île_nether', undefined, 'netherrack'],
    ['unpacked', undefined, 'dirt'],
    ['unpacked', 'end', 'end_stone'],
  ])('%s with dimension %s holds %s', async (path, dimension, block) => {
    const { world, spawn } = await loadAnvil(join(folderWith(TREE), path), { dimension });
    expect(world.getBlock(at(0, 0, 0))).toBe(`minecraft:${block}`);
    expect(spawn).toEqual(block === 'dirt' ? at(1, 2, -3) : undefined);
  });

  it('may be a URL, or a region file that was renamed', async () => {
    const file = fileWith('r.-2.1 (copy).mca', region([chunk(-40, 33, [])]));
    expect((await loadAnvil(pathToFileURL(file))).world.chunks()).toEqual([{ x: -40, z: 33 }]);
  });

  it.each([
    ['missing', undefined, /no such file or folder$/],
    ['', undefined, /several saves \(new, old, two\)/],
    ['two', undefined, /no minecraft:overworld; choose a dimension from minecraft:the_nether, minecraft:the_end$/],
    ['new', 'end', /no minecraft:the_end; choose/],
    ['old/region', 'nether', /no minecraft:the_nether/],
    ['old/entities', undefined, /holds no blocks; give the "region" folder/],
  ])('%j with dimension %s is refused', async (path, dimension, message) => {
    await expect(loadAnvil(join(folderWith(TREE), path), { dimension })).rejects.toThrow(message);
  });

  it.each([undefined, '', 7])('must not be %j', async (path) => {
    await expect(loadAnvil(path)).rejects.toThrow(TypeError);
  });

  it('with a damaged level.dat still loads, and takes the spawn from the backup', async () => {
    const folder = folderWith({
      ...dimension('region', 'dirt'),
      'level.dat': level.subarray(0, 20),
      'level.dat_old': level,
    });
    const { spawn, report } = await loadAnvil(folder);
    expect(spawn).toEqual(at(1, 2, -3));
    expect(report.problems).toEqual([{ file: join(folder, 'level.dat'), cause: 'the compressed data is cut short' }]);
  });
});

describe('something else', () => {
  const bedrockLevel = Buffer.from([10, 0, 0, 0, 4, 0, 0, 0, 10, 0, 0, 0]);

  it.each([
    [{ 'notes.txt': 'hello' }, /no region files.*give the folder/],
    [{ 'level.dat': level }, /no region files/],
    [{ 'level.dat': bedrockLevel, 'db/CURRENT': '' }, /Bedrock Edition.*convert/],
    [{ 'region/r.0.0.mcr': '' }, /McRegion.*open it once/],
    [{ 'worlds/Bedrock level/levelname.txt': '' }, /holds worlds.Bedrock level.*Bedrock Edition/],
    [{ 'worlds/lobby.polar': '' }, /holds worlds.lobby\.polar.*Polar format/],
    [{ 'server.properties': '', 'slime_worlds/lobby.slime': '' }, /Slime format/],
    [{ 'data/pack/structure/house.snbt': '' }, /NBT written as text/],
    [{ 'structures/pack/house.mcstructure': '' }, /\.mcstructure from Bedrock/],
  ])('in folder %# gets one line of advice', async (files, message) => {
    const folder = folderWith(files);
    const error = await loadAnvil(folder).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(error.message.split('\n')).toEqual([expect.stringContaining(folder)]);
  });

  it.each([
    ['world.zip', 'PK\x03\x04', /zip archive; unpack it/],
    ['r.0.0.mca', 'PK\x03\x04', /zip archive/],
    ['world.mcworld', 'PK\x03\x04', /Bedrock Edition/],
    ['house.mcstructure', '\n\0\0', /\.mcstructure from Bedrock Edition/],
    ['house.snbt', '{size: [1, 1, 1]}', /NBT written as text/],
    ['r.0.0.linear', '', / \.linear format/],
    ['r.0.0.b_linear', '', /\.b_linear format/],
    ['lobby.polar', '', /Polar format/],
    ['lobby', 'Polr', /Polar format/],
    ['lobby.slime', '', /Slime format/],
    ['lobby.bin', Buffer.of(0xb1, 0x0b, 12), /Slime format/],
    ['level.dat', bedrockLevel, /Bedrock Edition/],
    ['world.tar.gz', gzipSync('x'), /tar archive; unpack it/],
    ['house.schem', 'version https://git-lfs.github.com', /git lfs pull/],
    ['house.schem', '', /it is empty/],
    ['notes.txt', 'hello', /not a Minecraft world or structure; give/],
  ])('called %s is named by every loader', async (name, content, message) => {
    const file = fileWith(name, content);
    for (const read of [identifyWorld, loadAnvil, loadStructure]) await expect(read(file)).rejects.toThrow(message);
  });

  describe.each(['linear', 'b_linear'])('with .%s regions', (format) => {
    const advice = `its regions are in the .${format} format`;
    const nether = dimension('world_nether/DIM-1/region', 'netherrack');

    it.each([
      ['', {}],
      ['region/', {}],
      ['DIM-1/region/', {}],
      ['dimensions/minecraft/overworld/region/', {}],
      ['world/dimensions/pack/mine/region/', {}],
      ['region/', dimension('DIM-1/region', 'netherrack')],
      ['world/region/', nether],
      ['world/region/', { ...nether, 'server.properties': 'level-name=world' }],
    ])('in %j is named, case %#', async (folder, others) => {
      await expect(loadAnvil(folderWith({ [`${folder}r.0.0.${format}`]: '', ...others }))).rejects.toThrow(advice);
    });

    it('beside .mca files loads those, and reports the regions that have none', async () => {
      const others = { [`region/r.0.0.${format}`]: '', [`region/r.1.0.${format}`]: '' };
      const folder = folderWith({ ...dimension('region', 'dirt'), ...others });
      expect((await loadAnvil(folder)).report).toMatchObject({
        chunksLoaded: 1,
        problems: [{ file: join(folder, `region/r.1.0.${format}`), cause: expect.stringContaining(advice) }],
      });
    });
  });

  it('is sent to the right loader', async () => {
    const structure = fileWith('house', gzipSync(writeNbt(sponge({ size: [1, 1, 1], states: ['stone'] }, 2))));
    const saves = ['old', 'old/level.dat', 'old/region/r.0.0.mca'].map((path) => join(folderWith(TREE), path));
    expect(await Promise.all([structure, ...saves].map(identifyWorld))).toEqual(['structure', 'save', 'save', 'save']);
    await expect(loadAnvil(structure)).rejects.toThrow(/use loadStructure/);
    for (const save of saves) await expect(loadStructure(save)).rejects.toThrow(/use loadAnvil/);
    await expect(loadStructure(fileWith('player.dat', level))).rejects.toThrow(/NBT, but holds no structure/);
  });
});
