import { LRUCache } from 'lru-cache';
import type { EncoderThread } from '../encoding/encoder-thread';
import type { Frame } from '../encoding/frame';

const CACHE_BYTES = 32 * 1024 * 1024;
/** Enough to keep the worker busy for a few milliseconds. A frame of entities waits behind them. */
const MAX_IN_FLIGHT = 8;

export function chunkKey(x: number, z: number): string {
  return `${x},${z}`;
}

/** Encoded chunks, which all clients share. What it holds is always the chunk as it is now. */
export class ChunkFrames {
  private readonly cache = new LRUCache<string, Frame>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length,
  });
  /** The chunks that the worker has, and whether each has changed since it was asked for. */
  private readonly inFlight = new Map<string, { hasChanged: boolean }>();

  /** `onProgress` is called whenever the worker has finished a chunk. */
  constructor(
    private readonly encoder: EncoderThread,
    private readonly onProgress: () => void,
  ) {}

  /** If the frame is not ready, this has the worker make it as soon as there is room. */
  get(x: number, z: number): Frame | undefined {
    const key = chunkKey(x, z);
    const frame = this.cache.get(key);
    if (frame === undefined && !this.inFlight.has(key) && this.inFlight.size < MAX_IN_FLIGHT)
      void this.encode(key, x, z);
    return frame;
  }

  forget(x: number, z: number): void {
    const key = chunkKey(x, z);
    this.cache.delete(key);
    const job = this.inFlight.get(key);
    if (job) job.hasChanged = true;
  }

  private async encode(key: string, x: number, z: number): Promise<void> {
    const job = { hasChanged: false };
    this.inFlight.set(key, job);
    const frame = await this.encoder.chunk(x, z);
    this.inFlight.delete(key);
    if (frame === undefined) return;
    if (!job.hasChanged) this.cache.set(key, frame);
    this.onProgress();
  }
}
