import type { CellBounds } from './cell-bounds';
import { cellIndex, isUniform, SECTION_CELLS, type SectionWriter, uniformSection } from './section';

/** Up to this many cells of a section, writing each in place is quicker than packing the section again. */
const MAX_CELLS_IN_PLACE = 1024;

const scratch = new Uint16Array(SECTION_CELLS);

/**
 * What one fill does to each section that it touches. A section is named by its lowest corner.
 *
 * Sections that were alike and are cut alike by the box come out alike, and share one slot. So a floor or a wall takes
 * a few slots, however far it runs.
 */
export class BoxFill {
  /** The descriptors made so far, by `likenessOf` the section that each was made from. */
  private made: Map<number, number> | undefined;

  constructor(
    private readonly sections: SectionWriter,
    private readonly box: CellBounds,
    private readonly state: number,
  ) {}

  get sectionCount(): number {
    const { minX, minY, minZ, maxX, maxY, maxZ } = this.box;
    return ((maxX >> 4) - (minX >> 4) + 1) * ((maxY >> 4) - (minY >> 4) + 1) * ((maxZ >> 4) - (minZ >> 4) + 1);
  }

  forEachChunk(visit: (x: number, z: number) => void): void {
    const { minX, minZ, maxX, maxZ } = this.box;
    for (let x = minX & ~15; x <= maxX; x += 16) for (let z = minZ & ~15; z <= maxZ; z += 16) visit(x, z);
  }

  forEachSection(visit: (x: number, y: number, z: number) => void): void {
    const { minY, maxY } = this.box;
    this.forEachChunk((x, z) => {
      for (let y = minY & ~15; y <= maxY; y += 16) visit(x, y, z);
    });
  }

  /** Whether the section stays in its slot, so that other threads can misread only the cells of the box. */
  keepsSlot(descriptor: number, x: number, y: number, z: number): boolean {
    if (descriptor === uniformSection(this.state)) return true;
    return this.cellsIn(x, y, z) <= MAX_CELLS_IN_PLACE && this.sections.hasRoomFor(descriptor, this.state);
  }

  /** The most bytes of new slots that the fill can take, given the descriptor of each section. */
  bytesNeeded(descriptorAt: (x: number, y: number, z: number) => number): number {
    const counted = new Set<number>();
    let bytes = 0;
    this.forEachSection((x, y, z) => {
      const descriptor = descriptorAt(x, y, z);
      // A section that is packed again at the same size frees a slot for the next.
      if (this.cellsIn(x, y, z) === SECTION_CELLS || this.sections.hasRoomFor(descriptor, this.state)) return;
      const likeness = this.likenessOf(descriptor, x, y, z);
      if (!counted.has(likeness)) bytes += this.sections.bytesWith(descriptor, this.state);
      counted.add(likeness);
    });
    return bytes;
  }

  /** Fills the section, and returns the descriptor to publish for it. Undefined if no cell has changed. */
  apply(descriptor: number, x: number, y: number, z: number): number | undefined {
    const { sections, state } = this;
    if (descriptor === uniformSection(state)) return undefined;
    if (this.cellsIn(x, y, z) === SECTION_CELLS) return uniformSection(state);
    if (this.keepsSlot(descriptor, x, y, z)) return this.writeInPlace(descriptor, x, y, z);

    const likeness = this.likenessOf(descriptor, x, y, z);
    const twin = this.made?.get(likeness);
    if (twin !== undefined) return sections.share(twin);
    const filled = this.repack(descriptor, x, y, z);
    if (filled !== undefined && (isUniform(descriptor) || sections.isShared(descriptor))) {
      this.made ??= new Map();
      this.made.set(likeness, filled);
    }
    return filled;
  }

  private writeInPlace(descriptor: number, x: number, y: number, z: number): number | undefined {
    let hasChanged = false;
    this.forEachCell(x, y, z, (cell) => {
      if (this.sections.read(descriptor, cell) === this.state) return;
      this.sections.write(descriptor, cell, this.state);
      hasChanged = true;
    });
    return hasChanged ? descriptor : undefined;
  }

  private repack(descriptor: number, x: number, y: number, z: number): number | undefined {
    this.sections.unpack(descriptor, scratch);
    let hasChanged = false;
    this.forEachCell(x, y, z, (cell) => {
      hasChanged ||= scratch[cell] !== this.state;
      scratch[cell] = this.state;
    });
    return hasChanged ? this.sections.pack(scratch) : undefined;
  }

  /** The descriptor, and a bit for each of the box's six faces that cuts through the section. */
  private likenessOf(descriptor: number, x: number, y: number, z: number): number {
    const { minX, minY, minZ, maxX, maxY, maxZ } = this.box;
    const cuts = (corner: number, min: number, max: number): number =>
      Number(min > corner) | (Number(max < corner + 15) << 1);
    return descriptor * 64 + (cuts(x, minX, maxX) | (cuts(y, minY, maxY) << 2) | (cuts(z, minZ, maxZ) << 4));
  }

  private cellsIn(x: number, y: number, z: number): number {
    const { minX, minY, minZ, maxX, maxY, maxZ } = this.box;
    return overlap(x, minX, maxX) * overlap(y, minY, maxY) * overlap(z, minZ, maxZ);
  }

  private forEachCell(x: number, y: number, z: number, visit: (cell: number) => void): void {
    const { minX, minY, minZ, maxX, maxY, maxZ } = this.box;
    const width = overlap(x, minX, maxX);
    for (let cellY = Math.max(minY, y); cellY <= Math.min(maxY, y + 15); cellY++) {
      for (let cellZ = Math.max(minZ, z); cellZ <= Math.min(maxZ, z + 15); cellZ++) {
        const first = cellIndex(Math.max(minX, x), cellY, cellZ);
        for (let cell = first; cell < first + width; cell++) visit(cell);
      }
    }
  }
}

/** How many of the sixteen cells from `corner` lie between `min` and `max`. */
function overlap(corner: number, min: number, max: number): number {
  return Math.min(max, corner + 15) - Math.max(min, corner) + 1;
}
