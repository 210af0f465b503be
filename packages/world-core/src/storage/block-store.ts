import { BlockRegistry } from '../blocks/block-registry';
import { AIR } from '../blocks/vanilla-blocks';
import {
  BlockReader,
  RECORD_WORDS,
  recordStartOf,
  SECTION_REVISION,
  type ShareCursor,
  UNPLAIN_LAYERS,
  type WorldShape,
  type WorldShare,
} from './block-reader';
import { BoxFill } from './box-fill';
import { type CellBounds, wholeSections } from './cell-bounds';
import { ChangeFeed, type ChangeListener, type WorldChange } from './change-feed';
import { ChunkDirectory, DROPPED, FORGOTTEN } from './chunk-directory';
import { Journal } from './journal';
import { PAGE_BYTES, PAGE_SHIFT, PageAllocator, UNIT_BYTES } from './memory';
import { cellIndex, isUniform, MAX_SECTION_BYTES, SectionWriter, uniformSection } from './section';

/** A section to store: one state, 4,096 states in `cellIndex` order, or nothing for air. */
export type SectionStates = number | Uint16Array | undefined;

/** The most that one fill may add to a world's memory. */
const MAX_FILL_BYTES = 256 * 2 ** 20;
/** A world of air remembers this many unloaded chunks. Those unloaded before them count as never stored. */
const MAX_DROPPED_CHUNKS = 4096;

/**
 * The writing side of a world, on the thread that owns it. It trusts its caller: cells are integers inside the
 * world's height, in chunks that are loaded.
 */
export class BlockStore extends BlockReader {
  readonly registry: BlockRegistry = new BlockRegistry((state) => {
    this.customStates.push(state);
    this.journal.bumpLayout();
  });
  private readonly feed = new ChangeFeed();
  readonly listeners: Set<ChangeListener> = this.feed.listeners;
  /** How many changes have been made. Unlike the journal's copy, it never wraps. */
  revision = 0;

  /** In a world of air, the chunks that are unloaded, from the one that has been so for longest. */
  private readonly dropped = new Map<string, readonly [chunkX: number, chunkZ: number]>();
  private readonly allocator = new PageAllocator((page) => {
    this.addPage(page);
    this.journal.bumpLayout();
  });
  private readonly sections = new SectionWriter(this.pages, this.wordPages, this.allocator, (state) =>
    this.outlineOf(state),
  );

  constructor(private readonly shape: WorldShape) {
    super(shape, new Journal(), new ChunkDirectory());
  }

  get memoryBytes(): number {
    if (this.isClosed) return 0;
    return this.pages.length * PAGE_BYTES + this.directory.buffer.byteLength + this.journal.buffer.byteLength;
  }

  override synchronise(): number {
    return this.revision | 0;
  }

  override close(): void {
    if (this.isClosed) return;
    this.listeners.clear();
    this.dropped.clear();
    this.allocator.close();
    super.close();
  }

  requireOpen(): void {
    if (this.isClosed) throw new Error('This world is closed');
  }

  /** What a thread that holds everything up to `from` is missing. */
  share(from: ShareCursor = { pages: 0, customStates: 0 }): WorldShare {
    return {
      shape: this.shape,
      journal: this.journal.buffer,
      directory: this.directory.buffer,
      from,
      pages: this.pages.slice(from.pages).map((page) => page.buffer),
      customStates: this.customStates.slice(from.customStates),
      layout: this.journal.layout,
      revision: this.revision | 0,
    };
  }

  storedChunks(): { x: number; z: number }[] {
    return this.directory.entries().flatMap(({ x, z, address }) => (address === DROPPED ? [] : [{ x, z }]));
  }

  /** The stored states of the section that holds the cell: the one state if it is uniform, or else `out`, filled. */
  readSection(x: number, y: number, z: number, out: Uint16Array): number | Uint16Array {
    const descriptor = this.sectionAt(x, y, z);
    return isUniform(descriptor) ? this.storedStateAt(x, y, z) : this.sections.unpack(descriptor, out);
  }

  /** False only if no stored state in the section that holds the cell passes the test. It reads just the palette. */
  sectionMayHold(x: number, y: number, z: number, test: (state: number) => boolean): boolean {
    return this.sections.mayHold(this.sectionAt(x, y, z), test);
  }

  setState(x: number, y: number, z: number, state: number): void {
    if (this.storedStateAt(x, y, z) === state) return;
    const cell = { minX: x, minY: y, minZ: z, maxX: x, maxY: y, maxZ: z };
    const descriptor = this.sectionAt(x, y, z);
    if (!this.sections.hasRoomFor(descriptor, state)) {
      this.fill(cell, state);
      return;
    }
    this.journal.begin(cell);
    this.sections.write(descriptor, cellIndex(x, y, z), state);
    this.publishSection(x, y, z, descriptor);
    this.commit('blocks', cell);
  }

  /** Throws, and changes nothing, if it could take more than `MAX_FILL_BYTES`. */
  fill(bounds: CellBounds, state: number): void {
    const fill = new BoxFill(this.sections, bounds, state);
    if (fill.sectionCount * (MAX_SECTION_BYTES + this.recordUnits * UNIT_BYTES) > MAX_FILL_BYTES)
      this.requireRoom(fill);
    let keepsSlots = true;
    fill.forEachSection((x, y, z) => {
      keepsSlots &&= fill.keepsSlot(this.sectionAt(x, y, z), x, y, z);
    });
    this.journal.begin(bounds, keepsSlots ? bounds : this.disturbedBy(bounds));
    fill.forEachSection((x, y, z) => {
      const filled = fill.apply(this.sectionAt(x, y, z), x, y, z);
      if (filled !== undefined) this.publishSection(x, y, z, filled);
    });
    this.commit('blocks', bounds);
  }

  /** Replaces the section that holds the cell with 4,096 states, as one edit. */
  setSection(x: number, y: number, z: number, states: Uint16Array): void {
    const bounds = wholeSections({ minX: x, minY: y, minZ: z, maxX: x, maxY: y, maxZ: z });
    this.journal.begin(bounds, this.disturbedBy(bounds));
    this.publishSection(x, y, z, this.sections.pack(states));
    this.commit('blocks', bounds);
  }

  /** Loads or replaces a chunk. `sectionOf` is asked for each section from the bottom up, and may reuse its array. */
  setChunk(chunkX: number, chunkZ: number, sectionOf: (sectionY: number) => SectionStates): void {
    this.requireOpen();
    // Packed before anything is announced, so that a throw leaves the world as it was.
    const descriptors: number[] = [];
    try {
      for (let y = this.minY; y < this.minY + this.height; y += 16) {
        const states = sectionOf(y >> 4) ?? AIR;
        descriptors.push(typeof states === 'number' ? uniformSection(states) : this.sections.pack(states));
      }
    } catch (error) {
      for (const descriptor of descriptors) this.sections.release(descriptor);
      throw error;
    }
    const bounds = this.chunkBounds(chunkX, chunkZ);
    if (this.missingIsAir) this.dropped.delete(`${chunkX},${chunkZ}`);
    this.journal.begin(bounds);
    descriptors.forEach((descriptor, level) => {
      this.publishSection(bounds.minX, this.minY + level * 16, bounds.minZ, descriptor);
    });
    this.commit('load', bounds);
  }

  unloadChunk(chunkX: number, chunkZ: number): void {
    const bounds = this.chunkBounds(chunkX, chunkZ);
    if (!this.isLoaded(bounds.minX, bounds.minZ)) return;
    this.journal.begin(bounds);
    if (this.recordStart >= 0) {
      for (let y = bounds.minY; y <= bounds.maxY; y += 16)
        this.sections.release(this.sectionAt(bounds.minX, y, bounds.minZ));
      this.allocator.release(this.directory.get(chunkX, chunkZ), this.recordUnits);
    }
    this.setAddress(chunkX, chunkZ, DROPPED);
    if (this.missingIsAir) this.dropped.set(`${chunkX},${chunkZ}`, [chunkX, chunkZ]);
    this.commit('unload', bounds);
    if (this.dropped.size > MAX_DROPPED_CHUNKS) this.forgetOldestDropped();
  }

  /** The chunk is loaded air again, which readers and listeners must hear of. */
  private forgetOldestDropped(): void {
    const [key, [chunkX, chunkZ]] = this.dropped.entries().next().value!;
    const bounds = this.chunkBounds(chunkX, chunkZ);
    this.dropped.delete(key);
    this.journal.begin(bounds);
    this.setAddress(chunkX, chunkZ, FORGOTTEN);
    this.commit('load', bounds);
  }

  private requireRoom(fill: BoxFill): void {
    let bytes = fill.bytesNeeded((x, y, z) => this.sectionAt(x, y, z));
    fill.forEachChunk((x, z) => {
      if (!this.hasRecord(x, z)) bytes += this.recordUnits * UNIT_BYTES;
    });
    if (bytes <= MAX_FILL_BYTES) return;
    const [needed, limit] = [Math.ceil(bytes / 2 ** 20), MAX_FILL_BYTES / 2 ** 20];
    throw new RangeError(`fill could take ${needed} MiB more memory; the limit is ${limit} MiB, so fill it in parts`);
  }

  private get recordUnits(): number {
    return Math.ceil(((this.height >> 4) * RECORD_WORDS * 4) / UNIT_BYTES);
  }

  private chunkBounds(chunkX: number, chunkZ: number): CellBounds {
    const [minX, minZ] = [chunkX * 16, chunkZ * 16];
    return { minX, minY: this.minY, minZ, maxX: minX + 15, maxY: this.minY + this.height - 1, maxZ: minZ + 15 };
  }

  /**
   * What another thread may misread while the sections in `bounds` move to new slots. It may still be in an old slot,
   * or lack the page of a new one; and where a chunk gains its first record, it may lack the page of that.
   */
  private disturbedBy(bounds: CellBounds): CellBounds {
    const sections = wholeSections(bounds);
    let hasRecords = true;
    for (let x = sections.minX; x <= bounds.maxX; x += 16) {
      for (let z = sections.minZ; z <= bounds.maxZ; z += 16) hasRecords &&= this.hasRecord(x, z);
    }
    return hasRecords ? sections : { ...sections, minY: this.minY, maxY: this.minY + this.height - 1 };
  }

  private hasRecord(x: number, z: number): boolean {
    this.selectChunk(x >> 4, z >> 4);
    return this.recordStart >= 0;
  }

  /** Makes the descriptor current for the section that holds the cell, and bumps that section's revision. */
  private publishSection(x: number, y: number, z: number, descriptor: number): void {
    this.selectChunk(x >> 4, z >> 4);
    if (this.recordStart < 0) this.createRecord(x >> 4, z >> 4);
    const at = this.recordStart + ((y - this.minY) >> 4) * RECORD_WORDS;
    const replaced = Atomics.exchange(this.record, at, descriptor);
    this.record[at + SECTION_REVISION] = this.revision + 1;
    this.record[at + UNPLAIN_LAYERS] = this.sections.unplainLayers(descriptor);
    if (replaced !== descriptor) this.sections.release(replaced);
  }

  private createRecord(chunkX: number, chunkZ: number): void {
    const address = this.allocator.take(this.recordUnits);
    const start = recordStartOf(address);
    this.wordPages[address >>> PAGE_SHIFT]!.fill(0, start, start + (this.height >> 4) * RECORD_WORDS);
    this.setAddress(chunkX, chunkZ, address);
    this.selectChunk(chunkX, chunkZ);
  }

  private setAddress(chunkX: number, chunkZ: number, address: number): void {
    if (this.directory.isCrowded) {
      this.directory = this.directory.rebuilt(this.missingIsAir);
      this.journal.bumpLayout();
    }
    this.directory.set(chunkX, chunkZ, address);
    this.forgetChunks();
  }

  private commit(kind: WorldChange['kind'], { minX, minY, minZ, maxX, maxY, maxZ }: CellBounds): void {
    this.journal.commit();
    const revision = ++this.revision;
    if (this.listeners.size === 0) return;
    this.feed.publish({ kind, min: { x: minX, y: minY, z: minZ }, max: { x: maxX, y: maxY, z: maxZ }, revision });
  }
}
