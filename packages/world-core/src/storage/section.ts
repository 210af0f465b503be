import { PAGE_SHIFT, PAGE_UNITS, type PageAllocator, UNIT_BYTES } from './memory';
import { ODD_CELL, UNPLAIN_SHIFT, WHOLE_COLUMN } from './outline';

/*
 * A section is known by a 32-bit descriptor, whose low two bits give its encoding. The other thirty hold:
 *
 *   UNIFORM  the one state; there is no slot
 *   NIBBLES  the address of a 16-state palette and then 4 bits a cell    3,104 bytes
 *   BYTES    the address of a 256-state palette and then 8 bits a cell   5,632 bytes
 *   DIRECT   the address of 16 bits a cell                               9,216 bytes
 *
 * Those sizes include the outlines of the section's columns, which come first in each slot.
 * A section that outgrows its palette is written afresh to another slot and then published by one store of its
 * descriptor, so a reader never pairs one encoding's indices with another's width.
 */
const UNIFORM = 0;
const NIBBLES = 1;
const BYTES = 2;
const DIRECT = 3;

export const SECTION_CELLS = 4096;
/** Both in 16-bit words, by encoding. */
const PALETTE_WORDS = [0, 16, 256, 0] as const;
const OUTLINE_WORDS = 512;
const SLOT_WORDS = [0, 16 + 1024, 256 + 2048, 4096].map((words) => OUTLINE_WORDS + words);
export const MAX_SECTION_BYTES: number = SLOT_WORDS[DIRECT]! * 2;
const WORDS_PER_UNIT = UNIT_BYTES / 2;
const FREE_ENTRY = 0xffff;

/** The game's order of cells: y, then z, then x. */
export function cellIndex(x: number, y: number, z: number): number {
  return ((y & 15) << 8) | ((z & 15) << 4) | (x & 15);
}

export function uniformSection(state: number): number {
  return state << 2;
}

export function isUniform(descriptor: number): boolean {
  return (descriptor & 3) === UNIFORM;
}

/** Where the outlines begin in the page, in 32-bit words. A column's is at `z << 4 | x` from there. */
export function outlineStart(descriptor: number): number {
  return ((descriptor >>> 2) & (PAGE_UNITS - 1)) * (UNIT_BYTES / 4);
}

/** Where the palette and the cells begin in the page, in 16-bit words. */
function slotStart(descriptor: number): number {
  return outlineStart(descriptor) * 2 + OUTLINE_WORDS;
}

export function pageIndex(descriptor: number): number {
  return descriptor >>> (2 + PAGE_SHIFT);
}

/** Answers `FREE_ENTRY`, which is no state, if this thread has not been sent the section's page. */
export function readCell(pages: readonly Uint16Array[], descriptor: number, cell: number): number {
  const encoding = descriptor & 3;
  if (encoding === UNIFORM) return descriptor >>> 2;
  const page = pages[pageIndex(descriptor)];
  if (page === undefined) return FREE_ENTRY;
  const start = slotStart(descriptor);
  if (encoding === NIBBLES) return page[start + ((page[start + 16 + (cell >> 2)]! >> ((cell & 3) << 2)) & 15)]!;
  if (encoding === BYTES) return page[start + ((page[start + 256 + (cell >> 1)]! >> ((cell & 1) << 3)) & 255)]!;
  return page[start + cell]!;
}

/** Palette index plus one, by state. All zero between calls of `SectionWriter.pack`. */
const paletteSlotOfState = new Uint16Array(0x10000);
/** Set afresh for each palette, since custom states differ between worlds. */
const outlineOfStored = new Int32Array(0x10000);

/** The owning thread's side of the encoding. */
export class SectionWriter {
  /** For each slot that several sections share, by descriptor: how many hold it besides the first. */
  private readonly sharers = new Map<number, number>();

  constructor(
    private readonly pages: readonly Uint16Array[],
    private readonly wordPages: readonly Int32Array[],
    private readonly allocator: PageAllocator,
    private readonly outlineOf: (state: number) => number,
  ) {}

  /** Stores 4,096 states in the narrowest encoding that holds them, and returns the descriptor. */
  pack(states: Uint16Array): number {
    const palette: number[] = [];
    for (let cell = 0; cell < SECTION_CELLS; cell++) {
      const state = states[cell]!;
      if (paletteSlotOfState[state] === 0) paletteSlotOfState[state] = palette.push(state);
    }
    try {
      return palette.length === 1 ? uniformSection(palette[0]!) : this.packMixed(states, palette);
    } finally {
      for (const state of palette) paletteSlotOfState[state] = 0;
    }
  }

  read(descriptor: number, cell: number): number {
    return readCell(this.pages, descriptor, cell);
  }

  unpack(descriptor: number, out: Uint16Array): Uint16Array {
    if (isUniform(descriptor)) return out.fill(descriptor >>> 2);
    for (let cell = 0; cell < SECTION_CELLS; cell++) out[cell] = readCell(this.pages, descriptor, cell);
    return out;
  }

  /** A palette keeps states that have since been overwritten, and a direct section has none, hence "may". */
  mayHold(descriptor: number, test: (state: number) => boolean): boolean {
    if (isUniform(descriptor)) return test(descriptor >>> 2);
    const start = slotStart(descriptor);
    const palette = this.pageOf(descriptor).subarray(start, start + PALETTE_WORDS[descriptor & 3]!);
    return palette.length === 0 || palette.some((state) => state !== FREE_ENTRY && test(state));
  }

  /** A bit for each layer that holds anything but air and plain cubes. */
  unplainLayers(descriptor: number): number {
    if (isUniform(descriptor)) return (this.outlineOf(descriptor >>> 2) >> UNPLAIN_SHIFT) * WHOLE_COLUMN;
    const outlines = this.wordPages[pageIndex(descriptor)]!;
    const start = outlineStart(descriptor);
    let union = 0;
    for (let column = 0; column < 256; column++) union |= outlines[start + column]!;
    return union >>> UNPLAIN_SHIFT;
  }

  /** Whether `write` can store the state without a new slot. */
  hasRoomFor(descriptor: number, state: number): boolean {
    return !this.isShared(descriptor) && this.encodingHolds(descriptor, state);
  }

  /** The most bytes that the section's slot can take once the state has been added to it. */
  bytesWith(descriptor: number, state: number): number {
    return SLOT_WORDS[(descriptor & 3) + (this.encodingHolds(descriptor, state) ? 0 : 1)]! * 2;
  }

  /** Lets one more section hold the slot. It is then copied before it is written, and freed by its last release. */
  share(descriptor: number): number {
    if (!isUniform(descriptor)) this.sharers.set(descriptor, (this.sharers.get(descriptor) ?? 0) + 1);
    return descriptor;
  }

  isShared(descriptor: number): boolean {
    return this.sharers.size > 0 && this.sharers.has(descriptor);
  }

  write(descriptor: number, cell: number, state: number): void {
    const outlines = this.wordPages[pageIndex(descriptor)]!;
    const column = outlineStart(descriptor) + (cell & 255);
    outlines[column] = (outlines[column]! & ~(ODD_CELL << (cell >> 8))) | (this.outlineOf(state) << (cell >> 8));

    const page = this.pageOf(descriptor);
    const start = slotStart(descriptor);
    const encoding = descriptor & 3;
    if (encoding === DIRECT) {
      page[start + cell] = state;
      return;
    }
    const index = this.paletteIndex(descriptor, state);
    const bits = encoding * 4;
    const word = start + PALETTE_WORDS[encoding]! + ((cell * bits) >> 4);
    const shift = (cell * bits) & 15;
    page[start + index] = state;
    page[word] = (page[word]! & ~(((1 << bits) - 1) << shift)) | (index << shift);
  }

  release(descriptor: number): void {
    if (isUniform(descriptor)) return;
    const sharers = this.sharers.get(descriptor) ?? 0;
    if (sharers === 0) this.allocator.release(descriptor >>> 2, SLOT_WORDS[descriptor & 3]! / WORDS_PER_UNIT);
    else if (sharers === 1) this.sharers.delete(descriptor);
    else this.sharers.set(descriptor, sharers - 1);
  }

  private encodingHolds(descriptor: number, state: number): boolean {
    return (descriptor & 3) === DIRECT || this.paletteIndex(descriptor, state) >= 0;
  }

  private packMixed(states: Uint16Array, palette: readonly number[]): number {
    const encoding = palette.length <= 16 ? NIBBLES : palette.length <= 256 ? BYTES : DIRECT;
    const descriptor = (this.allocator.take(SLOT_WORDS[encoding]! / WORDS_PER_UNIT) << 2) | encoding;
    const page = this.pageOf(descriptor);
    const start = slotStart(descriptor);
    this.drawOutlines(descriptor, states, palette);
    if (encoding === DIRECT) {
      page.set(states, start);
      return descriptor;
    }
    let word = start + PALETTE_WORDS[encoding];
    page.fill(FREE_ENTRY, start, word).set(palette, start);
    const bits = encoding * 4;
    for (let cell = 0; cell < SECTION_CELLS; ) {
      let packed = 0;
      for (let shift = 0; shift < 16; shift += bits) packed |= (paletteSlotOfState[states[cell++]!]! - 1) << shift;
      page[word++] = packed;
    }
    return descriptor;
  }

  private drawOutlines(descriptor: number, states: Uint16Array, palette: readonly number[]): void {
    const outlines = this.wordPages[pageIndex(descriptor)]!;
    const start = outlineStart(descriptor);
    for (const state of palette) outlineOfStored[state] = this.outlineOf(state);
    for (let column = 0; column < 256; column++) {
      let outline = 0;
      for (let y = 0; y < 16; y++) outline |= outlineOfStored[states[(y << 8) | column]!]! << y;
      outlines[start + column] = outline;
    }
  }

  /** The state's place in the palette, or else the first free place, or else -1. */
  private paletteIndex(descriptor: number, state: number): number {
    if (isUniform(descriptor)) return -1;
    const page = this.pageOf(descriptor);
    const start = slotStart(descriptor);
    for (let index = 0; index < PALETTE_WORDS[descriptor & 3]!; index++) {
      if (page[start + index] === state || page[start + index] === FREE_ENTRY) return index;
    }
    return -1;
  }

  private pageOf(descriptor: number): Uint16Array {
    return this.pages[pageIndex(descriptor)]!;
  }
}
