import { WORLD_LIMIT } from '@mobwise/world-core/internal';

/** In chunks, or for a region, in regions. */
export interface ChunkPosition {
  readonly x: number;
  readonly z: number;
}

export const CHUNK_LIMIT: number = WORLD_LIMIT / 16;
/** Above twice `CHUNK_LIMIT`, so that no two positions share a key. */
const KEY_STRIDE = 2 ** 23;

/** One exact number for a position, for use in a Map or Set. */
export function chunkKey(x: number, z: number): number {
  return x * KEY_STRIDE + z;
}
