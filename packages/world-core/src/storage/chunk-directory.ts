import { allocate } from './memory';

/** In place of an address: the chunk has never been stored. */
export const NEVER_STORED = 0;
/** In place of an address: the chunk was unloaded. */
export const DROPPED = -1;
/** In place of an address: the chunk reads as never stored, but its slot stays in use until the table is rebuilt. */
export const FORGOTTEN = -2;

/** A slot is chunk x, chunk z, address. */
const SLOT = 3;
const MIN_SLOTS = 64;

/**
 * A hash table in shared memory from chunk coordinates to the address of the chunk's record. An entry never moves and
 * never changes its key, so readers need no lock. A crowded table is replaced, not resized.
 */
export class ChunkDirectory {
  private readonly slots: Int32Array;
  private readonly mask: number;
  /** Counted by the owning thread alone. */
  private used = 0;

  constructor(readonly buffer: ArrayBufferLike = allocate(MIN_SLOTS * SLOT * 4)) {
    this.slots = new Int32Array(buffer);
    this.mask = this.slots.length / SLOT - 1;
  }

  get isCrowded(): boolean {
    return this.used * 2 > this.mask;
  }

  get(chunkX: number, chunkZ: number): number {
    const at = this.find(chunkX, chunkZ);
    const { slots } = this;
    // The owner may be claiming this free slot for another chunk. It writes the address last, so that is read first.
    const address = Atomics.load(slots, at + 2);
    return slots[at] === chunkX && slots[at + 1] === chunkZ && address !== FORGOTTEN ? address : NEVER_STORED;
  }

  set(chunkX: number, chunkZ: number, address: number): void {
    const at = this.find(chunkX, chunkZ);
    if (this.slots[at + 2] === NEVER_STORED) this.used++;
    this.slots[at] = chunkX;
    this.slots[at + 1] = chunkZ;
    Atomics.store(this.slots, at + 2, address);
  }

  entries(): { x: number; z: number; address: number }[] {
    const { slots } = this;
    const entries = [];
    for (let at = 0; at < slots.length; at += SLOT) {
      const address = slots[at + 2]!;
      if (address !== NEVER_STORED && address !== FORGOTTEN)
        entries.push({ x: slots[at]!, z: slots[at + 1]!, address });
    }
    return entries;
  }

  /** A copy that is at most a quarter full. */
  rebuilt(keepDropped: boolean): ChunkDirectory {
    const kept = this.entries().filter(({ address }) => keepDropped || address !== DROPPED);
    let slotCount = MIN_SLOTS;
    while (slotCount < kept.length * 4) slotCount *= 2;
    const copy = new ChunkDirectory(allocate(slotCount * SLOT * 4));
    for (const { x, z, address } of kept) copy.set(x, z, address);
    return copy;
  }

  private find(chunkX: number, chunkZ: number): number {
    const { slots, mask } = this;
    for (let slot = (Math.imul(chunkX, 0x9e3779b1) + Math.imul(chunkZ, 0x85ebca6b)) >>> 10; ; slot++) {
      const at = (slot & mask) * SLOT;
      if (slots[at + 2] === NEVER_STORED || (slots[at] === chunkX && slots[at + 1] === chunkZ)) return at;
    }
  }
}
