import {
  booleanFault,
  DEFAULT_JUMP_HEIGHT,
  DEFAULT_STEP_HEIGHT,
  type Fault,
  numberFault,
  WALKING_SPEED,
} from '@mobwise/world-core/internal';

/** What a mob may do on its way. Heights are in blocks, and every limit is inclusive. */
export interface GroundCapabilities {
  /** The highest rise that it walks up; at most 16. */
  readonly stepHeight: number;
  /** The highest rise that it jumps onto; at most 16. */
  readonly jumpHeight: number;
  /** The deepest drop that it takes; at most 1,024. */
  readonly maxFall: number;
  /** The deepest drop that it takes into water, where that is more than `maxFall`; at most 1,024. */
  readonly maxFallIntoWater?: number;
  /** Whether a mob that floats also swims under water, within its breath: through flooded passages and waterfalls. */
  readonly dive?: boolean;
  /** It also shuts a leaf that stands open across its way. An iron door opens only from a pressure plate. */
  readonly openDoors: boolean;
  readonly openGates: boolean;
  readonly openTrapdoors: boolean;
  /** Ladders, vines and scaffolding: both ways, or only one. */
  readonly climb: boolean | 'up' | 'down';
  /** The widest gap that it jumps, in whole blocks; at most 8. */
  readonly jumpGap: number;
  /** Its top speed in blocks a tick, which limits a jump upward or under a roof. Default: a walking player's. */
  readonly speed?: number;
  /** The game's movement speed attribute, in place of `speed`, for a body that moves as a mob does. 0 means none. */
  readonly speedAttribute?: number;
  /** Whether a wall-climber also crosses ceilings. */
  readonly ceilings: boolean;
}

const STANDARD: Required<GroundCapabilities> = Object.freeze({
  stepHeight: DEFAULT_STEP_HEIGHT,
  jumpHeight: DEFAULT_JUMP_HEIGHT,
  maxFall: 3,
  maxFallIntoWater: 0,
  dive: false,
  openDoors: false,
  openGates: false,
  openTrapdoors: false,
  climb: false,
  jumpGap: 0,
  speed: WALKING_SPEED,
  speedAttribute: 0,
  ceilings: false,
});

export const GroundCapabilities: { readonly STANDARD: GroundCapabilities } = Object.freeze({ STANDARD });

export function resolveCapabilities(given: Partial<GroundCapabilities> | undefined): Required<GroundCapabilities> {
  if (given == null || given === STANDARD) return STANDARD;
  return {
    stepHeight: given.stepHeight ?? STANDARD.stepHeight,
    jumpHeight: given.jumpHeight ?? STANDARD.jumpHeight,
    maxFall: given.maxFall ?? STANDARD.maxFall,
    maxFallIntoWater: given.maxFallIntoWater ?? STANDARD.maxFallIntoWater,
    dive: given.dive ?? STANDARD.dive,
    openDoors: given.openDoors ?? STANDARD.openDoors,
    openGates: given.openGates ?? STANDARD.openGates,
    openTrapdoors: given.openTrapdoors ?? STANDARD.openTrapdoors,
    climb: given.climb ?? STANDARD.climb,
    jumpGap: given.jumpGap ?? STANDARD.jumpGap,
    speed: given.speed ?? STANDARD.speed,
    speedAttribute: given.speedAttribute ?? STANDARD.speedAttribute,
    ceilings: given.ceilings ?? STANDARD.ceilings,
  };
}

export function sameCapabilities(a: GroundCapabilities, b: GroundCapabilities): boolean {
  return (
    a === b ||
    (a.stepHeight === b.stepHeight &&
      a.jumpHeight === b.jumpHeight &&
      a.maxFall === b.maxFall &&
      a.maxFallIntoWater === b.maxFallIntoWater &&
      a.dive === b.dive &&
      a.openDoors === b.openDoors &&
      a.openGates === b.openGates &&
      a.openTrapdoors === b.openTrapdoors &&
      a.climb === b.climb &&
      a.jumpGap === b.jumpGap &&
      a.speed === b.speed &&
      a.speedAttribute === b.speedAttribute &&
      a.ceilings === b.ceilings)
  );
}

export function capabilitiesFault(capabilities: Required<GroundCapabilities>): Fault {
  if (capabilities === STANDARD) return undefined;
  const { climb } = capabilities;
  return (
    numberFault('capabilities.stepHeight', capabilities.stepHeight, 0, 16) ??
    numberFault('capabilities.jumpHeight', capabilities.jumpHeight, 0, 16) ??
    numberFault('capabilities.maxFall', capabilities.maxFall, 0, 1024) ??
    numberFault('capabilities.maxFallIntoWater', capabilities.maxFallIntoWater, 0, 1024) ??
    booleanFault('capabilities.dive', capabilities.dive) ??
    numberFault('capabilities.jumpGap', capabilities.jumpGap, 0, 8) ??
    numberFault('capabilities.speed', capabilities.speed, 0) ??
    numberFault('capabilities.speedAttribute', capabilities.speedAttribute, 0) ??
    booleanFault('capabilities.openDoors', capabilities.openDoors) ??
    booleanFault('capabilities.openGates', capabilities.openGates) ??
    booleanFault('capabilities.openTrapdoors', capabilities.openTrapdoors) ??
    booleanFault('capabilities.ceilings', capabilities.ceilings) ??
    (climb === 'up' || climb === 'down' ? undefined : booleanFault('capabilities.climb', climb))
  );
}
