import { ShapeShift } from './blocks/shape-shift';
import { SHAPE_OF_STATE, SHAPES } from './blocks/shapes';
import { requireFunction } from './checks/require';
import { type Point, requirePoint } from './geometry/point';
import { BlockStore } from './storage/block-store';
import type { WorldChange } from './storage/change-feed';
import { readChunk, requireChunk, type Section } from './storage/read-chunk';
import { SECTION_CELLS } from './storage/section';

export interface VoxelWorldOptions {
  /** The lowest block; a multiple of 16. Default -64. */
  readonly minY?: number;
  /** A multiple of 16, up to 4,096. Default 384. */
  readonly height?: number;
  /** What a chunk is until it is stored. Default `'air'`; a world read from a save uses `'unloaded'`. */
  readonly missingChunks?: 'air' | 'unloaded';
}

/** Min x, y, z and then max x, y, z, in blocks from the cell's lowest corner. */
export type ShapeBox = readonly [number, number, number, number, number, number];

/** From the global registry, so that the ESM and CommonJS builds can read each other's worlds. */
const STORE = Symbol.for('mobwise.world.store');
const MAX_HEIGHT = 4096;
/** 4,096 blocks square. A larger fill is a mistake that would hold up the thread for a long time. */
const MAX_FILL_CHUNKS = 65_536;

const scratch = new Uint16Array(SECTION_CELLS);

/** The store behind a world, or undefined if the value is no world. */
export function findStore(world: unknown): BlockStore | undefined {
  return (world as { [STORE]?: BlockStore } | null | undefined)?.[STORE];
}

export function storeOf(world: VoxelWorld): BlockStore {
  const store = findStore(world);
  if (store === undefined) throw new TypeError('world must be a VoxelWorld');
  return store;
}

/**
 * Blocks in shared memory. The thread that made the world edits it, and workers read it in place.
 * A point stands for the cell that contains it.
 */
export class VoxelWorld implements Disposable {
  readonly minY: number;
  readonly height: number;

  constructor({ minY = -64, height = 384, missingChunks = 'air' }: VoxelWorldOptions = {}) {
    if (!Number.isInteger(minY) || minY % 16 !== 0 || Math.abs(minY) > MAX_HEIGHT) {
      throw new RangeError(`minY must be a multiple of 16 within ±${MAX_HEIGHT}, not ${minY}`);
    }
    if (!Number.isInteger(height) || height % 16 !== 0 || height < 16 || height > MAX_HEIGHT) {
      throw new RangeError(`height must be a multiple of 16 from 16 to ${MAX_HEIGHT}, not ${height}`);
    }
    if (missingChunks !== 'air' && missingChunks !== 'unloaded') {
      throw new RangeError(`missingChunks must be 'air' or 'unloaded', not ${JSON.stringify(missingChunks)}`);
    }
    this.minY = minY;
    this.height = height;
    Object.defineProperty(this, STORE, {
      value: new BlockStore({ minY, height, missingIsAir: missingChunks === 'air' }),
    });
  }

  /** Goes up by one with every edit, chunk load and chunk unload. */
  get revision(): number {
    return storeOf(this).revision;
  }

  /** Bytes of shared memory held. Unloading a chunk frees its part for the next chunk, not for the system. */
  get memoryBytes(): number {
    return storeOf(this).memoryBytes;
  }

  get closed(): boolean {
    return storeOf(this).isClosed;
  }

  /** The state with its namespace and every property. Air above and below the world; undefined if not loaded. */
  getBlock(point: Point): string | undefined {
    if (!this.isLoaded(point)) return undefined;
    const store = storeOf(this);
    return store.registry.text(store.storedStateAt(Math.floor(point.x), Math.floor(point.y), Math.floor(point.z)));
  }

  /** Omitted properties take their defaults. Throws if the chunk is not loaded. */
  setBlock(point: Point, state: string): void {
    const store = storeOf(this);
    const { x, y, z } = this.editableCell(point, 'point');
    this.requireLoaded(x, z);
    store.setState(x, y, z, store.registry.parse(state));
  }

  /** Both corners are included, in either order. If it throws, as for a chunk that is not loaded, nothing has changed. */
  fill(from: Point, to: Point, state: string): void {
    const store = storeOf(this);
    const [a, b] = [this.editableCell(from, 'from'), this.editableCell(to, 'to')];
    const [minX, minY, minZ] = [Math.min(a.x, b.x), Math.min(a.y, b.y), Math.min(a.z, b.z)];
    const [maxX, maxY, maxZ] = [Math.max(a.x, b.x), Math.max(a.y, b.y), Math.max(a.z, b.z)];
    const chunks = ((maxX >> 4) - (minX >> 4) + 1) * ((maxZ >> 4) - (minZ >> 4) + 1);
    if (chunks > MAX_FILL_CHUNKS) throw new RangeError(`fill covers ${chunks} chunks; the limit is ${MAX_FILL_CHUNKS}`);
    for (let x = minX & ~15; x <= maxX; x += 16) for (let z = minZ & ~15; z <= maxZ; z += 16) this.requireLoaded(x, z);

    if (minX === maxX && minY === maxY && minZ === maxZ) store.setState(minX, minY, minZ, store.registry.parse(state));
    else store.fill({ minX, minY, minZ, maxX, maxY, maxZ }, store.registry.parse(state));
  }

  isLoaded(point: Point): boolean {
    requirePoint(point, 'point');
    return storeOf(this).isLoaded(Math.floor(point.x), Math.floor(point.z));
  }

  /** Changes when the 16 x 16 x 16 section around the point is edited, loaded or unloaded. Compare it for equality. */
  sectionRevision(point: Point): number {
    requirePoint(point, 'point');
    return storeOf(this).sectionRevision(Math.floor(point.x), Math.floor(point.y), Math.floor(point.z));
  }

  /** Calls the listener after each edit, load and unload. Returns a function that stops it. */
  onChange(listener: (change: WorldChange) => void): () => void {
    requireFunction('listener', listener);
    const { listeners } = storeOf(this);
    // Wrapped, so that two subscriptions of one function end separately.
    const subscription = (change: WorldChange): void => listener(change);
    listeners.add(subscription);
    return () => void listeners.delete(subscription);
  }

  /** Gives a modded block the shape and behaviour of a vanilla state. Call it before the block is first placed. */
  defineBlock(name: string, actsLike: string): void {
    storeOf(this).registry.define(name, actsLike);
  }

  /**
   * The boxes that a body collides with in a block of this state, from its cell's corner. Bamboo and pointed dripstone
   * stand at a different spot in each column: give `at` for the boxes of that cell, and not those at x = z = 0.
   */
  collisionShape(state: string, at: Point = { x: 0, y: 0, z: 0 }): ShapeBox[] {
    requirePoint(at, 'at');
    const actsLike = storeOf(this).registry.wouldActLike(state);
    const shift = new ShapeShift();
    shift.read(actsLike, Math.floor(at.x), Math.floor(at.z));
    const shape = SHAPES[SHAPE_OF_STATE[actsLike]!]!.map((side, i) => side + [shift.x, 0, shift.z][i % 3]!);
    return Array.from(
      { length: shape.length / 6 },
      (_, box) => [...shape.subarray(box * 6, box * 6 + 6)] as unknown as ShapeBox,
    );
  }

  /** The chunks that hold stored blocks, in chunk coordinates and in no set order. */
  chunks(): { x: number; z: number }[] {
    return storeOf(this).storedChunks();
  }

  /** A copy of every section of a chunk, from the bottom up; undefined if it is not loaded. */
  getChunk(chunkX: number, chunkZ: number): Section[] | undefined {
    const store = storeOf(this);
    return readChunk(store, chunkX, chunkZ, (state) => store.registry.text(state));
  }

  /** Loads a chunk, or replaces it whole. Sections that are left out are air. */
  setChunk(chunkX: number, chunkZ: number, sections: readonly Section[]): void {
    requireChunk(chunkX, chunkZ);
    this.requireSections(sections);
    const store = storeOf(this);
    store.setChunk(chunkX, chunkZ, (y) => {
      const section = sections.find((each) => each.y === y);
      if (section === undefined) return undefined;
      const palette = section.palette.map((state) => store.registry.parse(state));
      if (section.indices === undefined) return palette[0];
      for (let cell = 0; cell < SECTION_CELLS; cell++) {
        const state = palette[section.indices[cell]!];
        if (state === undefined) throw new RangeError(`indices[${cell}] of section ${y} is not in its palette`);
        scratch[cell] = state;
      }
      return scratch;
    });
  }

  unloadChunk(chunkX: number, chunkZ: number): void {
    requireChunk(chunkX, chunkZ);
    storeOf(this).unloadChunk(chunkX, chunkZ);
  }

  /**
   * Frees the world on every thread, cancels its searches and ends its trips. Afterwards no chunk is loaded, and an
   * edit throws.
   */
  close(): void {
    storeOf(this).close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  private editableCell(point: Point, name: string): Point {
    storeOf(this).requireOpen();
    requirePoint(point, name);
    this.requireHeight(point.y, name);
    return { x: Math.floor(point.x) | 0, y: Math.floor(point.y) | 0, z: Math.floor(point.z) | 0 };
  }

  private requireSections(sections: readonly Section[]): void {
    if (!Array.isArray(sections)) throw new TypeError('sections must be an array');
    const seen = new Set<number>();
    for (const { y, palette } of sections) {
      this.requireHeight(Number.isInteger(y) ? y * 16 : Number.NaN, `section ${y}`);
      if (!Array.isArray(palette) || palette.length === 0) throw new TypeError(`section ${y} has no palette`);
      if (seen.has(y)) throw new RangeError(`section ${y} is given twice`);
      seen.add(y);
    }
  }

  private requireHeight(y: number, name: string): void {
    if (y >= this.minY && y < this.minY + this.height) return;
    throw new RangeError(`${name} is at y ${y}, outside the world's ${this.minY} to ${this.minY + this.height - 1}`);
  }

  private requireLoaded(x: number, z: number): void {
    if (!storeOf(this).isLoaded(x, z)) throw new RangeError(`Chunk ${x >> 4}, ${z >> 4} is not loaded`);
  }
}
