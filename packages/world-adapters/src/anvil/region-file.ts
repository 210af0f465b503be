import { basename, dirname, join } from 'node:path';
import { causeOf, openReadOnly, type ReadOnlyFile, readWhole } from '../bytes/files';
import { inflate } from '../bytes/inflate';
import { inflateLz4 } from '../bytes/lz4';
import type { ChunkPosition } from '../chunk-position';
import { refuseKnownSignature } from '../file-kinds';
import { CHUNK_LIMITS } from '../limits';

/*
 * A region holds 32 x 32 chunks in sectors of 4 KiB. Sector 0 has a word for each: its first sector in three bytes,
 * and its count of sectors in one. Sector 1 has the time at which each was saved. A chunk starts with its length in
 * bytes, which counts the compression byte that follows.
 */
const SECTOR_BYTES = 4096;
const HEADER_SECTORS = 2;
const CHUNK_HEADER_BYTES = 5;

const GZIP = 1;
const ZLIB = 2;
const UNCOMPRESSED = 3;
const LZ4 = 4;
/** Added to the compression byte of a chunk that is kept in a file of its own. */
const EXTERNAL = 128;

/** A chunk that a region's header lists. */
export interface StoredChunk extends ChunkPosition {
  readonly firstSector: number;
  readonly sectorCount: number;
  /** Seconds since 1970. */
  readonly savedAt: number;
  /** Whether another chunk is listed at the same sector, which means that the header is damaged. */
  readonly sharesSector: boolean;
}

/** The region coordinates in a name like r.-1.2.mca. */
export function regionOfName(path: string): ChunkPosition | undefined {
  const match = /^r\.(-?\d{1,5})\.(-?\d{1,5})\.mca$/i.exec(basename(path));
  return match ? { x: Number(match[1]), z: Number(match[2]) } : undefined;
}

function decompress(compression: number, stored: Buffer): Buffer | Promise<Buffer> {
  if (compression === GZIP || compression === ZLIB) return inflate(stored, CHUNK_LIMITS.bytes);
  if (compression === LZ4) return inflateLz4(stored, CHUNK_LIMITS.bytes);
  if (compression === UNCOMPRESSED) return stored;
  throw new Error(`compression type ${compression} is unknown`);
}

export class RegionFile {
  /** By first sector, so that a header which lists one oversized chunk a thousand times has it inflated once. */
  private readonly failures = new Map<number, unknown>();

  private constructor(
    private readonly path: string,
    private readonly file: ReadOnlyFile,
    readonly chunks: readonly StoredChunk[],
  ) {}

  /** An empty file is a region with no chunks, as it is to the game. */
  static async open(path: string, region: ChunkPosition): Promise<RegionFile> {
    const file = await openReadOnly(path);
    try {
      const header = await file.read(0, HEADER_SECTORS * SECTOR_BYTES);
      return new RegionFile(path, file, header.length === 0 ? [] : listChunks(header, region));
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  /** At most 1 MiB. */
  readSectors({ firstSector, sectorCount }: StoredChunk): Promise<Buffer> {
    return this.file.read(firstSector * SECTOR_BYTES, Math.max(sectorCount, 1) * SECTOR_BYTES);
  }

  /** The chunk's NBT, uncompressed. */
  async unpack(chunk: StoredChunk, sectors: Buffer): Promise<Buffer> {
    if (chunk.firstSector < HEADER_SECTORS) throw new Error("it is listed as lying inside the region's header");
    const start = chunk.firstSector * SECTOR_BYTES;
    if (sectors.length < CHUNK_HEADER_BYTES) throw new Error('the file is cut short before it');
    const length = sectors.readUInt32BE(0);
    const compression = sectors[4]!;
    if (compression & EXTERNAL) return decompress(compression - EXTERNAL, await this.readExternal(chunk));
    if (length === 0 || length > CHUNK_LIMITS.bytes) throw new Error(`its length of ${length} bytes is not possible`);
    if (start + 4 + length > this.file.size) throw new Error('the file is cut short inside it');

    // One byte extra, since some tools leave the compression byte out of the length. Only gzip would not ignore it.
    const end = CHUNK_HEADER_BYTES + (compression === GZIP ? length - 1 : length);
    // Spigot lets a chunk run past the 255 sectors that the header can count.
    const whole = end > sectors.length && chunk.sectorCount === 255 ? await this.file.read(start, end) : sectors;
    if (this.failures.has(chunk.firstSector)) throw this.failures.get(chunk.firstSector);
    try {
      return await decompress(compression, whole.subarray(CHUNK_HEADER_BYTES, end));
    } catch (error) {
      this.failures.set(chunk.firstSector, error);
      throw error;
    }
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private readExternal({ x, z }: ChunkPosition): Promise<Buffer> {
    const name = `c.${x}.${z}.mcc`;
    return readWhole(join(dirname(this.path), name), CHUNK_LIMITS.bytes).catch((error) => {
      throw new Error(`it is kept in ${name}, but ${causeOf(error)}`);
    });
  }
}

function listChunks(header: Buffer, region: ChunkPosition): StoredChunk[] {
  refuseKnownSignature(header);
  if (header.length < HEADER_SECTORS * SECTOR_BYTES) throw new Error("the region's header is cut short");
  const chunks: Omit<StoredChunk, 'sharesSector'>[] = [];
  const claims = new Map<number, number>();
  for (let index = 0; index < 1024; index++) {
    const location = header.readUInt32BE(index * 4);
    if (location === 0) continue;
    claims.set(location >>> 8, (claims.get(location >>> 8) ?? 0) + 1);
    chunks.push({
      x: region.x * 32 + (index & 31),
      z: region.z * 32 + (index >> 5),
      firstSector: location >>> 8,
      sectorCount: location & 255,
      savedAt: header.readUInt32BE(SECTOR_BYTES + index * 4),
    });
  }
  return chunks.map((chunk) => ({ ...chunk, sharesSector: claims.get(chunk.firstSector)! > 1 }));
}
