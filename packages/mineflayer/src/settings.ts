import { type DigOptions, mobPreset, type PlaceOptions, type Terraform } from '@mobwise/nav-core';
import { requestFault } from '@mobwise/nav-core/internal';
import type { ControllerOptions } from '@mobwise/nav-system';
import { type Digger, VoxelWorld } from '@mobwise/world-core';
import { refuse, requireBoolean, requireNumber, requireObject } from '@mobwise/world-core/internal';
import { PLAYER } from './player';

/** The planner's options for digging, without the tools and effects, which are the bot's own. */
export type DigSettings = Omit<DigOptions, keyof Digger>;

export interface PlaceSettings extends Omit<PlaceOptions, 'count' | 'block'> {
  /** The names of the items that it may place, best first. Default: dirt, cobblestone, netherrack and the like. */
  readonly blocks?: readonly string[];
  /** The most that one trip may place. Default: all that the bot has. */
  readonly count?: number;
}

export interface NavigatorSettings
  extends Pick<
    ControllerOptions,
    'capabilities' | 'profile' | 'limits' | 'influences' | 'maxDetour' | 'closeDoors' | 'sprintJump'
  > {
  /** Whether to sprint while the bot has the food for it. Default true. A long jump takes a sprint regardless. */
  readonly sprint?: boolean;
  /** Whether it may dig, with the best tool in its inventory. Default false. */
  readonly dig?: boolean | DigSettings;
  /** Whether it may bridge and tower, with blocks from its inventory. Default false. */
  readonly place?: boolean | PlaceSettings;
  /** Whether to keep its head above water between trips. Default false. */
  readonly stayAfloat?: boolean;
}

export type ResolvedSettings = Required<NavigatorSettings>;

/** Full blocks that do not fall, and that nobody will miss. */
const CHEAP_BLOCKS = [
  'dirt',
  'cobblestone',
  'cobbled_deepslate',
  'netherrack',
  'andesite',
  'diorite',
  'granite',
  'tuff',
];

export const DEFAULT_SETTINGS: ResolvedSettings = {
  sprint: true,
  sprintJump: false,
  closeDoors: false,
  dig: false,
  place: false,
  stayAfloat: false,
  capabilities: mobPreset('player').capabilities,
  // A swim takes about three times as long as a sprint, and a player has no other reason to shun it.
  profile: { costs: { FIRE: -1, WATER: 2 } },
  // One search spans a usual view distance, and gives up on a hopeless goal within a fraction of a second.
  limits: { maxPathLength: 256, maxVisited: 2 ** 18 },
  influences: [],
  maxDetour: 1024,
};

/** What a player's body manages. A wider gap needs a run-up that the planner does not look for. */
const MOST = { stepHeight: PLAYER.stepHeight, jumpHeight: PLAYER.jumpHeight, jumpGap: 3 };

function withoutUndefined<T extends object>(object: T | undefined): Partial<T> {
  return Object.fromEntries(Object.entries(object ?? {}).filter(([, value]) => value !== undefined)) as Partial<T>;
}

function merge(base: ResolvedSettings, changes: NavigatorSettings): ResolvedSettings {
  const { profile } = changes;
  return {
    ...base,
    ...withoutUndefined(changes),
    capabilities: { ...base.capabilities, ...withoutUndefined(changes.capabilities) },
    limits: { ...base.limits, ...withoutUndefined(changes.limits) },
    profile: {
      ...base.profile,
      ...withoutUndefined(profile),
      costs: { ...base.profile.costs, ...profile?.costs },
      blockTerrain: { ...base.profile.blockTerrain, ...profile?.blockTerrain },
    },
  };
}

function requireKnown(kind: string, given: object | undefined, known: object): void {
  const unknown = Object.keys(given ?? {}).find((name) => !Object.hasOwn(known, name));
  if (unknown === undefined) return;
  throw new RangeError(`There is no ${kind} "${unknown}"; there are ${Object.keys(known).join(', ')}`);
}

/** Which items the bot may place, and how many at most. */
export function supplyOf({ place }: ResolvedSettings): { blocks: readonly string[]; count: number } {
  const { blocks = place ? CHEAP_BLOCKS : [], count = Number.POSITIVE_INFINITY } =
    typeof place === 'object' ? place : {};
  return { blocks, count };
}

/** What the planner is asked for, given the bot's tools and how many blocks it can place. */
export function terraformOf({ dig, place }: ResolvedSettings, digger: Digger, count: number): Terraform | undefined {
  if (!dig && !place) return undefined;
  const { blocks: _, ...placeOptions } = typeof place === 'object' ? place : {};
  return {
    dig: dig ? { ...(dig === true ? {} : dig), ...digger } : undefined,
    place: place ? { ...placeOptions, count } : undefined,
  };
}

function requireEditing({ dig, place }: ResolvedSettings): void {
  for (const [name, value] of Object.entries({ dig, place })) {
    if (typeof value !== 'object' || value === null) requireBoolean(name, value as boolean);
  }
  if (typeof place !== 'object') return;
  const { blocks = [], count = 0 } = place;
  requireNumber('place.count', count, 0, Number.POSITIVE_INFINITY);
  if (!Array.isArray(blocks)) throw new TypeError("place.blocks must be an array of items' names");
}

let emptyWorld: VoxelWorld | undefined;

function requirePlannable(settings: ResolvedSettings): void {
  const { capabilities, profile, limits, influences } = settings;
  emptyWorld ??= new VoxelWorld();
  const origin = { x: 0, y: 0, z: 0 };
  const terraform = terraformOf(settings, {}, 0);
  const { box } = PLAYER;
  refuse(
    requestFault({
      world: emptyWorld,
      start: origin,
      goal: origin,
      box,
      capabilities,
      profile,
      limits,
      influences,
      terraform,
    }),
  );
}

/** `base` with `changes` laid over it, field by field: `base` itself if there are none. Throws on a bad setting. */
export function checkedSettings(base: ResolvedSettings, changes: NavigatorSettings): ResolvedSettings {
  if (Object.keys(requireObject('settings', changes)).length === 0) return base;
  requireKnown('setting', changes, base);
  requireKnown('capability', changes.capabilities, base.capabilities);
  const settings = merge(base, changes);
  for (const name of ['sprint', 'sprintJump', 'closeDoors', 'stayAfloat'] as const)
    requireBoolean(name, settings[name]);
  requireNumber('maxDetour', settings.maxDetour, 0, Number.POSITIVE_INFINITY);
  requireEditing(settings);
  requirePlannable(settings);
  for (const name of ['stepHeight', 'jumpHeight', 'jumpGap'] as const) {
    const asked = settings.capabilities[name]!;
    if (asked > MOST[name]) throw new RangeError(`capabilities.${name} is ${asked}, but a bot manages ${MOST[name]}`);
  }
  return settings;
}
