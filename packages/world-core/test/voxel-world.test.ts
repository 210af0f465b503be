import { createRequire } from 'node:module';
import { raycast, VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at, PLAIN_STATES } from './support/cells';

const AIR = 'minecraft:air';
const STONE = 'minecraft:stone';

function cellsOf(from, to) {
  const cells = [];
  for (let x = Math.min(from.x, to.x); x <= Math.max(from.x, to.x); x++) {
    for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
      for (let z = Math.min(from.z, to.z); z <= Math.max(from.z, to.z); z++) cells.push(at(x, y, z));
    }
  }
  return cells;
}

function noisySection(y: number, paletteSize: number, random) {
  const indices = Array.from({ length: 4096 }, () => random.int(0, paletteSize - 1));
  return { y, palette: PLAIN_STATES.slice(0, paletteSize), indices };
}

describe('edits', () => {
  it.each([
    ['air', 0, 0],
    ['unloaded', 0, 0],
    ['air', 29_999_984, -29_999_984],
    ['unloaded', -29_999_984, 29_999_984],
  ])('agree with a plain map when missing chunks are %s, around %i, %i', (missingChunks, x0, z0) => {
    const random = seeded(x0 + missingChunks.length);
    const world = new VoxelWorld({ minY: -16, height: 32, missingChunks });
    const everywhere = cellsOf(at(x0 - 16, -16, z0 - 16), at(x0 + 15, 15, z0 + 15));
    const key = ({ x, y, z }) => ((x - x0) * 64 + y) * 64 + z - z0;
    const model = new Map(missingChunks === 'air' ? everywhere.map((cell) => [key(cell), AIR]) : []);
    const anyCell = () => random.pick(everywhere);
    const chunkOf = ({ x, z }) => cellsOf(at(x & ~15, -16, z & ~15), at(x | 15, 15, z | 15));

    const actions = {
      scatter(cell) {
        const states = [...PLAIN_STATES.slice(0, random.pick([3, 30, 300])), 'mod:thing'];
        const chunk = model.has(key(cell)) ? chunkOf(cell) : [];
        for (let count = chunk.length && random.int(1, 1500); count > 0; count--) {
          const [target, state] = [random.pick(chunk), random.pick(states)];
          world.setBlock(target, state);
          model.set(key(target), state);
        }
      },
      fill(from) {
        const [to, state] = [anyCell(), random.pick(PLAIN_STATES)];
        const cells = cellsOf(from, to);
        if (cells.some((cell) => !model.has(key(cell)))) {
          expect(() => world.fill(from, to, state)).toThrow(/is not loaded/);
          return;
        }
        world.fill(from, to, state);
        for (const cell of cells) model.set(key(cell), state);
      },
      load(corner) {
        const section = noisySection(random.int(-1, 0), random.pick([1, 2, 16, 17, 256, 257]), random);
        world.setChunk(corner.x >> 4, corner.z >> 4, [section]);
        for (const { x, y, z } of chunkOf(corner)) {
          const index = section.indices[((y & 15) << 8) | ((z & 15) << 4) | (x & 15)];
          model.set(key(at(x, y, z)), y >> 4 === section.y ? section.palette[index] : AIR);
        }
      },
      unload(corner) {
        world.unloadChunk(corner.x >> 4, corner.z >> 4);
        for (const cell of chunkOf(corner)) model.delete(key(cell));
      },
    };
    for (let step = 1; step <= 120; step++) {
      actions[random.pick(['scatter', 'scatter', 'fill', 'fill', 'load', 'load', 'unload'])](anyCell());
      const checked = step % 20 === 0 ? everywhere : Array.from({ length: 500 }, anyCell);
      expect(checked.find((cell) => world.getBlock(cell) !== model.get(key(cell)))).toBeUndefined();
    }
  });

  it('keep every cell as a section widens from one state to hundreds', () => {
    const world = new VoxelWorld();
    const cells = cellsOf(at(0, 0, 0), at(15, 15, 15))
      .filter((_, index) => index % 13 === 0)
      .slice(0, 300);
    for (const [index, cell] of cells.entries()) {
      world.setBlock(cell, PLAIN_STATES[index]);
      expect(cells.slice(0, index + 1).map((each) => world.getBlock(each))).toEqual(PLAIN_STATES.slice(0, index + 1));
    }
  });

  it('go to the cell that contains the point, and the world is air above and below', () => {
    const world = new VoxelWorld();
    world.setBlock(at(-0.5, -0.01, 15.99), 'stone');
    expect(world.getBlock(at(-1, -1, 15))).toBe(STONE);
    expect([world.getBlock(at(0, -65, 0)), world.getBlock(at(0, 320, 0))]).toEqual([AIR, AIR]);
  });

  it('copy whole chunks between worlds', () => {
    const [source, copy] = [new VoxelWorld(), new VoxelWorld({ missingChunks: 'unloaded' })];
    source.setChunk(-3, 5, [noisySection(2, 40, seeded(1)), { y: -4, palette: ['bedrock'] }]);
    copy.setChunk(-3, 5, source.getChunk(-3, 5));
    const cells = cellsOf(at(-48, -64, 80), at(-33, 50, 81));
    expect(cells.map((cell) => copy.getBlock(cell))).toEqual(cells.map((cell) => source.getBlock(cell)));
    expect(copy.chunks()).toEqual([{ x: -3, z: 5 }]);
    expect(copy.getChunk(0, 0)).toBeUndefined();
  });

  it('can be read by the CommonJS build', () => {
    const required = createRequire(import.meta.url)('@mobwise/world-core');
    const world = new VoxelWorld();
    world.setBlock(at(3, 0, 0), 'mod:thing');
    expect(required.raycast).not.toBe(raycast);
    expect(required.raycast(world, at(0.5, 0.5, 0.5), at(9.5, 0.5, 0.5)).block).toEqual(at(3, 0, 0));
  });
});

describe('memory', () => {
  it('takes no space for uniform sections', () => {
    const world = new VoxelWorld();
    world.fill(at(0, -64, 0), at(511, 63, 511), 'stone');
    expect(world.memoryBytes / 1024).toBeLessThan(1024);
  });

  it('follows what is loaded, however many chunks have passed through', () => {
    const world = new VoxelWorld({ missingChunks: 'unloaded' });
    const sections = [2, 40, 300].map((size, y) => noisySection(y, size, seeded(y)));
    const bytes = [];
    for (let x = 0; x < 1000; x++) {
      world.setChunk(x, 0, sections);
      world.unloadChunk(x - 50, 0);
      bytes.push(world.memoryBytes);
    }
    expect(world.chunks()).toHaveLength(50);
    expect(bytes[999]).toBeLessThan(bytes[100] * 1.05);
  });
});

describe('revisions and the change feed', () => {
  it('reports each change once, with its bounds, and skips a block set to what it was', () => {
    const world = new VoxelWorld({ minY: 0, height: 32 });
    const changes = [];
    const stop = world.onChange((change) => changes.push(change));
    world.setBlock(at(1, 2, 3), 'stone');
    world.setBlock(at(1, 2, 3), 'stone');
    world.fill(at(20, 5, 0), at(-3, 1, 2), 'dirt');
    world.setChunk(2, -1, []);
    world.unloadChunk(2, -1);
    world.unloadChunk(2, -1);
    stop();
    world.setBlock(at(0, 0, 0), 'stone');
    expect(changes).toEqual([
      { kind: 'blocks', min: at(1, 2, 3), max: at(1, 2, 3), revision: 1 },
      { kind: 'blocks', min: at(-3, 1, 0), max: at(20, 5, 2), revision: 2 },
      { kind: 'load', min: at(32, 0, -16), max: at(47, 31, -1), revision: 3 },
      { kind: 'unload', min: at(32, 0, -16), max: at(47, 31, -1), revision: 4 },
    ]);
    expect(world.revision).toBe(5);
  });

  it('bumps only the sections whose blocks changed', () => {
    const world = new VoxelWorld();
    const probes = [at(0, 0, 0), at(16, 0, 0), at(0, 16, 0)];
    const bumpedBy = (edit) => {
      const before = probes.map((probe) => world.sectionRevision(probe));
      edit();
      return probes.map((probe, index) => world.sectionRevision(probe) !== before[index]);
    };
    expect(bumpedBy(() => world.setBlock(at(15, 15, 15), 'stone'))).toEqual([true, false, false]);
    expect(bumpedBy(() => world.fill(at(15, 15, 15), at(16, 15, 15), 'stone'))).toEqual([false, true, false]);
    expect(bumpedBy(() => world.unloadChunk(0, 0))).toEqual([true, false, true]);
    expect(bumpedBy(() => world.setChunk(0, 0, []))).toEqual([true, false, true]);
  });

  it('tells every listener in order, when one of them edits the world or throws', () => {
    const world = new VoxelWorld();
    const heard = [];
    world.onChange(({ revision }) => {
      if (revision > 1) return;
      world.setBlock(at(1, 0, 0), 'dirt');
      throw new Error('from a listener');
    });
    world.onChange(({ revision }) => heard.push(revision));
    expect(() => world.setBlock(at(0, 0, 0), 'stone')).toThrow('from a listener');
    world.setBlock(at(2, 0, 0), 'stone');
    expect(heard).toEqual([1, 2, 3]);
    expect(world.getBlock(at(0, 0, 0))).toBe(STONE);
  });

  it('ends two subscriptions of one function separately', () => {
    const world = new VoxelWorld();
    let calls = 0;
    const count = () => calls++;
    world.onChange(count);
    world.onChange(count)();
    world.setBlock(at(0, 0, 0), 'stone');
    expect(calls).toBe(1);
  });
});

describe('bad input', () => {
  it.each([
    [{ minY: 5 }, /minY must be a multiple of 16/],
    [{ minY: '0' }, /minY must be a multiple of 16/],
    [{ height: 0 }, /height must be a multiple of 16/],
    [{ height: '32' }, /height must be a multiple of 16/],
    [{ height: 8192 }, /height must be a multiple of 16/],
    [{ missingChunks: 'stone' }, /missingChunks must be/],
  ])('refuses the options %j', (options, message) => {
    expect(() => new VoxelWorld(options)).toThrow(message);
  });

  const stone = { y: 0, palette: ['stone'] };
  it.each([
    [(world) => world.getBlock(at(Number.NaN, 0, 0)), /point must have finite/],
    [(world) => world.getBlock(undefined), /point must have finite/],
    [(world) => world.setBlock(at(30_000_001, 0, 0), 'stone'), /beyond the world's limit/],
    [(world) => world.setBlock(at(0, 320, 0), 'stone'), /outside the world's -64 to 319/],
    [(world) => world.fill(at(0, 0, 0), at(0, -65, 0), 'stone'), /to is at y -65/],
    [(world) => world.fill(at(0, 0, 0), at(1e6, 0, 1e6), 'stone'), /the limit is 65536/],
    [(world) => world.setChunk(0.5, 0, []), /must be integers/],
    [(world) => world.setChunk(0, 0), /sections must be an array/],
    [(world) => world.setChunk(0, 0, [{ ...stone, y: 20 }]), /section 20 is at y 320/],
    [(world) => world.setChunk(0, 0, [{ y: 0, palette: [] }]), /section 0 has no palette/],
    [(world) => world.setChunk(0, 0, [stone, stone]), /given twice/],
    [(world) => world.setChunk(0, 0, [stone, { ...stone, y: 1, indices: [0, 1] }]), /indices\[1\] of section 1/],
    [(world) => world.onChange('listener'), /must be a function/],
  ])('refuses call %# and changes nothing', (call, message) => {
    const world = new VoxelWorld();
    world.setBlock(at(0, 0, 0), 'dirt');
    expect(() => call(world)).toThrow(message);
    expect([world.revision, world.getBlock(at(0, 0, 0))]).toEqual([1, 'minecraft:dirt']);
  });
});
