import { loadAnvil, streamAnvil } from '@mobwise/world-adapters';
import { describe, expect, it } from 'vitest';
import { folderWith } from './support/folders';
import { at } from './support/nbt';
import { type Block, chunk, levelDat, regionFiles, V1_13, V1_21 } from './support/saves';

const V1_17 = 2730;
const STONE: Block[] = [[0, 1, 0, 'stone']];
const deepening = (target_status: string, Status = 'empty') => ({ Status, below_zero_retrogen: { target_status } });
const saveOf = (chunks, files = {}) => folderWith({ ...regionFiles(chunks), ...files });

describe('a chunk that the game has upgraded', () => {
  it.each([
    [V1_21, deepening('heightmaps')],
    [V1_21, deepening('minecraft:spawn', 'minecraft:empty')],
    [V1_21, deepening('spawn', 'structure_starts')],
    [V1_21, { Status: 'minecraft:spawn' }],
    [V1_13, { Status: 'mobs_spawned' }],
  ])('loads, at version %i with %j', async (version, tags) => {
    const { world, report } = await loadAnvil(saveOf([chunk(0, 0, STONE, version, tags)]));
    expect(report).toMatchObject({ chunksLoaded: 1, chunksUnfinished: 0, problems: [] });
    expect(world.getBlock(at(0, 1, 0))).toBe('minecraft:stone');
  });

  it('is still unfinished if it was before', async () => {
    const { report } = await loadAnvil(saveOf([chunk(0, 0, STONE, V1_21, deepening('carvers'))]));
    expect(report).toMatchObject({ chunksLoaded: 0, chunksUnfinished: 1 });
  });

  it('from before 1.13 has its fences joined', async () => {
    const fences: Block[] = [0, 1].map((x) => [x, 1, 0, 'oak_fence']);
    const tags = { ...deepening('spawn'), UpgradeData: { Sides: 0 } };
    const { world } = await loadAnvil(saveOf([chunk(0, 0, fences, V1_21, tags)]));
    expect(world.getBlock(at(0, 1, 0))).toContain('east=true');
  });
});

describe('when nothing loads, the report says why', () => {
  const causesOf = ({ report }) => report.problems.map(({ cause }) => cause);
  const FAR = /list no chunks in the area asked for; they cover x 0 to 511 and z 0 to 511/;

  it.each([
    [/1 unfinished, with a status such as "features"/, [chunk(0, 0, STONE, V1_21, { Status: 'features' })], undefined],
    [/list no chunks/, [], undefined],
    [FAR, [chunk(0, 0, STONE)], { center: { x: 900, z: 0 }, radius: 16 }],
  ])('%s', async (cause, chunks, area) => {
    const save = saveOf(chunks, chunks.length === 0 ? { 'region/r.0.0.mca': '' } : {});
    expect(causesOf(await loadAnvil(save, { area }))).toEqual([expect.stringMatching(cause)]);
  });

  it('of a stream, until something does', async () => {
    const stream = await streamAnvil(saveOf([chunk(0, 0, STONE)]), { radius: 16 });
    for (const x of [900, 2000]) await stream.keepAround([at(x, 0, 0)]);
    expect(causesOf(stream)).toEqual([expect.stringMatching(FAR)]);
    await stream.keepAround([at(0, 0, 0)]);
    expect(causesOf(stream)).toEqual([]);
  });
});

describe('a height in level.dat', () => {
  const saveWith = (type, blocks: Block[]) =>
    saveOf([chunk(0, 0, blocks, V1_17)], {
      'level.dat': levelDat({
        DataVersion: V1_17,
        WorldGenSettings: { dimensions: { 'minecraft:overworld': { type }, 'minecraft:the_end': { type: 'the_end' } } },
      }),
    });

  it.each([
    [{ min_y: -64, height: 384 }, -64, 384],
    [{ min_y: -16, height: 64 }, -16, 64],
    ['minecraft:overworld', -16, 272],
  ])('of %j makes a world from %i, %i tall', async (type, minY, height) => {
    const save = saveWith(type, [[0, -3, 0, 'stone']]);
    for (const open of [loadAnvil, streamAnvil]) expect((await open(save)).world).toMatchObject({ minY, height });
  });

  it('gives way to blocks that lie outside it', async () => {
    const { world } = await loadAnvil(saveWith({ min_y: 0, height: 64 }, [[0, 70, 0, 'stone']]));
    expect(world.getBlock(at(0, 70, 0))).toBe('minecraft:stone');
  });

  it('that no world can have is reported, and the chunks still load', async () => {
    const { report } = await loadAnvil(saveWith({ min_y: 0, height: 2 ** 30 }, STONE));
    expect(report).toMatchObject({ chunksLoaded: 1, problems: [{ cause: expect.stringContaining('height') }] });
  });
});
