import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import type { Section, VoxelWorld } from '@mobwise/world-core';
import nbt from 'prismarine-nbt';
import type { Town } from './generate-town';

const GAME = { name: '1.21.1', dataVersion: 3955 };
const SECTOR = 4096;
const ZLIB = 2;

type Fields = Record<string, unknown>;

const compounds = (values: Fields[]): unknown => ({ type: 'list', value: { type: 'compound', value: values } });
const encode = (fields: Fields): Buffer => nbt.writeUncompressed(nbt.comp(fields, '') as nbt.NBT);

function paletteEntry(state: string): Fields {
  const [name, properties] = state.split(/[[\]]/);
  if (!properties) return { Name: nbt.string(name!) };
  const pairs = properties.split(',').map((pair) => pair.split('='));
  const values = Object.fromEntries(pairs.map(([key, value]) => [key, nbt.string(value!)]));
  return { Name: nbt.string(name!), Properties: nbt.comp(values) };
}

/** Palette indices of four bits or more, as many to a long as fit whole. Each long is its high and low 32 bits. */
function packIndices(indices: ArrayLike<number>, paletteSize: number): [number, number][] {
  const bits = Math.max(4, Math.ceil(Math.log2(paletteSize)));
  const perLong = Math.floor(64 / bits);
  const longs = Array.from({ length: Math.ceil(indices.length / perLong) }, (): [number, number] => [0, 0]);
  for (let cell = 0; cell < indices.length; cell++) {
    const long = longs[Math.floor(cell / perLong)]!;
    const shift = (cell % perLong) * bits;
    if (shift < 32) long[1] |= indices[cell]! << shift;
    if (shift >= 32) long[0] |= indices[cell]! << (shift - 32);
    else if (shift + bits > 32) long[0] |= indices[cell]! >>> (32 - shift);
  }
  return longs;
}

function sectionFields({ y, palette, indices }: Section): Fields {
  const data = indices &&
    palette.length > 1 && { data: { type: 'longArray', value: packIndices(indices, palette.length) } };
  return {
    Y: nbt.byte(y),
    block_states: nbt.comp({ palette: compounds(palette.map(paletteEntry)), ...data }),
    biomes: nbt.comp({ palette: nbt.list(nbt.string(['minecraft:plains'])) }),
  };
}

/** A chunk as a region file holds it: length, compression, data, and padding to a whole sector. */
function chunkRecord(world: VoxelWorld, x: number, z: number): Buffer {
  const data = deflateSync(
    encode({
      DataVersion: nbt.int(GAME.dataVersion),
      xPos: nbt.int(x),
      yPos: nbt.int(world.minY / 16),
      zPos: nbt.int(z),
      Status: nbt.string('minecraft:full'),
      LastUpdate: nbt.long([0, 0]),
      InhabitedTime: nbt.long([0, 0]),
      isLightOn: nbt.byte(0),
      sections: compounds(world.getChunk(x, z)!.map(sectionFields)),
      block_entities: compounds([]),
    }),
  );
  const record = Buffer.alloc(Math.ceil((data.length + 5) / SECTOR) * SECTOR);
  record.writeUInt32BE(data.length + 1);
  record[4] = ZLIB;
  data.copy(record, 5);
  return record;
}

function regionFile(world: VoxelWorld, chunks: readonly { x: number; z: number }[]): Buffer {
  const header = Buffer.alloc(2 * SECTOR);
  let sector = 2;
  const records = chunks.map(({ x, z }) => {
    const record = chunkRecord(world, x, z);
    header.writeUInt32BE((sector << 8) | (record.length / SECTOR), ((z & 31) * 32 + (x & 31)) * 4);
    sector += record.length / SECTOR;
    return record;
  });
  return Buffer.concat([header, ...records]);
}

function levelFile({ spawn }: Town): Buffer {
  const Data = nbt.comp({
    DataVersion: nbt.int(GAME.dataVersion),
    Version: nbt.comp({ Id: nbt.int(GAME.dataVersion), Name: nbt.string(GAME.name), Snapshot: nbt.byte(0) }),
    LevelName: nbt.string('Mobwise town'),
    SpawnX: nbt.int(Math.floor(spawn.x)),
    SpawnY: nbt.int(Math.floor(spawn.y)),
    SpawnZ: nbt.int(Math.floor(spawn.z)),
  });
  return gzipSync(encode({ Data }));
}

/** Saves a town as Minecraft 1.21.1 region files and a `level.dat`, in a folder that holds no save yet. */
export async function writeAnvil(folder: string, town: Town): Promise<void> {
  const regions = new Map<string, { x: number; z: number }[]>();
  for (const chunk of town.world.chunks()) {
    const name = `r.${chunk.x >> 5}.${chunk.z >> 5}.mca`;
    regions.set(name, [...(regions.get(name) ?? []), chunk]);
  }
  await mkdir(join(folder, 'region'), { recursive: true });
  // 'wx' refuses to replace a file, so that a mistaken path cannot harm a real save.
  await writeFile(join(folder, 'level.dat'), levelFile(town), { flag: 'wx' });
  for (const [name, chunks] of regions) {
    await writeFile(join(folder, 'region', name), regionFile(town.world, chunks), { flag: 'wx' });
  }
}
