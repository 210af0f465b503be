import { type BoundingBox, NavigationMode, type Point, type VoxelWorld } from '@mobwise/world-core';
import { boxFault, describe, type Fault, findStore, settingsFault } from '@mobwise/world-core/internal';
import { type Influence, influencesFault } from '../influences/influences';
import { capabilitiesFault, GroundCapabilities, resolveCapabilities } from '../profiles/capabilities';
import { type MobTraversalProfile, profileFault } from '../profiles/profile';
import { goalFault, type HeightRange, placeFault } from './goal-faults';
import type { Goal } from './goals';
import { DEFAULT_LIMITS, type GroundSearchLimits, limitsFault, resolveLimits } from './limits';
import { editsWorld, type Terraform, terraformFault } from './terraform';

export interface NavigationRequest {
  readonly world: VoxelWorld;
  /** The centre of the bottom of the mob's box. */
  readonly start: Point;
  readonly goal: Goal;
  readonly box: BoundingBox;
  /** Default GROUND. */
  readonly mode?: NavigationMode;
  /** Any member that `profile`, `capabilities` or `limits` leaves out takes its default. */
  readonly profile?: Partial<MobTraversalProfile>;
  readonly capabilities?: Partial<GroundCapabilities>;
  readonly limits?: Partial<GroundSearchLimits>;
  readonly influences?: readonly Influence[];
  /** Lets the route dig and place blocks. Without it, the world is taken as it is. */
  readonly terraform?: Terraform | undefined;
}

/** A request as it crosses to another thread, where the world is a reader. */
export type SearchRequest = Omit<NavigationRequest, 'world'>;

export function modeFault(mode: unknown): Fault {
  if (mode === NavigationMode.GROUND || Object.hasOwn(NavigationMode, mode as string)) return undefined;
  return `mode must be one of ${Object.keys(NavigationMode).join(', ')}, not ${describe(mode)}`;
}

function searchRequestFault(request: SearchRequest, world: HeightRange): Fault {
  return (
    placeFault('start', request.start, world) ??
    goalFault('goal', request.goal, world) ??
    boxFault(request.box) ??
    (request.mode === undefined ? undefined : modeFault(request.mode)) ??
    settingsFault('capabilities', request.capabilities, GroundCapabilities.STANDARD) ??
    settingsFault('limits', request.limits, DEFAULT_LIMITS) ??
    capabilitiesFault(resolveCapabilities(request.capabilities)) ??
    limitsFault(resolveLimits(request.limits)) ??
    profileFault(request.profile) ??
    (request.influences === undefined ? undefined : influencesFault(request.influences)) ??
    (request.terraform === undefined ? undefined : terraformFault(request.terraform, request.box, request.mode))
  );
}

/** Why a request is an INVALID_REQUEST, or undefined if it is sound. */
export function requestFault(request: NavigationRequest): Fault {
  const store = findStore(request?.world);
  if (store === undefined) return 'world must be a VoxelWorld';
  return store.isClosed ? 'world is closed' : searchRequestFault(request, store);
}

/** The default `maxVisited` of a question about reachability. */
const REACHABILITY_VISITS = 2 ** 20;

/** A sound request as `reachability` puts it: any route will do, however long. One that edits the world keeps its limits. */
export function withoutLengthLimit(request: NavigationRequest): NavigationRequest {
  if (editsWorld(request.terraform)) return request;
  const { limits } = request;
  const maxVisited = limits?.maxVisited ?? REACHABILITY_VISITS;
  return { ...request, limits: { ...limits, maxPathLength: Number.POSITIVE_INFINITY, maxVisited } };
}
