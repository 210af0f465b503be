import { WORLD_LIMIT } from '../geometry/point';
import type { BlockReader } from './block-reader';
import { SECTION_CELLS } from './section';

/** Sixteen blocks cubed. */
export interface Section {
  /** In sections: the block's y divided by 16, rounded down. */
  readonly y: number;
  readonly palette: readonly string[];
  /** 4,096 indices into the palette, at `y << 8 | z << 4 | x`. Absent if the palette's first state fills the section. */
  readonly indices?: ArrayLike<number>;
}

interface SectionSource extends BlockReader {
  /** The stored states of the section that holds the cell: the one state if it is uniform, or else `out`, filled. */
  readSection(x: number, y: number, z: number, out: Uint16Array): number | Uint16Array;
}

const scratch = new Uint16Array(SECTION_CELLS);

export function requireChunk(chunkX: number, chunkZ: number): void {
  for (const coordinate of [chunkX, chunkZ]) {
    if (!Number.isInteger(coordinate) || Math.abs(coordinate) > WORLD_LIMIT / 16) {
      throw new RangeError(`Chunk coordinates must be integers within ±${WORLD_LIMIT / 16}, not ${chunkX}, ${chunkZ}`);
    }
  }
}

/** The distinct states in order of appearance, and each cell's place among them. */
function indexed(states: Uint16Array): { palette: number[]; indices: Uint16Array } {
  const slots = new Map<number, number>();
  const indices = new Uint16Array(states.length);
  for (let cell = 0, slot = 0; cell < states.length; cell++) {
    const state = states[cell]!;
    // Most cells are like the one before.
    if (cell === 0 || state !== states[cell - 1]) slot = slots.get(state) ?? slots.set(state, slots.size).size - 1;
    indices[cell] = slot;
  }
  return { palette: [...slots.keys()], indices };
}

/** A copy of every section of a chunk, from the bottom up; undefined if it is not loaded. */
export function readChunk(
  blocks: SectionSource,
  chunkX: number,
  chunkZ: number,
  textOf: (state: number) => string,
): Section[] | undefined {
  requireChunk(chunkX, chunkZ);
  if (!blocks.isLoaded(chunkX * 16, chunkZ * 16)) return undefined;
  return Array.from({ length: blocks.height / 16 }, (_, level): Section => {
    const y = blocks.minY / 16 + level;
    const states = blocks.readSection(chunkX * 16, y * 16, chunkZ * 16, scratch);
    if (typeof states === 'number') return { y, palette: [textOf(states)] };
    const { palette, indices } = indexed(states);
    return { y, palette: palette.map(textOf), indices };
  });
}
