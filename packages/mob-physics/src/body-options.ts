import { type BoundingBox, type MobSpec, NavigationMode, type Point, type VoxelWorld } from '@mobwise/world-core';
import {
  DEFAULT_JUMP_HEIGHT,
  DEFAULT_STEP_HEIGHT,
  requireBox,
  requireChoice,
  requireNumber,
  speedOfAttribute,
  WALKING_SPEED,
} from '@mobwise/world-core/internal';
import type { EditHandlers } from './hands';
import type { Landing } from './landing';

export interface BodyOptions extends EditHandlers {
  readonly world: VoxelWorld;
  /** The centre of the box's bottom face. It is copied. */
  readonly position: Point;
  readonly box: BoundingBox;
  /** Default `'GROUND'`. */
  readonly mode?: NavigationMode | undefined;
  /** Top speed in blocks a tick, from 0.01 to 2. Default about 0.216, a walking player's. */
  readonly speed?: number | undefined;
  /**
   * The game's movement speed attribute, from 0.05 to 1, in place of `speed`: 0.23 for a zombie. The body then moves as
   * a mob does and not as a player: at about 2.16 times its square on land, and far more slowly in the air and in water.
   */
  readonly speedAttribute?: number | undefined;
  /** Default 0.6 blocks. */
  readonly stepHeight?: number | undefined;
  /** Default 1.25 blocks. A body with 0 never jumps. */
  readonly jumpHeight?: number | undefined;
  /** As in a mob's preset. `stepHeight` and `jumpHeight` default to these. */
  readonly capabilities?: { readonly stepHeight?: number; readonly jumpHeight?: number } | undefined;
  /** As in a mob's preset. With `walksOnLava`, the surface of lava is a floor. */
  readonly profile?: { readonly walksOnLava?: boolean; readonly floats?: boolean } | undefined;
  /** Called at the end of a tick in which the body landed from a fall of more than half a block. */
  readonly onLand?: ((landing: Landing) => void) | undefined;
  /**
   * Called when the body's controller wants a door, gate or trapdoor opened or shut, in place of the default, which is
   * `setDoor`. Change the world now or later, or return false to refuse.
   */
  readonly onDoor?: ((cell: Point, open: boolean) => unknown) | undefined;
}

/** What can change in a body's life. Whatever is left out stays as it is. */
export type BodyChanges = Partial<Pick<BodyOptions, 'box' | 'speed' | 'speedAttribute' | 'stepHeight' | 'jumpHeight'>>;

const MAX_RISE = 16;

let lastBox: BoundingBox | undefined;

/** Bodies of one size that are made in a row share a box, which then stays in the processor's cache. */
function frozenCopy({ width, height }: BoundingBox): BoundingBox {
  if (lastBox?.width !== width || lastBox.height !== height) lastBox = Object.freeze({ width, height });
  return lastBox;
}

function speedOf(speed: number | undefined, attribute: number | undefined): number {
  if (attribute === undefined) return requireNumber('speed', speed === undefined ? WALKING_SPEED : speed, 0.01, 2);
  if (speed !== undefined) throw new RangeError('Give a body either speed or speedAttribute, not both');
  return speedOfAttribute(requireNumber('speedAttribute', attribute, 0.05, 1));
}

export function specOf({
  box,
  mode = NavigationMode.GROUND,
  speed,
  speedAttribute,
  capabilities,
  stepHeight = capabilities?.stepHeight ?? DEFAULT_STEP_HEIGHT,
  jumpHeight = capabilities?.jumpHeight ?? DEFAULT_JUMP_HEIGHT,
}: Omit<BodyOptions, 'world' | 'position'>): MobSpec {
  requireBox(box);
  requireChoice('mode', mode, Object.values(NavigationMode));
  return {
    box: frozenCopy(box),
    mode: NavigationMode[mode],
    speed: speedOf(speed, speedAttribute),
    speedAttribute,
    stepHeight: requireNumber('stepHeight', stepHeight, 0, MAX_RISE),
    jumpHeight: requireNumber('jumpHeight', jumpHeight, 0, MAX_RISE),
  };
}
