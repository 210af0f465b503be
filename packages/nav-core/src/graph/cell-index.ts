import type { CellBounds } from '@mobwise/world-core/internal';
import { grown } from './growth';

/** A brick is 4 x 4 x 4 cells, with one word for each. */
const BRICK_CELLS = 64;
/** A slot of the hash table is a brick's x, y and z and where its cells start, which is 0 if the slot is free. */
const SLOT = 4;

/** One integer for each cell of a sparse set, stored in bricks so that neighbours are found together. */
export class CellIndex {
  /** The first brick is never used. */
  cells: Int32Array = new Int32Array(BRICK_CELLS * 64);
  private slots = new Int32Array(SLOT * 128);
  private brickCount = 0;
  /** A cell of the brick last used, which at first is far above any world, and where that brick starts. */
  private lastX = 0;
  private lastY = 1 << 20;
  private lastZ = 0;
  private lastStart = 0;

  get bytes(): number {
    return this.cells.byteLength + this.slots.byteLength;
  }

  /** The cell's position in `cells`, where it is 0 until set. May replace `cells`. */
  locate(x: number, y: number, z: number): number {
    if (((x ^ this.lastX) | (y ^ this.lastY) | (z ^ this.lastZ)) >> 2 !== 0) this.selectBrick(x, y, z);
    return this.lastStart + (((y & 3) << 4) | ((z & 3) << 2) | (x & 3));
  }

  /** Visits every value other than 0 within the bounds. */
  forEachIn(bounds: CellBounds, visit: (value: number) => void): void {
    const { slots } = this;
    const [x0, y0, z0] = [bounds.minX >> 2, bounds.minY >> 2, bounds.minZ >> 2];
    const [x1, y1, z1] = [bounds.maxX >> 2, bounds.maxY >> 2, bounds.maxZ >> 2];
    if ((x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1) > this.brickCount) {
      for (let slot = 0; slot < slots.length; slot += SLOT) this.visitBrick(slot, bounds, visit);
      return;
    }
    for (let x = x0; x <= x1; x++) {
      for (let z = z0; z <= z1; z++) for (let y = y0; y <= y1; y++) this.visitBrick(this.find(x, y, z), bounds, visit);
    }
  }

  private selectBrick(x: number, y: number, z: number): void {
    const slot = this.find(x >> 2, y >> 2, z >> 2);
    this.lastStart = this.slots[slot + 3]! || this.addBrick(slot, x >> 2, y >> 2, z >> 2);
    this.lastX = x;
    this.lastY = y;
    this.lastZ = z;
  }

  private visitBrick(slot: number, bounds: CellBounds, visit: (value: number) => void): void {
    const { slots, cells } = this;
    const start = slots[slot + 3]!;
    if (start === 0) return;
    const [left, bottom, near] = [slots[slot]! << 2, slots[slot + 1]! << 2, slots[slot + 2]! << 2];
    for (let y = Math.max(bounds.minY - bottom, 0); y <= Math.min(bounds.maxY - bottom, 3); y++) {
      for (let z = Math.max(bounds.minZ - near, 0); z <= Math.min(bounds.maxZ - near, 3); z++) {
        for (let x = Math.max(bounds.minX - left, 0); x <= Math.min(bounds.maxX - left, 3); x++) {
          const value = cells[start + ((y << 4) | (z << 2) | x)]!;
          if (value !== 0) visit(value);
        }
      }
    }
  }

  private find(x: number, y: number, z: number): number {
    const { slots } = this;
    const mask = slots.length - SLOT;
    const hash = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca6b) + Math.imul(z, 0xc2b2ae35);
    for (let slot = (hash >>> 6) & mask; ; slot = (slot + SLOT) & mask) {
      if (slots[slot + 3] === 0 || (slots[slot] === x && slots[slot + 1] === y && slots[slot + 2] === z)) return slot;
    }
  }

  private addBrick(slot: number, x: number, y: number, z: number): number {
    const start = ++this.brickCount * BRICK_CELLS;
    if (start === this.cells.length) this.cells = grown(this.cells);
    this.fillSlot(slot, x, y, z, start);
    if (this.brickCount * SLOT * 2 > this.slots.length) this.rehash();
    return start;
  }

  private fillSlot(slot: number, x: number, y: number, z: number, start: number): void {
    const { slots } = this;
    slots[slot] = x;
    slots[slot + 1] = y;
    slots[slot + 2] = z;
    slots[slot + 3] = start;
  }

  private rehash(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot + 3] === 0) continue;
      const [x, y, z] = [old[slot]!, old[slot + 1]!, old[slot + 2]!];
      this.fillSlot(this.find(x, y, z), x, y, z, old[slot + 3]!);
    }
  }
}
