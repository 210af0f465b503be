import type { CellBounds } from '@mobwise/world-core/internal';
import type { Region } from './region';

/** What a section's objects take on the heap, with its share of its chunk's. */
export const SECTION_BYTES = 200;

/** The regions that have been built so far in one section of the world. */
export class Section {
  readonly regions: Region[] = [];
  /** Whether every place in it that is not forbidden is in one of `regions`. */
  isComplete = false;

  /** The arguments are its lowest corner. */
  constructor(
    readonly x: number,
    readonly y: number,
    readonly z: number,
  ) {}
}

/** A small integer, which a Map finds quickest. Chunks 32,768 apart share a key, and then a list. */
const chunkKey = (chunkX: number, chunkZ: number): number => ((chunkX & 0x7fff) << 15) | (chunkZ & 0x7fff);

/** Finds sections by any cell in them. */
export class SectionTable {
  /** Each chunk's sections, in no order. Few of them have any places. */
  private readonly chunks = new Map<number, Section[]>();
  private lastKey = 0;
  private lastChunk: Section[] | undefined = undefined;

  get isEmpty(): boolean {
    return this.chunks.size === 0;
  }

  find(x: number, y: number, z: number): Section | undefined {
    const key = chunkKey(x >> 4, z >> 4);
    if (key !== this.lastKey) {
      this.lastKey = key;
      this.lastChunk = this.chunks.get(key);
    }
    const sections = this.lastChunk;
    if (sections === undefined) return undefined;
    for (let i = 0; i < sections.length; i++) {
      const section = sections[i]!;
      if ((((section.x ^ x) | (section.y ^ y) | (section.z ^ z)) & ~15) === 0) return section;
    }
    return undefined;
  }

  /** For a cell whose section `find` has just failed to find. */
  add(x: number, y: number, z: number): Section {
    const section = new Section(x & ~15, y & ~15, z & ~15);
    if (this.lastChunk === undefined) {
      this.lastChunk = [];
      this.chunks.set(chunkKey(x >> 4, z >> 4), this.lastChunk);
    }
    this.lastChunk.push(section);
    return section;
  }

  remove(section: Section): void {
    const key = chunkKey(section.x >> 4, section.z >> 4);
    const sections = this.chunks.get(key)!;
    sections.splice(sections.indexOf(section), 1);
    if (sections.length > 0) return;
    this.chunks.delete(key);
    if (sections === this.lastChunk) this.lastChunk = undefined;
  }

  all(): Section[] {
    return [...this.chunks.values()].flat();
  }

  /** The sections that have a cell within the bounds. */
  within({ minX, minY, minZ, maxX, maxY, maxZ }: CellBounds): Section[] {
    const [west, east, north, south] = [minX >> 4, maxX >> 4, minZ >> 4, maxZ >> 4];
    const isWithin = ({ x, y, z }: Section): boolean =>
      x <= maxX && x + 15 >= minX && y <= maxY && y + 15 >= minY && z <= maxZ && z + 15 >= minZ;
    if ((east - west + 1) * (south - north + 1) > Math.min(this.chunks.size, 0x7fff))
      return this.all().filter(isWithin);
    const found: Section[] = [];
    for (let x = west; x <= east; x++) {
      for (let z = north; z <= south; z++)
        for (const section of this.chunks.get(chunkKey(x, z)) ?? []) if (isWithin(section)) found.push(section);
    }
    return found;
  }
}
