import { loadAnvil, loadStructure } from '@mobwise/world-adapters';
import { describe, expect, it } from 'vitest';
import { fileWith, folderWith } from './support/folders';
import { at, writeNbt } from './support/nbt';
import { chunk, chunksFor, regionFiles, V1_12, V1_13, V1_15, V1_16, V1_21 } from './support/saves';
import { spelled, statesAt } from './support/states';
import { structureBlock } from './support/structures';

const load = (chunks) => loadAnvil(folderWith(regionFiles(chunks)));

describe('a block from an older game', () => {
  it.each([
    [V1_13, 'stone_slab[type=top]', 'smooth_stone_slab[type=top]'],
    [V1_15, 'stone_slab[type=top]', 'stone_slab[type=top]'],
    [V1_13, 'portal[axis=z]', 'nether_portal[axis=z]'],
    [V1_13, 'mob_spawner', 'spawner'],
    [V1_13, 'dark_oak_bark', 'dark_oak_wood'],
    [V1_13, 'wall_sign[facing=east]', 'oak_wall_sign[facing=east]'],
    [V1_15, 'brick_wall[east=true,north=false,up=false,west=true]', 'brick_wall[east=low,west=low,up=false]'],
    [V1_15, 'jigsaw[facing=east]', 'jigsaw[orientation=east_up]'],
    [V1_16, 'cauldron[level=0]', 'cauldron'],
    [V1_16, 'cauldron[level=2]', 'water_cauldron[level=2]'],
    [V1_16, 'grass_path', 'dirt_path'],
    [V1_16, 'grass', 'short_grass'],
    [V1_21, 'chain[axis=z]', 'iron_chain[axis=z]'],
    [V1_21, 'creaking_heart[active=true]', 'creaking_heart[creaking_heart_state=awake]'],
    [V1_12, '2:0', 'grass_block'],
    [V1_12, '44:8', 'smooth_stone_slab[type=top]'],
    [V1_12, '53:6', 'oak_stairs[facing=south,half=top]'],
    [V1_12, '78:3', 'snow[layers=4]'],
    [V1_12, '96:13', 'oak_trapdoor[facing=south,half=top,open=true]'],
    [V1_12, '118:3', 'water_cauldron[level=3]'],
    [V1_12, '139:1', 'mossy_cobblestone_wall'],
    [V1_12, '208:0', 'dirt_path'],
    [V1_12, '1:15', 'stone'],
  ])('of data version %i, %s, is %s', async (version, stored, state) => {
    const { world } = await load([chunk(0, 0, [[5, 5, 5, stored]], version)]);
    expect(world.getBlock(at(5, 5, 5))).toBe(spelled(state));
  });

  it('is known for every id and meta that the game had', async () => {
    const blocks = Array.from({ length: 4096 }, (_, cell) => [
      cell & 15,
      cell >> 8,
      (cell >> 4) & 15,
      `${cell >> 4}:${cell & 15}`,
    ]);
    const { report } = await load(chunksFor(blocks, V1_12));
    expect(report).toMatchObject({ chunksLoaded: 1, unknownBlocks: ['legacy:block_253', 'legacy:block_254'] });
  });

  it.each([
    ['grass[snowy=false]', 'grass_block'],
    ['planks[variant=dark_oak]', 'dark_oak_planks'],
    ['planks[variant=oak]', 'oak_planks'],
    ['stone[variant=smooth_granite]', 'polished_granite'],
    ['wool[color=silver]', 'light_gray_wool'],
    ['wool[color=blue]', 'blue_wool'],
    ['wooden_slab[half=top,variant=birch]', 'birch_slab[type=top]'],
    ['stone_slab[half=bottom,variant=stone]', 'smooth_stone_slab'],
    ['double_wooden_slab[variant=spruce]', 'spruce_slab[type=double]'],
    ['stone_stairs[facing=west,half=top,shape=straight]', 'cobblestone_stairs[facing=west,half=top]'],
    ['snow_layer[layers=3]', 'snow[layers=3]'],
    ['snow', 'snow_block'],
    ['torch[facing=up]', 'torch'],
    ['torch[facing=south]', 'wall_torch[facing=south]'],
    ['tallgrass[type=tall_grass]', 'short_grass'],
    ['log[axis=x,variant=jungle]', 'jungle_log[axis=x]'],
  ])('named %s in a structure of 1.12 is %s', async (stored, state) => {
    const file = fileWith('old.nbt', writeNbt(structureBlock({ size: [1, 1, 1], states: [stored] }, V1_12)));
    expect((await loadStructure(file)).world.getBlock(at(0, 0, 0))).toBe(spelled(state));
  });
});

/** Each row is x, y, z, what was stored, and what it must become. */
const SCENES = {
  'a fence joins fences, stone and a gate in line, but not glass, leaves or nether brick': [
    [0, 0, 0, '85:0', 'oak_fence[east=true,north=true,west=true]'],
    [-1, 0, 0, '188:0', 'spruce_fence[east=true]'],
    [0, 0, -1, '1:0', 'stone'],
    [1, 0, 0, '107:0', 'oak_fence_gate[facing=south]'],
    [0, 0, 1, '20:0', 'glass'],
    [-1, 0, -1, '18:0', 'oak_leaves[distance=1]'],
    [-2, 0, 0, '113:0', 'nether_brick_fence'],
    [-1, 0, 1, '107:0', 'oak_fence_gate[facing=south]'],
  ],
  'a straight wall has no post unless something is on it': [
    [-2, 0, 0, '139:0', 'cobblestone_wall[east=low]'],
    [-1, 0, 0, '139:0', 'cobblestone_wall[east=low,west=low,up=false]'],
    [0, 0, 0, '139:1', 'mossy_cobblestone_wall[east=low,west=low]'],
    [0, 1, 0, '50:5', 'torch'],
    [1, 0, 0, '107:0', 'oak_fence_gate[facing=south,in_wall=true]'],
  ],
  'a pane joins bars, glass and the back of stairs': [
    [0, 0, 0, '102:0', 'glass_pane[west=true,north=true,east=true]'],
    [-1, 0, 0, '101:0', 'iron_bars[east=true]'],
    [0, 0, -1, '20:0', 'glass'],
    [1, 0, 0, '53:1', 'oak_stairs[facing=west]'],
    [0, 0, 1, '53:2', 'oak_stairs[facing=south]'],
  ],
  'stairs make an outer corner': [
    [-1, 0, 0, '53:0', 'oak_stairs[facing=east,shape=outer_left]'],
    [0, 0, 0, '67:3', 'cobblestone_stairs[facing=north]'],
  ],
  'stairs make an inner corner, but not with those upside down': [
    [0, 0, 0, '53:0', 'oak_stairs[facing=east,shape=inner_right]'],
    [-1, 0, 0, '53:2', 'oak_stairs[facing=south]'],
    [1, 0, 0, '53:7', 'oak_stairs[facing=north,half=top]'],
  ],
  'a straight flight stays straight': [
    [-1, 0, 0, '53:0', 'oak_stairs[facing=east]'],
    [-1, 0, 1, '53:0', 'oak_stairs[facing=east]'],
    [0, 0, 0, '53:3', 'oak_stairs[facing=north]'],
  ],
  'the halves of a door and of a plant agree': [
    [0, 0, 0, '64:5', 'oak_door[facing=south,open=true,hinge=left,half=lower]'],
    [0, 1, 0, '64:8', 'oak_door[facing=south,open=true,hinge=left,half=upper]'],
    [2, 0, 0, '175:4', 'rose_bush[half=lower]'],
    [2, 1, 0, '175:10', 'rose_bush[half=upper]'],
  ],
  'two chests are one': [
    [-1, 0, 0, '54:2', 'chest[facing=north,type=left]'],
    [0, 0, 0, '54:2', 'chest[facing=north,type=right]'],
  ],
  'a chorus plant branches': [
    [0, 0, 0, '121:0', 'end_stone'],
    [0, 1, 0, '199:0', 'chorus_plant[down=true,west=true]'],
    [-1, 1, 0, '200:0', 'chorus_flower'],
  ],
};

describe.each([
  ['inside a chunk', 8, 8, 8],
  ['across chunks and sections', 16, 15, 16],
  ['across regions', 0, 15, 0],
])('before 1.13, %s', (_where, x0, y0, z0) => {
  it.each(Object.entries(SCENES))('%s', async (_name, scene) => {
    const blocks = scene.map(([x, y, z, stored]) => [x + x0, y + y0, z + z0, stored]);
    const { world } = await load(chunksFor(blocks, V1_12));
    expect(statesAt(world, blocks)).toEqual(scene.map((row) => spelled(row[4])));
  });
});

it('joins an old fence to a newer chunk without changing that chunk, and not to an unloaded one', async () => {
  const blocks = [
    [15, 0, 0, '85:0'],
    [16, 0, 0, 'oak_fence'],
  ];
  const { world } = await load([chunk(0, 0, blocks, V1_12), chunk(1, 0, blocks)]);
  expect(statesAt(world, blocks)).toEqual([spelled('oak_fence[east=true]'), spelled('oak_fence')]);
});
