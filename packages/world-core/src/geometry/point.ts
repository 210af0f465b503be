/** A position or a velocity, in blocks. Any object with these three numbers will do. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** The size of a body, in blocks. Its position is the centre of its bottom face. */
export interface BoundingBox {
  readonly width: number;
  readonly height: number;
}

/** The game's own limit on x and z, either side of the origin. */
export const WORLD_LIMIT = 30_000_000;

/** Faces nearer than this, in blocks, touch rather than overlap. Well above the rounding error at `WORLD_LIMIT`. */
export const CONTACT = 1e-7;

export function distanceSquared(a: Point, b: Point): number {
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2;
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt(distanceSquared(a, b));
}

export function isFinitePoint(value: unknown): value is Point {
  const point = value as Point | null | undefined;
  return point != null && Number.isFinite(point.x) && Number.isFinite(point.y) && Number.isFinite(point.z);
}

export function requirePoint(point: Point, name: string): void {
  if (!isFinitePoint(point)) throw new TypeError(`${name} must have finite x, y and z`);
  if (Math.abs(point.x) > WORLD_LIMIT || Math.abs(point.y) > WORLD_LIMIT || Math.abs(point.z) > WORLD_LIMIT) {
    throw new RangeError(`${name} lies beyond the world's limit of ±${WORLD_LIMIT}`);
  }
}

/** The largest width and height of a body, in blocks. The ender dragon is 16 by 8. */
const MAX_BOX_SIZE = 32;
const MIN_BOX_SIZE = 0.01;

/** What is wrong with a box, if anything. */
export function boxFault(box: BoundingBox): string | undefined {
  if (box == null) return 'box must have a width and a height';
  return sizeFault('width', box.width) ?? sizeFault('height', box.height);
}

function sizeFault(side: string, size: number): string | undefined {
  if (typeof size === 'number' && size >= MIN_BOX_SIZE && size <= MAX_BOX_SIZE) return undefined;
  return `box.${side} must be from ${MIN_BOX_SIZE} to ${MAX_BOX_SIZE} blocks, not ${size}`;
}

export function requireBox(box: BoundingBox): void {
  const fault = boxFault(box);
  if (fault !== undefined) throw new RangeError(fault);
}
