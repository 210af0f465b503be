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
import { ChangeFeed, type ChangeListener, type WorldChange } from './change-feed';
import { ChunkDirectory, DROPPED } from './chunk-directory';
import { type CellBounds, Journal } from './journal';
import { PAGE_BYTES, PAGE_SHIFT, PageAllocator, UNIT_BYTES } from './memory';
import { cellIndex, isUniform, SECTION_CELLS, SectionWriter, uniformSection } from './section';

/** A section to store: one state, 4,096 states in `cellIndex` order, or nothing for air. */
export type SectionStates = number | Uint16Array | undefined;

const scratch = new Uint16Array(SECTION_CELLS);

function wholeSections({ minX, minY, minZ, maxX, maxY, maxZ }: CellBounds): CellBounds {
  return { minX: minX & ~15, minY: minY & ~15, minZ: minZ & ~15, maxX: maxX | 15, maxY: maxY | 15, maxZ: maxZ | 15 };
}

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
    return this.pages.length * PAGE_BYTES + this.directory.buffer.byteLength + this.journal.buffer.byteLength;
  }

  override synchronise(): number {
    return this.revision | 0;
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
    const inPlace = this.sections.hasRoomFor(descriptor, state);
    this.journal.begin(inPlace ? cell : this.disturbedBy(cell));
    if (inPlace) {
      this.sections.write(descriptor, cellIndex(x, y, z), state);
      this.publishSection(x, y, z, descriptor);
    } else {
      this.fillSection(x & ~15, y & ~15, z & ~15, cell, state);
    }
    this.commit('blocks', cell);
  }

  fill(bounds: CellBounds, state: number): void {
    const sections = wholeSections(bounds);
    this.journal.begin(this.disturbedBy(bounds));
    for (let x = sections.minX; x <= bounds.maxX; x += 16) {
      for (let z = sections.minZ; z <= bounds.maxZ; z += 16) {
        for (let y = sections.minY; y <= bounds.maxY; y += 16) this.fillSection(x, y, z, bounds, state);
      }
    }
    this.commit('blocks', bounds);
  }

  /** Replaces the section that holds the cell with 4,096 states, as one edit. */
  setSection(x: number, y: number, z: number, states: Uint16Array): void {
    const bounds = wholeSections({ minX: x, minY: y, minZ: z, maxX: x, maxY: y, maxZ: z });
    this.journal.begin(this.disturbedBy(bounds));
    this.publishSection(x, y, z, this.sections.pack(states));
    this.commit('blocks', bounds);
  }

  /** Loads or replaces a chunk. `sectionOf` is asked for each section from the bottom up, and may reuse its array. */
  setChunk(chunkX: number, chunkZ: number, sectionOf: (sectionY: number) => SectionStates): void {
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
    this.commit('unload', bounds);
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
    return this.missingIsAir ? { ...sections, minY: this.minY, maxY: this.minY + this.height - 1 } : sections;
  }

  /** Fills the part of `bounds` that lies in the section whose lowest corner is x, y, z. */
  private fillSection(x: number, y: number, z: number, bounds: CellBounds, state: number): void {
    const [x0, x1] = [Math.max(bounds.minX - x, 0), Math.min(bounds.maxX - x, 15)];
    const [y0, y1] = [Math.max(bounds.minY - y, 0), Math.min(bounds.maxY - y, 15)];
    const [z0, z1] = [Math.max(bounds.minZ - z, 0), Math.min(bounds.maxZ - z, 15)];
    const descriptor = this.sectionAt(x, y, z);
    if (descriptor === uniformSection(state)) return;
    if ((x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1) === SECTION_CELLS) {
      this.publishSection(x, y, z, uniformSection(state));
      return;
    }
    this.sections.unpack(descriptor, scratch);
    let hasChanged = false;
    for (let cellY = y0; cellY <= y1; cellY++) {
      for (let cellZ = z0; cellZ <= z1; cellZ++) {
        for (let cell = cellIndex(x0, cellY, cellZ); cell <= cellIndex(x1, cellY, cellZ); cell++) {
          hasChanged ||= scratch[cell] !== state;
          scratch[cell] = state;
        }
      }
    }
    if (hasChanged) this.publishSection(x, y, z, this.sections.pack(scratch));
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
