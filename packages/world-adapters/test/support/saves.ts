import { deflateSync, gzipSync } from 'node:zlib';
import lz4 from 'lz4js';
import xxh32 from 'lz4js/xxh32.js';
import { packIndices, paletteEntry, writeNbt } from './nbt';

/** x, y, z and a state; before 1.13, the state is `id:meta`. */
export type Block = [number, number, number, string];

export const V1_12 = 1343;
export const V1_13 = 1631;
export const V1_15 = 2230;
export const V1_16 = 2586;
export const V1_21 = 3955;

function numericSection(Y: number, cells: string[]) {
  const [Blocks, Data, Add] = [4096, 2048, 2048].map((length) => new Uint8Array(length));
  for (const [cell, state] of cells.entries()) {
    const [id, meta] = (state ?? '0:0').split(':').map(Number);
    Blocks[cell] = id;
    Data[cell >> 1] |= meta << ((cell & 1) * 4);
    Add[cell >> 1] |= (id >> 8) << ((cell & 1) * 4);
  }
  return { Y, Blocks, Data, Add: Add.some(Boolean) ? Add : undefined };
}

function paletteSection(Y: number, cells: string[], version: number) {
  const slots = new Map();
  const indices = Array.from(cells, (state = 'air') => slots.get(state) ?? slots.set(state, slots.size).size - 1);
  const palette = [...slots.keys()].map(paletteEntry);
  const data = packIndices(indices, Math.max(4, Math.ceil(Math.log2(palette.length))), version >= 2529);
  return version < 2860 ? { Y, Palette: palette, BlockStates: data } : { Y, block_states: { palette, data } };
}

/** A finished chunk in the layout of its version, holding those of the blocks that lie in it. */
export function chunk(xPos: number, zPos: number, blocks: Block[], version = V1_21, extra = {}) {
  const levels = new Map<number, string[]>();
  for (const [x, y, z, state] of blocks) {
    if (x >> 4 !== xPos || z >> 4 !== zPos) continue;
    if (!levels.has(y >> 4)) levels.set(y >> 4, new Array(4096));
    levels.get(y >> 4)[((y & 15) << 8) | ((z & 15) << 4) | (x & 15)] = state;
  }
  const sections = [...levels].map(([y, cells]) =>
    (version <= V1_12 ? numericSection : paletteSection)(y, cells, version),
  );
  const status = version <= V1_12 ? { TerrainPopulated: 1 } : { Status: version <= V1_13 ? 'postprocessed' : 'full' };
  const body = { xPos, zPos, ...status };
  const root =
    version < 2860
      ? { DataVersion: version, Level: { ...body, Sections: sections, ...extra } }
      : { DataVersion: version, yPos: -4, ...body, sections, ...extra };
  return { x: xPos, z: zPos, nbt: writeNbt(root) };
}

/** Java's LZ4Block framing, in small blocks so that there are several. */
function lz4Blocks(bytes: Buffer): Buffer {
  const parts = [];
  for (let start = 0; start < bytes.length + 1024; start += 1024) {
    const block = bytes.subarray(start, start + 1024);
    const packed = Buffer.alloc(lz4.compressBound(block.length));
    const size = lz4.compressBlock(block, packed, 0, block.length, new Uint32Array(1 << 16));
    const stored = size > 0 ? packed.subarray(0, size) : block;
    const header = Buffer.from(`LZ4Block${size > 0 ? '\x20' : '\x10'}`.padEnd(21, '\0'), 'latin1');
    header.writeInt32LE(stored.length, 9);
    header.writeInt32LE(block.length, 13);
    header.writeInt32LE(xxh32.hash(0x9747b28c, block, 0, block.length) & 0xfffffff, 17);
    parts.push(header, stored);
  }
  return Buffer.concat(parts);
}

export const COMPRESS = { 1: gzipSync, 2: deflateSync, 3: (bytes) => bytes, 4: lz4Blocks };

/** Each chunk may give its `compression`, the bytes `stored` in place of its compressed NBT, and `savedAt`. */
export function region(chunks): Buffer {
  const parts = [Buffer.alloc(8192)];
  let sector = 2;
  for (const { x, z, nbt, compression = 2, stored = COMPRESS[compression](nbt), savedAt = 1 } of chunks) {
    const sectors = Buffer.alloc(Math.ceil((stored.length + 5) / 4096) * 4096);
    // What an earlier, longer chunk left behind.
    sectors.subarray(stored.length + 5, stored.length + 9).fill(0x1f);
    sectors.writeUInt32BE(stored.length + 1);
    sectors[4] = compression;
    stored.copy(sectors, 5);
    const slot = ((x & 31) + (z & 31) * 32) * 4;
    parts[0].writeUInt32BE(sector * 256 + Math.min(sectors.length / 4096, 255), slot);
    parts[0].writeUInt32BE(savedAt, 4096 + slot);
    sector += sectors.length / 4096;
    parts.push(sectors);
  }
  return Buffer.concat(parts);
}

/** The region files of these chunks, by path. */
export function regionFiles(chunks, folder = 'region'): Record<string, Buffer> {
  const nameOf = ({ x, z }) => `${folder}/r.${x >> 5}.${z >> 5}.mca`;
  const names = [...new Set(chunks.map(nameOf))];
  return Object.fromEntries(names.map((name) => [name, region(chunks.filter((each) => nameOf(each) === name))]));
}

/** Every chunk that the blocks touch. */
export function chunksFor(blocks: Block[], version = V1_21) {
  const places = new Map(blocks.map(([x, , z]) => [`${x >> 4},${z >> 4}`, [x >> 4, z >> 4]]));
  return [...places.values()].map(([x, z]) => chunk(x, z, blocks, version));
}

export function levelDat(Data, extra = {}): Buffer {
  return gzipSync(writeNbt({ Data, ...extra }));
}
