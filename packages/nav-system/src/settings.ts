import { isDeepStrictEqual } from 'node:util';
import type {
  GroundCapabilities,
  GroundSearchLimits,
  Influence,
  MobTraversalProfile,
  NavigationRequest,
  Terraform,
} from '@mobwise/nav-core';
import {
  editsWorld,
  isPresetCapabilities,
  mapEditOptions,
  needsExactFollowing,
  requestFault,
  resolveCapabilities,
  resolveLimits,
  resolveProfile,
} from '@mobwise/nav-core/internal';
import type { MobSpec, NavigationMode, Steerable } from '@mobwise/world-core';
import {
  DEFAULT_JUMP_HEIGHT,
  isFinitePoint,
  refuse,
  requireBoolean,
  requireCount,
  requireNumber,
  SPRINT_FACTOR,
  storeOf,
} from '@mobwise/world-core/internal';

export interface ControllerOptions {
  /** Default: the entity's own. An amphibian may also keep to land or water, and a wall-climber to the ground. */
  readonly mode?: NavigationMode;
  readonly profile?: Partial<MobTraversalProfile>;
  /** `stepHeight` and `jumpHeight` default to the entity's, and may not exceed them. A preset's step is lowered to fit. */
  readonly capabilities?: Partial<GroundCapabilities>;
  /** For one search. If you set `maxPathLength` or `maxVisited`, a far goal takes a chain of searches, and not one. */
  readonly limits?: Partial<GroundSearchLimits>;
  readonly influences?: readonly Influence[];
  /** Lets the mob dig and place. Each block that it places counts against `place.count`, until that is given anew. */
  readonly terraform?: Terraform | undefined;
  /** The `maxPathLength` up to which searches widen to get round an obstacle, before giving up. Default 1,024. */
  readonly maxDetour?: number;
  /** It walks to a point within this many blocks with no search, if the ground between is level and open. Default 0. */
  readonly directRange?: number;
  /** The share of the entity's speed to travel at, up to 1.3. Above 1 it sprints. Default 1. */
  readonly pace?: number;
  /** Whether a mob that sprints also jumps along open ground, which is about a quarter faster. Default false. */
  readonly sprintJump?: boolean;
  /** Whether to shut the doors that it opened, once through. Default false. */
  readonly closeDoors?: boolean;
  /** How long to wait for the host to open a door before going another way. It may be `Infinity`. Default 40. */
  readonly doorWaitTicks?: number;
  /** Whether to keep apart from the system's other mobs. Default true. */
  readonly keepApart?: boolean;
  /** Whether it keeps its head out of water while it has no route. Default: whether its profile floats. */
  readonly stayAfloat?: boolean;
}

/** A controller's options, checked and with every default filled in. */
export interface ControllerSettings extends Required<Omit<ControllerOptions, 'pace' | 'terraform'>> {
  /** Undefined unless the mob may dig or place. */
  readonly terraform: Terraform | undefined;
  readonly profile: MobTraversalProfile;
  readonly capabilities: GroundCapabilities;
  readonly limits: GroundSearchLimits;
  /** Whether costs that the blocks do not show shape this mob's routes, so that it must not cut across them. */
  readonly exact: boolean;
  /** The options as they were given, for `configure` to build on. */
  readonly options: ControllerOptions;
}

const DEFAULT_MAX_DETOUR = 1024;
const MAX_DIRECT_RANGE = 32;
const DEFAULT_DOOR_WAIT_TICKS = 40;
/** What a step in flowing water costs a body that moves as a mob does, and so swims more weakly than any current. */
const CURRENT_COST = 32;
const MIN_PACE = 0.05;

const MODES_WITHIN: Readonly<Record<NavigationMode, readonly NavigationMode[]>> = {
  GROUND: ['GROUND'],
  WATER: ['WATER'],
  FLYING: ['FLYING'],
  AMPHIBIOUS: ['AMPHIBIOUS', 'GROUND', 'WATER'],
  WALL_CLIMBER: ['WALL_CLIMBER', 'GROUND'],
};

/** Whether an entity of one mode can walk the routes of another. */
export function canTravel(own: NavigationMode, routes: NavigationMode): boolean {
  return MODES_WITHIN[own].includes(routes);
}

export function requirePace(pace: number): number {
  return requireNumber('pace', pace, MIN_PACE, SPRINT_FACTOR);
}

/** The widest gap, in whole blocks, that a mob clears from a standing start on the last block before it. */
function widestGap({ jumpHeight, speed, speedAttribute }: MobSpec): number {
  if (jumpHeight < DEFAULT_JUMP_HEIGHT) return jumpHeight >= 0.5 ? 1 : 0;
  // A mob gains almost no speed in the air, so it needs more on the ground than a player does.
  if (speedAttribute !== undefined) return speedAttribute >= 0.33 ? 3 : speedAttribute >= 0.2 ? 2 : 1;
  return speed >= 0.15 ? 3 : 2;
}

function requireSteerable(mob: Steerable): void {
  const sound =
    isFinitePoint(mob?.position) &&
    isFinitePoint(mob.velocity) &&
    typeof mob.steering?.release === 'function' &&
    Object.hasOwn(MODES_WITHIN, mob.mode) &&
    mob.speed > 0 &&
    mob.stepHeight >= 0 &&
    mob.jumpHeight >= 0;
  if (sound) return;
  throw new TypeError(
    'A controller drives a Body, or an entity with world, position, velocity, onGround, steering, box, mode, speed, stepHeight and jumpHeight',
  );
}

function requireAbility(mob: Steerable, mode: NavigationMode, capabilities: GroundCapabilities): void {
  if (!canTravel(mob.mode, mode)) {
    throw new RangeError(`mode is ${mode}, but the entity's is ${mob.mode}: give the entity mode '${mode}' too`);
  }
  const most = { stepHeight: mob.stepHeight, jumpHeight: mob.jumpHeight, jumpGap: widestGap(mob) };
  for (const name of ['stepHeight', 'jumpHeight', 'jumpGap'] as const) {
    if (capabilities[name] <= most[name]) continue;
    throw new RangeError(`capabilities.${name} is ${capabilities[name]}, but the entity manages only ${most[name]}`);
  }
  if ((capabilities.openDoors || capabilities.openGates || capabilities.openTrapdoors) && !mob.setDoor) {
    throw new RangeError('capabilities ask to open doors, gates or trapdoors, but the entity has no setDoor method');
  }
}

function requireHands(mob: Steerable, terraform: Terraform | undefined): void {
  for (const edit of ['dig', 'place'] as const) {
    if (terraform?.[edit] && !mob[edit])
      throw new RangeError(`terraform.${edit} needs an entity with a ${edit} method`);
  }
}

/** Adapts a profile to what the body can do. */
function fitProfile(profile: MobTraversalProfile, { walksOnLava, speedAttribute }: MobSpec): MobTraversalProfile {
  // A strider's profile on any other body swims the lava that it would have walked on.
  const sinksInLava = profile.walksOnLava === true && !walksOnLava;
  const isSweptAway = speedAttribute !== undefined && profile.costs.CURRENT === undefined;
  if (!sinksInLava && !isSweptAway) return profile;
  const costs = { ...profile.costs, ...(isSweptAway && { CURRENT: CURRENT_COST }) };
  return resolveProfile({ ...profile, costs, walksOnLava: profile.walksOnLava && walksOnLava === true });
}

export function settingsOf(mob: Steerable, options: ControllerOptions): ControllerSettings {
  requireSteerable(mob);
  const { mode = mob.mode, profile, limits, influences = [], terraform, maxDetour = DEFAULT_MAX_DETOUR } = options;
  const stepHeight = options.capabilities?.stepHeight ?? mob.stepHeight;
  const capabilities = resolveCapabilities({
    ...options.capabilities,
    stepHeight: isPresetCapabilities(options.capabilities) ? Math.min(stepHeight, mob.stepHeight) : stepHeight,
    jumpHeight: options.capabilities?.jumpHeight ?? mob.jumpHeight,
  });
  const { world, box } = mob;
  const start = { x: 0, y: storeOf(world).minY, z: 0 };
  const trial: NavigationRequest = {
    world,
    start,
    goal: start,
    box,
    mode,
    profile,
    capabilities,
    limits,
    influences,
    terraform,
  };
  refuse(requestFault(trial));
  requirePace(options.pace ?? 1);
  requireAbility(mob, mode, capabilities);
  requireHands(mob, terraform);
  const resolvedProfile = fitProfile(resolveProfile(profile), mob);
  return {
    exact: needsExactFollowing({ influences, profile }),
    options: { ...options },
    mode,
    profile: resolvedProfile,
    capabilities: Object.freeze(capabilities),
    limits: Object.freeze(resolveLimits(limits)),
    influences: Object.freeze([...influences]),
    terraform: editsWorld(terraform) ? mapEditOptions(terraform, (part) => ({ ...part })) : undefined,
    maxDetour: requireNumber('maxDetour', maxDetour, 0),
    directRange: requireNumber('directRange', options.directRange ?? 0, 0, MAX_DIRECT_RANGE),
    sprintJump: requireBoolean('sprintJump', options.sprintJump ?? false),
    closeDoors: requireBoolean('closeDoors', options.closeDoors ?? false),
    doorWaitTicks: requireCount('doorWaitTicks', options.doorWaitTicks ?? DEFAULT_DOOR_WAIT_TICKS, 1),
    keepApart: requireBoolean('keepApart', options.keepApart ?? true),
    stayAfloat: requireBoolean('stayAfloat', options.stayAfloat ?? resolvedProfile.floats),
  };
}

/** Whether two sets of settings give the same routes, and differ at most in how a route is walked. */
export function plansAlike(a: ControllerSettings, b: ControllerSettings): boolean {
  const forWalking = {
    options: undefined,
    closeDoors: undefined,
    directRange: undefined,
    doorWaitTicks: undefined,
    keepApart: undefined,
    sprintJump: undefined,
    stayAfloat: undefined,
  };
  return isDeepStrictEqual({ ...a, ...forWalking }, { ...b, ...forWalking });
}
