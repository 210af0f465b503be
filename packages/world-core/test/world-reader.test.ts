import { SeededRandom, shareWorld, VoxelWorld, WorldReader } from '@mobwise/world-core';
import { expect, it } from 'vitest';

const STATES = ['stone', 'water', 'oak_stairs[facing=east]', 'mod:crate[size=2]', 'air'];

it('reads what the world holds, through handles that each carry only what is new', () => {
  const world = new VoxelWorld({ minY: 0, height: 32, missingChunks: 'unloaded' });
  const random = new SeededRandom(1);
  let shared = shareWorld(world);
  const reader = new WorldReader(structuredClone(shared));
  // Enough chunks to outgrow the first page and the first directory.
  for (let x = 0; x < 300; x++) {
    const indices = Array.from({ length: 4096 }, () => random.int(0, STATES.length - 1));
    world.setChunk(x, -1, [{ y: 1, palette: STATES, indices }]);
    if (x % 50 !== 49) continue;
    world.setBlock({ x: 3, y: 3, z: -3 }, `mod:barrel_${x}`);
    world.unloadChunk(x - 1, -1);
    shared = shareWorld(world, shared);
    reader.update(structuredClone(shared));
    for (const chunkX of [0, x - 1, x]) {
      expect(JSON.stringify(reader.getChunk(chunkX, -1))).toBe(JSON.stringify(world.getChunk(chunkX, -1)));
    }
  }
  expect(reader.getChunk(0, -1)![0]!.palette).toContain('mod:barrel_299');
  expect(() => new WorldReader(shared)).toThrow('follows one that the reader has not had');
  expect(() => new WorldReader(world)).toThrow('must come from shareWorld');
});
