import { blockLightAt, skyLightAt, VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';

const at = (x, y, z) => ({ x, y, z });

/** A dark corridor, one cell across, from x = -20 to 20 at y = 0. */
function tunnel() {
  const world = new VoxelWorld();
  world.fill(at(-21, -1, -1), at(21, 1, 1), 'stone');
  world.fill(at(-20, 0, 0), at(20, 0, 0), 'air');
  return world;
}

describe('block light', () => {
  it('falls by one a block, across chunks, and goes round corners but not through walls', () => {
    const world = new VoxelWorld();
    world.setBlock(at(-1, 0, 0), 'torch');
    expect([0, 1, 12, 13].map((x) => blockLightAt(world, at(x, 0, 0)))).toEqual([13, 12, 1, 0]);
    world.fill(at(0, -2, -2), at(0, 2, 2), 'stone');
    expect([0, 1].map((x) => blockLightAt(world, at(x, 0, 0)))).toEqual([0, 14 - 8]);
  });

  it.each([
    ['furnace', 0],
    ['furnace[lit=true]', 13],
    ['campfire[lit=false]', 0],
    ['redstone_torch[lit=false]', 0],
    ['red_candle[lit=true,candles=3]', 9],
    ['candle_cake[lit=true]', 3],
    ['light[level=6]', 6],
    ['sea_pickle[pickles=2]', 9],
    ['sea_pickle[waterlogged=false]', 0],
    ['respawn_anchor[charges=2]', 7],
    ['cave_vines_plant[berries=true]', 14],
    ['glow_lichen[up=true]', 7],
    ['copper_bulb[lit=true]', 15],
    ['waxed_copper_bulb[lit=true]', 15],
    ['waxed_weathered_copper_bulb[lit=true]', 8],
    ['glowstone', 15],
  ])('%s gives off %i', (state, level) => {
    const world = tunnel();
    world.setBlock(at(0, 0, 0), state);
    expect([0, 1].map((x) => blockLightAt(world, at(x, 0, 0)))).toEqual([level, Math.max(level - 1, 0)]);
  });

  it.each([
    ['glass', 12],
    ['tinted_glass', 0],
    ['oak_slab', 12],
    ['oak_slab[type=double]', 0],
    ['oak_stairs[facing=east]', 0],
    ['oak_stairs[facing=north]', 12],
    ['oak_door[facing=east]', 12],
  ])('through %s it arrives as %i', (state, level) => {
    const world = tunnel();
    world.setBlock(at(0, 0, 0), 'torch');
    world.setBlock(at(1, 0, 0), state);
    expect(blockLightAt(world, at(2, 0, 0))).toBe(level);
  });

  it('is stopped by two half faces that together make a whole', () => {
    const world = tunnel();
    world.setBlock(at(0, 0, 0), 'torch');
    world.setBlock(at(1, 0, 0), 'oak_slab[type=bottom]');
    world.setBlock(at(2, 0, 0), 'oak_slab[type=top]');
    expect([1, 2].map((x) => blockLightAt(world, at(x, 0, 0)))).toEqual([13, 0]);
  });

  it('comes from a modded block as from the block that it acts like', () => {
    const world = tunnel();
    world.defineBlock('mod:lamp', 'lantern');
    world.setBlock(at(0, 0, 0), 'mod:lamp');
    expect(blockLightAt(world, at(3, 0, 0))).toBe(12);
  });
});

describe('sky light', () => {
  it.each([
    ['air', 15],
    ['glass', 15],
    ['oak_leaves', 13],
    ['oak_fence[waterlogged=true]', 13],
    ['brain_coral[waterlogged=false]', 15],
    ['oak_slab[type=top]', 0],
    ['oak_slab[type=bottom]', 0],
    ['snow', 0],
  ])('under a skylight of %s is %i', (state, level) => {
    const world = tunnel();
    world.setBlock(at(0, 1, 0), state);
    expect([0, 4].map((x) => skyLightAt(world, at(x, 0, 0)))).toEqual([level, Math.max(level - 4, 0)]);
  });

  it('is full in an empty world, above and below it too, and shaded by a roof at the very top', () => {
    const world = new VoxelWorld();
    expect([-500, 0, 500].map((y) => skyLightAt(world, at(0, y, 0)))).toEqual([15, 15, 15]);
    world.fill(at(-2, 319, -2), at(2, 319, 2), 'stone');
    expect([-500, -64, 500].map((y) => skyLightAt(world, at(0, y, 0)))).toEqual([12, 12, 15]);
  });
});

describe('light in a changing world', () => {
  it('is unknown in an unloaded chunk, and does not come from one', () => {
    const world = new VoxelWorld({ missingChunks: 'unloaded' });
    world.setChunk(0, 0, [{ y: 2, palette: ['stone'] }]);
    expect([skyLightAt(world, at(16, 0, 0)), blockLightAt(world, at(16, 0, 0))]).toEqual([undefined, undefined]);
    expect(skyLightAt(world, at(15, 0, 8))).toBe(0);
    world.setChunk(1, 0, []);
    expect(skyLightAt(world, at(15, 0, 8))).toBe(14);
    world.unloadChunk(1, 0);
    expect(skyLightAt(world, at(15, 0, 8))).toBe(0);
  });

  it('equals a fresh computation after any edits', () => {
    const random = seeded(3);
    const states = ['air', 'air', 'stone', 'torch', 'lava', 'water', 'oak_slab', 'oak_stairs', 'glass', 'lantern'];
    const cell = () => at(random.int(-20, 20), random.int(-8, 8), random.int(-20, 20));
    const edits = [[at(-40, 6, -40), at(40, 6, 40), 'stone']];
    const build = () => {
      const world = new VoxelWorld({ minY: -16, height: 48 });
      for (const edit of edits) world.fill(...edit);
      return world;
    };
    const probes = Array.from({ length: 60 }, cell);
    const read = (world) => probes.flatMap((probe) => [skyLightAt(world, probe), blockLightAt(world, probe)]);

    const world = build();
    let before = read(world);
    let changes = 0;
    for (let round = 0; round < 40; round++) {
      const from = cell();
      const size = random.pick([0, 0, 3]);
      edits.push([from, at(from.x + size, from.y + 2 * size, from.z + size), random.pick(states)]);
      world.fill(...edits.at(-1));
      const after = read(world);
      expect(after).toEqual(read(build()));
      changes += after.filter((level, index) => level !== before[index]).length;
      before = after;
    }
    expect(changes).toBeGreaterThan(50);
  });

  it('stays right after more edits than the world remembers', () => {
    const world = tunnel();
    expect(blockLightAt(world, at(2, 0, 0))).toBe(0);
    world.setBlock(at(0, 0, 0), 'torch');
    for (let edit = 0; edit < 5000; edit++) world.setBlock(at(900, 0, 0), edit % 2 ? 'stone' : 'dirt');
    expect(blockLightAt(world, at(2, 0, 0))).toBe(12);
  });

  it('stays right after visiting more chunks than it keeps', () => {
    const world = new VoxelWorld({ minY: 0, height: 16 });
    expect(blockLightAt(world, at(2, 0, 0))).toBe(0);
    for (let chunk = 2; chunk < 5000; chunk++) skyLightAt(world, at(chunk * 16, 0, 0));
    world.setBlock(at(0, 0, 0), 'torch');
    expect(blockLightAt(world, at(2, 0, 0))).toBe(12);
  });
});
