import type { Point } from '@mobwise/world-core';
import { distanceSquared, sweepBlocks } from '@mobwise/world-core/internal';
import { cellBits, FEET, MAX_STACKED_HEIGHT, ODD_SHIFT, unplain } from '../space/columns';
import { heightOf, isWholeLevel, LEVEL_SHIFT, LEVELS_PER_BLOCK, levelOf, NO_LEVEL, pocketOf } from '../space/levels';
import type { Space } from '../space/space';
import type { Interruption } from './interruption';

/** A box so small that sweeping it is like sweeping the point itself. */
const SPECK = { width: 1e-4, height: 1e-4 };
/** A place within this many levels of a point counts as being at the point's height. */
const SAME_HEIGHT = LEVELS_PER_BLOCK / 16;
/** How far a point drops to a pocket, in blocks: from the top of a hop. */
const POCKET_DROP = 1.5;

/** Finds the place that a point means. A point in the air drops, and one in a block rises by a block at most. */
export class Snap {
  /** The place last found. */
  x = 0;
  level = 0;
  z = 0;
  /** A wide box has hundreds of neighbouring places to try. If this stops that, what was found means nothing. */
  interruption: Interruption | undefined = undefined;
  private readonly levels: number[] = [];
  /** Whether the point last dropped was inside a block. */
  private isBuried = false;

  constructor(private readonly space: Space) {}

  /**
   * @param isStart Whether a body really is at the point. Its place may then be beside it, but not across a fence from
   * it.
   * @returns False if the point has no place, and then `x` and `z` are still those nearest to it.
   */
  find(point: Point, isStart: boolean): boolean {
    const { span } = this.space.agent;
    const x = Math.floor(point.x - span / 2 + 0.5) | 0;
    const z = Math.floor(point.z - span / 2 + 0.5) | 0;
    this.x = x;
    this.z = z;
    this.level = this.plainLevel(levelOf(point.y));
    if (this.level !== NO_LEVEL) return true;
    if (!this.space.isLoaded(x, z)) return false;
    const hasCentredPlace = this.findAmongShapes(point, isStart);
    const { pockets } = this.space;
    if (!pockets.isNearThinShape(x, Math.floor(point.y), z)) return hasCentredPlace;

    // The body may be in a patch from which it cannot simply walk to a centred place.
    const level = pockets.levelUnder(x, z, point, POCKET_DROP);
    if (level === NO_LEVEL) return hasCentredPlace;
    const isAtPocket = pocketOf(level) !== 0 && distanceSquared(pockets.positionOf(x, level, z), point) === 0;
    if (
      hasCentredPlace &&
      !isAtPocket &&
      (this.isOneStepFrom(point, heightOf(level)) || this.isOneStepFrom(point, point.y))
    )
      return true;
    this.x = x;
    this.level = level;
    this.z = z;
    return true;
  }

  /** Whether a body that stands under the point, at `floorY`, can go straight to the place found and back. */
  private isOneStepFrom({ x, z }: Point, floorY: number): boolean {
    const { blocks, pockets, agent } = this.space;
    const place = pockets.positionOf(this.x, this.level, this.z);
    const y = Math.max(floorY, place.y);
    if (Math.abs(place.y - floorY) > (agent.walks ? agent.capabilities.stepHeight : 1)) return false;
    return sweepBlocks(blocks, { x, y, z }, { x: place.x, y, z: place.z }, agent) === 1;
  }

  /** Handles the usual cases, which need no shapes: on a plain floor, in mid-hop over one, or in open air or water. */
  private plainLevel(level: number): number {
    const { x, z } = this;
    const { blocks, columns, places, pockets, agent } = this.space;
    const y = level >> LEVEL_SHIFT;
    if (agent.cellsTall > MAX_STACKED_HEIGHT) return NO_LEVEL;
    const stack = columns.union(x, y - FEET, z, agent.span);
    const body = cellBits(FEET, FEET + agent.cellsTall - 1);
    if (!agent.walks) {
      const isAmongShapes = (stack >> ODD_SHIFT) & body || (!isWholeLevel(level) && pockets.isNearThinShape(x, y, z));
      return isAmongShapes ? NO_LEVEL : places.restingLevel(x, y, z);
    }
    const floor = 1 << (FEET - 1);
    if ((stack & (body | floor)) !== floor || (unplain(stack) & (body | floor)) !== 0 || !places.isInWorld(y))
      return NO_LEVEL;
    // A point above the floor may be standing on the edge of a slab or a block in the next cell, which needs real
    // shapes.
    const isOverPlainGround =
      isWholeLevel(level) ||
      ((level + SAME_HEIGHT) >> LEVEL_SHIFT === y && blocks.isPlain(x - 1, y - 1, z - 1, 2, agent.span + 2));
    return isOverPlainGround ? y << LEVEL_SHIFT : NO_LEVEL;
  }

  private findAmongShapes(point: Point, isStart: boolean): boolean {
    const { x, z } = this;
    const { blocks, agent } = this.space;
    if (this.isOnOwnFloor(point, isStart)) return true;
    const floorY = this.drop(point);
    const mustReach = isStart && sweepBlocks(blocks, point, point, agent) === 1;
    const own = this.levelIn(x, z, point, floorY, mustReach);
    const pointLevel = levelOf(point.y);
    this.level = own;
    if (Math.abs(own - pointLevel) <= SAME_HEIGHT) return true;

    // A body may be standing on the very edge of a neighbouring cell. If its own cell has no place, a neighbour's is
    // used.
    const isWide = agent.span > 1;
    const isDisplaced = own === NO_LEVEL && (isWide || isStart);
    if (this.isBuried && !isDisplaced) return own !== NO_LEVEL;
    const reach =
      isDisplaced && isStart ? Number.POSITIVE_INFINITY : isWide ? agent.span / 2 + SPECK.width : (1 + agent.width) / 2;
    const ring = Math.ceil(agent.span / 2);
    let best = Number.POSITIVE_INFINITY;
    for (let dx = -ring; dx <= ring; dx++) {
      for (let dz = -ring; dz <= ring; dz++) {
        const offsetX = Math.abs(x + dx + agent.span / 2 - point.x);
        const offsetZ = Math.abs(z + dz + agent.span / 2 - point.z);
        if (offsetX >= reach || offsetZ >= reach || !this.space.isLoaded(x + dx, z + dz)) continue;
        if (this.interruption?.check() !== undefined) return false;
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

  /** Whether the point stands on a path, a slab or snow, with nothing between it and the centre of its cell. */
  private isOnOwnFloor(point: Point, isStart: boolean): boolean {
    const { x, z } = this;
    const { clearance, holds, places, agent } = this.space;
    const y = heightOf(levelOf(point.y));
    if (!agent.walks || holds.isBuoyant(x, Math.floor(y), z) || !places.isInWorld(y) || !clearance.stands(x, y, z))
      return false;
    this.level = levelOf(y);
    return !isStart || clearance.isClear(point.x, point.z, clearance.centre(x), clearance.centre(z), y, y);
  }

  /** The height at which the point would land. */
  private drop(point: Point): number {
    const { blocks } = this.space;
    const bottom = { x: point.x, y: blocks.minY, z: point.z };
    this.isBuried = sweepBlocks(blocks, point, point, SPECK) < 1;
    return heightOf(levelOf(point.y - (point.y - bottom.y) * sweepBlocks(blocks, point, bottom, SPECK)));
  }

  private levelIn(x: number, z: number, point: Point, floorY: number, mustReach: boolean): number {
    const { holds, places } = this.space;
    // A diver that is under water goes on from there. Any other point in open water means the surface.
    const isDiving = mustReach && holds.isDiving(x, Math.floor(point.y + 0.5), z);
    const surface = isDiving ? NO_LEVEL : places.surfaceOver(x, point.y, z, Number.POSITIVE_INFINITY);
    const level = surface === NO_LEVEL ? this.settle(x, z, point.y, floorY) : surface;
    if (!mustReach || level === NO_LEVEL) return level;
    const { blocks, clearance, agent } = this.space;
    const y = Math.max(point.y, heightOf(level));
    // A body that may need a nudge sweeps only half way, since it might not fit at the centre itself.
    const share = agent.nudges === 1 ? 1 : 0.5;
    const to = {
      x: point.x + (clearance.centre(x) - point.x) * share,
      y,
      z: point.z + (clearance.centre(z) - point.z) * share,
    };
    return sweepBlocks(blocks, { x: point.x, y, z: point.z }, to, agent) === 1 ? level : NO_LEVEL;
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
