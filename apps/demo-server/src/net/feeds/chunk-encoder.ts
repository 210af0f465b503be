import type { BlockKind, SectionRuns } from '@mobwise/protocol';
import type { Section, VoxelWorld } from '@mobwise/world-core';
import { LRUCache } from 'lru-cache';
import { type Frame, jsonFrame } from '../socket/client';

const AIR = 0;
const SECTION_CELLS = 4096;
const CACHE_BYTES = 32 * 1024 * 1024;

export function chunkKey(x: number, z: number): string {
  return `${x},${z}`;
}

/** Turns chunks into messages, over one palette that all clients share. */
export class ChunkEncoder {
  readonly palette: BlockKind[] = [];
  private readonly blockOfState = new Map<string, number>();
  private readonly cache = new LRUCache<string, Frame>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length,
  });

  constructor(private readonly world: VoxelWorld) {
    this.blockOf('minecraft:air');
  }

  /** The state's place in the palette, to which it is added if it is new. */
  blockOf(state: string): number {
    let block = this.blockOfState.get(state);
    if (block === undefined) {
      block = this.palette.push({ state, shape: this.world.collisionShape(state) }) - 1;
      this.blockOfState.set(state, block);
    }
    return block;
  }

  /** A `chunk` message, or `unload` if the world has nothing there. */
  frameOf(x: number, z: number): Frame {
    const cached = this.cache.get(chunkKey(x, z));
    if (cached) return cached;
    const sections = this.world.getChunk(x, z)?.flatMap((section) => this.runsOf(section) ?? []);
    if (sections === undefined) return jsonFrame({ type: 'unload', x, z });
    const frame = jsonFrame({ type: 'chunk', x, z, sections });
    this.cache.set(chunkKey(x, z), frame);
    return frame;
  }

  forget(x: number, z: number): void {
    this.cache.delete(chunkKey(x, z));
  }

  private runsOf({ y, palette, indices }: Section): SectionRuns | undefined {
    const blocks = palette.map((state) => this.blockOf(state));
    if (indices === undefined) return blocks[0] === AIR ? undefined : { y, runs: [SECTION_CELLS, blocks[0]!] };
    const runs: number[] = [];
    for (let start = 0, end = 1; start < SECTION_CELLS; start = end++) {
      while (end < SECTION_CELLS && indices[end] === indices[start]) end++;
      runs.push(end - start, blocks[indices[start]!]!);
    }
    return { y, runs };
  }
}
