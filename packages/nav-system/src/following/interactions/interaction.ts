import type { PathNode } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import type { ControllerSettings } from '../../settings';
import type { Motor } from '../motor';
import type { PathSegment } from '../path-segment';

/** The host would not change a cell that is in the mob's way. */
export interface Refusal {
  readonly reason: 'DOOR_REFUSED' | 'EDIT_REFUSED';
  readonly cell: Point;
}

/**
 * Whether a mob may go on along its segment. While it is WAITING, the follower holds it at the segment's start.
 * STEERED means that the interaction has worked the controls itself, and OUTDATED that the route can no longer be taken.
 */
export type Passage = 'CLEAR' | 'WAITING' | 'STEERED' | 'OUTDATED' | Refusal;

/** What the events about digging and placing carry. */
export interface EditEvents {
  /** The world shows that a block has been dug. `block` is the state that was there. */
  dig: { readonly cell: Point; readonly block: string };
  /** The world shows that a block has been placed. */
  place: { readonly cell: Point; readonly block: string };
  /** The host refused an edit or never made it. The mob looks for a way that leaves the cell alone. */
  editRefused: { readonly cell: Point; readonly edit: 'dig' | 'place' };
}

export interface EditListener {
  add(type: keyof EditEvents, event: EditEvents[keyof EditEvents]): void;
}

/** What an interaction knows of its mob. */
export interface InteractionContext {
  readonly motor: Motor;
  /** Whether another mob is in or beside a cell. */
  isOccupied(cell: Point): boolean;
  /** Steers for one tick towards rest at a point, keeping to any ladder or water that holds the mob up. */
  holdAt(point: Point): void;
  /** The route, and the node of it that the mob is heading for. */
  readonly route: { readonly nodes: readonly PathNode[]; readonly index: number };
  readonly events: EditListener;
}

/** Something that a mob asks its host to do to the world so that it can pass, such as opening a door. */
export interface Interaction {
  /** Whether `work` and `tidyUp` have nothing to do until the next `prepare`, so that ticks may skip them. */
  readonly isIdle: boolean;
  /** Called before any other method, and again whenever the settings change. */
  configure(settings: ControllerSettings): void;
  /** Notes what is to be done for a segment. It is called again for the same one after an edit that it tolerates. */
  prepare(segment: PathSegment, next: PathNode | undefined): void;
  /** Does one tick of that work. */
  work(): Passage;
  /** Called on every tick, to undo what the mob has no more need of. `segment` is undefined if it has no route. */
  tidyUp(segment: PathSegment | undefined, next: PathNode | undefined): void;
  /** Whether the route is as good as it was after a change to this one cell, so that no search is needed. */
  toleratesEdit(cell: Point): boolean;
}
