import { type CellBounds, overlaps } from '@mobwise/world-core/internal';
import { graphCacheOf, type NavGraphCache } from '../graph/nav-graph-cache';
import type { TerrainCostTable } from '../profiles/terrain-cost-table';
import { FEET } from '../space/columns';
import { LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import { Digest } from './digest';
import { contentsOf, fitsOf } from './fit';
import type { Region } from './region';
import type { RegionBuilder } from './region-builder';
import { type RegionLibrary, regionLibraryOf } from './region-library';

/** Another agent type's regions, on the same thread and in the same world. */
export interface Lender {
  readonly exchange: RegionExchange;
  peek(x: number, level: number, z: number): Region | undefined;
}

/**
 * Gets a region's record without building it where it can: from an agent type that fits the same places, or from
 * another worker. A region depends on the blocks alone, so a borrowed record is the one that would have been built.
 */
export class RegionExchange {
  private readonly fits: readonly string[];
  private readonly digests: readonly Digest[];
  private readonly cache: NavGraphCache;

  constructor(
    private readonly space: Space,
    costTable: TerrainCostTable,
    private readonly builder: RegionBuilder,
  ) {
    this.fits = fitsOf(space.agent, costTable);
    this.digests = this.fits.map(Digest.ofText);
    this.cache = graphCacheOf(space.blocks);
  }

  /** Whether the two have equal regions among some kind of blocks. */
  isAkinTo(other: RegionExchange): boolean {
    return this.fits[0] === other.fits[0];
  }

  /** The record of the region that holds a place of this kind. */
  recordAt(x: number, level: number, z: number, kind: number, lenders: readonly Lender[]): Int32Array {
    const { blocks } = this.space;
    const library = regionLibraryOf(blocks);
    const holders = lenders.filter((lender) => lender.peek(x, level, z) !== undefined);
    if (library === undefined && holders.length === 0) return this.builder.build(x, level, z, kind);

    const read = this.surroundingsOf(x & ~15, (level >> LEVEL_SHIFT) & ~15, z & ~15);
    const contents = contentsOf(blocks, read);
    const lender = holders.find(({ exchange }) => exchange.fits[contents] === this.fits[contents]);
    if (lender !== undefined) return lender.peek(x, level, z)!.record;
    if (library === undefined) return this.builder.build(x, level, z, kind);

    const key = this.keyOf(library, contents, read);
    const found = library.find(key, x, level, z);
    if (found !== undefined) return found;
    const record = this.builder.build(x, level, z, kind);
    if (!this.mayHaveRaced(read)) library.add(key, record);
    return record;
  }

  /** Holds every block that the regions of the section with this lowest corner can depend on. */
  private surroundingsOf(x: number, y: number, z: number): CellBounds {
    const { span, reachSideways, reachDown, reachUp } = this.space.agent;
    return {
      minX: x - reachSideways - 1,
      minY: y - reachDown - FEET,
      minZ: z - reachSideways - 1,
      maxX: x + 15 + reachSideways + span,
      maxY: y + 15 + reachUp + FEET,
      maxZ: z + 15 + reachSideways + span,
    };
  }

  /** It takes in the revision of each section around, so no edit or load there leaves an old entry to be found. */
  private keyOf({ world }: RegionLibrary, contents: number, read: CellBounds): Digest {
    const { minX, minY, minZ, maxX, maxY, maxZ } = read;
    const key = Digest.from(this.digests[contents]!).add(world).add(minX).add(minY).add(minZ);
    for (let z = minZ & ~15; z <= maxZ; z += 16) {
      for (let x = minX & ~15; x <= maxX; x += 16)
        for (let y = minY & ~15; y <= maxY; y += 16) key.add(this.space.blocks.sectionRevision(x, y, z));
    }
    return key;
  }

  /** Whether the owning thread has changed any of these blocks since this thread caught up. */
  private mayHaveRaced(read: CellBounds): boolean {
    const { journal } = this.space.blocks;
    let raced = false;
    journal.visitChanges(this.cache.revision, journal.begun, (change) => {
      raced ||= overlaps(change, read);
    });
    return raced;
  }
}
