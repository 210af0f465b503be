import { mirrorWorld } from '@mobwise/world-adapters';
import loadChunk from 'prismarine-chunk';
import loadRegistry from 'prismarine-registry';
import loadWorld from 'prismarine-world';
import { Vec3 } from 'vec3';
import { describe, expect, it, vi } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { bodyIn } from '../../mob-physics/test/support/yard';
import { at, splitState } from './support/nbt';
import { spelled } from './support/states';

function game(version: string) {
  const registry = loadRegistry(version);
  const Column = loadChunk(registry);
  const isLegacy = registry.version['<']('1.13');
  const idOf = (name) => (isLegacy ? registry.blocksByName[name].id << 4 : registry.blocksByName[name].defaultState);
  return { registry, Column, idOf, source: new (loadWorld(version))(() => new Column()) };
}

const cellAt = (cell: number, bottom = 0) => new Vec3(cell & 15, bottom + (cell >> 8), (cell >> 4) & 15);

describe.each(['1.8.8', '1.12.2', '1.13.2', '1.15.2', '1.16.5', '1.17.1', '1.18.2', '1.21.4', '26.1'])(
  '%s',
  (version) => {
    it('has its loads, edits and unloads followed through both views', async () => {
      const { registry, Column, idOf, source } = game(version);
      const early = new Column();
      early.setBlockStateId(new Vec3(1, 70, 2), idOf('stone'));
      source.sync.setColumn(-2, 3, early);
      const mirror = mirrorWorld(source.sync, { registry });
      const { world } = mirror;
      expect(world).toMatchObject(
        registry.version['<']('1.18') ? { minY: 0, height: 256 } : { minY: -64, height: 384 },
      );
      expect(world.getBlock(at(-31, 70, 50))).toBe('minecraft:stone');
      expect(world.getBlock(at(0, 0, 0))).toBeUndefined();

      source.sync.setBlockStateId(new Vec3(-31.5, world.minY, 50), idOf('glass'));
      await source.setBlockStateId(new Vec3(5, 255, 5), idOf('bedrock'));
      expect(world.getBlock(at(-32, world.minY, 50))).toBe('minecraft:glass');
      expect(world.getBlock(at(5, 255, 5))).toBe('minecraft:bedrock');

      source.sync.unloadColumn(-2, 3);
      expect(world.chunks()).toEqual([{ x: 0, z: 0 }]);
      mirror.close();
      source.unloadColumn(0, 0);
      expect(world.chunks()).toHaveLength(1);
      expect([...source.eventNames(), ...source.sync.eventNames()]).toEqual([]);
    });

    it('has a whole column copied just as it is block by block, at every palette size', () => {
      const { registry, Column, source } = game(version);
      const random = seeded(7);
      const column = new Column();
      const ids = registry.blocksArray.flatMap(({ minStateId, maxStateId }) => [minStateId, maxStateId]);
      for (const [level, size] of [1, 2, 17, 40, 100, 400].entries()) {
        for (let cell = 0; cell < 4096; cell++)
          column.setBlockStateId(cellAt(cell, level * 16), ids[random.int(2, size + 1)]);
      }
      const opaque = {
        registry,
        minY: column.minY,
        worldHeight: column.worldHeight,
        getBlockStateId: (p) => column.getBlockStateId(p),
      };
      const { world } = mirrorWorld(source);
      source.setLoadedColumn(0, 0, column);
      source.setLoadedColumn(5, 0, opaque);
      expect(world.getChunk(0, 0)).toEqual(world.getChunk(5, 0));
      expect(world.getChunk(0, 0).find(({ y }) => y === 5).palette.length).toBeGreaterThan(150);
    });
  },
);

it.each(['1.13.2', '1.15.2', '1.16.5', '1.19.4', '1.21.4', '26.1'])('knows every state of %s', (version) => {
  const { registry, Column, source } = game(version);
  const count = registry.blocksArray.at(-1).maxStateId + 1;
  const column = new Column();
  for (let id = 0; id < count; id++) column.setBlockStateId(cellAt(id), id);
  source.setLoadedColumn(0, 0, column);
  const { world, report } = mirrorWorld(source);
  expect(report.unknownBlocks).toEqual([]);

  const differing = new Set();
  for (let id = 0; id < count; id++) {
    const theirs = column.getBlock(cellAt(id));
    const { name, properties } = splitState(world.getBlock(cellAt(id)));
    const agrees = ([key, value]) => properties[key] === String(value) || properties[key] === (value ? 'low' : 'none');
    if (name !== `minecraft:${theirs.name}` || !Object.entries(theirs.getProperties()).every(agrees))
      differing.add(theirs.name);
  }
  const CHANGED =
    /^(grass|grass_path|(wall_)?sign|stone_slab|chain|cauldron|jigsaw|creaking_heart|torchflower_crop|portal|mob_spawner|\w+_bark)$/;
  expect([...differing].filter((name) => !CHANGED.test(name))).toEqual([]);
});

it('warns once of a body that moves a door in the mirror alone', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { Column, source } = game('1.21.4');
  source.sync.setColumn(0, 0, new Column());
  const { world } = mirrorWorld(source);
  world.setBlock(at(1, 1, 1), 'oak_trapdoor');
  bodyIn(world, { onDoor: () => true }).setDoor(at(1, 1, 1), true);
  expect(warn).not.toHaveBeenCalled();
  for (const open of [true, false]) bodyIn(world).setDoor(at(1, 1, 1), open);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('onDoor')]]);
  warn.mockRestore();
});

describe('before 1.13', () => {
  it('reshapes the neighbours of an edit, across a border too', () => {
    const { Column, idOf, source } = game('1.8.8');
    const { world } = mirrorWorld(source);
    const set = (x, y, id) => source.sync.setBlockStateId(new Vec3(x, y, 0), id);
    source.setLoadedColumn(0, 0, new Column());
    source.setLoadedColumn(1, 0, new Column());
    set(15, 0, idOf('fence'));
    set(16, 0, idOf('stone'));
    expect(world.getBlock(at(15, 0, 0))).toBe(spelled('oak_fence[east=true]'));
    set(16, 0, 0);
    expect(world.getBlock(at(15, 0, 0))).toBe(spelled('oak_fence'));

    set(3, 0, idOf('wooden_door') | 1);
    set(3, 1, idOf('wooden_door') | 8);
    set(3, 0, idOf('wooden_door') | 5);
    expect([0, 1].map((y) => world.getBlock(at(3, y, 0)))).toEqual(
      ['lower', 'upper'].map((half) => spelled(`oak_door[facing=south,open=true,hinge=left,half=${half}]`)),
    );
  });
});

describe('the unexpected', () => {
  it('keeps to the height that it is given, and can be told of a silent edit', () => {
    const { Column, idOf, source } = game('1.21.4');
    const column = new Column();
    source.setLoadedColumn(0, 0, column);
    const mirror = mirrorWorld(source, { minY: 0, height: 32 });
    const { world } = mirror;
    source.sync.setBlockStateId(new Vec3(0, 40, 0), idOf('stone'));
    column.setBlockStateId(new Vec3(0, 4, 0), idOf('stone'));
    expect(world.revision).toBe(1);
    mirror.refresh(0, 0);
    expect(world.getBlock(at(0, 4, 0))).toBe('minecraft:stone');
  });

  it('makes an id that the registry lacks solid, and reports it', () => {
    const { Column, source } = game('1.21.4');
    const column = new Column();
    column.setBlockStateId(new Vec3(0, 0, 0), 32_000);
    source.setLoadedColumn(0, 0, column);
    expect(mirrorWorld(source).report.standIns).toEqual({ 'unknown:state_32000': 'minecraft:stone' });
  });

  it('drops a column that it cannot read, without throwing into the source', () => {
    const { Column, source } = game('1.21.4');
    const errors = [];
    const { world } = mirrorWorld(source, { onError: (error) => errors.push(error.message) });
    source.setLoadedColumn(0, 0, new Column());
    source.setLoadedColumn(0, 0, {});
    expect(errors).toEqual([expect.stringMatching(/^Cannot mirror chunk 0, 0/)]);
    expect(world.chunks()).toEqual([]);
  });

  it('refuses what is no world, or no Java registry', () => {
    const { source } = game('1.21.4');
    expect(() => mirrorWorld(undefined)).toThrow(/must be a prismarine-world/);
    expect(() => mirrorWorld(source, { registry: '1.21.4' })).toThrow(/such as bot.registry/);
    expect(() => mirrorWorld(source, { registry: { version: { type: 'bedrock' } } })).toThrow(/Only Java Edition/);
  });
});
