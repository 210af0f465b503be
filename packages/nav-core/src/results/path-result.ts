import type { Point } from '@mobwise/world-core';

/** What a search produced. */
export const PathStatus = {
  FOUND: 'FOUND',
  /** The goal was not reached; the route ends as near to it as the search came. */
  PARTIAL: 'PARTIAL',
  CANCELLED: 'CANCELLED',
  TIMED_OUT: 'TIMED_OUT',
  /** See `reason`. */
  INVALID_REQUEST: 'INVALID_REQUEST',
  /** The pool was full. Keep the current route, and try again later. */
  SHED: 'SHED',
  /** See `error`. */
  FAILED: 'FAILED',
} as const;
export type PathStatus = keyof typeof PathStatus;

/** What ended a search, which decides whether trying again is worth anything. */
export const PathStop = {
  /** Exactly the FOUND results. */
  REACHED: 'REACHED',
  /** A proof that no route exists: no budget will ever reach this goal. */
  FRONTIER_EXHAUSTED: 'FRONTIER_EXHAUSTED',
  /** A budget, deadline or cancellation ended it with places still open. */
  FRONTIER_TRUNCATED: 'FRONTIER_TRUNCATED',
  /** It ran out of places only because `maxPathLength` withheld some. */
  LENGTH_BOUNDED: 'LENGTH_BOUNDED',
  /** It ran out of places only because chunks were not loaded. */
  CHUNK_UNLOADED: 'CHUNK_UNLOADED',
  /** Shed, invalid, failed, or replayed from a cache. */
  NOT_SEARCHED: 'NOT_SEARCHED',
} as const;
export type PathStop = keyof typeof PathStop;

/** How a node is entered. */
export const Movement = {
  /** Level, or within the step height up or down. */
  WALK: 'WALK',
  /** Up by more than the step height: by stairs, with a hop, or out of water. */
  STEP_UP: 'STEP_UP',
  /** Down by more than the step height. */
  FALL: 'FALL',
  /** Across a gap. */
  JUMP: 'JUMP',
  CLIMB: 'CLIMB',
  SWIM: 'SWIM',
  /** Out of the water and into the air just over it. */
  BREACH: 'BREACH',
  FLY: 'FLY',
} as const;
export type Movement = keyof typeof Movement;

/** A movement's index here is its code wherever routes are packed. */
export const MOVEMENTS = Object.keys(Movement) as readonly Movement[];

/** One step of a route: where the centre of the bottom of the box is, and how it got there. */
export interface PathNode extends Point {
  readonly movement: Movement;
  /** With `terraform`: the cells to dig, in order, before this node is entered. Absent if there are none. */
  readonly dig?: readonly Point[];
  /** The cells to fill after those have been dug. */
  readonly place?: readonly Point[];
}

export interface PathResult {
  readonly status: PathStatus;
  readonly stop: PathStop;
  readonly found: boolean;
  readonly shed: boolean;
  /** The first is the snapped start. Empty if nothing was searched. */
  readonly nodes: readonly PathNode[];
  /** The route's length in blocks, plus its terrain and influence costs and the price of its edits. */
  readonly cost: number;
  /** How many places were expanded. */
  readonly visited: number;
  /** The snapped goal: of several, the one reached or come nearest to. For a column or a flight, the route's end. */
  readonly goal: Point | undefined;
  /** For INVALID_REQUEST: what is wrong, naming the field. With `blocksNeeded`: the same in words. */
  readonly reason?: string;
  /** If the goal was missed for want of blocks to place: how many a route that reaches it takes. */
  readonly blocksNeeded?: number;
  /** For FAILED: what was thrown. */
  readonly error?: Error;
}

/** Whether a block is dug or placed on the way to this node. */
export function hasEdits(node: PathNode): boolean {
  return node.dig !== undefined || node.place !== undefined;
}

/** The node with these edits, of which it keeps only the lists that are not empty. */
export function withEdits(node: PathNode, dig: readonly Point[], place: readonly Point[]): PathNode {
  return { ...node, ...(dig.length > 0 && { dig }), ...(place.length > 0 && { place }) };
}

export function createResult(
  status: PathStatus,
  stop: PathStop,
  nodes: readonly PathNode[],
  cost: number,
  visited: number,
  goal: Point | undefined,
): PathResult {
  return { status, stop, found: status === 'FOUND', shed: status === 'SHED', nodes, cost, visited, goal };
}

const NO_NODES: readonly PathNode[] = Object.freeze([]);

/** The result of a request that never reached a search. */
export function unsearchedResult(status: PathStatus): PathResult {
  return createResult(status, 'NOT_SEARCHED', NO_NODES, 0, 0, undefined);
}

export function invalidResult(reason: string): PathResult {
  return { ...unsearchedResult('INVALID_REQUEST'), reason };
}

export function failedResult(thrown: unknown): PathResult {
  return { ...unsearchedResult('FAILED'), error: thrown instanceof Error ? thrown : new Error(String(thrown)) };
}

/** Kept on the global object, so that the ESM and CommonJS builds share the one instance. */
const SHED = Symbol.for('mobwise.path-result.shed');
const holder = globalThis as { [SHED]?: PathResult };
holder[SHED] ??= Object.freeze(unsearchedResult('SHED'));

export const PathResult: {
  /** The one answer to every search that was shed. */
  readonly SHED: PathResult;
} = Object.freeze({ SHED: holder[SHED] });
