import type { BlockStore } from '../storage/block-store';
import type { CellBounds } from '../storage/cell-bounds';
import { ChunkLight } from './chunk-light';
import { type LightSources, traceLight } from './light-search';
import { MAX_LIGHT, opticsOfStates } from './optics';

/** The farthest that a block can change the light, in cells, apart from the shadow that it casts straight down. */
const REACH = MAX_LIGHT - 1;
/** About 1 KiB each. Past this, the one that was met first is dropped. */
const MAX_CHUNKS = 4096;
/** 65,536 remembered levels of 12 bytes. Each may lie in one pair of slots, where it ousts the older. */
const SLOT_BITS = 16;

const SKY = 0;
const BLOCK = 1;

/** Chunk coordinates take 22 bits each. */
function chunkKey(chunkX: number, chunkZ: number): number {
  return chunkX * 2 ** 22 + chunkZ;
}

/** How many cells lie between a coordinate and the nearest of the sixteen that begin at `start`. */
function gapTo(start: number, coordinate: number): number {
  return Math.max(start - coordinate, coordinate - start - 15, 0);
}

/** One world's light: computed a cell at a time, remembered in bounded memory, and forgotten near each edit. */
export class LightCache {
  private readonly chunks = new Map<number, ChunkLight>();
  private latestChunk: ChunkLight | undefined;
  private stampsIssued = 0;
  private revision: number;

  // The remembered levels. A slot's entry is the cell's key, as in `remembered`, times 16, plus the level.
  private readonly slotStamps = new Float64Array(1 << SLOT_BITS);
  private readonly slotEntries = new Int32Array(1 << SLOT_BITS);

  private readonly sky: LightSources = {
    levelAt: (x, y, z) => (y >= this.chunkAt(x, z).skyFloorAt(x, z) ? MAX_LIGHT : 0),
  };
  private readonly glow: LightSources;

  constructor(private readonly blocks: BlockStore) {
    const { emission } = opticsOfStates();
    this.glow = { levelAt: (_x, _y, _z, state) => emission[state]! };
    this.revision = blocks.revision;
  }

  skyLight(x: number, y: number, z: number): number {
    this.catchUp();
    return y >= this.chunkAt(x, z).skyFloorAt(x, z) ? MAX_LIGHT : this.remembered(SKY, x, y, z);
  }

  blockLight(x: number, y: number, z: number): number {
    this.catchUp();
    return this.remembered(BLOCK, x, y, z);
  }

  private remembered(kind: number, x: number, y: number, z: number): number {
    const level = y - this.blocks.minY + REACH;
    if (level < 0 || level >= this.blocks.height + 2 * REACH) return this.trace(kind, x, y, z);
    const { stamp } = this.chunkAt(x, z);
    const key = (level << 9) | ((z & 15) << 5) | ((x & 15) << 1) | kind;
    const { slotStamps, slotEntries } = this;
    const newer = ((Math.imul(key, 0x9e3779b1) + Math.imul(stamp, 0x85ebca6b)) >>> (32 - SLOT_BITS)) & ~1;
    for (let slot = newer; slot < newer + 2; slot++) {
      if (slotStamps[slot] === stamp && slotEntries[slot]! >> 4 === key) return slotEntries[slot]! & 15;
    }
    const light = this.trace(kind, x, y, z);
    slotStamps[newer + 1] = slotStamps[newer]!;
    slotEntries[newer + 1] = slotEntries[newer]!;
    slotStamps[newer] = stamp;
    slotEntries[newer] = (key << 4) | light;
    return light;
  }

  private trace(kind: number, x: number, y: number, z: number): number {
    if (kind === SKY) return traceLight(this.blocks, this.sky, MAX_LIGHT, x, y, z);
    return traceLight(this.blocks, this.glow, this.brightestNear(x, y, z), x, y, z);
  }

  /** The brightest block in any section that is near enough for that block to matter. Mostly there is none. */
  private brightestNear(x: number, y: number, z: number): number {
    let brightest = 0;
    for (let startX = (x - REACH) & ~15; startX <= x + REACH; startX += 16) {
      for (let startZ = (z - REACH) & ~15; startZ <= z + REACH; startZ += 16) {
        for (let startY = (y - REACH) & ~15; startY <= y + REACH; startY += 16) {
          const distance = gapTo(startX, x) + gapTo(startY, y) + gapTo(startZ, z);
          if (distance > REACH) continue;
          const level = this.chunkAt(startX, startZ).brightestAt(startY);
          if (level > distance) brightest = Math.max(brightest, level);
        }
      }
    }
    return brightest;
  }

  private chunkAt(x: number, z: number): ChunkLight {
    const { latestChunk, chunks } = this;
    if (latestChunk !== undefined && latestChunk.x === x >> 4 && latestChunk.z === z >> 4) return latestChunk;
    const key = chunkKey(x >> 4, z >> 4);
    let chunk = chunks.get(key);
    if (chunk === undefined) {
      if (chunks.size >= MAX_CHUNKS) chunks.delete(chunks.keys().next().value!);
      chunk = new ChunkLight(this.blocks, x >> 4, z >> 4, ++this.stampsIssued);
      chunks.set(key, chunk);
    }
    this.latestChunk = chunk;
    return chunk;
  }

  private catchUp(): void {
    const { journal, revision } = this.blocks;
    if (this.revision === revision) return;
    journal.visitChanges(this.revision, revision, (change) => this.forgetAround(change));
    this.revision = revision;
  }

  private forgetAround(bounds: CellBounds): void {
    const [firstX, lastX] = [(bounds.minX - REACH) >> 4, (bounds.maxX + REACH) >> 4];
    const [firstZ, lastZ] = [(bounds.minZ - REACH) >> 4, (bounds.maxZ + REACH) >> 4];
    const forget = (chunk: ChunkLight | undefined): void => {
      if (chunk === undefined) return;
      const { x, z } = chunk;
      if (x < firstX || x > lastX || z < firstZ || z > lastZ) return;
      chunk.stamp = ++this.stampsIssued;
      const isEdited = x >= bounds.minX >> 4 && x <= bounds.maxX >> 4 && z >= bounds.minZ >> 4 && z <= bounds.maxZ >> 4;
      if (isEdited) chunk.forget(bounds.minY, bounds.maxY);
    };
    // A box from the journal's summary may span the whole map.
    if ((lastX - firstX + 1) * (lastZ - firstZ + 1) > this.chunks.size) {
      for (const chunk of this.chunks.values()) forget(chunk);
      return;
    }
    for (let x = firstX; x <= lastX; x++) for (let z = firstZ; z <= lastZ; z++) forget(this.chunks.get(chunkKey(x, z)));
  }
}
