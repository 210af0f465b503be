import type { Point } from '@mobwise/world-core';

/** The blocks between two corners, both included. */
export interface Bounds {
  readonly min: Point;
  readonly max: Point;
}

export function boundsOf(points: readonly Point[], margin = 0): Bounds {
  const corner = (choose: (a: number, b: number) => number, shift: number): Point => {
    const along = (axis: keyof Point): number =>
      points.reduce((best, point) => choose(best, point[axis]), points[0]![axis]);
    return { x: Math.floor(along('x')) + shift, y: Math.floor(along('y')) + shift, z: Math.floor(along('z')) + shift };
  };
  return { min: corner(Math.min, -margin), max: corner(Math.max, margin) };
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return (['x', 'y', 'z'] as const).every((axis) => a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis]);
}

export function* cellsOf({ min, max }: Bounds): Generator<Point> {
  for (let y = min.y; y <= max.y; y++) {
    for (let z = min.z; z <= max.z; z++) for (let x = min.x; x <= max.x; x++) yield { x, y, z };
  }
}
