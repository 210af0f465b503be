import type { SeededRandom } from '@mobwise/world-core';

const ODD_WORDS = [0, 1, 2, 15, 16, 255, 4095, 4096, 0xffff, 0xffffff, 0x3ffffff, 0x7fffffff, 0x80000000, 0xffffffff];
const ODD_NUMBERS = [0, -1, 0.5, 1e-9, 17, 4097, 1e6, 29_999_999, -3e7, 2 ** 31, 2 ** 53, 1e308, -1e308];
const ODD_VALUES = [null, true, '', 'constructor', '__proto__', '1', [], [null], {}, { length: 1e9 }, undefined];

/** A copy with a few bytes flipped, words overwritten, or runs cut or repeated, all within the first `reach` bytes. */
export function mutateBytes(original: Buffer, random: SeededRandom, reach = Number.POSITIVE_INFINITY): Buffer {
  let bytes = Buffer.from(original);
  for (let count = random.int(1, 4); count > 0 && bytes.length > 4; count--) {
    const at = random.int(0, Math.min(bytes.length, reach) - 4);
    const roll = random.next();
    if (roll < 0.3) bytes[at] ^= 1 << random.int(0, 7);
    else if (roll < 0.5) bytes[at] = random.int(0, 255);
    else if (roll < 0.65) bytes.writeUInt32BE(random.pick(ODD_WORDS), at);
    else if (roll < 0.8) bytes.writeUInt32LE(random.pick(ODD_WORDS), at);
    else if (roll < 0.87) bytes.fill(255, at, Math.min(at + random.int(1, 64), bytes.length));
    else if (roll < 0.96)
      bytes = Buffer.concat([bytes.subarray(0, at), bytes.subarray(Math.max(at + random.int(-32, 32), 0))]);
    else bytes = bytes.subarray(0, random.int(0, bytes.length));
  }
  return bytes;
}

function fieldsOf(holder): [holder: object, key: string][] {
  return Object.entries(holder).flatMap(([key, value]) => [
    [holder, key] as [object, string],
    ...(typeof value === 'object' && value !== null ? fieldsOf(value) : []),
  ]);
}

/** The document as text, with a few values made odd, taken out, or replaced by another of its own. */
export function mutateJson(original: object, random: SeededRandom): string {
  const copy = JSON.parse(JSON.stringify(original));
  for (let count = random.int(1, 3); count > 0; count--) {
    const fields = fieldsOf(copy);
    const [holder, key] = random.pick(fields);
    const [otherHolder, otherKey] = random.pick(fields);
    if (typeof holder[key] === 'number' && random.chance(0.7)) holder[key] = random.pick(ODD_NUMBERS);
    else holder[key] = structuredClone(random.chance(0.3) ? otherHolder[otherKey] : random.pick(ODD_VALUES));
  }
  const text = JSON.stringify(copy);
  return random.chance(0.05) ? mutateBytes(Buffer.from(text), random).toString() : text;
}
