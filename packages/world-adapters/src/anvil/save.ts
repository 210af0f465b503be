import { causeOf, readingPath } from '../bytes/files';
import { CHUNK_LIMIT, type ChunkPosition } from '../chunk-position';
import { otherFormatOf } from '../file-kinds';
import type { LoadProblem } from '../report';
import { TimeSlice } from '../time-slice';
import { type Level, readLevel } from './level-dat';
import { dimensionId, locateSave, type SaveLocation } from './locate';
import { RegionFile, regionOfName, type StoredChunk } from './region-file';
import { joinSpans, OVERWORLD_SPAN, SavedChunk, type SectionSpan } from './saved-chunk';

export interface SavedRegion extends ChunkPosition {
  readonly file: string;
}

/** A chunk that was read, or why it was not. With no position, the whole region was not. */
export type ChunkRead =
  { readonly file: string; readonly chunk: ChunkPosition; readonly saved: SavedChunk } | LoadProblem;

/** Picks the chunks to read from those that a region has, and orders them. */
export type ChunkChoice = (stored: readonly StoredChunk[]) => readonly StoredChunk[];

/** One dimension of a save. It keeps no file open. */
export interface Save extends Level {
  readonly dimension: string;
  readonly regions: readonly SavedRegion[];
}

/** Chunks being fetched from the disk while one is decoded. */
const READ_AHEAD = 32;
const SURVEYED_REGIONS = 8;
const SURVEYED_CHUNKS = 4;

/** Reads the chosen chunks in order. It never throws, and the event loop turns every few milliseconds. */
export async function* readChunks(region: SavedRegion, choose: ChunkChoice): AsyncGenerator<ChunkRead> {
  const { file } = region;
  const opened = await RegionFile.open(file, region).catch(causeOf);
  if (typeof opened === 'string') return yield { file, cause: opened };
  const chunks = choose(opened.chunks);
  const reads: Promise<Buffer | string>[] = [];
  const slice = new TimeSlice();
  try {
    for (const [index, stored] of chunks.entries()) {
      for (const ahead of chunks.slice(index + reads.length, index + READ_AHEAD)) {
        reads.push(opened.readSectors(ahead).catch(causeOf));
      }
      const sectors = await reads.shift()!;
      if (slice.isOver) await slice.next();
      yield decode(
        file,
        stored,
        typeof sectors === 'string' ? sectors : await opened.unpack(stored, sectors).catch(causeOf),
      );
    }
  } finally {
    await Promise.all(reads);
    await opened.close();
  }
}

function decode(file: string, stored: StoredChunk, nbtOrCause: Buffer | string): ChunkRead {
  const chunk = { x: stored.x, z: stored.z };
  if (typeof nbtOrCause === 'string') return { file, chunk, cause: nbtOrCause };
  if (Math.max(Math.abs(chunk.x), Math.abs(chunk.z)) > CHUNK_LIMIT) {
    return { file, chunk, cause: "it lies beyond the world's limit" };
  }
  try {
    const saved = new SavedChunk(nbtOrCause);
    // As in the game, a chunk belongs where the header puts it, so terrain can be moved by renaming a region.
    const { x, z } = saved.position ?? chunk;
    const isElsewhere = ((x - chunk.x) & 31) !== 0 || ((z - chunk.z) & 31) !== 0;
    if (stored.sharesSector && isElsewhere) throw new Error(`the header points it at the data of chunk ${x}, ${z}`);
    return { file, chunk, saved };
  } catch (error) {
    return { file, chunk, cause: causeOf(error) };
  }
}

/** The chunks that a region's header lists. None if it cannot be read; `readChunks` says why. */
export async function listChunks(region: SavedRegion): Promise<readonly StoredChunk[]> {
  const opened = await RegionFile.open(region.file, region).catch(() => undefined);
  await opened?.close();
  return opened?.chunks ?? [];
}

/** The dimension's height, judged by the most recently saved chunks: an upgrade only ever makes a world taller. */
export async function surveyHeight(regions: readonly SavedRegion[]): Promise<SectionSpan> {
  const newest: ChunkChoice = (stored) => stored.toSorted((a, b) => b.savedAt - a.savedAt).slice(0, SURVEYED_CHUNKS);
  let span: SectionSpan | undefined;
  let surveyed = 0;
  for (const region of regions) {
    for await (const read of readChunks(region, newest)) {
      if ('saved' in read) span = joinSpans(read.saved.span, span);
    }
    if (span !== undefined && ++surveyed === SURVEYED_REGIONS) break;
  }
  return span ?? OVERWORLD_SPAN;
}

/** A file that was renamed is placed by what its first readable chunk says. */
async function placeRenamed(file: string): Promise<ChunkPosition> {
  for await (const read of readChunks({ file, x: 0, z: 0 }, (stored) => stored)) {
    const position = 'saved' in read ? read.saved.position : undefined;
    if (position) return { x: position.x >> 5, z: position.z >> 5 };
  }
  return { x: 0, z: 0 };
}

async function describeSave(location: SaveLocation): Promise<Save> {
  const regions: SavedRegion[] = [];
  const { problems, ...level } = await readLevel(location);
  const unread: LoadProblem[] = [];
  for (const file of location.regionFiles) {
    const cause = otherFormatOf(file);
    if (cause !== undefined) unread.push({ file, cause });
    else regions.push({ file, ...(regionOfName(file) ?? (await placeRenamed(file))) });
  }
  return { ...level, problems: [...problems, ...unread], dimension: location.dimension, regions };
}

export async function openSave(
  path: string | URL,
  dimension: string | undefined,
  signal: AbortSignal | undefined,
): Promise<Save> {
  const wanted = dimension === undefined ? undefined : dimensionId(dimension);
  return readingPath(path, signal, async (given) => describeSave(await locateSave(given, wanted)));
}
