import type { Point } from '../geometry/point';

/**
 * A point that changes in place. It is a class so that it shares its hidden class with no other `{ x, y, z }` in the
 * process: one such object holding something other than a number would make every write here allocate.
 */
export class Vector {
  x = 0;
  y = 0;
  z = 0;

  /** For another vector or an entity's position. Given points of many shapes, it would allocate for every caller. */
  copy({ x, y, z }: Point): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }
}
