import type { SectionRuns } from '@mobwise/protocol';

export const AIR = 0;
/** Blocks along each side of a chunk with a border of one. */
export const PADDED = 18;

export function chunkKey(x: number, z: number): string {
  return `${x},${z}`;
}

/** A chunk's blocks and a border of its neighbours', from `minY` to `maxY`, with a layer of air below and above. */
export interface Volume {
  /** At `((y - minY + 1) * PADDED + z + 1) * PADDED + x + 1`. */
  readonly blocks: Uint16Array;
  readonly minY: number;
  readonly maxY: number;
}

/** Sections by their y; one that is missing is air. */
type Chunk = Map<number, Uint16Array>;

/** The blocks that the server has sent. */
export class ChunkStore {
  /** An empty chunk is one that the server has said is not there. */
  private readonly chunks = new Map<string, Chunk>();

  set(x: number, z: number, sections: readonly SectionRuns[]): void {
    const chunk: Chunk = new Map();
    for (const { y, runs } of sections) {
      const blocks = new Uint16Array(4096);
      for (let run = 0, cell = 0; run < runs.length; cell += runs[run]!, run += 2) {
        blocks.fill(runs[run + 1]!, cell, cell + runs[run]!);
      }
      chunk.set(y, blocks);
    }
    this.chunks.set(chunkKey(x, z), chunk);
  }

  /** Returns the block that was there. */
  setBlock(x: number, y: number, z: number, block: number): number {
    const chunk = this.chunks.get(chunkKey(x >> 4, z >> 4));
    if (chunk === undefined) return block;
    const blocks = chunk.get(y >> 4) ?? new Uint16Array(4096);
    const cell = ((y & 15) << 8) | ((z & 15) << 4) | (x & 15);
    const replaced = blocks[cell]!;
    blocks[cell] = block;
    chunk.set(y >> 4, blocks);
    return replaced;
  }

  /** The top of the chunk's highest section. */
  ceilingOf(x: number, z: number): number {
    return Math.max(...(this.chunks.get(chunkKey(x, z))?.keys() ?? [])) * 16 + 15;
  }

  isEmpty(x: number, z: number): boolean {
    return this.chunks.get(chunkKey(x, z))?.size === 0;
  }

  /** Undefined until the chunk and all eight of its neighbours have been heard of. */
  volumeAround(chunkX: number, chunkZ: number): Volume | undefined {
    const around = Array.from({ length: 9 }, (_, at) =>
      this.chunks.get(chunkKey(chunkX + (at % 3) - 1, chunkZ + Math.floor(at / 3) - 1)),
    );
    if (around.includes(undefined)) return undefined;
    const minY = Math.min(...around[4]!.keys()) * 16;
    const maxY = this.ceilingOf(chunkX, chunkZ);
    const blocks = new Uint16Array((maxY - minY + 3) * PADDED * PADDED);
    for (let sectionY = minY; sectionY < maxY; sectionY += 16) {
      const sections = around.map((chunk) => chunk!.get(sectionY >> 4));
      for (let z = -1; z <= 16; z++) {
        for (let x = -1; x <= 16; x++) {
          const section = sections[((z >> 4) + 1) * 3 + (x >> 4) + 1];
          if (section === undefined) continue;
          const from = ((z & 15) << 4) | (x & 15);
          const to = ((sectionY - minY + 1) * PADDED + z + 1) * PADDED + x + 1;
          for (let y = 0; y < 16; y++) blocks[to + y * PADDED * PADDED] = section[from | (y << 8)]!;
        }
      }
    }
    return { blocks, minY, maxY };
  }
}
