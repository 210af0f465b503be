/** The bits that an index into a palette of this size takes. */
export function indexBits(paletteSize: number, least: number): number {
  return Math.max(least, 32 - Math.clz32(Math.max(paletteSize - 1, 0)));
}

export function outsidePalette(index: number, paletteSize: number): Error {
  return new Error(`a block has index ${index} in a palette of ${paletteSize}`);
}

/** Palette indices of up to 31 bits each, packed from the low end of big-endian longs. */
export class PackedIndices {
  private readonly words: DataView;
  /** Bits of each long that hold indices. Where that is all 64, an index may continue in the next long. */
  private readonly usedBits: number;

  constructor(
    longs: Uint8Array,
    private readonly bits: number,
    layout: 'padded' | 'spanning',
    count: number,
  ) {
    this.words = new DataView(longs.buffer, longs.byteOffset, longs.length);
    this.usedBits = layout === 'padded' ? 64 - (64 % bits) : 64;
    const needed = Math.ceil((count * bits) / this.usedBits);
    if (longs.length < needed * 8) throw new Error(`block data has ${longs.length / 8} longs, not ${needed}`);
  }

  /** Looks up `count` indices, from the `first` on, and writes their states to `out` from `outStart` on. */
  read(first: number, count: number, palette: Uint16Array, out: Uint16Array, outStart: number): void {
    const { words, bits, usedBits } = this;
    const mask = (2 ** bits - 1) | 0;
    let longAt = Math.floor((first * bits) / usedBits) * 8;
    let bit = ((first * bits) % usedBits) | 0;
    for (let cell = outStart; cell < outStart + count; cell++) {
      const shift = bit & 31;
      // A long's low word is stored after its high one.
      let index = words.getInt32(bit < 32 ? longAt + 4 : longAt) >>> shift;
      if (shift + bits > 32) index |= words.getInt32(bit < 32 ? longAt : longAt + 12) << (32 - shift);
      index &= mask;
      if (index >= palette.length) throw outsidePalette(index, palette.length);
      out[cell] = palette[index]!;
      bit += bits;
      if (bit >= usedBits) {
        bit -= usedBits;
        longAt += 8;
      }
    }
  }
}
