import { startServer } from '@mobwise/demo-server';
import { describe, expect, it } from 'vitest';
import { describeShared, sharedPath } from '../../../tools/testing/shared';
import { flatSave, manualServer, observe, ofType } from './support/demo';

async function expectShow(options) {
  const server = await manualServer(options);
  const { activities, buried } = await observe(server, 600);
  expect(activities).toEqual(expect.arrayContaining(['patrol', 'chase']));
  expect(buried).toBe(0);
  return server;
}

const heights = (server) => ofType(server, 'guard').map(({ position }) => Math.floor(position.y));

describe('finding ground for guards', () => {
  it('manages in a single chunk', async () => {
    await expectShow({ world: await flatSave({ chunks: 1 }), guards: 4 });
  });

  it('ignores a spawn that is outside the save', async () => {
    await expectShow({ world: await flatSave({ spawn: { x: -9000, y: 70, z: 400 } }) });
  });

  it.each([
    ['a pillar', { x: 8, y: 80, z: 8 }, (world) => world.fill({ x: 7, y: 64, z: 7 }, { x: 9, y: 79, z: 9 }, 'stone')],
    ['a ledge', { x: 8, y: 67, z: 8 }, (world) => world.fill({ x: 7, y: 64, z: 7 }, { x: 9, y: 66, z: 9 }, 'stone')],
    ['a pit', { x: 8, y: 58, z: 8 }, (world) => world.fill({ x: 7, y: 58, z: 7 }, { x: 9, y: 63, z: 9 }, 'air')],
  ])('does not strand anyone on %s at the spawn', async (_, spawn, build) => {
    const server = await manualServer({ world: await flatSave({ spawn, build }) });
    expect(server.entities().map(({ position }) => position.y)).toEqual(Array(17).fill(64));
  });

  it.each([
    ['a village far from a bare spawn', [100], 100],
    ['the buildings at the spawn, though there are more elsewhere', [8, 100, 116], 8],
  ])('sets up in %s', async (_, corners, expected) => {
    const build = (world) => {
      for (const x of corners) world.fill({ x, y: 63, z: x }, { x: x + 15, y: 63, z: x + 15 }, 'oak_planks');
    };
    const server = await manualServer({ world: await flatSave({ chunks: 9, build }), guards: 0 });
    const [{ position }] = ofType(server, 'intruder');
    expect(Math.hypot(position.x - expected, position.z - expected)).toBeLessThan(24);
  });

  it('keeps to the surface where the chosen column has only a cave to stand in', async () => {
    const build = (world) => {
      world.fill({ x: 0, y: 10, z: 0 }, { x: 63, y: 10, z: 63 }, 'stone');
      world.setBlock({ x: 30, y: 64, z: 30 }, 'oak_leaves');
    };
    const server = await manualServer({ world: await flatSave({ build }), at: { x: 30, z: 30 }, guards: 2 });
    expect(heights(server)).toEqual([64, 64]);
  });

  it('lays a platform in an ocean, and says so', async () => {
    const warnings = [];
    const world = await flatSave({ chunks: 2, floor: 'water' });
    const server = await expectShow({ world, guards: 3, onWarning: (line) => warnings.push(line) });
    expect(warnings).toEqual([expect.stringContaining('platform')]);
    expect(Math.min(...heights(server))).toBeGreaterThan(63);
  });

  it('loads only an area of a save with many regions', async () => {
    const build = (world) => {
      for (let region = 1; region < 7; region++) world.setChunk(region * 32, 0, [{ y: 3, palette: ['stone'] }]);
    };
    const world = await flatSave({ chunks: 2, build });
    expect((await manualServer({ world })).world.chunks()).toHaveLength(4);
    const elsewhere = await manualServer({ world, at: { x: 1030, z: 8 }, guards: 2 });
    expect(elsewhere.world.chunks()).toEqual([{ x: 64, z: 0 }]);
    await expect(startServer({ world, at: { x: -5000, z: 0 } })).rejects.toThrow('no finished chunks near -5000, 0');
  });

  it('names a dimension that the save lacks', async () => {
    await expect(startServer({ world: await flatSave({ chunks: 1 }), dimension: 'the_end' })).rejects.toThrow(
      /the_end/,
    );
  });
});

describeShared('guards in real worlds', () => {
  it.each([
    'anvil/1.8.9-prismarine',
    'anvil/1.20.2-end-goodphantom',
    'anvil/1.21.11-village-siegestopper',
    'structures/smallhouse1.schem',
    'structures/jumpr-badlands-tower.nbt',
  ])('patrol and chase in %s', async (path) => {
    await expectShow({ world: sharedPath('data', path) });
  });

  it("keep under the nether's roof", async () => {
    const server = await expectShow({ world: sharedPath('data/anvil/1.21.1-nether-jumpr') });
    expect(Math.max(...heights(server))).toBeLessThan(123);
  });
});
