/** An inclusive box of cells. */
export interface CellBounds {
  minX: number;
  minY: number;
  minZ: number;
  maxX: number;
  maxY: number;
  maxZ: number;
}

/** How many 32-bit words `writeBounds` takes. */
export const BOUNDS_WORDS = 6;

export function emptyBounds(): CellBounds {
  return { minX: 0, minY: 0, minZ: 0, maxX: 0, maxY: 0, maxZ: 0 };
}

export function writeBounds(words: Int32Array, at: number, bounds: CellBounds): void {
  words[at] = bounds.minX;
  words[at + 1] = bounds.minY;
  words[at + 2] = bounds.minZ;
  words[at + 3] = bounds.maxX;
  words[at + 4] = bounds.maxY;
  words[at + 5] = bounds.maxZ;
}

export function readBounds(words: Int32Array, at: number, out: CellBounds): CellBounds {
  out.minX = words[at]!;
  out.minY = words[at + 1]!;
  out.minZ = words[at + 2]!;
  out.maxX = words[at + 3]!;
  out.maxY = words[at + 4]!;
  out.maxZ = words[at + 5]!;
  return out;
}

/** Grows `bounds` until it holds `other`. */
export function include(bounds: CellBounds, other: CellBounds): void {
  bounds.minX = Math.min(bounds.minX, other.minX);
  bounds.minY = Math.min(bounds.minY, other.minY);
  bounds.minZ = Math.min(bounds.minZ, other.minZ);
  bounds.maxX = Math.max(bounds.maxX, other.maxX);
  bounds.maxY = Math.max(bounds.maxY, other.maxY);
  bounds.maxZ = Math.max(bounds.maxZ, other.maxZ);
}

export function wholeSections({ minX, minY, minZ, maxX, maxY, maxZ }: CellBounds): CellBounds {
  return { minX: minX & ~15, minY: minY & ~15, minZ: minZ & ~15, maxX: maxX | 15, maxY: maxY | 15, maxZ: maxZ | 15 };
}

export function overlaps(a: CellBounds, b: CellBounds): boolean {
  return (
    a.minX <= b.maxX && b.minX <= a.maxX && a.minZ <= b.maxZ && b.minZ <= a.maxZ && a.minY <= b.maxY && b.minY <= a.maxY
  );
}
