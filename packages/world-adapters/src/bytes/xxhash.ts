const PRIME_1 = 0x9e3779b1;
const PRIME_2 = 0x85ebca77;
const PRIME_3 = 0xc2b2ae3d;
const PRIME_4 = 0x27d4eb2f;
const PRIME_5 = 0x165667b1;

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

function mix(hash: number, input: number, inputPrime: number, bits: number, outputPrime: number): number {
  return Math.imul(rotate((hash + Math.imul(input, inputPrime)) | 0, bits), outputPrime);
}

/** XXH32, as a signed integer. */
export function xxhash32(bytes: Uint8Array, seed: number): number {
  const { length } = bytes;
  const words = new DataView(bytes.buffer, bytes.byteOffset, length);
  let at = 0;
  let hash = seed + PRIME_5;
  if (length >= 16) {
    const lanes = Int32Array.of(seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1);
    for (; at < (length & ~15); at += 4) {
      const lane = (at >> 2) & 3;
      lanes[lane] = mix(lanes[lane]!, words.getInt32(at, true), PRIME_2, 13, PRIME_1);
    }
    hash = rotate(lanes[0]!, 1) + rotate(lanes[1]!, 7) + rotate(lanes[2]!, 12) + rotate(lanes[3]!, 18);
  }
  hash = (hash + length) | 0;
  for (; at + 4 <= length; at += 4) hash = mix(hash, words.getInt32(at, true), PRIME_3, 17, PRIME_4);
  for (; at < length; at++) hash = mix(hash, bytes[at]!, PRIME_5, 11, PRIME_1);
  hash = Math.imul(hash ^ (hash >>> 15), PRIME_2);
  hash = Math.imul(hash ^ (hash >>> 13), PRIME_3);
  return hash ^ (hash >>> 16);
}
