// For Mobwise's own packages. Nothing here is part of the released surface.
export { type BlockRegistry, FIRST_CUSTOM_STATE } from './blocks/block-registry';
export { SHAPE_OF_STATE, SHAPES } from './blocks/shapes';
export { parseState } from './blocks/state-text';
export { TRAITS_OF_STATE, Trait } from './blocks/traits';
export {
  AIR,
  type BlockProperties,
  blockOfState,
  propertyOf,
  UNLOADED,
  VANILLA_BLOCKS,
  vanillaBlock,
  withProperties,
} from './blocks/vanilla-blocks';
export {
  booleanFault,
  choiceFault,
  countFault,
  describe,
  type Fault,
  listFault,
  mustBe,
  numberFault,
  settingsFault,
} from './checks/faults';
export { nearestName } from './checks/nearest-name';
export {
  refuse,
  requireBoolean,
  requireChoice,
  requireCount,
  requireFinite,
  requireFunction,
  requireNumber,
  requireObject,
  requirePositive,
  requireTicks,
} from './checks/require';
export { FALLS, REPLACEABLE } from './digging/block-classes';
export { digTimeOf } from './digging/dig-time';
export { diggerFault, isToolName } from './digging/tools';
export { spellingsOf } from './entities/entity';
export {
  boxFault,
  CONTACT,
  distance,
  distanceSquared,
  isFinitePoint,
  requireBox,
  requirePoint,
  WORLD_LIMIT,
} from './geometry/point';
export { TimeSpan } from './geometry/time-span';
export { isMirror, markAsMirror } from './mirrors';
export { BoxQuery, isPlainColumn, NO_PLATFORMS } from './mobs/box-query';
export { breathFor, DIVE_RESERVE, isSubmerged } from './mobs/breath';
export { Footing } from './mobs/footing';
export {
  AIR_INERTIA,
  DRIFT_ACCELERATION,
  FALL_INERTIA,
  GRAVITY,
  type JumpArc,
  jumpSpeedFor,
  LADDER_SPEED_LIMIT,
  MAX_RUN_UP,
  NEGLIGIBLE_SPEED,
  PLAIN_INERTIA,
  SNEAK_FACTOR,
  SPRINT_FACTOR,
  SPRINT_JUMP_BOOST,
  speedOfAttribute,
  ticksInAir,
  WALKING_SPEED,
  WATER_INERTIA,
} from './mobs/motion';
export {
  BANK_HEIGHT,
  CEILING_GRIP_REACH,
  CLIMB_OVERSHOOT,
  continuesLadder,
  DEFAULT_JUMP_HEIGHT,
  DEFAULT_STEP_HEIGHT,
  EYE_SHARE,
  FLOAT_HEIGHT,
  HARMLESS_FALL,
  isClimbable,
  isOpenedByPlate,
  TRAMPLING_VOLUME,
  TRAPDOOR_HEIGHT,
  WALL_GRIP_REACH,
} from './mobs/movement';
export { SURFACE_OF_STATE, Surface } from './mobs/surfaces';
export { Vector } from './mobs/vector';
export {
  AIR_REFILL,
  EYE_LEVEL,
  FALLING_LEVEL,
  FULL_AIR,
  isHoldingBreath,
  waterLevelOf,
  waterNinthsAt,
} from './mobs/water';
export { DOUBLE_ZERO } from './numbers/double-zero';
export { randomFrom, scramble } from './numbers/seeded-random';
export { Colliders } from './queries/colliders';
export { castRay } from './queries/raycast';
export { sweepBlocks } from './queries/sweep';
export { BlockReader, type ShareCursor, type WorldShare } from './storage/block-reader';
export type { BlockStore, SectionStates } from './storage/block-store';
export { type CellBounds, overlaps } from './storage/cell-bounds';
export { UNPLAIN_SHIFT } from './storage/outline';
export { cellIndex, SECTION_CELLS } from './storage/section';
export { findStore, storeOf } from './voxel-world';
