import type { CellBounds } from '@mobwise/world-core/internal';
import { grown } from './growth';

/** A tile is 8 x 8 columns of one storey, with one word for each. */
const TILE_SHIFT = 3;
const TILE_MASK = 7;
const TILE_WORDS = 64;
/**
 * A slot of the hash table holds a tile's x, storey and z, and the index of its first word. An index of 0 marks a free
 * slot.
 */
const SLOT = 4;

/** The number of the tile that holds an entry of `heads`. Tiles are numbered from 1. */
export function tileOf(entry: number): number {
  return entry >> (2 * TILE_SHIFT);
}

type Visitor = (value: number, entry: number) => void;

/** One integer for each column of each storey in a sparse set, stored in tiles so that neighbours are found together. */
export class ColumnIndex {
  /** The first tile is never used. */
  heads: Int32Array = new Int32Array(TILE_WORDS * 64);
  tileCount = 0;
  private slots = new Int32Array(SLOT * 128);
  /** The tile last used, and the index of its first word. At first it is a tile far above any world. */
  private lastX = 0;
  private lastStorey = 1 << 20;
  private lastZ = 0;
  private lastStart = 0;

  /** A storey is 2 to the power of `storeyShift` cells high. */
  constructor(private readonly storeyShift: number) {}

  get bytes(): number {
    return (this.heads.length + this.slots.length) * 4;
  }

  clear(): void {
    this.heads = new Int32Array(TILE_WORDS * 64);
    this.slots = new Int32Array(SLOT * 128);
    this.tileCount = 0;
    this.lastStorey = 1 << 20;
  }

  /** Drops all other tiles, and numbers these in the order given. */
  keepOnly(tiles: readonly number[]): void {
    const { heads, slots } = this;
    const slotOfTile = new Int32Array(this.tileCount + 1);
    for (let slot = 0; slot < slots.length; slot += SLOT) slotOfTile[tileOf(slots[slot + 3]!)] = slot;
    this.clear();
    for (const tile of tiles) {
      const slot = slotOfTile[tile]!;
      this.select(slots[slot]!, slots[slot + 1]!, slots[slot + 2]!);
      this.heads.set(heads.subarray(tile * TILE_WORDS, (tile + 1) * TILE_WORDS), this.lastStart);
    }
  }

  /**
   * The index in `heads` of a cell's entry, which is 0 until it is set. This may replace `heads` with a larger array.
   */
  locate(x: number, y: number, z: number): number {
    const tileX = x >> TILE_SHIFT;
    const storey = y >> this.storeyShift;
    const tileZ = z >> TILE_SHIFT;
    if (((tileX ^ this.lastX) | (storey ^ this.lastStorey) | (tileZ ^ this.lastZ)) !== 0)
      this.select(tileX, storey, tileZ);
    return this.lastStart | ((z & TILE_MASK) << TILE_SHIFT) | (x & TILE_MASK);
  }

  /** Visits every value other than 0 in the columns and storeys that the bounds touch. */
  forEachIn(bounds: CellBounds, visit: Visitor): void {
    const { slots, storeyShift } = this;
    const [x0, y0, z0] = [bounds.minX >> TILE_SHIFT, bounds.minY >> storeyShift, bounds.minZ >> TILE_SHIFT];
    const [x1, y1, z1] = [bounds.maxX >> TILE_SHIFT, bounds.maxY >> storeyShift, bounds.maxZ >> TILE_SHIFT];
    if ((x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1) > this.tileCount) {
      for (let slot = 0; slot < slots.length; slot += SLOT) {
        if (slots[slot + 1]! >= y0 && slots[slot + 1]! <= y1) this.visitTile(slot, bounds, visit);
      }
      return;
    }
    for (let x = x0; x <= x1; x++) {
      for (let z = z0; z <= z1; z++) for (let y = y0; y <= y1; y++) this.visitTile(this.find(x, y, z), bounds, visit);
    }
  }

  private select(x: number, storey: number, z: number): void {
    const slot = this.find(x, storey, z);
    this.lastStart = this.slots[slot + 3]! || this.addTile(slot, x, storey, z);
    this.lastX = x;
    this.lastStorey = storey;
    this.lastZ = z;
  }

  private visitTile(slot: number, bounds: CellBounds, visit: Visitor): void {
    const { slots, heads } = this;
    const start = slots[slot + 3]!;
    if (start === 0) return;
    const left = slots[slot]! << TILE_SHIFT;
    const near = slots[slot + 2]! << TILE_SHIFT;
    for (let z = Math.max(bounds.minZ - near, 0); z <= Math.min(bounds.maxZ - near, TILE_MASK); z++) {
      for (let x = Math.max(bounds.minX - left, 0); x <= Math.min(bounds.maxX - left, TILE_MASK); x++) {
        const entry = start | (z << TILE_SHIFT) | x;
        if (heads[entry] !== 0) visit(heads[entry]!, entry);
      }
    }
  }

  private find(x: number, storey: number, z: number): number {
    const { slots } = this;
    const mask = slots.length - SLOT;
    const hash = Math.imul(x, 0x9e3779b1) + Math.imul(storey, 0x85ebca6b) + Math.imul(z, 0xc2b2ae35);
    for (let slot = (hash >>> 6) & mask; ; slot = (slot + SLOT) & mask) {
      if ((slots[slot] === x && slots[slot + 1] === storey && slots[slot + 2] === z) || slots[slot + 3] === 0)
        return slot;
    }
  }

  private addTile(slot: number, x: number, storey: number, z: number): number {
    const start = ++this.tileCount * TILE_WORDS;
    if (start === this.heads.length) this.heads = grown(this.heads);
    this.fillSlot(slot, x, storey, z, start);
    if (this.tileCount * SLOT * 2 > this.slots.length) this.rehash();
    return start;
  }

  private fillSlot(slot: number, x: number, storey: number, z: number, start: number): void {
    const { slots } = this;
    slots[slot] = x;
    slots[slot + 1] = storey;
    slots[slot + 2] = z;
    slots[slot + 3] = start;
  }

  private rehash(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 4);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot + 3] === 0) continue;
      const [x, storey, z] = [old[slot]!, old[slot + 1]!, old[slot + 2]!];
      this.fillSlot(this.find(x, storey, z), x, storey, z, old[slot + 3]!);
    }
  }
}
