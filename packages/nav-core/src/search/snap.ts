import type { Point } from '@mobwise/world-core';
import { sweepBlocks } from '@mobwise/world-core/internal';
import { cellBits, FEET, MAX_STACKED_HEIGHT, unplain } from '../space/columns';
import { heightOf, LEVEL_SHIFT, LEVELS_PER_BLOCK, levelOf, NO_LEVEL } from '../space/levels';
import type { Space } from '../space/space';

/** Stands for the point itself in a sweep. */
const SPECK = { width: 1e-4, height: 1e-4 };
/** A place this many levels from a point is at the point's height. */
const SAME_HEIGHT = 2;

/** Finds the place that a point means. A point in the air drops, and one in a block rises by a block at most. */
export class Snap {
  /** The place last found. */
  x = 0;
  level = 0;
  z = 0;
  private readonly levels: number[] = [];
  /** Whether the point last dropped was inside a block. */
  private isBuried = false;

  constructor(private readonly space: Space) {}

  /**
   * @param isStart A start is where a body really is: it may lie beside its place, but not across a fence from it.
   * @returns False if the point has no place, and then `x` and `z` are still those nearest to it.
   */
  find(point: Point, isStart: boolean): boolean {
    const { span } = this.space.kind;
    const x = Math.floor(point.x - span / 2 + 0.5) | 0;
    const z = Math.floor(point.z - span / 2 + 0.5) | 0;
    const y = Math.floor(point.y) | 0;
    this.x = x;
    this.z = z;
    if (y === point.y && this.standsOnPlainFloor(x, y, z)) {
      this.level = y << LEVEL_SHIFT;
      return true;
    }
    return this.space.isLoaded(x, z) && this.findAmongShapes(point, isStart);
  }

  private standsOnPlainFloor(x: number, y: number, z: number): boolean {
    const { columns, places, kind } = this.space;
    if (!kind.walks || kind.cellsTall > MAX_STACKED_HEIGHT) return false;
    const stack = columns.union(x, y - FEET, z, kind.span);
    const cells = cellBits(FEET - 1, FEET + kind.cellsTall - 1);
    return (stack & cells) === 1 << (FEET - 1) && (unplain(stack) & cells) === 0 && places.isInWorld(y);
  }

  private findAmongShapes(point: Point, isStart: boolean): boolean {
    const { x, z } = this;
    const { blocks, kind } = this.space;
    const floorY = this.drop(point);
    const mustReach = isStart && sweepBlocks(blocks, point, point, kind) === 1;
    const own = this.levelIn(x, z, point, floorY, mustReach);
    const pointLevel = levelOf(point.y);
    this.level = own;
    if (Math.abs(own - pointLevel) <= SAME_HEIGHT) return true;

    // A body may be standing on the very edge of a neighbour; and where its own place is taken, a neighbour must do.
    const isWide = kind.span > 1;
    const isDisplaced = own === NO_LEVEL && (isWide || isStart);
    if (this.isBuried && !isDisplaced) return own !== NO_LEVEL;
    const reach =
      isDisplaced && isStart ? Number.POSITIVE_INFINITY : isWide ? kind.span / 2 + SPECK.width : (1 + kind.width) / 2;
    const ring = Math.ceil(kind.span / 2);
    let best = Number.POSITIVE_INFINITY;
    for (let dx = -ring; dx <= ring; dx++) {
      for (let dz = -ring; dz <= ring; dz++) {
        const offsetX = Math.abs(x + dx + kind.span / 2 - point.x);
        const offsetZ = Math.abs(z + dz + kind.span / 2 - point.z);
        if (offsetX >= reach || offsetZ >= reach || !this.space.isLoaded(x + dx, z + dz)) continue;
        const level = this.levelIn(x + dx, z + dz, point, floorY, mustReach);
        const rise = Math.abs(level - pointLevel);
        const distance = offsetX + offsetZ + heightOf(rise);
        if (level === NO_LEVEL || (!isDisplaced && rise > SAME_HEIGHT) || distance >= best) continue;
        best = distance;
        this.x = x + dx;
        this.level = level;
        this.z = z + dz;
      }
    }
    return this.level !== NO_LEVEL;
  }

  /** The height at which the point would land. */
  private drop(point: Point): number {
    const { blocks } = this.space;
    const bottom = { x: point.x, y: blocks.minY, z: point.z };
    this.isBuried = sweepBlocks(blocks, point, point, SPECK) < 1;
    return heightOf(levelOf(point.y - (point.y - bottom.y) * sweepBlocks(blocks, point, bottom, SPECK)));
  }

  private levelIn(x: number, z: number, point: Point, floorY: number, mustReach: boolean): number {
    const surface = this.space.places.surfaceOver(x, point.y, z, Number.POSITIVE_INFINITY);
    const level = surface === NO_LEVEL ? this.settle(x, z, point.y, floorY) : surface;
    if (!mustReach || level === NO_LEVEL) return level;
    const { blocks, clearance, kind } = this.space;
    const y = Math.max(point.y, heightOf(level));
    // Short of the centre by a nudge, so that a body which fits there only off-centre still counts as arriving.
    const share = kind.nudges === 1 ? 1 : 0.5;
    const to = {
      x: point.x + (clearance.centre(x) - point.x) * share,
      y,
      z: point.z + (clearance.centre(z) - point.z) * share,
    };
    return sweepBlocks(blocks, { x: point.x, y, z: point.z }, to, kind) === 1 ? level : NO_LEVEL;
  }

  /** The first place from `y` down to the floor, or else the first within a block above the floor. */
  private settle(x: number, z: number, y: number, floorY: number): number {
    const { levels } = this;
    const { places } = this.space;
    const highest = levelOf(y);
    const floor = levelOf(floorY);
    for (let cell = highest >> LEVEL_SHIFT; cell >= floor >> LEVEL_SHIFT; cell--) {
      levels.length = 0;
      places.collect(x, cell, z, levels);
      for (const level of levels) if (level <= highest) return level;
    }
    levels.length = 0;
    places.collect(x, (floor >> LEVEL_SHIFT) + 1, z, levels);
    places.collect(x, floor >> LEVEL_SHIFT, z, levels);
    return levels.findLast((level) => level >= floor && level <= floor + LEVELS_PER_BLOCK) ?? NO_LEVEL;
  }
}
