import type { Area, BlockKind } from '@mobwise/protocol';
import type { Client } from '../socket/client';
import { type ChunkFrames, chunkKey } from './chunk-frames';

/** Chunks are kept this far outside the area, so that a camera that wavers does not fetch them again and again. */
const KEEP_MARGIN = 32;
/** The last chunk of the world, on either axis. */
const CHUNK_LIMIT = 1_875_000;

/** How many of the nearest wanted chunks are asked for at once. */
const LOOK_AHEAD = 8;

interface Chunk {
  readonly x: number;
  readonly z: number;
}

export interface Edit {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** The chunks that the area touches, furthest from its centre first. */
function chunksIn({ x, z, radius }: Area): Chunk[] {
  const clamp = (block: number): number => Math.max(-CHUNK_LIMIT, Math.min(CHUNK_LIMIT, Math.floor(block / 16)));
  const chunks: (Chunk & { distance: number })[] = [];
  for (let chunkX = clamp(x - radius); chunkX <= clamp(x + radius); chunkX++) {
    for (let chunkZ = clamp(z - radius); chunkZ <= clamp(z + radius); chunkZ++) {
      chunks.push({ x: chunkX, z: chunkZ, distance: (chunkX * 16 + 8 - x) ** 2 + (chunkZ * 16 + 8 - z) ** 2 });
    }
  }
  return chunks.sort((a, b) => b.distance - a.distance);
}

/** What one client holds of the world. Its size is bounded by the area, however far behind the client falls. */
export class TerrainCopy {
  /** A chunk that the world lacks is listed too, as not loaded, so that the client is told only once. */
  private readonly held = new Map<string, Chunk & { stale: boolean; readonly isLoaded: boolean }>();
  private paletteSent = 0;
  /** The area that `wanted` was worked out for; undefined if it must be done again. */
  private planned: Area | undefined;
  private wanted: Chunk[] = [];

  constructor(
    private readonly client: Client,
    private readonly frames: ChunkFrames,
    private readonly palette: readonly BlockKind[],
  ) {}

  markStale(x: number, z: number): void {
    const chunk = this.held.get(chunkKey(x, z));
    if (chunk === undefined || chunk.stale) return;
    chunk.stale = true;
    this.planned = undefined;
  }

  /** A client that is behind gets no edits, but the whole chunk again when it has caught up. */
  sendEdits(edits: readonly (Edit & { readonly block: number })[]): void {
    const relevant = edits.filter(({ x, z }) => this.held.get(chunkKey(x >> 4, z >> 4))?.isLoaded);
    if (relevant.length === 0) return;
    if (this.client.keepsUp) {
      this.sendPalette();
      this.client.send({ type: 'edits', cells: relevant.flatMap(({ x, y, z, block }) => [x, y, z, block]) });
    } else {
      for (const { x, z } of relevant) this.markStale(x >> 4, z >> 4);
    }
  }

  /** Works out afresh what to send and what to unload, if the area has moved or a chunk has gone stale. */
  plan(area: Area): void {
    if (area === this.planned || !this.client.keepsUp) return;
    this.planned = area;
    this.wanted = chunksIn(area).filter(({ x, z }) => this.held.get(chunkKey(x, z))?.stale ?? true);
    const kept = area.radius + KEEP_MARGIN;
    for (const [key, { x, z }] of this.held) {
      if (Math.abs(x * 16 + 8 - area.x) <= kept && Math.abs(z * 16 + 8 - area.z) <= kept) continue;
      this.held.delete(key);
      this.client.send({ type: 'unload', x, z });
    }
  }

  /** Sends the nearest wanted chunk that is ready, and says whether there was one. */
  sendChunk(): boolean {
    if (!this.client.keepsUp) return false;
    const nearest = this.wanted.slice(-LOOK_AHEAD).reverse();
    const frames = nearest.map(({ x, z }) => this.frames.get(x, z));
    const ready = frames.findIndex((frame) => frame !== undefined);
    if (ready < 0) return false;
    const { x, z } = nearest[ready]!;
    this.wanted.splice(-1 - ready, 1);
    this.sendPalette();
    this.client.sendFrame(frames[ready]!);
    this.held.set(chunkKey(x, z), { x, z, stale: false, isLoaded: !frames[ready]!.unloads });
    return true;
  }

  private sendPalette(): void {
    const { palette } = this;
    if (this.paletteSent === palette.length) return;
    this.client.send({ type: 'palette', first: this.paletteSent, blocks: palette.slice(this.paletteSent) });
    this.paletteSent = palette.length;
  }
}
