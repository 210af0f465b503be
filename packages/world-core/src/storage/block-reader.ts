import { type CustomState, FIRST_CUSTOM_STATE } from '../blocks/block-registry';
import { TRAITS_OF_STATE } from '../blocks/traits';
import { AIR, blockOfState, UNLOADED } from '../blocks/vanilla-blocks';
import { AddressCache } from './address-cache';
import { ChunkDirectory, DROPPED, NEVER_STORED } from './chunk-directory';
import { Journal } from './journal';
import { PAGE_SHIFT, PAGE_UNITS, UNIT_BYTES } from './memory';
import { OUTLINE_OF_STATE, spliceOutlines, UNPLAIN_SHIFT, uniformOutlines, WHOLE_COLUMN } from './outline';
import { cellIndex, isUniform, outlineStart, pageIndex, readCell, uniformSection } from './section';

/** What never changes about a world. */
export interface WorldShape {
  readonly minY: number;
  readonly height: number;
  /** Whether a chunk that was never stored is loaded air, rather than not loaded. */
  readonly missingIsAir: boolean;
}

/** How much of a world another thread already holds. */
export interface ShareCursor {
  readonly pages: number;
  readonly customStates: number;
}

/** What another thread needs in order to read a world, or to catch up. It can be posted, and copies no block. */
export interface WorldShare {
  readonly shape: WorldShape;
  readonly journal: ArrayBufferLike;
  readonly directory: ArrayBufferLike;
  /** `pages` and `customStates` hold only what comes after this. */
  readonly from: ShareCursor;
  readonly pages: readonly ArrayBufferLike[];
  readonly customStates: readonly CustomState[];
  /** The journal's layout and revision when this was made. */
  readonly layout: number;
  readonly revision: number;
}

/** A chunk's record has three words a section, from the bottom up. The first is its descriptor. */
export const RECORD_WORDS = 3;
export const SECTION_REVISION = 1;
/** A bit for each of the section's sixteen layers that holds anything but air and plain cubes. */
export const UNPLAIN_LAYERS = 2;

/** The index in its page of the first word of the record at `address`. */
export function recordStartOf(address: number): number {
  return (address & (PAGE_UNITS - 1)) * (UNIT_BYTES / 4);
}

/** No chunk has this coordinate, and it is a small integer on every engine. */
const NO_CHUNK = 0x3fffffff;

/**
 * Reads a world's blocks, on its owning thread or any other. Coordinates are integers.
 *
 * Another thread may read a section while it changes, or after its slot has been reused. That yields some valid state
 * and never a fault, and the journal then holds a change that covers the cell.
 */
export class BlockReader {
  readonly minY: number;
  readonly height: number;
  missingIsAir: boolean;
  readonly journal: Journal;
  readonly customStates: CustomState[] = [];
  isClosed = false;

  protected readonly pages: Uint16Array[] = [];
  /** The same pages, as the 32-bit words of chunk records and outlines. */
  protected readonly wordPages: Int32Array[] = [];
  protected directory: ChunkDirectory;

  // The chunk last looked up. `recordStart` is negative if it has no record, and then it is all `missingState`.
  protected record: Int32Array = new Int32Array(0);
  protected recordStart = -1;
  private missingState = AIR;
  private chunkX = NO_CHUNK;
  private chunkZ = NO_CHUNK;
  private readonly addresses = new AddressCache();

  private readonly closeListeners = new Set<() => void>();
  private sharedLayout = 0;
  private sharedRevision = 0;

  protected constructor(shape: WorldShape, journal: Journal, directory: ChunkDirectory) {
    this.minY = shape.minY;
    this.height = shape.height;
    this.missingIsAir = shape.missingIsAir;
    this.journal = journal;
    this.directory = directory;
  }

  /** A reader for another thread, from the world's first share. */
  static open(share: WorldShare): BlockReader {
    const reader = new BlockReader(share.shape, new Journal(share.journal), new ChunkDirectory(share.directory));
    reader.accept(share);
    return reader;
  }

  /** Takes in a later share. Shares must arrive in order, and may overlap. */
  accept(share: WorldShare): void {
    for (const page of share.pages.slice(this.pages.length - share.from.pages)) this.addPage(page);
    for (const state of share.customStates.slice(this.customStates.length - share.from.customStates)) {
      this.customStates.push(state);
    }
    this.directory = new ChunkDirectory(share.directory);
    this.sharedLayout = share.layout;
    this.sharedRevision = share.revision;
    this.forgetChunks();
  }

  /**
   * Begins a round of reading, and returns the latest journal revision that this reader sees in full. Whatever it
   * reads where a later revision changed the world is not to be trusted.
   */
  synchronise(): number {
    const { committed } = this.journal;
    this.forgetChunks();
    return this.journal.layout === this.sharedLayout ? committed : this.sharedRevision;
  }

  /** Calls the listener when this reader closes, so that it can free what it holds. Returns a function that stops it. */
  onClose(listener: () => void): () => void {
    this.closeListeners.add(listener);
    return () => void this.closeListeners.delete(listener);
  }

  /** Lets go of the world's memory. From now on no chunk is loaded. A listener's error is thrown once all have run. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.missingIsAir = false;
    this.directory = new ChunkDirectory();
    this.pages.length = 0;
    this.wordPages.length = 0;
    this.record = new Int32Array(0);
    this.forgetChunks();
    const errors: unknown[] = [];
    for (const listener of this.closeListeners) {
      try {
        listener();
      } catch (error) {
        errors.push(error);
      }
    }
    this.closeListeners.clear();
    if (errors.length > 0) throw errors[0];
  }

  /** The vanilla state that the cell acts like. Air above and below the world, and `UNLOADED` where no chunk is. */
  stateAt(x: number, y: number, z: number): number {
    return this.actsLike(readCell(this.pages, this.sectionAt(x, y, z), cellIndex(x, y, z)));
  }

  traitsAt(x: number, y: number, z: number): number {
    return TRAITS_OF_STATE[this.stateAt(x, y, z)]!;
  }

  /**
   * The outline of the cells from `y` up; with a `span`, those of a square of columns ORed together. Only the lowest
   * `cells` of the sixteen are to be relied on.
   */
  outlineAt(x: number, y: number, z: number, cells: number, span: number): number {
    if ((x & 15) + span > 16 || (z & 15) + span > 16) return this.outlineAcrossChunks(x, y, z, cells, span);
    return this.outlineInChunk(x, y, z, cells, span, span);
  }

  /** Writes the `outlineAt` of each of the 3 x 3 columns around x, z, row by row. */
  outlinesAround(x: number, y: number, z: number, cells: number, out: Int32Array): void {
    // The square is cut where it crosses into another chunk.
    const width = Math.min(16 - ((x - 1) & 15), 3);
    const depth = Math.min(16 - ((z - 1) & 15), 3);
    for (let row = 0, rows = depth; row < 3; row += rows, rows = 3 - rows) {
      for (let column = 0, columns = width; column < 3; column += columns, columns = 3 - columns) {
        const lower = this.readableSectionAt(x - 1 + column, y, z - 1 + row);
        const upper = (y & 15) + cells > 16 ? this.readableSectionAt(x - 1 + column, y + 16, z - 1 + row) : lower;
        const lowerPage = this.outlinePage(lower);
        const upperPage = this.outlinePage(upper);
        const corner = cellIndex(x - 1 + column, 0, z - 1 + row);
        const lowerAt = (isUniform(lower) ? 0 : outlineStart(lower)) + corner;
        const upperAt = (isUniform(upper) ? 0 : outlineStart(upper)) + corner;
        for (let j = 0; j < rows; j++) {
          for (let i = 0; i < columns; i++) {
            const at = (j << 4) | i;
            out[(row + j) * 3 + column + i] = spliceOutlines(
              lowerPage[lowerAt + at]!,
              upperPage[upperAt + at]!,
              y & 15,
            );
          }
        }
      }
    }
  }

  /** Writes the outlines of a square of columns in the sections that hold `y`, with `stride` words to each row of `out`. */
  copyOutlines(x: number, y: number, z: number, size: number, out: Int32Array, stride: number): void {
    for (let near = z; near < z + size; near = (near | 15) + 1) {
      const depth = Math.min(16 - (near & 15), z + size - near);
      for (let left = x; left < x + size; left = (left | 15) + 1) {
        const width = Math.min(16 - (left & 15), x + size - left);
        const section = this.readableSectionAt(left, y, near);
        const page = this.outlinePage(section);
        let from = (isUniform(section) ? 0 : outlineStart(section)) + cellIndex(left, 0, near);
        let to = (near - z) * stride + left - x;
        for (let row = 0; row < depth; row++, from += 16, to += stride)
          for (let i = 0; i < width; i++) out[to + i] = page[from + i]!;
      }
    }
  }

  /** Whether a square of columns holds only air and plain cubes, in up to sixteen layers from `y` up. */
  isPlain(x: number, y: number, z: number, cells: number, span: number): boolean {
    const layers = (1 << cells) - 1;
    // Most often that is true of those layers right across the chunks, and no column need be read.
    let unplain = 0;
    for (let cellX = x; cellX < x + span; cellX = (cellX | 15) + 1) {
      for (let cellZ = z; cellZ < z + span; cellZ = (cellZ | 15) + 1) unplain |= this.unplainLayers(cellX, y, cellZ);
    }
    return (unplain & layers) === 0 || ((this.outlineAt(x, y, z, cells, span) >> UNPLAIN_SHIFT) & layers) === 0;
  }

  /** The state as stored, which is a custom one for a modded block. */
  storedStateAt(x: number, y: number, z: number): number {
    return readCell(this.pages, this.sectionAt(x, y, z), cellIndex(x, y, z));
  }

  /** The namespaced name of a stored state's block. */
  nameOf(storedState: number): string {
    if (storedState < FIRST_CUSTOM_STATE) return `minecraft:${blockOfState(storedState).name}`;
    return this.customStates[storedState - FIRST_CUSTOM_STATE]?.name ?? 'minecraft:air';
  }

  isLoaded(x: number, z: number): boolean {
    this.selectChunk(x >> 4, z >> 4);
    return this.recordStart >= 0 || this.missingState === AIR;
  }

  /** The journal revision that last changed the cell's section: 0 if none has, -1 if it is not loaded. */
  sectionRevision(x: number, y: number, z: number): number {
    if (!this.isLoaded(x, z)) return -1;
    const level = y - this.minY;
    if (this.recordStart < 0 || level < 0 || level >= this.height) return 0;
    return this.record[this.recordStart + (level >> 4) * RECORD_WORDS + SECTION_REVISION]!;
  }

  /** The descriptor of the section that holds the cell. */
  protected sectionAt(x: number, y: number, z: number): number {
    this.selectChunk(x >> 4, z >> 4);
    if (this.recordStart < 0) return uniformSection(this.missingState);
    const level = y - this.minY;
    if (level < 0 || level >= this.height) return uniformSection(AIR);
    return this.record[this.recordStart + (level >> 4) * RECORD_WORDS]!;
  }

  protected selectChunk(chunkX: number, chunkZ: number): void {
    if (chunkX !== this.chunkX || chunkZ !== this.chunkZ) this.lookUpChunk(chunkX, chunkZ);
  }

  protected forgetChunks(): void {
    this.chunkX = NO_CHUNK;
    this.addresses.clear();
  }

  protected addPage(page: ArrayBufferLike): void {
    this.pages.push(new Uint16Array(page));
    this.wordPages.push(new Int32Array(page));
  }

  protected outlineOf(storedState: number): number {
    return OUTLINE_OF_STATE[this.actsLike(storedState)]!;
  }

  /** The `UNPLAIN_LAYERS` of a chunk from `y` up. All are set where the record cannot tell. */
  private unplainLayers(x: number, y: number, z: number): number {
    this.selectChunk(x >> 4, z >> 4);
    const level = y - this.minY;
    if (this.recordStart < 0 || level < 0 || level + 16 >= this.height) return WHOLE_COLUMN;
    const at = this.recordStart + (level >> 4) * RECORD_WORDS + UNPLAIN_LAYERS;
    return (this.record[at]! | (this.record[at + RECORD_WORDS]! << 16)) >> (y & 15);
  }

  /** A section whose page this thread has not been sent counts as not loaded. */
  private readableSectionAt(x: number, y: number, z: number): number {
    const descriptor = this.sectionAt(x, y, z);
    return isUniform(descriptor) || pageIndex(descriptor) < this.wordPages.length
      ? descriptor
      : uniformSection(UNLOADED);
  }

  private outlinePage(descriptor: number): Int32Array {
    return isUniform(descriptor)
      ? uniformOutlines(this.outlineOf(descriptor >>> 2))
      : this.wordPages[pageIndex(descriptor)]!;
  }

  /** Of a rectangle of columns, `width` along x and `depth` along z. */
  private outlineInChunk(x: number, y: number, z: number, cells: number, width: number, depth: number): number {
    const column = cellIndex(x, 0, z);
    const lower = this.sectionOutline(this.sectionAt(x, y, z), column, width, depth);
    const upper = (y & 15) + cells > 16 ? this.sectionOutline(this.sectionAt(x, y + 16, z), column, width, depth) : 0;
    return spliceOutlines(lower, upper, y & 15);
  }

  private sectionOutline(descriptor: number, column: number, width: number, depth: number): number {
    if (isUniform(descriptor)) return Math.imul(this.outlineOf(descriptor >>> 2), WHOLE_COLUMN);
    const page = this.wordPages[pageIndex(descriptor)];
    if (page === undefined) return -1;
    const first = outlineStart(descriptor) + column;
    if ((width | depth) === 1) return page[first]!;
    let outline = 0;
    for (let row = first; row < first + depth * 16; row += 16)
      for (let i = 0; i < width; i++) outline |= page[row + i]!;
    return outline;
  }

  private outlineAcrossChunks(x: number, y: number, z: number, cells: number, span: number): number {
    let outline = 0;
    for (let left = x; left < x + span; left = (left | 15) + 1) {
      const width = Math.min(16 - (left & 15), x + span - left);
      for (let near = z; near < z + span; near = (near | 15) + 1)
        outline |= this.outlineInChunk(left, y, near, cells, width, Math.min(16 - (near & 15), z + span - near));
    }
    return outline;
  }

  private actsLike(state: number): number {
    return state < FIRST_CUSTOM_STATE ? state : (this.customStates[state - FIRST_CUSTOM_STATE]?.actsLike ?? UNLOADED);
  }

  private lookUpChunk(chunkX: number, chunkZ: number): void {
    const address = this.addresses.get(this.directory, chunkX, chunkZ);
    const page = address === NEVER_STORED || address === DROPPED ? undefined : this.wordPages[address >>> PAGE_SHIFT];
    this.chunkX = chunkX;
    this.chunkZ = chunkZ;
    if (page === undefined) {
      this.recordStart = -1;
      this.missingState = address === NEVER_STORED && this.missingIsAir ? AIR : UNLOADED;
    } else {
      this.record = page;
      this.recordStart = recordStartOf(address);
    }
  }
}
