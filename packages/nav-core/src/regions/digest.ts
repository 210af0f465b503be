/** A 64-bit hash of a run of integers. It is not secure, but two different runs will not share one by chance. */
export class Digest {
  private constructor(
    public low: number,
    public high: number,
  ) {}

  static from({ low, high }: Digest): Digest {
    return new Digest(low, high);
  }

  static ofText(text: string): Digest {
    return new Digest(1, 1).addAll(Int32Array.from(text, (character) => character.codePointAt(0)!));
  }

  add(value: number): this {
    const low = Math.imul(this.low ^ value, 0x85ebca6b);
    const high = Math.imul(this.high + value, 0xc2b2ae35);
    this.low = low ^ (low >>> 13);
    this.high = ((high ^ (high >>> 16)) + this.low) | 0;
    return this;
  }

  addAll(values: Int32Array): this {
    for (let i = 0; i < values.length; i++) this.add(values[i]!);
    return this;
  }
}
