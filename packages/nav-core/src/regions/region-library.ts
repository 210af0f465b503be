import type { BlockReader } from '@mobwise/world-core/internal';
import { Digest } from './digest';
import { recordHolds } from './region';

/*
 * The buffer holds a cursor, a hash table of chains, and a ring of entries. A position counts the words written since
 * the start, and so tells an entry's age as well as where it lies. An entry is a header and then a region's record.
 */
const CURSOR = 0;
const CHAINS = 1;
const CHAIN_COUNT = 2 ** 14;
const RING = CHAINS + CHAIN_COUNT;
/** 16 MiB, which is about ten thousand regions. */
const RING_WORDS = 2 ** 22;

const KEY_LOW = 0;
const KEY_HIGH = 1;
const CHECKSUM = 2;
/** The position of the entry before it in its chain. */
const PREVIOUS = 3;
const LENGTH = 4;
const HEADER_WORDS = 5;

const checksumOf = (key: Digest, record: Int32Array): number => Digest.from(key).addAll(record).low;

/**
 * The records of regions that the workers of a pool have built, in shared memory. New entries overwrite the oldest.
 * No thread takes a lock, so one that is killed holds up no other. A checksum shows when an entry was overwritten or
 * left unfinished, and its region is then simply built again.
 */
export class RegionLibrary {
  private readonly words: Int32Array;

  /** `world` tells one world's entries from those of the others that use the buffer. */
  constructor(
    buffer: SharedArrayBuffer,
    readonly world: number,
  ) {
    this.words = new Int32Array(buffer);
  }

  /** Pages that no entry has reached take no memory. */
  static allocate(): SharedArrayBuffer {
    return new SharedArrayBuffer((RING + RING_WORDS) * 4);
  }

  /** A copy of the record under this key that holds the place, if there is one. */
  find(key: Digest, x: number, level: number, z: number): Int32Array | undefined {
    const { words } = this;
    let position = Atomics.load(words, chainOf(key));
    const cursor = Atomics.load(words, CURSOR);
    // Each entry of a chain is older than the one before, unless the ring has come round and overwritten the link.
    for (let age = 0; (cursor - position) >>> 0 > age && (cursor - position) >>> 0 <= RING_WORDS; ) {
      const at = RING + (position & (RING_WORDS - 1));
      if (words[at + KEY_LOW] === key.low && words[at + KEY_HIGH] === key.high) {
        const shared = words.subarray(at + HEADER_WORDS, at + HEADER_WORDS + words[at + LENGTH]!);
        const record = recordHolds(shared, x, level, z) ? shared.slice() : undefined;
        if (record !== undefined && checksumOf(key, record) === words[at + CHECKSUM]) return record;
      }
      age = (cursor - position) >>> 0;
      position = words[at + PREVIOUS]!;
    }
    return undefined;
  }

  /** If two threads add to one chain at once, one entry may be lost. So is one that would pass the end of the ring. */
  add(key: Digest, record: Int32Array): void {
    const { words } = this;
    const position = Atomics.add(words, CURSOR, HEADER_WORDS + record.length);
    const at = RING + (position & (RING_WORDS - 1));
    if (at + HEADER_WORDS + record.length > words.length) return;
    words[at + KEY_LOW] = key.low;
    words[at + KEY_HIGH] = key.high;
    words[at + CHECKSUM] = checksumOf(key, record);
    words[at + PREVIOUS] = Atomics.load(words, chainOf(key));
    words[at + LENGTH] = record.length;
    words.set(record, at + HEADER_WORDS);
    Atomics.store(words, chainOf(key), position);
  }
}

function chainOf(key: Digest): number {
  return CHAINS + (key.high & (CHAIN_COUNT - 1));
}

const libraries = new WeakMap<BlockReader, RegionLibrary>();

/** From now on, searches through this reader take regions from the library, and add those that they build. */
export function useRegionLibrary(blocks: BlockReader, library: RegionLibrary): void {
  libraries.set(blocks, library);
}

export function regionLibraryOf(blocks: BlockReader): RegionLibrary | undefined {
  return libraries.get(blocks);
}
