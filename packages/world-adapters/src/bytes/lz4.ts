import { tooLargeInflated } from './inflate';
import { xxhash32 } from './xxhash';

/*
 * Java's LZ4Block stream, which is not the standard LZ4 frame. Each block has a header:
 *
 *   "LZ4Block"   method (1 byte)   stored size   inflated size   checksum      (the last three little-endian int32)
 *
 * and an empty block ends the stream.
 */
const MAGIC = 'LZ4Block';
const HEADER_BYTES = 21;
const UNCOMPRESSED = 0x10;
const CHECKSUM_SEED = 0x9747b28c;
const CHECKSUM_MASK = 0x0fffffff;
const MIN_MATCH = 4;

function damaged(detail: string): Error {
  return new Error(`the LZ4 data is damaged (${detail})`);
}

/** A block is a series of runs: some literal bytes, and then a copy of earlier output. The last has no copy. */
function decodeBlock(input: Buffer, output: Buffer): void {
  let read = 0;
  let written = 0;
  const runLength = (nibble: number): number => {
    let length = nibble;
    for (let more = nibble === 15; more && read < input.length; more = input[read++] === 255) length += input[read]!;
    return length;
  };
  while (read < input.length) {
    const token = input[read++]!;
    const literals = runLength(token >> 4);
    if (read + literals > input.length || written + literals > output.length) throw damaged('a run is too long');
    for (const end = written + literals; written < end; ) output[written++] = input[read++]!;
    if (read + 2 > input.length) break;

    const distance = input[read++]! | (input[read++]! << 8);
    const end = written + runLength(token & 15) + MIN_MATCH;
    if (distance === 0 || distance > written || end > output.length) throw damaged('a match is out of range');
    for (; written < end; written++) output[written] = output[written - distance]!;
  }
  if (written !== output.length) throw damaged('a block is too short');
}

/** Calls `visit` with each block's header and stored bytes, and the size that it inflates to. */
function forEachBlock(stream: Buffer, visit: (header: Buffer, stored: Buffer, size: number) => void): void {
  for (let at = 0; at + HEADER_BYTES <= stream.length; ) {
    const header = stream.subarray(at, at + HEADER_BYTES);
    if (header.toString('latin1', 0, MAGIC.length) !== MAGIC) throw damaged('a block has no header');
    const size = header.readUInt32LE(13);
    if (size === 0) return;
    const start = at + HEADER_BYTES;
    at = start + header.readUInt32LE(9);
    if (at > stream.length) throw new Error('the LZ4 data is cut short');
    visit(header, stream.subarray(start, at), size);
  }
}

export function inflateLz4(stream: Buffer, maxBytes: number): Buffer {
  let total = 0;
  forEachBlock(stream, (_header, _stored, size) => {
    total += size;
    if (total > maxBytes) throw tooLargeInflated(maxBytes);
  });
  const output = Buffer.alloc(total);
  let written = 0;
  forEachBlock(stream, (header, stored, size) => {
    const block = output.subarray(written, written + size);
    if ((header[8]! & 0xf0) === UNCOMPRESSED) stored.copy(block);
    else decodeBlock(stored, block);
    if ((xxhash32(block, CHECKSUM_SEED) & CHECKSUM_MASK) !== header.readInt32LE(17)) throw damaged('wrong checksum');
    written += size;
  });
  return output;
}
