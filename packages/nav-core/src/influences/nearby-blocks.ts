import type { BoundingBox, Point } from '@mobwise/world-core';
import { type BlockReader, CONTACT } from '@mobwise/world-core/internal';
import { namespaced } from '../profiles/profile';

/** The names of the blocks within one radius of the place that was asked about last. */
interface Scan {
  x: number;
  y: number;
  z: number;
  readonly names: Set<string>;
}

/** Tells which blocks lie near a place. One search's influences share it, so a place is scanned once for each radius. */
export class NearbyBlocks {
  private readonly scans = new Map<number, Scan>();
  private readonly nameOfState = new Map<number, string>();

  constructor(
    private readonly blocks: BlockReader,
    private readonly box: BoundingBox,
  ) {}

  /** A test of whether any of the named blocks is within `radius` whole blocks of the box at a place. */
  testFor(names: readonly string[], radius: number): (place: Point) => boolean {
    const wanted = new Set(names.map(namespaced));
    const scan = this.scans.get(radius) ?? { x: Number.NaN, y: Number.NaN, z: Number.NaN, names: new Set() };
    this.scans.set(radius, scan);
    return (place) => {
      if (place.x !== scan.x || place.y !== scan.y || place.z !== scan.z) this.read(scan, place, radius);
      for (const name of scan.names) if (wanted.has(name)) return true;
      return false;
    };
  }

  private read(scan: Scan, place: Point, radius: number): void {
    const { blocks, box } = this;
    const reach = box.width / 2 - CONTACT + radius;
    // Even at radius 0 the floor counts, as a mob is on it.
    const bottom = Math.min(Math.floor(place.y) - radius, Math.floor(place.y - CONTACT));
    scan.x = place.x;
    scan.y = place.y;
    scan.z = place.z;
    scan.names.clear();
    let previous = -1;
    for (let y = bottom; y < place.y + box.height - CONTACT + radius; y++) {
      for (let x = Math.floor(place.x - reach); x < place.x + reach; x++) {
        for (let z = Math.floor(place.z - reach); z < place.z + reach; z++) {
          const state = blocks.storedStateAt(x, y, z);
          if (state !== previous) scan.names.add(this.nameOf(state));
          previous = state;
        }
      }
    }
  }

  private nameOf(state: number): string {
    if (!this.nameOfState.has(state)) this.nameOfState.set(state, this.blocks.nameOf(state));
    return this.nameOfState.get(state)!;
  }
}
