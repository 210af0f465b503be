import type { Point, VoxelWorld } from '@mobwise/world-core';
import type { LoadOptions, LoadReport } from '../report';
import { type Area, chunksOf, includesChunk, touchesRegion } from './area';
import { ChunkLoader } from './chunk-loader';
import { type ChunkChoice, listChunks, openSave, readChunks, surveyHeight } from './save';
import type { SectionSpan } from './saved-chunk';

export interface AnvilOptions extends LoadOptions {
  /** `'overworld'`, `'the_nether'`, `'the_end'` or a data pack's id. Default: the overworld, or else the only one. */
  readonly dimension?: string | undefined;
  /** Loads only the chunks that this touches. Default: all of them. */
  readonly area?: Area | undefined;
}

export interface LoadedSave {
  readonly world: VoxelWorld;
  /** The spawn block, if level.dat puts one in this dimension. It may lie outside the chunks that were loaded. */
  readonly spawn: Point | undefined;
  /** The namespaced id of the dimension that was read. */
  readonly dimension: string;
  readonly report: LoadReport;
}

/**
 * Reads a Java Edition save, of 1.8 or later, into a new world. `path` is a save, a server's folder, a folder of
 * regions, one .mca file or level.dat. Damaged chunks are skipped and reported, and nothing is ever written.
 */
export async function loadAnvil(path: string | URL, options: AnvilOptions = {}): Promise<LoadedSave> {
  const { signal, onProgress } = options;
  const range = chunksOf(options.area);
  const save = await openSave(path, options.dimension, signal);
  const regions = save.regions.filter((region) => touchesRegion(range, region));
  const inArea: ChunkChoice = (stored) => stored.filter((chunk) => includesChunk(range, chunk));

  let total = 0;
  for (const region of regions) {
    signal?.throwIfAborted();
    total += inArea(await listChunks(region)).length;
  }

  let reported = 0;
  const loadAll = async (span: SectionSpan): Promise<ChunkLoader> => {
    const loader = new ChunkLoader(save, span, options);
    let done = 0;
    for (const region of regions) {
      for await (const read of readChunks(region, inArea)) {
        signal?.throwIfAborted();
        loader.accept(read);
        if (read.chunk && ++done > reported) {
          reported = done;
          onProgress?.({ done, total });
        }
      }
    }
    signal?.throwIfAborted();
    return loader;
  };

  let loader = await loadAll(save.span ?? (await surveyHeight(regions)));
  // A world's height is fixed, so in the rare save where the survey missed the tallest chunk, the load starts again.
  if (!loader.holds(loader.neededSpan)) loader = await loadAll(loader.neededSpan);
  loader.explainIfEmpty(options.area === undefined);
  return { world: loader.world, spawn: save.spawn, dimension: save.dimension, report: loader.report };
}
