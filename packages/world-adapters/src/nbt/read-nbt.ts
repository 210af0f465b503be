import nbt from 'prismarine-nbt';
import type { NbtLimits } from '../limits';
import { Compound, NbtArray, type NbtValue } from './compound';
import { type Selection, screenNbt } from './screen';

interface Tag {
  readonly type: string;
  readonly value: unknown;
}

function unwrap(type: string, value: unknown, source: Buffer): NbtValue {
  switch (type) {
    case 'compound': {
      const fields = new Map<string, NbtValue>();
      const tags = value as Record<string, Tag>;
      for (const name of Object.keys(tags)) fields.set(name, unwrap(tags[name]!.type, tags[name]!.value, source));
      return new Compound(fields);
    }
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

/** Decodes the selected tags of an uncompressed Java Edition document. Its arrays are views of `bytes`. */
export function readNbt(bytes: Buffer, selection: Selection, limits: NbtLimits): Compound {
  const root = nbt.parseUncompressed(screenNbt(bytes, selection, limits.values), 'big');
  return unwrap(root.type, root.value, bytes) as Compound;
}
