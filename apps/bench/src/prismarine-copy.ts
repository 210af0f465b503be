import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import type { Vec3 } from 'vec3';

const require = createRequire(import.meta.url);

/** The newest game version that the peers are known to handle. */
const PEER_VERSION = '1.21.11';

interface PrismarineRegistry {
  readonly version: { readonly minecraftVersion: string };
  readonly blocksByName: Record<string, { readonly defaultState: number } | undefined>;
  readonly itemsByName: Record<string, { readonly id: number } | undefined>;
}

export interface PrismarineBlock {
  readonly name: string;
  readonly stateId: number;
  readonly position: Vec3;
  readonly boundingBox: 'block' | 'empty';
}

/** A world as the Prismarine libraries hold it. Only what the benchmarks use is typed. */
export interface PrismarineCopy {
  readonly registry: PrismarineRegistry;
  readonly world: EventEmitter & {
    readonly async: EventEmitter;
    getBlock(position: Point): PrismarineBlock | null;
    setBlockStateId(position: Point, stateId: number): void;
  };
}

/** The same blocks in a prismarine-world, for the peers to run on. A block that they do not know becomes stone. */
export function prismarineCopy(source: VoxelWorld): PrismarineCopy {
  const registry: PrismarineRegistry = require('prismarine-registry')(PEER_VERSION);
  const Block = require('prismarine-block')(registry);
  const Chunk = require('prismarine-chunk')(registry);
  const World = require('prismarine-world')(registry);

  const ids = new Map<string, number>();
  const idOf = (state: string): number => {
    if (!ids.has(state)) {
      const [name, ...pairs] = state
        .replace('minecraft:', '')
        .split(/[[,\]]/)
        .filter(Boolean);
      const block = registry.blocksByName[name!];
      const defaults = Block.fromStateId((block ?? registry.blocksByName.stone!).defaultState, 0);
      const properties = { ...defaults.getProperties(), ...Object.fromEntries(pairs.map((pair) => pair.split('='))) };
      ids.set(state, block && pairs.length > 0 ? Block.fromProperties(name, properties, 0).stateId : defaults.stateId);
    }
    return ids.get(state)!;
  };

  const world = new World(null, null, 0).sync;
  const cell = { x: 0, y: 0, z: 0 };
  for (const { x, z } of source.chunks()) {
    const column = new Chunk({ minY: source.minY, worldHeight: source.height });
    for (const section of source.getChunk(x, z)!) {
      const palette = section.palette.map(idOf);
      for (let index = 0; index < 4096; index++) {
        const id = palette[section.indices?.[index] ?? 0]!;
        if (id === 0) continue;
        cell.x = index & 15;
        cell.y = section.y * 16 + (index >> 8);
        cell.z = (index >> 4) & 15;
        column.setBlockStateId(cell, id);
      }
    }
    world.setColumn(x, z, column, false);
  }
  return { registry, world };
}
