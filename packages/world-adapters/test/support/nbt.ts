import nbt from 'prismarine-nbt';

export const at = (x: number, y: number, z: number) => ({ x, y, z });

/** Numbers become ints, Uint8Arrays byte arrays, and BigUint64Arrays long arrays. */
function tagOf(value) {
  if (typeof value === 'number') return { type: 'int', value };
  if (typeof value === 'string') return { type: 'string', value };
  if (value instanceof Uint8Array) return { type: 'byteArray', value: [...new Int8Array(value)] };
  if (value instanceof Int32Array) return { type: 'intArray', value: [...value] };
  if (value instanceof BigUint64Array) {
    return {
      type: 'longArray',
      value: [...value].map((long) => [Number(long >> 32n) | 0, Number(long & 0xffffffffn) | 0]),
    };
  }
  if (Array.isArray(value)) {
    const items = value.map(tagOf);
    return { type: 'list', value: { type: items[0]?.type ?? 'end', value: items.map((item) => item.value) } };
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return { type: 'compound', value: Object.fromEntries(fields.map(([name, field]) => [name, tagOf(field)])) };
}

export function writeNbt(root): Buffer {
  return nbt.writeUncompressed({ ...tagOf(root), name: '' });
}

export function packIndices(indices: number[], bits: number, padded: boolean): BigUint64Array {
  const perLong = Math.floor(64 / bits);
  const longs = new BigUint64Array(Math.ceil(padded ? indices.length / perLong : (indices.length * bits) / 64));
  for (const [cell, index] of indices.entries()) {
    if (index === 0) continue;
    const bit = padded ? Math.floor(cell / perLong) * 64 + (cell % perLong) * bits : cell * bits;
    const shifted = BigInt(index) << BigInt(bit % 64);
    longs[bit >> 6] |= shifted;
    if (shifted >> 64n) longs[(bit >> 6) + 1] |= shifted >> 64n;
  }
  return longs;
}

export function splitState(state: string) {
  const [, name, list] = /^([^[]+)(?:\[(.*)\])?$/.exec(state);
  const properties = Object.fromEntries(list?.split(',').map((pair) => pair.split('=')) ?? []);
  return { name: name.includes(':') ? name : `minecraft:${name}`, properties };
}

export function paletteEntry(state: string) {
  const { name, properties } = splitState(state);
  return { Name: name, Properties: state.includes('[') ? properties : undefined };
}
