import { VoxelWorld } from '@mobwise/world-core';
import { storeOf } from '@mobwise/world-core/internal';
import { StateResolver } from '../blocks/state-resolver';
import { causeOf } from '../bytes/files';
import type { ChunkPosition } from '../chunk-position';
import type { BlockOptions, LoadProblem, LoadReport } from '../report';
import type { ChunkRead } from './save';
import { joinSpans, type SavedChunk, type SectionSpan } from './saved-chunk';

/** A new world, the chunks that go into it, and the report on them. */
export class ChunkLoader {
  readonly world: VoxelWorld;
  readonly report: { -readonly [Key in keyof LoadReport]: LoadReport[Key] };
  /** The height that would hold every chunk offered so far. */
  neededSpan: SectionSpan;
  private readonly problems: LoadProblem[];
  private readonly resolver: StateResolver;

  constructor(
    private readonly span: SectionSpan,
    options: BlockOptions,
    problems: readonly LoadProblem[],
  ) {
    const height = (span.top - span.bottom + 1) * 16;
    this.world = new VoxelWorld({ minY: span.bottom * 16, height, missingChunks: 'unloaded' });
    this.neededSpan = span;
    this.problems = [...problems];
    this.resolver = new StateResolver(this.world, options);
    this.report = { chunksLoaded: 0, chunksUnfinished: 0, problems: this.problems, ...this.resolver.report };
  }

  get isTooShort(): boolean {
    return this.neededSpan.bottom < this.span.bottom || this.neededSpan.top > this.span.top;
  }

  /** Loads the chunk, or else counts it as unfinished or as a problem. */
  accept(read: ChunkRead): void {
    if (!('saved' in read)) this.problems.push(read);
    else if (!read.saved.isFinished) this.report.chunksUnfinished++;
    else {
      try {
        this.store(read.chunk, read.saved);
      } catch (error) {
        this.problems.push({ file: read.file, chunk: read.chunk, cause: causeOf(error) });
      }
    }
  }

  private store({ x, z }: ChunkPosition, saved: SavedChunk): void {
    this.neededSpan = joinSpans(this.neededSpan, saved.span);
    storeOf(this.world).setChunk(x, z, (sectionY) => saved.statesOf(sectionY, this.resolver));
    this.report.chunksLoaded++;
  }
}
