import type { Point } from '@mobwise/world-core';
import {
  BoxQuery,
  SHAPE_OF_STATE,
  SURFACE_OF_STATE,
  Surface,
  TRAITS_OF_STATE,
  Trait,
} from '@mobwise/world-core/internal';
import type { Motor } from './motor';
import { FLAT_TOP, HAZARDS } from './shortcut-test';

/** The room wanted on each side of the box, in blocks. */
const ELBOW_ROOM = 0.15;
/** The line is tested this often, in blocks. No corner can come between two tests and reach the box. */
const STRIDE = 0.25;
/** A floor this high in its cell, as a path is, counts as a whole block. */
const NEARLY_WHOLE = 0.9;
/** The free cells wanted over each floor, for a body of up to two and its hop. */
const HEADROOM = 3;

const region = new BoxQuery();

/**
 * Tests whether a mob can run straight to a place over ground that only rises or only falls, a block at a time. It says
 * yes only for plain floors with room to jump over them, and no hazard near.
 */
export class SlopeTest {
  constructor(private readonly motor: Motor) {}

  isClear(to: Point): boolean {
    const { position, box } = this.motor.mob;
    const [first, last] = [Math.round(position.y), Math.round(to.y)];
    const [lowest, highest] = [Math.min(first, last), Math.max(first, last)];
    const [dx, dz] = [to.x - position.x, to.z - position.z];
    const strides = Math.ceil(Math.hypot(dx, dz) / STRIDE);
    const radius = box.width / 2 + ELBOW_ROOM;
    let level = first;
    for (let stride = 1; stride <= strides; stride++) {
      const x = position.x + (dx * stride) / strides;
      const z = position.z + (dz * stride) / strides;
      let [low, high] = [highest, lowest];
      for (let cellX = Math.floor(x - radius); cellX < x + radius; cellX++) {
        for (let cellZ = Math.floor(z - radius); cellZ < z + radius; cellZ++) {
          const floor = this.floorNear(cellX, level, cellZ);
          if (!(floor >= lowest && floor <= highest)) return false;
          low = Math.min(low, floor);
          high = Math.max(high, floor);
        }
      }
      if (high - low > 1 || (high - level) * (last - first) < 0) return false;
      level = high;
    }
    return level === last && !this.isHazardNear(to);
  }

  /** The height of the column's floor, if it is within a block of `level` and fit to run on; or else NaN. */
  private floorNear(x: number, level: number, z: number): number {
    const { blocks } = this.motor;
    let y = level;
    while (y > level - 2 && blocks.traitsAt(x, y, z) === 0) y--;
    const state = blocks.stateAt(x, y, z);
    const isPlain =
      (TRAITS_OF_STATE[state]! & ~Trait.CUBE) === Trait.SHAPE && SURFACE_OF_STATE[state] === Surface.PLAIN;
    if (!isPlain || !(FLAT_TOP[SHAPE_OF_STATE[state]!]! > NEARLY_WHOLE)) return Number.NaN;
    for (let above = 1; above <= HEADROOM; above++) if (blocks.traitsAt(x, y + above, z) !== 0) return Number.NaN;
    return y + 1;
  }

  private isHazardNear(to: Point): boolean {
    const { mob, blocks } = this.motor;
    region.enclose(mob);
    region.include(to, mob.box);
    region.widen(1);
    region.minY -= 1;
    region.maxY += mob.jumpHeight;
    return (region.traits(blocks) & HAZARDS) !== 0;
  }
}
