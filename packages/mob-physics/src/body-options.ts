import { type BoundingBox, type MobSpec, NavigationMode, type Point, type VoxelWorld } from '@mobwise/world-core';
import {
  DEFAULT_JUMP_HEIGHT,
  DEFAULT_STEP_HEIGHT,
  requireBox,
  requireChoice,
  requireNumber,
  WALKING_SPEED,
} from '@mobwise/world-core/internal';

export interface BodyOptions {
  readonly world: VoxelWorld;
  /** The centre of the box's bottom face. It is copied. */
  readonly position: Point;
  readonly box: BoundingBox;
  /** Default `'GROUND'`. */
  readonly mode?: NavigationMode | undefined;
  /** Top speed in blocks a tick, from 0.01 to 2. Default about 0.216, a walking player's. */
  readonly speed?: number | undefined;
  /** Default 0.6 blocks. */
  readonly stepHeight?: number | undefined;
  /** Default 1.25 blocks. A body with 0 never jumps. */
  readonly jumpHeight?: number | undefined;
  /**
   * Called when the body's controller wants a door, gate or trapdoor opened or shut, in place of the default, which is
   * `setDoor`. Change the world now or later, or return false to refuse.
   */
  readonly onDoor?: ((cell: Point, open: boolean) => unknown) | undefined;
}

const MAX_RISE = 16;

let lastBox: BoundingBox | undefined;

/** Bodies of one size that are made in a row share a box, which then stays in the processor's cache. */
function frozenCopy({ width, height }: BoundingBox): BoundingBox {
  if (lastBox?.width !== width || lastBox.height !== height) lastBox = Object.freeze({ width, height });
  return lastBox;
}

export function specOf({
  box,
  mode = NavigationMode.GROUND,
  speed = WALKING_SPEED,
  stepHeight = DEFAULT_STEP_HEIGHT,
  jumpHeight = DEFAULT_JUMP_HEIGHT,
}: BodyOptions): MobSpec {
  requireBox(box);
  requireChoice('mode', mode, Object.values(NavigationMode));
  return {
    box: frozenCopy(box),
    mode: NavigationMode[mode],
    speed: requireNumber('speed', speed, 0.01, 2),
    stepHeight: requireNumber('stepHeight', stepHeight, 0, MAX_RISE),
    jumpHeight: requireNumber('jumpHeight', jumpHeight, 0, MAX_RISE),
  };
}
