import type { Point } from '@mobwise/world-core';
import { requirePoint } from '@mobwise/world-core/internal';
import { type ChunkPosition, chunkKey } from '../chunk-position';

/** A chunk is let go this many chunks beyond where it is asked for, so that pacing over a border reloads nothing. */
const MARGIN = 1;

export interface HeldChunk extends ChunkPosition {
  /** How many centres it is within reach of, margin included. */
  holders: number;
  /** In chunks, from the nearest centre that has asked for it. Infinite while it is only in a margin. */
  distance: number;
}

/** Which chunks a moving set of points needs. An update costs only the points that have entered another chunk. */
export class ChunkDemand {
  /** Asked for, and not yet taken off this list by the loader. */
  readonly waiting: Set<HeldChunk> = new Set();
  private readonly held = new Map<number, HeldChunk>();
  private centres = new Map<number, ChunkPosition>();

  /** `reach` is in chunks. */
  constructor(private readonly reach: number) {}

  /** Replaces the points, and returns the chunks that are no longer held. */
  moveTo(points: Iterable<Point>): ChunkPosition[] {
    const centres = new Map<number, ChunkPosition>();
    for (const point of points) {
      requirePoint(point, 'each point');
      const x = Math.floor(point.x) >> 4;
      const z = Math.floor(point.z) >> 4;
      const key = chunkKey(x, z);
      if (!centres.has(key)) centres.set(key, this.centres.get(key) ?? { x, z });
    }
    const released: ChunkPosition[] = [];
    for (const [key, centre] of centres) if (!this.centres.has(key)) this.hold(centre);
    for (const [key, centre] of this.centres) if (!centres.has(key)) this.release(centre, released);
    this.centres = centres;
    return released;
  }

  private hold(centre: ChunkPosition): void {
    this.forEachNear(centre, (x, z) => {
      const chunk = this.held.get(chunkKey(x, z)) ?? { x, z, holders: 0, distance: Number.POSITIVE_INFINITY };
      if (chunk.holders++ === 0) this.held.set(chunkKey(x, z), chunk);
      const distance = Math.max(Math.abs(x - centre.x), Math.abs(z - centre.z));
      if (distance > this.reach) return;
      if (chunk.distance === Number.POSITIVE_INFINITY) this.waiting.add(chunk);
      chunk.distance = Math.min(chunk.distance, distance);
    });
  }

  private release(centre: ChunkPosition, released: ChunkPosition[]): void {
    this.forEachNear(centre, (x, z) => {
      const chunk = this.held.get(chunkKey(x, z))!;
      if (--chunk.holders > 0) return;
      this.held.delete(chunkKey(x, z));
      this.waiting.delete(chunk);
      released.push(chunk);
    });
  }

  private forEachNear({ x, z }: ChunkPosition, visit: (x: number, z: number) => void): void {
    const extent = this.reach + MARGIN;
    for (let dx = -extent; dx <= extent; dx++) for (let dz = -extent; dz <= extent; dz++) visit(x + dx, z + dz);
  }
}
