import type { BoundingBox, NavigationMode, Point } from '@mobwise/world-core';
import { booleanFault, boxFault, describe, type Fault, listFault, numberFault } from '@mobwise/world-core/internal';
import { needsExactFollowing } from '../request/exact-following';
import { modeFault, type NavigationRequest } from '../request/navigation-request';
import { copyPoint, pointFault } from '../validation/points';
import { hasEdits, Movement, type PathNode, type PathResult, PathStatus, PathStop, withEdits } from './path-result';

/** A plan as it is stored. Every later release reads every earlier `version`. */
export interface NavigationPlanJson {
  /** 2 if any node has `dig` or `place`, so that a release which would ignore them refuses the plan. Otherwise 1. */
  readonly version: 1 | 2;
  readonly status: PathStatus;
  readonly stop: PathStop;
  readonly box: BoundingBox;
  readonly mode: NavigationMode;
  /** False if absent. */
  readonly exact?: boolean;
  readonly cost: number;
  readonly goal?: Point;
  readonly reason?: string;
  readonly nodes: readonly PathNode[];
}

/** What a plan keeps of its request. */
type PlannedFor = Pick<NavigationRequest, 'box' | 'mode' | 'profile' | 'influences'>;

function memberFault(field: string, value: string, members: object): Fault {
  return Object.hasOwn(members, value) ? undefined : `${field} cannot be ${describe(value)}`;
}

function cellFault(field: string, cell: Point): Fault {
  const fault = pointFault(field, cell);
  return (
    fault ?? ([cell.x, cell.y, cell.z].every(Number.isInteger) ? undefined : `${field} must have whole x, y and z`)
  );
}

function nodeFault(field: string, node: PathNode): Fault {
  return (
    pointFault(field, node) ??
    memberFault(`${field}.movement`, node.movement, Movement) ??
    listFault(`${field}.dig`, node.dig ?? [], cellFault) ??
    listFault(`${field}.place`, node.place ?? [], cellFault)
  );
}

function frozenNode({ x, y, z, movement, dig, place }: PathNode): PathNode {
  const node = { x, y, z, movement };
  return Object.freeze(dig || place ? withEdits(node, frozenCells(dig), frozenCells(place)) : node);
}

function frozenCells(cells: readonly Point[] | undefined): readonly Point[] {
  return Object.freeze((cells ?? []).map(copyPoint));
}

function jsonFault(json: NavigationPlanJson): Fault {
  if (json?.version !== 1 && json?.version !== 2)
    return `version is ${describe(json?.version)}, and this release reads versions 1 and 2`;
  return (
    memberFault('status', json.status, PathStatus) ??
    memberFault('stop', json.stop, PathStop) ??
    // An invalid request's box or mode may be the very thing that was wrong, so they are not checked.
    (json.status === 'INVALID_REQUEST' ? undefined : (boxFault(json.box) ?? modeFault(json.mode))) ??
    booleanFault('exact', json.exact ?? false) ??
    numberFault('cost', json.cost, 0, Number.MAX_VALUE) ??
    (json.goal === undefined ? undefined : pointFault('goal', json.goal)) ??
    listFault('nodes', json.nodes, nodeFault) ??
    (json.status === 'FOUND' && json.nodes.length === 0 ? 'nodes must not be empty in a FOUND plan' : undefined)
  );
}

/** A route to keep and replay. It is frozen, and holds nothing of the world. */
export class NavigationPlan {
  readonly status: PathStatus;
  /** What ended the search that made it. */
  readonly stop: PathStop;
  readonly found: boolean;
  readonly shed: boolean;
  /** The body that it was planned for. */
  readonly box: BoundingBox;
  readonly mode: NavigationMode;
  /**
   * Whether a follower must keep to the nodes and cut no corner, because the request had influences, or a profile with
   * its own `costs` or `blockTerrain`.
   */
  readonly exact: boolean;
  readonly nodes: readonly PathNode[];
  readonly cost: number;
  /** The first node, if there is a route. */
  readonly start: Point | undefined;
  /** The snapped goal, if there was a search. */
  readonly goal: Point | undefined;
  /** Why the request was invalid, or its search failed. */
  readonly reason: string | undefined;

  private constructor(fields: Omit<NavigationPlanJson, 'version'>) {
    const { status, stop, box, mode, exact, nodes, cost, goal, reason } = fields;
    this.status = status;
    this.stop = stop;
    this.found = status === 'FOUND';
    this.shed = status === 'SHED';
    this.box = Object.freeze({ width: box?.width, height: box?.height });
    this.mode = mode;
    this.exact = exact ?? false;
    this.nodes = Object.freeze(nodes.map(frozenNode));
    this.cost = cost;
    this.start = nodes[0] && copyPoint(nodes[0]);
    this.goal = goal && copyPoint(goal);
    this.reason = reason;
    Object.freeze(this);
  }

  /** Keeps the result of a request. */
  static from(request: PlannedFor, result: PathResult): NavigationPlan {
    const { status, stop, nodes, cost, goal } = result;
    const reason = result.reason ?? result.error?.message;
    return new NavigationPlan({
      status,
      stop,
      nodes,
      cost,
      goal,
      reason,
      box: request?.box,
      mode: request?.mode ?? 'GROUND',
      exact: needsExactFollowing(request ?? {}),
    });
  }

  /** Reads what `toJSON` gave, as an object or as text. Throws an error that names the field if it is damaged. */
  static fromJSON(json: unknown): NavigationPlan {
    const stored = (typeof json === 'string' ? JSON.parse(json) : json) as NavigationPlanJson;
    const fault = jsonFault(stored);
    if (fault !== undefined) throw new TypeError(`Not a navigation plan: ${fault}`);
    return new NavigationPlan(stored);
  }

  toJSON(): NavigationPlanJson {
    const { status, stop, box, mode, exact, cost, goal, reason, nodes } = this;
    return { version: nodes.some(hasEdits) ? 2 : 1, status, stop, box, mode, exact, cost, goal, reason, nodes };
  }
}
