import type { BoundingBox, Point, VoxelWorld } from '@mobwise/world-core';
import {
  findStore,
  isFinitePoint,
  requireBox,
  requireFinite,
  requireFunction,
  requireNumber,
  requirePoint,
  storeOf,
  sweepBlocks,
  Trait,
} from '@mobwise/world-core/internal';
import { copyOf } from '../agent';

export interface PredictionOptions {
  readonly lastSeenPos: Point;
  /** In blocks a tick. */
  readonly lastSeenVelocity?: Point | null | undefined;
  readonly lastSeenTick?: number | null | undefined;
  readonly currentTick: number;
  /** An older sighting is not extrapolated. Default 100. */
  readonly maxStalenessTicks?: number;
  /** A slower target counts as standing still, in blocks a tick. Default 0.02. */
  readonly minSpeed?: number;
  /** Limits on how far ahead to look, in blocks. Defaults 2 and 8. */
  readonly minDistance?: number;
  readonly maxDistance?: number;
  /** Default: anywhere. */
  readonly standable?: (point: Point) => boolean;
}

/** The vertical velocity that the game gives an entity which stands on the ground: one tick of gravity. */
const RESTING_VELOCITY = -0.0784;
const RESTING_TOLERANCE = 1e-4;

function predictInterceptPosition({
  lastSeenPos,
  lastSeenVelocity,
  lastSeenTick,
  currentTick,
  maxStalenessTicks = 100,
  minSpeed = 0.02,
  minDistance = 2,
  maxDistance = 8,
  standable = () => true,
}: PredictionOptions): Point {
  requirePoint(lastSeenPos, 'lastSeenPos');
  requireFinite('currentTick', currentTick);
  requireNumber('maxStalenessTicks', maxStalenessTicks, 0);
  requireNumber('minSpeed', minSpeed, 0);
  requireFunction('standable', standable);
  if (requireNumber('minDistance', minDistance, 0) > requireNumber('maxDistance', maxDistance, 0)) {
    throw new RangeError(`minDistance (${minDistance}) must not exceed maxDistance (${maxDistance})`);
  }

  const fallback = copyOf(lastSeenPos);
  const age = currentTick - (lastSeenTick ?? Number.NaN);
  if (!isFinitePoint(lastSeenVelocity) || !(age >= 0 && age <= maxStalenessTicks)) return fallback;
  const { x, z } = lastSeenVelocity;
  const y = Math.abs(lastSeenVelocity.y - RESTING_VELOCITY) < RESTING_TOLERANCE ? 0 : lastSeenVelocity.y;
  const speed = Math.hypot(x, y, z);
  if (speed < minSpeed || speed === 0) return fallback;

  const distance = Math.min(Math.max(speed * age, minDistance), maxDistance);
  const projected = {
    x: fallback.x + (x / speed) * distance,
    y: fallback.y + (y / speed) * distance,
    z: fallback.z + (z / speed) * distance,
  };
  return standable(projected) ? projected : fallback;
}

const HUMANOID: BoundingBox = { width: 0.6, height: 1.95 };
/** A point may lie this far down in a partial floor, such as a slab or snow, and still stand on it. */
const FLOOR_DEPTH = 0.6;
/** Just short of a whole block, so that the next cell does not count. */
const UNDER_ONE = 0.999;

function standableIn(
  level: { readonly world: VoxelWorld } | VoxelWorld,
  box: BoundingBox = HUMANOID,
): (point: Point) => boolean {
  const blocks = findStore(level) ?? storeOf((level as { world: VoxelWorld })?.world);
  requireBox(box);
  return (point) => {
    requirePoint(point, 'point');
    const [cellX, cellY, cellZ] = [Math.floor(point.x), Math.floor(point.y), Math.floor(point.z)];
    const middleAt = (y: number): Point => ({ x: cellX + 0.5, y, z: cellZ + 0.5 });
    const bottom = point.y - UNDER_ONE;
    // The box is let down from the point, or failing that from just above it, and must come to rest on the way.
    return [point.y, Math.min(point.y + FLOOR_DEPTH, cellY + UNDER_ONE)].some((top) => {
      const dropped = sweepBlocks(blocks, middleAt(top), middleAt(bottom), box);
      if (dropped === 0 || dropped === 1) return false;
      const feet = top + (bottom - top) * dropped;
      for (let y = Math.floor(feet - 0.01); y < feet + box.height; y++) {
        if (blocks.traitsAt(cellX, y, cellZ) & (Trait.LAVA | Trait.FIRE)) return false;
      }
      return true;
    });
  };
}

export const TargetPrediction: {
  /**
   * Where a lost target probably went: along its last velocity, as far as it could have gone since. The answer is
   * `lastSeenPos` if the sighting is incomplete, stale or of a target at rest, or if that point is not standable.
   */
  predictInterceptPosition(options: PredictionOptions): Point;
  /** Whether a ground mob could stand in a point's cell: room for its box, footing under it, and no lava or fire. */
  standableIn(level: { readonly world: VoxelWorld } | VoxelWorld, box?: BoundingBox): (point: Point) => boolean;
} = { predictInterceptPosition, standableIn };
