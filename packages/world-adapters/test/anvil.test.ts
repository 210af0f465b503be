import { randomBytes } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { loadAnvil } from '@mobwise/world-adapters';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { folderWith } from './support/folders';
import { at, packIndices } from './support/nbt';
import { chunk, chunksFor, levelDat, region, regionFiles, V1_12, V1_13, V1_15, V1_16, V1_21 } from './support/saves';
import { PLAIN_STATES, spelled, statesAt } from './support/states';

const STONE = 'minecraft:stone';
const load = (chunks, options = {}) => loadAnvil(folderWith(regionFiles(chunks)), options);
const stoneIn = (x, z, version = V1_21, extra = {}) =>
  chunk(x, z, [[x * 16, 1, z * 16, version <= V1_12 ? '1:0' : 'stone']], version, extra);

describe('chunks', () => {
  it.each([V1_13, V1_15, V1_16, V1_21])('of data version %i unpack at every width of index', async (version) => {
    const random = seeded(version);
    const blocks = [1, 2, 16, 17, 33, 65, 129, 300].flatMap((size, level) =>
      Array.from({ length: 4096 }, (_, cell) => [
        (cell & 15) - 528,
        level * 16 + (cell >> 8),
        ((cell >> 4) & 15) + 48,
        PLAIN_STATES[random.int(1, size)],
      ]),
    );
    const { world } = await load(chunksFor(blocks, version));
    expect(statesAt(world, blocks)).toEqual(blocks.map((block) => block[3]));
  });

  it('of mixed versions and compressions share a region', async () => {
    const chunks = [V1_12, V1_13, V1_16, V1_21].flatMap((version, z) =>
      [1, 2, 3, 4].map((compression) => ({ ...stoneIn(compression, z, version), compression })),
    );
    const { world, report } = await load(chunks);
    expect(report).toEqual({ chunksLoaded: 16, chunksUnfinished: 0, problems: [], unknownBlocks: [], standIns: {} });
    expect(chunks.map(({ x, z }) => world.getBlock(at(x * 16, 1, z * 16)))).toEqual(Array(16).fill(STONE));
  });

  it('are read from .mcc files, past 255 sectors, and with a length one short in an unpadded file', async () => {
    const external = stoneIn(-1, -2);
    const huge = { ...stoneIn(0, 0, V1_21, { filler: randomBytes(1_100_000) }), compression: 3 };
    const short = region([stoneIn(32, 0)]);
    const length = short.readUInt32BE(8192);
    short.writeUInt32BE(length - 1, 8192);
    const { report } = await loadAnvil(
      folderWith({
        ...regionFiles([{ ...external, compression: 130, stored: Buffer.alloc(0) }, huge]),
        'region/c.-1.-2.mcc': deflateSync(external.nbt),
        'region/r.1.0.mca': short.subarray(0, 8192 + 4 + length),
        'region/r.2.0.mca': '',
      }),
    );
    expect(report).toMatchObject({ chunksLoaded: 3, problems: [] });
  });

  it('that are unfinished are not loaded', async () => {
    const { world, report } = await load([
      stoneIn(0, 0, V1_21, { Status: 'minecraft:features' }),
      stoneIn(1, 0, V1_13, { Status: 'decorated' }),
      stoneIn(2, 0, V1_12, { TerrainPopulated: 0 }),
      stoneIn(3, 0, V1_21, { Status: undefined, status: 'minecraft:full' }),
    ]);
    expect(report).toMatchObject({ chunksLoaded: 1, chunksUnfinished: 3 });
    expect([0, 16, 32, 48].map((x) => world.getBlock(at(x, 1, 0)))).toEqual([undefined, undefined, undefined, STONE]);
  });

  it.each([
    [['minecraft:air', 'minecraft:oak_slab']],
    [[{ '': 'minecraft:air' }, { id: 'minecraft:oak_slab', properties: { type: 'bottom' } }]],
  ])('may spell their palette as %j', async (palette) => {
    const data = packIndices([1, ...Array(4095).fill(0)], 4, true);
    const { world } = await load([chunk(0, 0, [], 5000, { sections: [{ Y: 0, block_states: { palette, data } }] })]);
    expect(
      statesAt(world, [
        [0, 0, 0],
        [1, 0, 0],
      ]),
    ).toEqual([spelled('oak_slab'), 'minecraft:air']);
  });
});

describe('height', () => {
  const air = (Y) => ({ Y, block_states: { palette: [{ Name: 'minecraft:air' }] } });
  const onlyLight = (Y) => ({ Y, SkyLight: new Uint8Array(2048) });

  it.each([
    ['an old world', () => [stoneIn(0, 0, V1_16)], 0, 256],
    ['an upgraded world', () => [stoneIn(0, 0, V1_16), stoneIn(1, 0)], -64, 384],
    ['the Nether', () => [stoneIn(0, 0, V1_21, { yPos: 0 })], 0, 256],
    ['light beyond the ends', () => [chunk(0, 0, [], V1_21, { sections: [onlyLight(-5), onlyLight(20)] })], -64, 384],
    ['a data pack', () => [chunk(0, 0, [], V1_21, { yPos: -127, sections: [air(-127), air(126)] })], -2032, 4064],
  ])('follows %s', async (_name, chunks, minY, height) => {
    expect((await load(chunks())).world).toMatchObject({ minY, height });
  });

  it('holds one tall chunk among many short ones, and progress never goes back', async () => {
    const short = Array.from({ length: 20 }, (_, x) => ({ ...stoneIn(x, 0, V1_16), savedAt: 9 }));
    const seen = [];
    const { world, report } = await load([...short, chunk(0, 1, [[0, 500, 16, 'stone']])], {
      onProgress: ({ done }) => seen.push(done),
    });
    expect(world.getBlock(at(0, 500, 16))).toBe(STONE);
    expect(report).toMatchObject({ chunksLoaded: 21, problems: [] });
    expect(seen).toEqual(Array.from({ length: 21 }, (_, index) => index + 1));
  });
});

describe('unknown blocks', () => {
  const blocks = [
    [0, 0, 0, 'mod:maple_stairs[facing=west,half=top]'],
    [1, 0, 0, 'mod:shaft[axis=x]'],
    [2, 0, 0, 'minecraft:future_slab[type=top]'],
    [3, 0, 0, 'mod:shaft[axis=y]'],
  ];

  it('keep their names, are reported once, and can be copied', async () => {
    const { world, report } = await load(chunksFor(blocks));
    expect(statesAt(world, blocks)).toEqual(blocks.map((block) => block[3]));
    expect(report.unknownBlocks).toEqual(['mod:maple_stairs', 'mod:shaft', 'minecraft:future_slab']);
    expect(Object.values(report.standIns)).toEqual(['minecraft:oak_stairs', STONE, 'minecraft:oak_slab']);
    expect(world.collisionShape(blocks[0][3])).toEqual(world.collisionShape('oak_stairs[facing=west,half=top]'));
    for (const [x, y, z, state] of blocks) {
      world.setBlock(at(9, 9, 9), world.getBlock(at(x, y, z)));
      expect(world.getBlock(at(9, 9, 9))).toBe(state);
    }
  });

  it('can be overridden', async () => {
    const { world, report } = await load(chunksFor(blocks), { blocks: { 'mod:shaft': 'iron_chain' } });
    expect(world.collisionShape('mod:shaft[axis=x]')).toEqual(world.collisionShape('iron_chain[axis=x]'));
    expect(report.standIns['mod:shaft']).toBe('minecraft:iron_chain');
    await expect(load(chunksFor(blocks), { blocks: { 'mod:shaft': 'stoen' } })).rejects.toThrow(/did you mean "stone"/);
  });

  it("take their names from Forge's list in an old save, or else keep their id", async () => {
    const old = [
      [0, 0, 0, '700:5'],
      [5, 0, 0, '701:2'],
    ];
    const FML = { Registries: { 'minecraft:blocks': { ids: [{ K: 'Old|Mod:maple_stairs', V: 700 }] } } };
    const files = { ...regionFiles(chunksFor(old, V1_12)), 'level.dat': levelDat({}, { FML }) };
    expect(statesAt((await loadAnvil(folderWith(files))).world, old)).toEqual([
      'Old_Mod:maple_stairs[facing=west,half=top,meta=5,shape=straight]',
      'legacy:block_701[meta=2]',
    ]);
  });
});

describe('long loads', () => {
  const row = () => Array.from({ length: 40 }, (_, index) => stoneIn(index - 20, 0));

  it.each([
    [{ min: { x: -17, z: 0 }, max: { x: 16, z: 3 } }, [-2, -1, 0, 1]],
    [{ min: at(15, 70, 3), max: at(-0.5, 0, 0) }, [-1, 0]],
    [{ center: { x: 40, z: 8 }, radius: 9 }, [1, 2, 3]],
    [{ center: { x: 0, z: 9000 }, radius: 9 }, []],
  ])('keep to the area %j', async (area, xs) => {
    const { world } = await load(row(), { area });
    expect(
      world
        .chunks()
        .map(({ x }) => x)
        .sort((a, b) => a - b),
    ).toEqual(xs);
  });

  it.each([{}, null, [0, 0, 5, 5], { center: { x: 0, z: 0 }, radius: -1 }, { min: { x: 0, z: 0 } }])(
    'refuse the area %j',
    async (area) => {
      await expect(load(row(), { area })).rejects.toThrow(/area must be/);
    },
  );

  it('report progress and let the event loop turn', async () => {
    const seen = [];
    let turnedAt: number | undefined;
    const onProgress = (progress) => {
      if (seen.push(progress) === 1) setImmediate(() => (turnedAt = seen.length));
    };
    await load(row(), { onProgress });
    expect(seen.at(-1)).toEqual({ done: 40, total: 40 });
    expect(turnedAt).toBeLessThan(40);
  });

  it("stop at once when aborted, with the signal's reason", async () => {
    const controller = new AbortController();
    let last = 0;
    const onProgress = ({ done }) => {
      last = done;
      if (done === 3) controller.abort('enough');
    };
    await expect(load(row(), { onProgress, signal: controller.signal })).rejects.toBe('enough');
    expect(last).toBe(3);
    await expect(load(row(), { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
  });
});
