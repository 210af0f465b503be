import type { EditCosts, Goal, NavigationRequest } from '@mobwise/nav-core';
import { copyGoal, customGoalsOf, isPointGoal, mapCustomGoals, requestFault } from '@mobwise/nav-core/internal';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { type RequestKind, RequestKinds, type RequestSettings } from './request-kinds';

/** A valid request as it stood when it was made. Later changes to the caller's objects do not reach it. */
export interface Query {
  readonly world: VoxelWorld;
  readonly kind: RequestKind;
  readonly start: Point;
  readonly goal: Goal;
  /** False if all that is asked is whether the goal can be reached. */
  readonly wantsRoute?: false;
}

/** How far a target field reaches: in blocks travelled, and in places. */
export interface FieldLimits {
  readonly radius: number;
  readonly maxPlaces: number;
}

/** Always of one shape, which keeps the planner's reads of it fast. */
export function requestOf<World>(
  world: World,
  { box, mode, profile, capabilities, limits, influences, terraform }: RequestSettings,
  start: Point,
  goal: Goal,
): RequestSettings & { readonly world: World; readonly start: Point; readonly goal: Goal } {
  return { world, start, goal, box, mode, profile, capabilities, limits, influences, terraform };
}

/** What `buildTargetField` takes. The goal of a job that has field limits is a point. */
export function fieldRequestOf(
  settings: RequestSettings,
  goal: Goal,
  field: FieldLimits,
): RequestSettings & { readonly goal: Point } {
  const limits = { ...settings.limits, maxPathLength: field.radius, maxVisited: field.maxPlaces };
  return { ...settings, limits, goal: goal as Point };
}

function moduleFault({ influences, terraform }: NavigationRequest): string | undefined {
  const at = influences?.findIndex((each) => each.type === 'custom' && !URL.canParse(each.moduleUrl ?? '')) ?? -1;
  const lacksModule = (options: EditCosts | undefined): boolean =>
    !!options?.cost && !URL.canParse(options.moduleUrl ?? '');
  const part = lacksModule(terraform?.dig) ? 'dig' : lacksModule(terraform?.place) ? 'place' : undefined;
  if (at < 0 && part === undefined) return undefined;
  const field = at < 0 ? `terraform.${part}` : `influences[${at}]`;
  return `${field}.moduleUrl must be the absolute URL of a module that exports the cost function, for workers to run it`;
}

/** The goal without its functions, which workers import from their modules; or why workers cannot run it. */
function portableGoal(goal: Goal): Goal | string {
  const customs = isPointGoal(goal) ? undefined : customGoalsOf(goal);
  if (!customs?.length) return goal;
  if (customs.some(({ moduleUrl = '' }) => !URL.canParse(moduleUrl))) {
    return "A custom goal's moduleUrl must be the absolute URL of a module that exports it, for workers to run it";
  }
  try {
    return structuredClone(mapCustomGoals(goal, (custom) => ({ ...custom, functions: undefined as never })));
  } catch (error) {
    return `A custom goal must hold only data that can be copied to a worker: ${(error as Error).message}`;
  }
}

export class QueryReader {
  private readonly kinds: RequestKinds;

  constructor(private readonly forWorkers: boolean) {
    this.kinds = new RequestKinds(forWorkers);
  }

  /** The query, or why the request is invalid. `likely` is the kind of the same caller's last request. */
  read(request: NavigationRequest, likely?: RequestKind): Query | string {
    const fault = requestFault(request) ?? (this.forWorkers ? moduleFault(request) : undefined);
    if (fault !== undefined) return fault;
    const goal = this.forWorkers ? portableGoal(copyGoal(request.goal)) : copyGoal(request.goal);
    if (typeof goal === 'string') return goal;
    try {
      const { x, y, z } = request.start;
      const kind = this.kinds.of(request, likely);
      return { world: request.world, kind, start: { x, y, z }, goal };
    } catch (error) {
      return `${request.terraform ? 'terraform and ' : ''}influences must hold only data that can be copied to a worker: ${(error as Error).message}`;
    }
  }
}
