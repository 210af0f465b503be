import type { Point, VoxelWorld, WorldChange } from '@mobwise/world-core';
import { mustBe, numberFault, refuse, storeOf } from '@mobwise/world-core/internal';
import { DataVersion } from '../blocks/upgrade';
import { type ChunkPosition, chunkKey } from '../chunk-position';
import type { BlockOptions, LoadReport } from '../report';
import { ChunkDemand, type HeldChunk } from './chunk-demand';
import { ChunkLoader } from './chunk-loader';
import type { LoadedSave } from './load-anvil';
import { OVERWORLD } from './locate';
import { type ChunkChoice, openSave, readChunks, type Save, type SavedRegion, surveyHeight } from './save';
import { OLD_SPAN, OVERWORLD_SPAN, type SectionSpan } from './saved-chunk';

export interface StreamOptions extends BlockOptions {
  /** As for `loadAnvil`. */
  readonly dimension?: string | undefined;
  /** Every block this near a point, along x and z, is kept loaded. Default 128; at most 1,024. */
  readonly radius?: number | undefined;
  /** Whether a chunk that was edited stays loaded for good. If not, its edits go when it does. Default true. */
  readonly keepEdited?: boolean | undefined;
  /** Aborts the opening of the save. To stop a stream, close it. */
  readonly signal?: AbortSignal | undefined;
}

/** A save whose chunks come and go. Its report counts the chunks that are in reach now. */
export interface AnvilStream extends LoadedSave, AsyncDisposable {
  /** Where the save has region files, in regions of 512 blocks square. */
  readonly regions: readonly { readonly x: number; readonly z: number }[];
  /**
   * Replaces the points: starts to load the chunks near them, nearest first, and unloads the rest. Cheap enough for
   * every tick. The promise resolves once nothing is left to load, and never rejects.
   */
  keepAround(points: Iterable<Point>): Promise<void>;
  /** Stops loading. The world stays as it is. */
  close(): Promise<void>;
}

const DEFAULT_RADIUS = 128;
const MAX_RADIUS = 1024;
/** Chunks read before the stream looks again at what is nearest. */
const BATCH = 48;

function regionKeyOf({ x, z }: ChunkPosition): number {
  return chunkKey(x >> 5, z >> 5);
}

class Stream implements AnvilStream {
  readonly world: VoxelWorld;
  readonly spawn: Point | undefined;
  readonly dimension: string;
  readonly report: LoadReport;
  readonly regions: readonly ChunkPosition[];
  private readonly regionsByKey: ReadonlyMap<number, SavedRegion>;
  private readonly edited = new Set<number>();
  private readonly stopWatching: (() => void) | undefined;
  private loading: Promise<void> | undefined;
  /** While true, the world's changes are the stream's own. */
  private isStoring = false;
  private isClosed = false;

  constructor(
    save: Save,
    private readonly loader: ChunkLoader,
    private readonly demand: ChunkDemand,
    keepEdited: boolean,
  ) {
    this.world = loader.world;
    this.report = loader.report;
    this.spawn = save.spawn;
    this.dimension = save.dimension;
    this.regions = save.regions.map(({ x, z }) => ({ x, z }));
    this.regionsByKey = new Map(save.regions.map((region) => [chunkKey(region.x, region.z), region]));
    this.stopWatching = keepEdited ? this.world.onChange((change) => this.noteEdit(change)) : undefined;
    storeOf(this.world).onClose(() => void this.close());
  }

  keepAround(points: Iterable<Point>): Promise<void> {
    if (this.isClosed) throw new Error('This stream is closed');
    for (const chunk of this.demand.moveTo(points)) {
      if (!this.edited.has(chunkKey(chunk.x, chunk.z))) this.loader.unload(chunk);
    }
    if (this.demand.waiting.size > 0) this.loading ??= this.loadWaiting();
    return this.loading ?? Promise.resolve();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.demand.waiting.clear();
    this.stopWatching?.();
    await this.loading;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private async loadWaiting(): Promise<void> {
    do await this.loadBatch(this.nextBatch());
    while (this.demand.waiting.size > 0);
    this.loading = undefined;
    if (!this.isClosed) this.loader.explainIfEmpty(false);
  }

  /** The nearest waiting chunks in the region of the very nearest. */
  private nextBatch(): HeldChunk[] {
    const waiting = [...this.demand.waiting];
    const regionKey = regionKeyOf(waiting.reduce((a, b) => (b.distance < a.distance ? b : a)));
    const inRegion = waiting.filter((chunk) => regionKeyOf(chunk) === regionKey);
    return this.regionsByKey.has(regionKey)
      ? inRegion.sort((a, b) => a.distance - b.distance).slice(0, BATCH)
      : inRegion;
  }

  private async loadBatch(batch: readonly HeldChunk[]): Promise<void> {
    const region = this.regionsByKey.get(regionKeyOf(batch[0]!));
    const wanted = new Map(batch.map((chunk) => [chunkKey(chunk.x, chunk.z), chunk]));
    const find = ({ x, z }: ChunkPosition): HeldChunk => wanted.get(chunkKey(x, z))!;
    const choose: ChunkChoice = (stored) => stored.filter(find).sort((a, b) => find(a).distance - find(b).distance);

    for await (const read of region ? readChunks(region, choose) : []) {
      if (this.isClosed) break;
      if (read.chunk && !this.isStillNeeded(find(read.chunk))) continue;
      this.isStoring = true;
      this.loader.accept(read);
      this.isStoring = false;
    }
    for (const chunk of batch) this.demand.waiting.delete(chunk);
  }

  /** The points may have moved on while it was being read, and an edited chunk never left. */
  private isStillNeeded(chunk: HeldChunk): boolean {
    return this.demand.waiting.has(chunk) && !this.edited.has(chunkKey(chunk.x, chunk.z));
  }

  private noteEdit({ kind, min, max }: WorldChange): void {
    if (this.isStoring) return;
    for (let x = min.x >> 4; x <= max.x >> 4; x++) {
      for (let z = min.z >> 4; z <= max.z >> 4; z++) {
        if (kind === 'unload') this.edited.delete(chunkKey(x, z));
        else this.edited.add(chunkKey(x, z));
      }
    }
  }
}

async function heightOf({ regions, dimension, dataVersion = 0, span: stated }: Save): Promise<SectionSpan> {
  if (stated) return stated;
  // An overworld that 1.18 has opened is the taller kind, even if every chunk surveyed is older.
  const span = await surveyHeight(regions);
  const looksOld = span.bottom === OLD_SPAN.bottom && span.top === OLD_SPAN.top;
  return looksOld && dimension === OVERWORLD && dataVersion >= DataVersion.RELEASE_1_18 ? OVERWORLD_SPAN : span;
}

/** Opens a save of any size with no chunk loaded. It takes the same paths as `loadAnvil`, and keeps no file open. */
export async function streamAnvil(path: string | URL, options: StreamOptions = {}): Promise<AnvilStream> {
  const { radius = DEFAULT_RADIUS, keepEdited = true, signal } = options;
  if (numberFault('radius', radius, 0, MAX_RADIUS)) refuse(mustBe('radius', `from 0 to ${MAX_RADIUS} blocks`, radius));
  const save = await openSave(path, options.dimension, signal);
  const loader = new ChunkLoader(save, await heightOf(save), options);
  signal?.throwIfAborted();
  return new Stream(save, loader, new ChunkDemand(Math.ceil(radius / 16)), keepEdited);
}
