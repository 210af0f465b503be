import type { Point } from '@mobwise/protocol';
import { Vector3 } from 'three';
import type { Terrain } from '../terrain/terrain';

/** Where land is drawn. Mobs, routes and labels outside it are hidden, or they would hang in the air. */
export class VisibleRange {
  readonly centre = new Vector3(Infinity, 0, 0);
  /** The highest level of blocks that the cut leaves. */
  top = Infinity;

  constructor(
    private readonly terrain: Terrain,
    private readonly radius: number,
  ) {}

  readonly includes = ({ x, y, z }: Point): boolean =>
    y < this.top + 1.6 &&
    (x - this.centre.x) ** 2 + (z - this.centre.z) ** 2 < this.radius ** 2 &&
    this.terrain.isDrawn(x, z);
}
