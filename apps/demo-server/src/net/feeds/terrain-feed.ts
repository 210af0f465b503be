import type { VoxelWorld, WorldChange } from '@mobwise/world-core';
import { cellsOf } from '../../core/bounds';
import { TICK_MILLIS } from '../../core/tick-loop';
import type { EncoderThread } from '../encoding/encoder-thread';
import type { Client } from '../socket/client';
import { ChunkFrames } from './chunk-frames';
import { type Edit, TerrainCopy } from './terrain-copy';

/** Beyond this many changed cells in a beat, whole chunks are sent instead. */
const MAX_EDITS = 512;
/** The share of what a tick leaves of its beat that may go on sending chunks. However little is left, one is sent. */
const STREAM_SHARE = 0.2;

/**
 * Keeps each subscriber's copy of the world up to date. A worker encodes the chunks. They go out between ticks, one for
 * each turn of the event loop, so a tick that falls due waits for one write at most.
 */
export class TerrainFeed {
  private readonly frames: ChunkFrames;
  private readonly copies = new Map<Client, TerrainCopy>();
  private readonly stopWatching: () => void;
  private readonly edits: Edit[] = [];
  private streaming: NodeJS.Immediate | undefined;
  private budgetMillis = 0;
  private turn = 0;

  constructor(
    private readonly world: VoxelWorld,
    private readonly clients: ReadonlySet<Client>,
    private readonly encoder: EncoderThread,
  ) {
    this.frames = new ChunkFrames(encoder, () => this.streamSoon());
    this.stopWatching = world.onChange((change) => this.record(change));
  }

  publish(tickMillis: number): void {
    for (const client of this.copies.keys()) {
      if (!this.clients.has(client) || !client.wants('terrain')) this.copies.delete(client);
    }
    for (const client of this.clients) {
      if (client.area === undefined || !client.wants('terrain') || this.copies.has(client)) continue;
      this.copies.set(client, new TerrainCopy(client, this.frames, this.encoder.palette));
    }
    if (this.edits.length > 0) void this.sendEdits(this.edits.splice(0));
    this.budgetMillis = Math.max(Number.MIN_VALUE, (TICK_MILLIS - tickMillis) * STREAM_SHARE);
    this.streamSoon();
  }

  close(): void {
    clearImmediate(this.streaming);
    this.stopWatching();
  }

  /** The worker keeps the palette. It answers in order, so these never arrive after a newer copy of their chunk. */
  private async sendEdits(cells: readonly Edit[]): Promise<void> {
    const blocks = await this.encoder.blocks(cells.map((cell) => this.world.getBlock(cell) ?? 'minecraft:air'));
    const edits = blocks?.map((block, index) => ({ ...cells[index]!, block }));
    for (const copy of this.copies.values()) {
      if (edits) copy.sendEdits(edits);
      else for (const { x, z } of cells) copy.markStale(x >> 4, z >> 4);
    }
  }

  private streamSoon(): void {
    if (this.copies.size === 0 || this.budgetMillis <= 0) return;
    this.streaming ??= setImmediate(() => {
      const began = performance.now();
      this.streaming = undefined;
      if (!this.sendChunk()) return;
      this.budgetMillis -= performance.now() - began;
      this.streamSoon();
    });
  }

  /** To the next client that has one ready. Says whether any had. */
  private sendChunk(): boolean {
    const copies = [...this.copies];
    for (let tried = 0; tried < copies.length; tried++) {
      const [{ area }, copy] = copies[this.turn++ % copies.length]!;
      if (area) copy.plan(area);
      if (copy.sendChunk()) return true;
    }
    return false;
  }

  private record(change: WorldChange): void {
    const { kind, min, max } = change;
    const cells = (max.x - min.x + 1) * (max.y - min.y + 1) * (max.z - min.z + 1);
    const asEdits = kind === 'blocks' && this.edits.length + cells <= MAX_EDITS;
    for (let x = min.x >> 4; x <= max.x >> 4; x++) {
      for (let z = min.z >> 4; z <= max.z >> 4; z++) {
        this.frames.forget(x, z);
        if (!asEdits) for (const copy of this.copies.values()) copy.markStale(x, z);
      }
    }
    if (asEdits && this.copies.size > 0) this.edits.push(...cellsOf(change));
  }
}
