import type { ChunkPosition } from '../chunk-position';

/** A place on the map, in blocks. Any point will do. */
interface MapPoint {
  readonly x: number;
  readonly z: number;
}

/** In blocks: a rectangle with both corners included, or the square that reaches `radius` from its centre. */
export type Area =
  { readonly min: MapPoint; readonly max: MapPoint } | { readonly center: MapPoint; readonly radius: number };

/** Inclusive, in chunks. */
export interface ChunkRange {
  readonly min: ChunkPosition;
  readonly max: ChunkPosition;
}

function corners(area: Area): [MapPoint, MapPoint] | undefined {
  if (typeof area !== 'object' || area === null) return undefined;
  if (!('center' in area)) return [area.min, area.max];
  const { center, radius } = area;
  if (typeof center?.x !== 'number' || typeof center.z !== 'number' || typeof radius !== 'number' || radius < 0) {
    return undefined;
  }
  return [
    { x: center.x - radius, z: center.z - radius },
    { x: center.x + radius, z: center.z + radius },
  ];
}

/** The chunks that an area touches. */
export function chunksOf(area: Area = { center: { x: 0, z: 0 }, radius: Number.POSITIVE_INFINITY }): ChunkRange {
  const [a, b] = corners(area) ?? [];
  if (!a || !b || [a.x, a.z, b.x, b.z].some((value) => typeof value !== 'number' || Number.isNaN(value))) {
    throw new TypeError('area must be { min: { x, z }, max: { x, z } } or { center: { x, z }, radius }, in blocks');
  }
  return {
    min: { x: Math.floor(Math.min(a.x, b.x) / 16), z: Math.floor(Math.min(a.z, b.z) / 16) },
    max: { x: Math.floor(Math.max(a.x, b.x) / 16), z: Math.floor(Math.max(a.z, b.z) / 16) },
  };
}

export function includesChunk({ min, max }: ChunkRange, { x, z }: ChunkPosition): boolean {
  return x >= min.x && x <= max.x && z >= min.z && z <= max.z;
}

export function touchesRegion({ min, max }: ChunkRange, { x, z }: ChunkPosition): boolean {
  return x * 32 + 31 >= min.x && x * 32 <= max.x && z * 32 + 31 >= min.z && z * 32 <= max.z;
}

/** The blocks that the regions span, in words. There is at least one region. */
export function extentOf(regions: readonly ChunkPosition[]): string {
  const along = (axis: 'x' | 'z'): string => {
    const sorted = regions.map((region) => region[axis] * 512).sort((a, b) => a - b);
    return `${axis} ${sorted[0]} to ${sorted.at(-1)! + 511}`;
  };
  return `${along('x')} and ${along('z')}`;
}
