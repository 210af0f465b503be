export type NbtValue = number | string | NbtArray | Compound | readonly NbtValue[];

/** A byte, int or long array, still in its big-endian bytes. */
export class NbtArray {
  constructor(
    readonly itemBytes: number,
    readonly bytes: Buffer,
  ) {}
}

/** An NBT compound. Asking for a tag that is missing, or is of another type, throws an error that names it. */
export class Compound {
  constructor(readonly fields: ReadonlyMap<string, NbtValue>) {}

  has(name: string): boolean {
    return this.fields.has(name);
  }

  integer(name: string, fallback?: number): number {
    const value = this.fields.get(name) ?? fallback;
    return Number.isInteger(value) ? (value as number) : this.refuse(name, 'an integer');
  }

  string(name: string, fallback?: string): string {
    const value = this.fields.get(name) ?? fallback;
    return typeof value === 'string' ? value : this.refuse(name, 'a string');
  }

  compound(name: string): Compound {
    const value = this.fields.get(name);
    return value instanceof Compound ? value : this.refuse(name, 'a compound');
  }

  list(name: string): readonly NbtValue[] {
    const value = this.fields.get(name);
    return Array.isArray(value) ? value : this.refuse(name, 'a list');
  }

  compounds(name: string): readonly Compound[] {
    const items = this.list(name);
    return items.every((item) => item instanceof Compound) ? items : this.refuse(name, 'a list of compounds');
  }

  /** A list of three integers, or an int array of three. */
  triple(name: string): readonly [number, number, number] {
    const value = this.fields.get(name);
    const isIntArray = value instanceof NbtArray && value.itemBytes === 4 && value.bytes.length === 12;
    const items = isIntArray ? [0, 4, 8].map((at) => value.bytes.readInt32BE(at)) : value;
    const isTriple = Array.isArray(items) && items.length === 3 && items.every(Number.isInteger);
    return isTriple ? (items as [number, number, number]) : this.refuse(name, 'three integers');
  }

  /** A byte array, of at least `length` if that is given. */
  bytes(name: string, length = 0): Buffer {
    const bytes = this.array(name, 1, 'a byte array');
    if (bytes.length < length) throw new Error(`the tag "${name}" has ${bytes.length} bytes, not ${length}`);
    return bytes;
  }

  /** The bytes of a long array. */
  longs(name: string): Buffer {
    return this.array(name, 8, 'a long array');
  }

  private array(name: string, itemBytes: number, kind: string): Buffer {
    const value = this.fields.get(name);
    return value instanceof NbtArray && value.itemBytes === itemBytes ? value.bytes : this.refuse(name, kind);
  }

  private refuse(name: string, kind: string): never {
    throw new Error(`the tag ${JSON.stringify(name)} is ${this.has(name) ? `not ${kind}` : 'missing'}`);
  }
}
