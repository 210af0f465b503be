import type { ChunkDirectory } from './chunk-directory';

/** A slot is chunk x, chunk z, address, and the era in which it was filled. */
const SLOT = 4;
/** Small integers on every engine. */
const LAST_ERA = 0x3fffffff;

/**
 * One thread's recent answers from the directory, where each costs an atomic load. A chunk's slot is its place in a
 * square of 16 by 16, so neighbours never push each other out.
 */
export class AddressCache {
  private readonly slots = new Int32Array(256 * SLOT);
  private era = 1;

  get(directory: ChunkDirectory, chunkX: number, chunkZ: number): number {
    const { slots } = this;
    const at = (((chunkZ & 15) << 4) | (chunkX & 15)) * SLOT;
    if (slots[at] !== chunkX || slots[at + 1] !== chunkZ || slots[at + 3] !== this.era) {
      slots[at] = chunkX;
      slots[at + 1] = chunkZ;
      slots[at + 2] = directory.get(chunkX, chunkZ);
      slots[at + 3] = this.era;
    }
    return slots[at + 2]!;
  }

  clear(): void {
    if (this.era === LAST_ERA) this.slots.fill(0);
    this.era = (this.era % LAST_ERA) + 1;
  }
}
