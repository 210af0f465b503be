import { nearestBlocks } from '@mobwise/cortex-sensing';
import { SeededRandom, VoxelWorld } from '@mobwise/world-core';
import { expect, it } from 'vitest';
import { at } from './support/scene';

it('finds what a look at every placed block finds, in order', () => {
  const random = new SeededRandom(5);
  const anywhere = () => at(random.int(-40, 40), random.int(-64, 10), random.int(-40, 40));
  const world = new VoxelWorld();
  const placed = new Map();
  for (let count = 0; count < 400; count++) {
    const [cell, name] = [anywhere(), random.pick(['red_bed', 'blue_bed', 'bell', 'stone', 'air'])];
    world.setBlock(cell, name);
    placed.set(JSON.stringify(cell), { cell, name });
  }
  for (let trial = 0; trial < 40; trial++) {
    const centre = { ...anywhere(), x: random.next() * 60 - 30 };
    const [range, count] = [random.int(5, 50), random.int(1, 12)];
    const away = ({ x, y, z }) => Math.hypot(x + 0.5 - centre.x, y + 0.5 - centre.y, z + 0.5 - centre.z);
    const expected = [...placed.values()]
      .filter(({ cell, name }) => /bed|bell/.test(name) && away(cell) <= range)
      .map(({ cell }) => away(cell))
      .sort((a, b) => a - b);
    const found = nearestBlocks(world, centre, [/_bed$/g, 'minecraft:bell'], { range, count });
    expect(found.map(away)).toEqual(expected.slice(0, count));
  }
});

it('finds modded blocks and solid sections, and nothing in a chunk that is not loaded', () => {
  const world = new VoxelWorld({ missingChunks: 'unloaded' });
  world.setChunk(0, 0, [{ y: 0, palette: ['stone'] }]);
  world.setBlock(at(3, 20, 3), 'mod:altar');
  expect(nearestBlocks(world, at(-4.5, 18, 3.5), 'stone')).toEqual([at(0, 15, 3)]);
  expect(nearestBlocks(world, at(-4.5, 18, 3.5), 'air')[0].x).toBe(0);
  expect(nearestBlocks(world, at(0, 18, 0), 'mod:altar')).toEqual([at(3, 20, 3)]);
  expect(() => nearestBlocks(world, at(0, 0, 0), 'bel')).toThrow(/did you mean "bell"/);
  expect(() => nearestBlocks(world, at(0, 0, 0), 'bell', { range: 1e6 })).toThrow(/range/);
});
