import type { Goal, PathNode } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';

export type ReplanReason =
  | 'NEW_TARGET'
  /** An edit touched the route, or may have freed a blocked mob. */
  | 'BLOCK_CHANGE'
  /** The next leg of a chain of partial routes, or a wider search for it. */
  | 'PARTIAL_CONTINUATION'
  | 'SHED_RETRY'
  /** The mob was moved or fell off its route, or could not get on to a new one. */
  | 'OFF_ROUTE'
  | 'STALLED'
  | 'DOOR_REFUSED'
  | 'EDIT_REFUSED'
  /** By `replan`, by `configure`, or because the mob changed its size. */
  | 'REQUESTED';

/** How things stood when a search was sent. Its answer is judged against this. */
export interface PathQuery {
  readonly reason: ReplanReason;
  readonly goal: Goal;
  /** The target's version. */
  readonly goalVersion: number;
  /** The node of the mob's route that the search starts from. Undefined if it starts from the mob. */
  readonly seam: PathNode | undefined;
  /** Where the mob was. */
  readonly place: Point;
  readonly sentAt: number;
  /** The tick since which the mob has waited: `sentAt`, or that of the first request that this one replaced. */
  readonly waitingSince: number;
  /** The revision of the world's journal. */
  readonly revision: number;
}
