import { FIRST_CUSTOM_STATE, vanillaText } from './blocks/block-registry';
import { UNLOADED } from './blocks/vanilla-blocks';
import { BlockReader, type WorldShare } from './storage/block-reader';
import { ChunkDirectory } from './storage/chunk-directory';
import { Journal } from './storage/journal';
import { readChunk, type Section } from './storage/read-chunk';
import { isUniform, readCell, SECTION_CELLS } from './storage/section';
import { storeOf, type VoxelWorld } from './voxel-world';

/** A handle on a world's memory, to post to a worker. It copies no block. */
export interface SharedWorld {
  /** The world's revision when the handle was made. */
  readonly revision: number;
  /** For `WorldReader` alone. */
  readonly memory: unknown;
}

function memoryOf(shared: SharedWorld): WorldShare {
  const memory = shared?.memory as WorldShare | undefined;
  if (memory?.pages === undefined) throw new TypeError('shared must come from shareWorld');
  return memory;
}

/** With `since`, the handle holds only what that earlier one lacks, which is quicker to post. */
export function shareWorld(world: VoxelWorld, since?: SharedWorld): SharedWorld {
  const earlier = since && memoryOf(since);
  const cursor = earlier && {
    pages: earlier.from.pages + earlier.pages.length,
    customStates: earlier.from.customStates + earlier.customStates.length,
  };
  return { memory: storeOf(world).share(cursor), revision: world.revision };
}

class SectionReader extends BlockReader {
  constructor({ shape, journal, directory }: WorldShare) {
    super(shape, new Journal(journal), new ChunkDirectory(directory));
  }

  follows({ from }: WorldShare): boolean {
    return from.pages <= this.pages.length && from.customStates <= this.customStates.length;
  }

  readSection(x: number, y: number, z: number, out: Uint16Array): number | Uint16Array {
    const descriptor = this.sectionAt(x, y, z);
    if (isUniform(descriptor)) return readCell(this.pages, descriptor, 0);
    for (let cell = 0; cell < SECTION_CELLS; cell++) out[cell] = readCell(this.pages, descriptor, cell);
    return out;
  }

  /** A read that races an edit may give a number that is no state. */
  textOf(state: number): string {
    if (state < UNLOADED) return vanillaText(state);
    return this.customStates[state - FIRST_CUSTOM_STATE]?.text ?? 'minecraft:air';
  }
}

/**
 * Reads a world's chunks on another thread, in place and without a lock. A chunk that has changed since the latest
 * handle was made may be misread, so the thread that owns the world should discard that result and ask again.
 */
export class WorldReader {
  readonly #blocks: SectionReader;

  constructor(shared: SharedWorld) {
    this.#blocks = new SectionReader(memoryOf(shared));
    this.update(shared);
  }

  /** Takes in a later handle on the same world. */
  update(shared: SharedWorld): void {
    const memory = memoryOf(shared);
    if (!this.#blocks.follows(memory)) throw new RangeError('This handle follows one that the reader has not had');
    this.#blocks.accept(memory);
  }

  /** As `VoxelWorld.getChunk`. */
  getChunk(chunkX: number, chunkZ: number): Section[] | undefined {
    this.#blocks.synchronise();
    return readChunk(this.#blocks, chunkX, chunkZ, (state) => this.#blocks.textOf(state));
  }
}
