import type { VoxelWorld, WorldChange } from '@mobwise/world-core';
import { TICK_MILLIS } from '../../core/tick-loop';
import type { Client } from '../socket/client';
import { ChunkEncoder } from './chunk-encoder';
import { type Edit, TerrainCopy } from './terrain-copy';

/** Beyond this many changed cells in a beat, whole chunks are sent instead. */
const MAX_EDITS = 512;
/** The share of what a tick leaves of its beat that may go on chunks. However little is left, one is sent. */
const STREAM_SHARE = 0.4;

/**
 * Keeps each subscriber's copy of the world up to date. Chunks go out between ticks, one for each turn of the event
 * loop, so a tick that falls due waits for one chunk at most.
 */
export class TerrainFeed {
  private readonly encoder: ChunkEncoder;
  private readonly copies = new Map<Client, TerrainCopy>();
  private readonly stopWatching: () => void;
  private edits: Edit[] = [];
  private streaming: NodeJS.Immediate | undefined;
  private turn = 0;

  constructor(
    private readonly world: VoxelWorld,
    private readonly clients: ReadonlySet<Client>,
  ) {
    this.encoder = new ChunkEncoder(world);
    this.stopWatching = world.onChange((change) => this.record(change));
  }

  publish(beatBegan: number): void {
    for (const client of this.copies.keys()) {
      if (!this.clients.has(client) || !client.wants('terrain')) this.copies.delete(client);
    }
    const edits = this.edits.map((cell) => {
      return { ...cell, block: this.encoder.blockOf(this.world.getBlock(cell) ?? 'minecraft:air') };
    });
    this.edits = [];
    for (const client of this.clients) {
      if (client.area === undefined || !client.wants('terrain')) continue;
      const copy = this.copies.get(client) ?? new TerrainCopy(client, this.encoder);
      this.copies.set(client, copy);
      copy.sendEdits(edits);
    }
    clearImmediate(this.streaming);
    const now = performance.now();
    if (this.copies.size > 0) this.streamUntil(now + (beatBegan + TICK_MILLIS - now) * STREAM_SHARE);
  }

  close(): void {
    clearImmediate(this.streaming);
    this.stopWatching();
  }

  private streamUntil(deadline: number): void {
    this.streaming = setImmediate(() => {
      const copies = [...this.copies];
      for (let tried = 0; tried < copies.length; tried++) {
        const [{ area }, copy] = copies[this.turn++ % copies.length]!;
        if (area) copy.plan(area);
        if (!copy.sendChunk()) continue;
        if (performance.now() < deadline) this.streamUntil(deadline);
        return;
      }
    });
  }

  private record({ kind, min, max }: WorldChange): void {
    const cells = (max.x - min.x + 1) * (max.y - min.y + 1) * (max.z - min.z + 1);
    const asEdits = kind === 'blocks' && this.edits.length + cells <= MAX_EDITS;
    for (let x = min.x >> 4; x <= max.x >> 4; x++) {
      for (let z = min.z >> 4; z <= max.z >> 4; z++) {
        this.encoder.forget(x, z);
        if (!asEdits) for (const copy of this.copies.values()) copy.markStale(x, z);
      }
    }
    if (!asEdits || this.copies.size === 0) return;
    for (let x = min.x; x <= max.x; x++) {
      for (let y = min.y; y <= max.y; y++) for (let z = min.z; z <= max.z; z++) this.edits.push({ x, y, z });
    }
  }
}
