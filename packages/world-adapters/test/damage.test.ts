import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { loadAnvil, loadStructure } from '@mobwise/world-adapters';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { fileWith, folderWith } from './support/folders';
import { at, packIndices, writeNbt } from './support/nbt';
import { COMPRESS, chunk, levelDat, region, regionFiles, V1_12, V1_15, V1_21 } from './support/saves';
import { litematic, litematicRegion, mcedit, sponge, structureBlock } from './support/structures';

const stoneIn = (x, extra = {}) => chunk(x, 0, [[x * 16, 0, 0, 'stone']], V1_21, extra);
const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const withStates = (block_states) => stoneIn(1, { sections: [{ Y: 0, block_states }] });
const TWO_STATES = [{ Name: 'minecraft:air' }, { Name: 'minecraft:stone' }];

/** Gzip members may be joined, so a bomb takes no time to make. */
const zeros = (mebibytes: number) => Buffer.concat(Array(mebibytes).fill(gzipSync(Buffer.alloc(2 ** 20))));

function flipped(bytes: Buffer, index: number): Buffer {
  const copy = Buffer.from(bytes);
  copy[index] ^= 0x55;
  return copy;
}

describe('a bad chunk is named, and its neighbours load', () => {
  const { nbt } = stoneIn(1);
  it.each([
    [/compressed data is damaged/, () => ({ stored: flipped(COMPRESS[2](nbt), 30) })],
    [/compressed data is cut short/, () => ({ stored: COMPRESS[2](nbt).subarray(0, 40) })],
    [/LZ4 data is damaged \(wrong checksum\)/, () => ({ compression: 4, stored: flipped(COMPRESS[4](nbt), 30) })],
    [/compression type 9 is unknown/, () => ({ compression: 9, stored: nbt })],
    [/kept in c.1.0.mcc, but there is no such file/, () => ({ compression: 130, stored: hex('') })],
    [/not NBT/, () => ({ nbt: Buffer.from('hello') })],
    [/NBT is cut short/, () => ({ nbt: nbt.subarray(0, 100) })],
    [/holds no terrain/, () => ({ nbt: writeNbt({ Entities: [] }) })],
    [/"data" is missing/, () => withStates({ palette: TWO_STATES })],
    [/has 3 longs, not 256/, () => withStates({ palette: TWO_STATES, data: new BigUint64Array(3) })],
    [
      /index 7 in a palette of 2/,
      () => withStates({ palette: TWO_STATES, data: packIndices(Array(4096).fill(7), 4, true) }),
    ],
    [/palette is empty/, () => withStates({ palette: [] })],
    [/is not a block's name/, () => withStates({ palette: [{ Name: '<b>\n' }] })],
    [/outside any world's height/, () => stoneIn(1, { yPos: -9000 })],
    [/inflates to more than the limit of 64 MiB/, () => ({ compression: 1, stored: zeros(500) })],
    [
      /inflates to more than the limit/,
      () => ({ compression: 4, stored: hex('4c5a34426c6f636b 20 00000000 ffffff7f 00000000') }),
    ],
    [/deeper than the limit of 512/, () => ({ nbt: hex('0a0000'.repeat(100_000)) })],
    [/list of 2147483647 is over the limit/, () => ({ nbt: hex('0a0000 090000 0a 7fffffff') })],
    [/has items but no type/, () => ({ nbt: hex('0a0000 090000 00 00100000 00') })],
    [/negative length/, () => ({ nbt: hex('0a0000 070000 ffffffff') })],
    [
      /more values than the limit/,
      () => ({ nbt: Buffer.concat([hex('0a0000 090004 78506f73 0a 00100000'), Buffer.alloc(2 ** 20 + 1)]) }),
    ],
  ])('%s', async (cause, damage) => {
    const folder = folderWith(regionFiles([stoneIn(0), { ...stoneIn(1), ...damage() }, stoneIn(2)]));
    const { world, report } = await loadAnvil(folder);
    const file = join(folder, 'region', 'r.0.0.mca');
    expect(report.problems).toEqual([{ file, chunk: { x: 1, z: 0 }, cause: expect.stringMatching(cause) }]);
    expect([0, 16, 32].map((x) => world.isLoaded(at(x, 0, 0)))).toEqual([true, false, true]);
    expect(report.chunksLoaded).toBe(2);
  });
});

it("names a chunk that the header points at another's data, and loads one that was only moved", async () => {
  const bytes = region([stoneIn(0), stoneIn(1), { ...stoneIn(9), x: 2 }]);
  bytes.copy(bytes, 0, 4, 8);
  const { world, report } = await loadAnvil(fileWith('r.0.0.mca', bytes));
  expect(report.problems).toMatchObject([
    { chunk: { x: 0, z: 0 }, cause: expect.stringMatching(/data of chunk 1, 0/) },
  ]);
  expect([0, 16, 32].map((x) => world.getBlock(at(x, 0, 0)))).toEqual([
    undefined,
    'minecraft:stone',
    'minecraft:stone',
  ]);
});

it('loads what is left of a truncated save', async () => {
  const whole = region([stoneIn(0), stoneIn(1), stoneIn(2)]);
  const { report } = await loadAnvil(
    folderWith({
      'region/r.0.0.mca': whole.subarray(0, 3 * 4096 + 20),
      'region/r.1.0.mca': whole.subarray(0, 100),
      'region/r.2.0.mca/inner': '',
    }),
  );
  expect(report.chunksLoaded).toBe(1);
  expect(report.problems.map(({ chunk, cause }) => [chunk?.x, cause])).toEqual([
    [1, 'the file is cut short inside it'],
    [2, 'the file is cut short before it'],
    [undefined, "the region's header is cut short"],
    [undefined, 'it is a folder, not a file'],
  ]);
});

const BUILD = {
  size: [3, 2, 2],
  states: Array.from({ length: 12 }, (_, cell) => ['air', 'oak_slab[type=top]', 'mod:x'][cell % 3]),
};

describe('a bad structure is refused', () => {
  const huge = { Position: at(0, 0, 0), Size: at(2e9, -2e9, 2e9) };
  it.each([
    [/30000 x 3000 x 30000 is over the limit/, { ...sponge(BUILD, 2), Width: 30_000, Height: 3000, Length: 30_000 }],
    [/over the limit of 134217728 blocks/, litematic({ main: { ...litematicRegion(BUILD), ...huge } })],
    [/over the limit of 4000 in height/, { ...structureBlock(BUILD), size: [3, 5000, 2] }],
    [/over the limit of 65536 sections/, { ...structureBlock(BUILD), size: [20_000_000, 2, 2] }],
    [/beyond the world's limit/, litematic({ a: litematicRegion(BUILD), b: litematicRegion(BUILD, [2e9, 0, 0]) })],
    [/is not possible/, { ...structureBlock(BUILD), size: [3, -2, 2] }],
    [/lies outside its size/, { ...structureBlock(BUILD), size: [2, 2, 2] }],
    [/"BlockData" has 12 bytes, not 125000000/, { ...sponge(BUILD, 2), Width: 500, Height: 500, Length: 500 }],
    [/palette has an index of 2000000000/, { ...sponge(BUILD, 2), Palette: { stone: 2e9 } }],
    [/index that is too long/, { ...sponge(BUILD, 2), BlockData: new Uint8Array(12).fill(255) }],
    [/version 4; 1 to 3 are read/, sponge(BUILD, 4)],
  ])('%s', async (message, root) => {
    await expect(loadStructure(fileWith('bad.nbt', writeNbt(root)))).rejects.toThrow(message);
  });

  it('when it inflates without end', async () => {
    await expect(loadStructure(fileWith('bomb.schem', zeros(4000)))).rejects.toThrow(/more than the limit of 256 MiB/);
  });
});

describe('seeded mutations end in a result or a clear error', () => {
  const CASES = 200;
  /** What the engine and Node say when a parser has not checked something. */
  const UNCHECKED =
    /undefined|NaN|Cannot read|is not (a function|iterable)|out of range\.|bounds|Invalid|call stack|allocation|\n/;

  /** Offsets favour bytes that are not zero, so that most mutations miss the padding and the empty cells. */
  function mutated(bytes: Buffer, random): Buffer {
    let copy = Buffer.from(bytes);
    const offsets = [...bytes.keys()].filter((index) => bytes[index] !== 0);
    for (let count = random.int(1, 3); count > 0; count--) {
      const offset = Math.max(0, random.pick(offsets) - random.int(0, 3));
      const [head, tail] = [copy.subarray(0, offset), copy.subarray(offset)];
      const kind = random.int(0, 11);
      if (kind === 0) copy = head;
      else if (kind === 1) copy = Buffer.concat([head, tail.subarray(random.int(1, 8))]);
      else if (kind === 2) copy = Buffer.concat([head, tail.subarray(0, random.int(1, 40)), tail]);
      else if (kind === 3) tail.subarray(0, 4).fill(255);
      else tail[0] = random.pick([0, 127, 128, 255, random.int(1, 12), random.int(0, 255), tail[0] ^ 1]);
    }
    return copy;
  }

  async function tryMutations(seed: number, bytes: Buffer, causesOf: (bytes: Buffer) => Promise<string[]>) {
    const random = seeded(seed);
    expect(await causesOf(bytes)).toEqual([]);
    const causes = new Set<string>();
    for (let trial = 0; trial < CASES; trial++)
      for (const cause of await causesOf(mutated(bytes, random))) causes.add(cause);
    expect([...causes].filter((cause) => UNCHECKED.test(cause))).toEqual([]);
    expect(causes.size).toBeGreaterThan(3);
  }

  const blocks = [
    [0, 0, 0, 'oak_slab[type=top]'],
    [1, 17, 0, 'mod:x'],
  ];
  const modern = chunk(0, 0, blocks).nbt;
  const asChunk = (compression) => (stored) => region([{ x: 0, z: 0, compression, stored }]);
  const same = (bytes) => bytes;

  it.each([
    ['a 1.21 chunk', 'r.0.0.mca', modern, asChunk(3)],
    ['a 1.15 chunk', 'r.0.0.mca', chunk(0, 0, blocks, V1_15).nbt, asChunk(3)],
    [
      'a 1.12 chunk',
      'r.0.0.mca',
      chunk(
        0,
        0,
        [
          [0, 0, 0, '85:0'],
          [0, 1, 0, '700:1'],
        ],
        V1_12,
      ).nbt,
      asChunk(3),
    ],
    ['an LZ4 stream', 'r.0.0.mca', COMPRESS[4](modern), asChunk(4)],
    ['a region', 'r.0.0.mca', region([0, 1, 2, 3].map((x) => chunk(x, 0, []))), same],
    ['level.dat', 'level.dat', writeNbt({ Data: { DataVersion: 1, spawn: { pos: Int32Array.of(1, 2, 3) } } }), same],
  ])('of %s', async (name, file, bytes, wrap) => {
    const folder = folderWith({ 'r.0.0.mca': region([stoneIn(0)]), 'level.dat': levelDat({}) });
    await tryMutations(name.length, bytes, async (mutation) => {
      writeFileSync(join(folder, file), wrap(mutation));
      return (await loadAnvil(folder)).report.problems.map(({ cause }) => cause);
    });
  });

  it.each([
    ['a structure block', structureBlock(BUILD)],
    ['a structure block of 1.12', structureBlock({ size: [2, 1, 1], states: ['fence', 'wool[color=red]'] }, V1_12)],
    ['Sponge 2', sponge(BUILD, 2)],
    ['Sponge 3', sponge(BUILD, 3)],
    ['a litematic', litematic({ a: litematicRegion(BUILD), b: litematicRegion(BUILD, [4, 0, 0], true) })],
    [
      'a legacy schematic',
      { ...mcedit({ size: [2, 1, 1], states: ['85:0', '64:3'] }), SchematicaMapping: { 'mod:x': 85 } },
    ],
  ])('of %s', async (name, root) => {
    const file = fileWith('mutant.nbt', '');
    await tryMutations(name.length, writeNbt(root), async (mutation) => {
      writeFileSync(file, mutation);
      return loadStructure(file).then(
        () => [],
        (error) => [error.message.startsWith(`Cannot load ${file}: `) ? error.message.replace(file, '') : error.stack],
      );
    });
  });
});
