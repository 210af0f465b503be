import { gzipSync } from 'node:zlib';
import { loadStructure, pasteStructure } from '@mobwise/world-adapters';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { fileWith } from './support/folders';
import { at, writeNbt } from './support/nbt';
import { PLAIN_STATES, spelled, statesAt } from './support/states';
import { litematic, litematicRegion, mcedit, positionOf, sponge, structureBlock } from './support/structures';

const [AIR, STONE, DIRT] = ['air', 'stone', 'dirt'].map(spelled);
const saved = (root) => fileWith('build.schem', gzipSync(writeNbt(root)));
const row = (states) => ({ size: [states.length, 1, 1], states });
const rowOf = (world, length, y = 0) => Array.from({ length }, (_, x) => world.getBlock(at(x, y, 0)));

const random = seeded(5);
const NOISE = {
  size: [19, 17, 5],
  states: Array.from({ length: 19 * 17 * 5 }, () => random.pick([...PLAIN_STATES.slice(0, 300), 'mod:thing[n=1]'])),
};

describe.each([
  ['a structure block', () => structureBlock(NOISE)],
  ['Sponge 1', () => sponge(NOISE, 1)],
  ['Sponge 2', () => sponge(NOISE, 2)],
  ['Sponge with no version', () => ({ ...sponge(NOISE, 2), Version: undefined })],
  ['Sponge 3', () => sponge(NOISE, 3)],
  ['a litematic', () => litematic({ main: litematicRegion(NOISE, [40, -9, 3]) })],
  ['a backward litematic', () => litematic({ main: litematicRegion(NOISE, [-4, 2, 0], true) })],
])('%s', (_name, root) => {
  const cells = NOISE.states.map((_, cell) => positionOf(NOISE, cell));

  it('loads with its lowest corner at the origin, in air', async () => {
    const { world, size, report } = await loadStructure(saved(root()));
    expect(size).toEqual(at(19, 17, 5));
    expect(statesAt(world, cells)).toEqual(NOISE.states);
    expect(
      statesAt(world, [
        [-1, 0, 0],
        [19, 0, 0],
        [0, -1, 0],
        [0, 0, 900],
      ]),
    ).toEqual([AIR, AIR, AIR, AIR]);
    expect(report.unknownBlocks).toEqual(['mod:thing']);
  });

  it('pastes anywhere, and leaves its surroundings', async () => {
    const world = new VoxelWorld();
    world.fill(at(-32, -16, 0), at(15, 31, 31), 'dirt');
    await pasteStructure(world, fileWith('plain.nbt', writeNbt(root())), at(-20.5, -3, 14));
    expect(
      statesAt(
        world,
        cells.map(([x, y, z]) => [x - 21, y - 3, z + 14]),
      ),
    ).toEqual(NOISE.states);
    expect(
      statesAt(world, [
        [-22, -3, 14],
        [-2, -3, 14],
        [-21, 14, 14],
        [-21, 0, 19],
      ]),
    ).toEqual([DIRT, DIRT, DIRT, DIRT]);
  });
});

describe('formats', () => {
  it('joins the regions of a litematic, where air erases no block', async () => {
    const regions = {
      a: litematicRegion(row(['stone', 'stone']), [-2, 0, 0]),
      b: litematicRegion(row(['air', 'air']), [-1, 0, 0], true),
      c: litematicRegion(row(['stone']), [2, 0, 0]),
    };
    const world = new VoxelWorld();
    world.fill(at(0, 0, 0), at(4, 0, 0), 'dirt');
    const { size } = await pasteStructure(world, saved(litematic(regions)), at(0, 0, 0));
    expect(size).toEqual(at(5, 1, 1));
    expect(rowOf(world, 5)).toEqual([STONE, STONE, AIR, DIRT, STONE]);
  });

  it("takes a shipwreck's first palette", async () => {
    const { palette, ...rest } = structureBlock(row(['stone']));
    const { world } = await loadStructure(saved({ ...rest, palettes: [palette, [{ Name: 'minecraft:dirt' }]] }));
    expect(rowOf(world, 1)).toEqual([STONE]);
  });

  it('connects the blocks of a legacy schematic', async () => {
    const { world } = await loadStructure(saved(mcedit(row(['1:0', '85:0', '0:0', '35:14']))));
    expect(rowOf(world, 4)).toEqual(['stone', 'oak_fence[west=true]', 'air', 'red_wool'].map(spelled));
  });

  it("reads ids past 255 in WorldEdit's order and in Schematica's", async () => {
    const root = { ...mcedit(row(['1:0', '1:0'])), AddBlocks: Uint8Array.of(0x02) };
    expect(rowOf((await loadStructure(saved(root))).world, 2)).toEqual(['legacy:block_513[meta=0]', STONE]);
    const SchematicaMapping = { 'mod:ore': 513, 'minecraft:dirt': 1 };
    expect(rowOf((await loadStructure(saved({ ...root, SchematicaMapping }))).world, 2)).toEqual([
      DIRT,
      'mod:ore[meta=0]',
    ]);
  });

  it('makes the world tall enough, and reads a width past 32,767', async () => {
    const { world } = await loadStructure(saved(sponge({ size: [1, 500, 1], states: Array(500).fill('stone') }, 2)));
    expect(world.getBlock(at(0, 499, 0))).toBe(STONE);
    const wide = { ...sponge(row(Array(40_000).fill('air')), 2), Width: 40_000 - 65_536 };
    expect((await loadStructure(saved(wide))).size.x).toBe(40_000);
  });
});

describe('pasting', () => {
  const gappy = () => saved(structureBlock(row(['stone', 'air', undefined])));
  const ground = () => {
    const world = new VoxelWorld({ missingChunks: 'unloaded' });
    world.setChunk(0, 0, [{ y: 0, palette: ['dirt'] }]);
    return world;
  };

  it.each([
    [undefined, [STONE, AIR, DIRT]],
    [false, [STONE, DIRT, DIRT]],
  ])('with air %s skips voids', async (air, expected) => {
    const world = ground();
    const changes = [];
    world.onChange(({ kind }) => changes.push(kind));
    await pasteStructure(world, gappy(), at(0, 0, 0), { air });
    expect(rowOf(world, 3)).toEqual(expected);
    expect(changes).toEqual(['blocks']);
  });

  it('changes nothing if it does not fit, is damaged or is aborted', async () => {
    const world = ground();
    const tall = sponge({ size: [1, 2, 1], states: ['stone', 'stone'] }, 2);
    const controller = new AbortController();
    const aborting = { signal: controller.signal, onProgress: () => controller.abort('enough') };
    await expect(pasteStructure(world, gappy(), at(14, 0, 0))).rejects.toThrow(/chunk 1, 0, which is not loaded/);
    await expect(pasteStructure(world, saved(tall), at(0, 319, 0))).rejects.toThrow(/from y 319 to 320/);
    await expect(
      pasteStructure(world, saved({ ...tall, BlockData: Uint8Array.of(0, 9) }), at(0, 0, 0)),
    ).rejects.toThrow(/index 9/);
    await expect(pasteStructure(world, saved(tall), at(0, 0, 0), aborting)).rejects.toBe('enough');
    await expect(pasteStructure(world, gappy(), { x: 0 })).rejects.toThrow(/corner must have/);
    expect(world.revision).toBe(1);
  });
});

it('reports progress to the end', async () => {
  const seen = [];
  await loadStructure(saved(sponge(NOISE, 3)), { onProgress: (progress) => seen.push(progress) });
  expect(seen.length).toBeGreaterThan(1);
  expect(seen).toEqual(seen.map((_, index) => ({ done: index + 1, total: seen.length })));
});
