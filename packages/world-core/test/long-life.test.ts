import { blockLightAt, SeededRandom, VoxelWorld, type WorldChange } from '@mobwise/world-core';
import { storeOf } from '@mobwise/world-core/internal';
import { describe, expect, it } from 'vitest';

const at = (x: number, y: number, z: number) => ({ x, y, z });
const MIB = 2 ** 20;

describe('the journal, once it has overflowed', () => {
  function changesSince(world: VoxelWorld, revision: number) {
    const boxes = [];
    storeOf(world).journal.visitChanges(revision, world.revision, (box) => boxes.push({ ...box }));
    return boxes;
  }
  const holds = (box, { x, y, z }) =>
    x >= box.minX && x <= box.maxX && y >= box.minY && y <= box.maxY && z >= box.minZ && z <= box.maxZ;

  it.each([
    ['one chunk', 16],
    ['more chunks than it has room for', 2000],
    ['millions of blocks', 20_000_000],
  ])('covers every edit in %s, and nothing far from them', (_, spread) => {
    const random = new SeededRandom(spread);
    const world = new VoxelWorld({ minY: 0, height: 16 });
    const home = at(-spread - 5000, 0, 0);
    world.setBlock(home, 'stone');
    const edits = [];
    while (edits.length < 9000) {
      const cell = at(random.int(0, spread - 1), random.int(0, 15), random.int(0, spread - 1));
      world.setBlock(cell, world.getBlock(cell) === 'minecraft:stone' ? 'dirt' : 'stone');
      edits.push(cell);
    }
    for (const skipped of [0, 3000]) {
      const boxes = changesSince(world, 1 + skipped);
      const missed = edits
        .slice(skipped)
        .filter((cell, nth) => nth % 7 === 0 && !boxes.some((box) => holds(box, cell)));
      expect(missed).toEqual([]);
      expect(boxes.filter((box) => holds(box, home))).toEqual([]);
    }
  });

  it('still brings an edit to the light', () => {
    const world = new VoxelWorld();
    world.fill(at(0, 0, 0), at(8, 8, 8), 'stone');
    world.setBlock(at(4, 4, 4), 'air');
    expect(blockLightAt(world, at(4, 4, 4))).toBe(0);
    world.setBlock(at(4, 5, 4), 'glowstone');
    for (let edit = 0; edit < 9000; edit++) world.setBlock(at(5000, 0, 0), edit % 2 ? 'stone' : 'dirt');
    expect(blockLightAt(world, at(4, 4, 4))).toBe(14);
  });
});

describe('a fill', () => {
  it('of a long wall takes little memory, and its sections can then be edited apart', () => {
    const world = new VoxelWorld();
    world.fill(at(0, -64, 0), at(32_767, 319, 0), 'stone');
    expect(world.memoryBytes).toBeLessThan(2 * MIB);
    world.setBlock(at(16, 0, 0), 'air');
    world.fill(at(32, 0, 0), at(33, 0, 0), 'air');
    world.unloadChunk(3, 0);
    const blocks = [0, 16, 32, 48, 64].map((x) => world.getBlock(at(x, 0, 0))?.slice('minecraft:'.length));
    expect(blocks).toEqual(['stone', 'air', 'air', undefined, 'stone']);
  });

  it('agrees with a plain array, however fills and edits overlap', () => {
    const random = new SeededRandom(1);
    const states = ['air', 'stone', 'dirt', 'sand'].map((name) => `minecraft:${name}`);
    const [width, height, depth] = [96, 32, 48];
    const world = new VoxelWorld({ minY: 0, height });
    const model = new Uint8Array(width * height * depth);
    const anywhere = () => at(random.int(0, width - 1), random.int(0, height - 1), random.int(0, depth - 1));
    const forEachCell = (a, b, visit) => {
      for (let x = Math.min(a.x, b.x); x <= Math.max(a.x, b.x); x++) {
        for (let y = Math.min(a.y, b.y); y <= Math.max(a.y, b.y); y++) {
          for (let z = Math.min(a.z, b.z); z <= Math.max(a.z, b.z); z++) visit((x * height + y) * depth + z, x, y, z);
        }
      }
    };
    const [first, last] = [at(0, 0, 0), at(width - 1, height - 1, depth - 1)];
    for (let round = 0; round < 8; round++) {
      world.fill(first, last, 'air');
      model.fill(0);
      for (let edit = 0; edit < 12; edit++) {
        const [from, state] = [anywhere(), random.int(0, states.length - 1)];
        const to = random.chance(0.3) ? from : anywhere();
        world.fill(from, to, states[state]);
        forEachCell(from, to, (cell) => (model[cell] = state));
      }
      let wrong = 0;
      forEachCell(
        first,
        last,
        (cell, x, y, z) => (wrong += Number(world.getBlock(at(x, y, z)) !== states[model[cell]])),
      );
      expect(wrong).toBe(0);
    }
  });

  it('of a few blocks marks only those as changed', () => {
    const world = new VoxelWorld();
    world.fill(at(0, 0, 0), at(15, 0, 15), 'stone');
    world.fill(at(1, 1, 1), at(2, 1, 1), 'dirt');
    const boxes = [];
    storeOf(world).journal.visitChanges(1, 2, (box) => boxes.push({ ...box }));
    expect(boxes).toEqual([{ minX: 1, minY: 1, minZ: 1, maxX: 2, maxY: 1, maxZ: 1 }]);
  });

  it('that could take too much memory is refused before it changes anything', () => {
    const world = new VoxelWorld({ minY: 0, height: 4096 });
    // Each of these sections has a full palette, so one more state would move it to a larger slot.
    const palette = Array.from({ length: 16 }, (_, level) => `water[level=${level}]`);
    const indices = Array.from({ length: 4096 }, (_, cell) => cell & 15);
    const sections = Array.from({ length: 256 }, (_, y) => ({ y, palette, indices }));
    for (let x = 0; x < 48; x++) world.setChunk(x, 0, sections);
    const before = { revision: world.revision, memoryBytes: world.memoryBytes };
    expect(() => world.fill(at(0, 0, 0), at(2 ** 20 - 1, 4095, 0), 'stone')).toThrow(/the limit is 256 MiB/);
    expect({ revision: world.revision, memoryBytes: world.memoryBytes }).toEqual(before);
  });
});

describe('a world of air', () => {
  it('remembers the last 4,096 chunks that were unloaded, and tells when an older one is air again', () => {
    const world = new VoxelWorld();
    const loads: WorldChange[] = [];
    world.onChange((change) => change.kind === 'load' && loads.push(change));
    for (let x = 0; x <= 4096; x++) world.unloadChunk(x, 0);
    expect([0, 16].map((x) => world.isLoaded(at(x, 0, 0)))).toEqual([true, false]);
    expect(loads).toMatchObject([{ min: { x: 0, z: 0 }, max: { x: 15, z: 15 } }]);
    for (let x = 4097; x < 50_000; x++) world.unloadChunk(x, 0);
    expect(world.memoryBytes).toBeLessThan(MIB);
    world.setBlock(at(0, 0, 0), 'stone');
    expect(world.chunks()).toEqual([{ x: 0, z: 0 }]);
  });
});

describe('a closed world', () => {
  it('holds no memory and no chunk, and refuses edits', () => {
    const world = new VoxelWorld();
    world.fill(at(0, 0, 0), at(20, 3, 20), 'stone');
    world[Symbol.dispose]();
    world.close();
    expect([world.closed, world.memoryBytes, world.chunks()]).toEqual([true, 0, []]);
    expect([world.getBlock(at(0, 0, 0)), world.getBlock(at(99, 0, 0))]).toEqual([undefined, undefined]);
    expect(() => world.setBlock(at(0, 0, 0), 'dirt')).toThrow('This world is closed');
    expect(() => world.fill(at(0, 0, 0), at(1, 1, 1), 'dirt')).toThrow('This world is closed');
    expect(() => world.setChunk(0, 0, [])).toThrow('This world is closed');
  });

  it('leaves its pages to the next world, but none of its blocks', () => {
    const [old, next] = [new VoxelWorld(), new VoxelWorld()];
    old.fill(at(0, -64, 0), at(14, 300, 14), 'lava');
    const [page] = storeOf(old).share().pages;
    old.close();
    next.setBlock(at(0, 0, 0), 'stone');
    expect(storeOf(next).share().pages[0]).toBe(page);
    expect(next.getChunk(0, 0).flatMap(({ palette }) => palette)).not.toContainEqual(expect.stringContaining('lava'));
  });
});
