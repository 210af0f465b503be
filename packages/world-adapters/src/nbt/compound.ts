export type NbtValue = number | string | NbtArray | Compound | readonly NbtValue[];

/** A byte, int or long array, still in its big-endian bytes. */
export class NbtArray {
  constructor(
    readonly itemBytes: number,
    readonly bytes: Buffer,
  ) {}
}

/** As prismarine-nbt decodes a screened document. */
interface Tag {
  readonly type: string;
  readonly value: unknown;
}
export type Tags = Readonly<Record<string, Tag>>;

function unwrap(type: string, value: unknown, source: Buffer): NbtValue {
  switch (type) {
    case 'compound':
      return new Compound(value as Tags, source);
    case 'list': {
      const list = value as Tag;
      return (list.value as unknown[]).map((item) => unwrap(list.type, item, source));
    }
    case 'intArray': {
      const [itemBytes, start, end] = value as [number, number, number];
      return new NbtArray(itemBytes, source.subarray(start, end));
    }
    case 'long': {
      const [high, low] = value as [number, number];
      return high * 2 ** 32 + (low >>> 0);
    }
    default:
      return value as number | string;
  }
}

/** An NBT compound. Asking for a tag that is missing, or is of another type, throws an error that names it. */
export class Compound {
  /** `source` is the document before screening, where the arrays still are. */
  constructor(
    private readonly tags: Tags,
    private readonly source: Buffer,
  ) {}

  names(): string[] {
    return Object.keys(this.tags);
  }

  get(name: string): NbtValue | undefined {
    return this.has(name) ? unwrap(this.tags[name]!.type, this.tags[name]!.value, this.source) : undefined;
  }

  has(name: string): boolean {
    return Object.hasOwn(this.tags, name);
  }

  integer(name: string, fallback?: number): number {
    const value = this.get(name) ?? fallback;
    return Number.isInteger(value) ? (value as number) : this.refuse(name, 'an integer');
  }

  string(name: string, fallback?: string): string {
    const value = this.get(name) ?? fallback;
    return typeof value === 'string' ? value : this.refuse(name, 'a string');
  }

  compound(name: string): Compound {
    const value = this.get(name);
    return value instanceof Compound ? value : this.refuse(name, 'a compound');
  }

  list(name: string): readonly NbtValue[] {
    const value = this.get(name);
    return Array.isArray(value) ? value : this.refuse(name, 'a list');
  }

  compounds(name: string): readonly Compound[] {
    const items = this.list(name);
    return items.every((item) => item instanceof Compound) ? items : this.refuse(name, 'a list of compounds');
  }

  /** A list of three integers, or an int array of three. */
  triple(name: string): readonly [number, number, number] {
    const value = this.get(name);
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
    const value = this.get(name);
    return value instanceof NbtArray && value.itemBytes === itemBytes ? value.bytes : this.refuse(name, kind);
  }

  private refuse(name: string, kind: string): never {
    throw new Error(`the tag ${JSON.stringify(name)} is ${this.has(name) ? `not ${kind}` : 'missing'}`);
  }
}
