import { VoxelWorld } from '@mobwise/world-core';
import minecraftData from 'minecraft-data';
import { describe, expect, it } from 'vitest';
import { at } from './support/cells';

const data = minecraftData('26.1');
const origin = at(0, 0, 0);

/** Every state of a block, in the order of the game's ids, spelled with its properties sorted. */
function statesOf(block): string[] {
  let combinations: string[][] = [[]];
  for (const { name, type, values } of block.states) {
    const options = type === 'bool' ? ['true', 'false'] : values;
    combinations = combinations.flatMap((pairs) => options.map((value) => [...pairs, `${name}=${value}`]));
  }
  const byName = (a: string, b: string) => (a.split('=')[0] < b.split('=')[0] ? -1 : 1);
  return combinations.map((pairs) => `minecraft:${block.name}${pairs.length ? `[${pairs.sort(byName)}]` : ''}`);
}

describe('vanilla states', () => {
  it('have the shapes that minecraft-data gives, cut to their cell but for height', () => {
    const world = new VoxelWorld();
    const wrong: string[] = [];
    let checked = 0;
    for (const block of data.blocksArray) {
      const shapeIds = data.blockCollisionShapes.blocks[block.name];
      for (const [index, state] of statesOf(block).entries()) {
        const expected = data.blockCollisionShapes.shapes[Array.isArray(shapeIds) ? shapeIds[index] : shapeIds]
          .flat()
          .map((value, place) => Math.min(Math.max(value, 0), place % 6 === 4 ? 1.5 : 1));
        const actual = world.collisionShape(state).flat();
        if (actual.length !== expected.length || actual.some((value, i) => Math.abs(value - expected[i]) > 1e-9)) {
          wrong.push(state);
        }
        checked++;
      }
    }
    expect(wrong).toEqual([]);
    expect(checked).toBe(data.blocksArray.at(-1).maxStateId + 1);
  });

  it('come back as they went in, and a bare name is the default state', () => {
    const world = new VoxelWorld();
    const placed = (state: string) => {
      world.setBlock(origin, state);
      return world.getBlock(origin);
    };
    for (const block of data.blocksArray) {
      const states = statesOf(block);
      expect(states.map(placed)).toEqual(states);
      expect(placed(block.name)).toBe(states[block.defaultState - block.minStateId]);
    }
  });

  // From the game's rules and not from the table, so that a table whose states are out of order would show.
  it.each([
    ['oak_slab[type=top]', [[0, 0.5, 0, 1, 1, 1]]],
    ['oak_fence', [[0.375, 0, 0.375, 0.625, 1.5, 0.625]]],
    ['oak_fence_gate[open=true]', []],
    ['ladder[facing=north]', [[0, 0, 0.8125, 1, 1, 1]]],
    ['oak_door[facing=east,open=false]', [[0, 0, 0, 0.1875, 1, 1]]],
    ['oak_trapdoor[half=top]', [[0, 0.8125, 0, 1, 1, 1]]],
    ['snow[layers=1]', []],
    ['snow[layers=5]', [[0, 0, 0, 1, 0.5, 1]]],
    ['cobblestone_wall[up=false,east=low,west=tall]', [[0, 0, 0.3125, 1, 1.5, 0.6875]]],
    ['water', []],
  ])('%s has its shape from the game', (state, boxes) => {
    expect(new VoxelWorld().collisionShape(state)).toEqual(boxes);
  });

  it.each([
    ['stoen', /Unknown block "minecraft:stoen"; did you mean "stone"/],
    ['oak_slab[half=top]', /no property "half" \(it has: type, waterlogged\)/],
    ['oak_slab[type=middle]', /cannot be "middle"/],
    ['oak_slab[type', /not a block state/],
    ['', /not a block state/],
    [7, /not a block state/],
    [undefined, /not a block state/],
  ])('refuses %j and changes nothing', (state, message) => {
    const world = new VoxelWorld();
    expect(() => world.setBlock(origin, state)).toThrow(message);
    expect(world.revision).toBe(0);
  });
});

describe('modded states', () => {
  it.each([
    ['mod:maple_stairs[facing=west,half=top]', 'oak_stairs[facing=west,half=top]'],
    ['mod:maple_slab[type=top]', 'oak_slab[type=top]'],
    ['mod:maple_vertical_slab[type=north]', 'stone'],
    ['mod:maple_door[facing=south,open=true]', 'oak_door[facing=south,open=true]'],
    ['mod:maple_trapdoor[open=true]', 'oak_trapdoor[open=true]'],
    ['mod:maple_fence[east=true]', 'oak_fence[east=true]'],
    ['mod:maple_fence_gate[open=true]', 'air'],
    ['mod:maple_wall_sign', 'air'],
    ['mod:maple_sapling', 'air'],
    ['mod:potted_maple_sapling', 'flower_pot'],
    ['mod:crusher[speed=3]', 'stone'],
    ['minecraft:red_shrub', 'air'],
    ['minecraft:shelf_mushroom', 'stone'],
    ['minecraft:straw_bed', 'snow[layers=3]'],
    ['minecraft:poplar_shelf[facing=east]', 'oak_shelf[facing=east]'],
  ])('%s keeps its name and has the shape of %s', (state, like) => {
    const world = new VoxelWorld();
    world.setBlock(origin, state);
    expect(world.getBlock(origin)).toBe(state);
    expect(world.collisionShape(state)).toEqual(world.collisionShape(like));
  });

  it('can be defined until it is first placed, and asking for its shape is not placing it', () => {
    const world = new VoxelWorld();
    expect(world.collisionShape('mod:plate')).toEqual([[0, 0, 0, 1, 1, 1]]);
    world.defineBlock('mod:plate', 'oak_slab[type=top]');
    world.setBlock(origin, 'mod:plate[type=bottom]');
    expect(world.collisionShape(world.getBlock(origin))).toEqual([[0, 0.5, 0, 1, 1, 1]]);
    world.defineBlock('mod:plate', 'oak_slab[type=top]');
    expect(() => world.defineBlock('mod:plate', 'air')).toThrow(/already in this world/);
  });

  it('takes a block from a newer game once it is defined', () => {
    const world = new VoxelWorld();
    world.defineBlock('future_block', 'glass');
    world.setBlock(origin, 'future_block[glow=3]');
    world.setBlock(at(1, 0, 0), world.getBlock(origin));
    expect(world.getBlock(at(1, 0, 0))).toBe('minecraft:future_block[glow=3]');
  });

  it('refuses to redefine a vanilla block, or to act like an unknown one', () => {
    const world = new VoxelWorld();
    expect(() => world.defineBlock('stone', 'air')).toThrow(/vanilla block/);
    expect(() => world.defineBlock('mod:a', 'mod:b')).toThrow(/Unknown block/);
  });

  it('says so when there is no id left, and keeps what it has', () => {
    const world = new VoxelWorld();
    let count = 0;
    expect(() => {
      for (; count < 70_000; count++) world.setBlock(origin, `mod:counter[n=${count}]`);
    }).toThrow(/at most \d+ modded block states/);
    expect(world.getBlock(origin)).toBe(`mod:counter[n=${count - 1}]`);
  });
});
