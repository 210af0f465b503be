import { dirname } from 'node:path';
import { VoxelWorld } from '@mobwise/world-core';
import { type BlockStore, storeOf } from '@mobwise/world-core/internal';
import { connectChunk } from '../blocks/connect';
import { StateResolver } from '../blocks/state-resolver';
import { causeOf } from '../bytes/files';
import { type ChunkPosition, chunkKey } from '../chunk-position';
import type { BlockOptions, LoadProblem, LoadReport } from '../report';
import { extentOf } from './area';
import type { ChunkRead, Save } from './save';
import { joinSpans, type SavedChunk, type SectionSpan } from './saved-chunk';

/** A new world, the chunks of a save that go into it and out again, and the report on them. */
export class ChunkLoader {
  readonly world: VoxelWorld;
  readonly report: { -readonly [Key in keyof LoadReport]: LoadReport[Key] };
  /** The height that would hold every chunk offered so far. */
  neededSpan: SectionSpan;
  private readonly store: BlockStore;
  private readonly resolver: StateResolver;
  private readonly problems: LoadProblem[];
  /** A stream may come back to a damaged chunk many times. */
  private readonly problemsSeen = new Set<string>();
  private readonly chunks = new Map<number, 'loaded' | 'legacy' | 'unfinished'>();
  private lastUnfinishedStatus = '';
  /** The problem that says why no chunk is loaded, while that is so. */
  private emptiness: LoadProblem | undefined;

  constructor(
    private readonly save: Save,
    private readonly span: SectionSpan,
    options: BlockOptions,
  ) {
    const height = (span.top - span.bottom + 1) * 16;
    this.world = new VoxelWorld({ minY: span.bottom * 16, height, missingChunks: 'unloaded' });
    this.store = storeOf(this.world);
    this.neededSpan = span;
    this.problems = [...save.problems];
    this.resolver = new StateResolver(this.world, options, save.legacyNames);
    this.report = { chunksLoaded: 0, chunksUnfinished: 0, problems: this.problems, ...this.resolver.report };
  }

  holds({ bottom, top }: SectionSpan): boolean {
    return bottom >= this.span.bottom && top <= this.span.top;
  }

  /** Loads the chunk, or else counts it as unfinished or as a problem. */
  accept(read: ChunkRead): void {
    if (!('saved' in read)) {
      this.addProblem(read);
      return;
    }
    const { file, chunk, saved } = read;
    if (!saved.isFinished) {
      this.chunks.set(chunkKey(chunk.x, chunk.z), 'unfinished');
      this.report.chunksUnfinished++;
      this.lastUnfinishedStatus = saved.status;
      return;
    }
    // A chunk only hints at its dimension's height, so what level.dat says is overruled by stored blocks alone.
    const span = this.save.span ? (saved.storedSpan ?? this.span) : saved.span;
    try {
      this.load(chunk, saved);
      this.neededSpan = joinSpans(this.neededSpan, span);
      if (!this.holds(span)) throw new Error('it is taller than the world, and was cut to fit');
    } catch (error) {
      this.addProblem({ file, chunk, cause: causeOf(error) });
    }
  }

  /** Call it when all that was asked for has been offered. If no chunk is loaded, the report gains the reason. */
  explainIfEmpty(wasWholeSave: boolean): void {
    const { chunksLoaded, chunksUnfinished } = this.report;
    if (chunksLoaded > 0) return;
    const where = wasWholeSave ? '' : ' in the area asked for';
    if (chunksUnfinished > 0) {
      const status = JSON.stringify(this.lastUnfinishedStatus);
      this.setEmptiness(
        `the game has finished generating no chunk${where} (${chunksUnfinished} unfinished, with a status such as ` +
          `${status}); visit the place in the game, and save it`,
      );
    } else if (this.problemsSeen.size === 0) {
      const hint = wasWholeSave ? '' : `; they cover ${extentOf(this.save.regions)}`;
      this.setEmptiness(`its region files list no chunks${where}${hint}`);
    }
  }

  unload({ x, z }: ChunkPosition): void {
    const status = this.chunks.get(chunkKey(x, z));
    if (status === 'unfinished') this.report.chunksUnfinished--;
    else if (status !== undefined) this.report.chunksLoaded--;
    this.chunks.delete(chunkKey(x, z));
    this.store.unloadChunk(x, z);
  }

  private load({ x, z }: ChunkPosition, saved: SavedChunk): void {
    this.store.setChunk(x, z, (sectionY) => saved.statesOf(sectionY, this.resolver));
    this.chunks.set(chunkKey(x, z), saved.isLegacy ? 'legacy' : 'loaded');
    this.report.chunksLoaded++;
    this.setEmptiness(undefined);
    connectChunk(this.store, x, z, (chunkX, chunkZ) => this.chunks.get(chunkKey(chunkX, chunkZ)) === 'legacy');
  }

  private setEmptiness(cause: string | undefined): void {
    if (this.emptiness) this.problems.splice(this.problems.indexOf(this.emptiness), 1);
    this.emptiness = cause === undefined ? undefined : { file: dirname(this.save.regions[0]!.file), cause };
    if (this.emptiness) this.problems.push(this.emptiness);
  }

  private addProblem(problem: LoadProblem): void {
    const key = JSON.stringify(problem);
    if (!this.problemsSeen.has(key)) this.problems.push(problem);
    this.problemsSeen.add(key);
  }
}
