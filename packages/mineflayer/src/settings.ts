import { EntityPathfinder, mobPreset } from '@mobwise/nav-core';
import type { ControllerOptions } from '@mobwise/nav-system';
import { VoxelWorld } from '@mobwise/world-core';
import { requireBoolean, requireNumber, requireObject } from '@mobwise/world-core/internal';
import { PLAYER } from './body/bot-body';

export interface NavigatorSettings
  extends Pick<ControllerOptions, 'capabilities' | 'profile' | 'limits' | 'influences' | 'maxDetour' | 'closeDoors'> {
  /** Whether to sprint while the bot has the food for it. Default true. A long jump takes a sprint regardless. */
  readonly sprint?: boolean;
}

export type Settings = Required<NavigatorSettings>;

export const DEFAULT_SETTINGS: Settings = {
  sprint: true,
  closeDoors: false,
  capabilities: mobPreset('player').capabilities,
  // A swim takes about three times as long as a sprint, and a player has no other reason to shun it.
  profile: { costs: { WATER: 2 } },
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

function merge(base: Settings, changes: NavigatorSettings): Settings {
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

let emptyWorld: VoxelWorld | undefined;

/** The planner checks a request before it looks at the signal, so a cancelled search is a check and no more. */
function requirePlannable({ capabilities, profile, limits, influences }: Settings): void {
  emptyWorld ??= new VoxelWorld();
  const origin = { x: 0, y: 0, z: 0 };
  const { status, reason } = new EntityPathfinder().findPath(
    { world: emptyWorld, start: origin, goal: origin, box: PLAYER.box, capabilities, profile, limits, influences },
    { signal: { aborted: true } },
  );
  if (status === 'INVALID_REQUEST') throw new RangeError(reason);
}

/** `base` with `changes` laid over it, field by field: `base` itself if there are none. Throws on a bad setting. */
export function checkedSettings(base: Settings, changes: NavigatorSettings): Settings {
  requireObject('settings', changes);
  if (Object.keys(changes).length === 0) return base;
  requireKnown('setting', changes, base);
  requireKnown('capability', changes.capabilities, base.capabilities);
  const settings = merge(base, changes);
  for (const name of ['sprint', 'closeDoors'] as const) requireBoolean(name, settings[name]);
  requireNumber('maxDetour', settings.maxDetour, 0);
  requirePlannable(settings);
  for (const name of ['stepHeight', 'jumpHeight', 'jumpGap'] as const) {
    const asked = settings.capabilities[name]!;
    if (asked > MOST[name]) throw new RangeError(`capabilities.${name} is ${asked}, but a bot manages ${MOST[name]}`);
  }
  return settings;
}
