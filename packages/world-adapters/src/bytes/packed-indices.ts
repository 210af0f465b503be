/** The bits that an index into a palette of this size takes. */
export function indexBits(paletteSize: number, least: number): number {
  return Math.max(least, 32 - Math.clz32(Math.max(paletteSize - 1, 0)));
}

export function outsidePalette(index: number, paletteSize: number): Error {
  return new Error(`a block has index ${index} in a palette of ${paletteSize}`);
}

/** The 32-bit words of NBT's big-endian longs, with each long's low word first. */
export function wordsOfLongs(longs: Buffer): Uint32Array {
  const words = new Uint32Array(longs.length / 4);
  const bytes = Buffer.from(words.buffer);
  longs.copy(bytes);
  bytes.swap64();
  return words;
}

/** Palette indices of up to 30 bits each, packed into longs from the low end. */
export class PackedIndices {
  /** Bits of each long that hold indices. Where that is all 64, an index may continue in the next long. */
  private readonly usedBits: number;

  constructor(
    private readonly words: Uint32Array,
    private readonly bits: number,
    layout: 'padded' | 'spanning',
    count: number,
  ) {
    this.usedBits = layout === 'padded' ? 64 - (64 % bits) : 64;
    const needed = Math.ceil((count * bits) / this.usedBits);
    if (words.length < needed * 2) throw new Error(`block data has ${words.length / 2} longs, not ${needed}`);
  }

  /** Fills `out` with the palette's entries for the indices from the `first` on. */
  read(first: number, palette: Uint16Array, out: Uint16Array): void {
    const { words, bits, usedBits } = this;
    const mask = (1 << bits) - 1;
    let lowWord = Math.floor((first * bits) / usedBits) * 2;
    let bit = ((first * bits) % usedBits) | 0;
    for (let cell = 0; cell < out.length; cell++) {
      const word = lowWord + (bit >> 5);
      const shift = bit & 31;
      let index = words[word]! >>> shift;
      if (shift + bits > 32) index |= words[word + 1]! << (32 - shift);
      index &= mask;
      if (index >= palette.length) throw outsidePalette(index, palette.length);
      out[cell] = palette[index]!;
      bit += bits;
      if (bit >= usedBits) {
        bit -= usedBits;
        lowWord += 2;
      }
    }
  }
}
