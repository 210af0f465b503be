import type {
  GroundCapabilities,
  GroundSearchLimits,
  Influence,
  MobTraversalProfile,
  NavigationRequest,
} from '@mobwise/nav-core';
import { requestFault, resolveCapabilities, resolveLimits, resolveProfile } from '@mobwise/nav-core/internal';
import type { NavigationMode, Steerable } from '@mobwise/world-core';
import { isFinitePoint, SPRINT_FACTOR, storeOf } from '@mobwise/world-core/internal';
import { widestGap } from '../following/leap';

export interface ControllerOptions {
  /** Default: the entity's own. An amphibian may also keep to land or water, and a wall-climber to the ground. */
  readonly mode?: NavigationMode;
  readonly profile?: Partial<MobTraversalProfile>;
  /** `stepHeight` and `jumpHeight` default to the entity's, and may not exceed them. */
  readonly capabilities?: Partial<GroundCapabilities>;
  /** For one search. A goal beyond them is reached by a chain of searches. */
  readonly limits?: Partial<GroundSearchLimits>;
  readonly influences?: readonly Influence[];
  /** The `maxPathLength` up to which searches widen to get round an obstacle, before giving up. Default 1,024. */
  readonly maxDetour?: number;
  /** The share of the entity's speed to travel at, up to 1.3. Above 1 it sprints. Default 1. */
  readonly pace?: number;
  /** Whether to shut the doors that it opened, once through. Default false. */
  readonly closeDoors?: boolean;
  /** Whether to keep apart from the system's other mobs. Default true. */
  readonly keepApart?: boolean;
}

/** A controller's options, checked and with every default filled in. */
export interface Settings extends Required<Omit<ControllerOptions, 'pace'>> {
  readonly profile: MobTraversalProfile;
  readonly capabilities: GroundCapabilities;
  readonly limits: GroundSearchLimits;
  /** Whether costs that the blocks do not show shape this mob's routes, so that it must not cut across them. */
  readonly exact: boolean;
}

const DEFAULT_MAX_DETOUR = 1024;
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
  if (typeof pace === 'number' && pace >= MIN_PACE && pace <= SPRINT_FACTOR) return pace;
  throw new RangeError(`pace must be a number from ${MIN_PACE} to ${SPRINT_FACTOR}, not ${String(pace)}`);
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

function requireSwitch(name: string, value: boolean): boolean {
  if (typeof value === 'boolean') return value;
  throw new TypeError(`${name} must be true or false, not ${String(value)}`);
}

export function settingsOf(mob: Steerable, options: ControllerOptions): Settings {
  requireSteerable(mob);
  const { mode = mob.mode, profile, limits, influences = [], maxDetour = DEFAULT_MAX_DETOUR } = options;
  const capabilities = resolveCapabilities({
    ...options.capabilities,
    stepHeight: options.capabilities?.stepHeight ?? mob.stepHeight,
    jumpHeight: options.capabilities?.jumpHeight ?? mob.jumpHeight,
  });
  const { world, box } = mob;
  const start = { x: 0, y: storeOf(world).minY, z: 0 };
  const trial: NavigationRequest = { world, start, goal: start, box, mode, profile, capabilities, limits, influences };
  const fault = requestFault(trial);
  if (fault !== undefined) throw new RangeError(fault);
  if (typeof maxDetour !== 'number' || !(maxDetour >= 0)) {
    throw new RangeError(`maxDetour must be a number of 0 or more, not ${String(maxDetour)}`);
  }
  requireAbility(mob, mode, capabilities);
  const { costs, blockTerrain } = resolveProfile(profile);
  return {
    exact: influences.length > 0 || Object.keys(blockTerrain).length > 0 || (costs.WATER_BORDER ?? 0) !== 0,
    mode,
    profile: resolveProfile(profile),
    capabilities: Object.freeze(capabilities),
    limits: Object.freeze(resolveLimits(limits)),
    influences: Object.freeze([...influences]),
    maxDetour,
    closeDoors: requireSwitch('closeDoors', options.closeDoors ?? false),
    keepApart: requireSwitch('keepApart', options.keepApart ?? true),
  };
}
