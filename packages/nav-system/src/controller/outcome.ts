import type { ControllerCounters } from '@mobwise/nav-metrics/internal';

/** The state that each way of ending leaves a controller in. */
const STATE_AFTER = {
  ARRIVED: 'COMPLETED',
  /** A search proved that no route exists. */
  UNREACHABLE: 'PARTIAL',
  /** The way on lies through chunks that are not loaded. */
  CHUNK_UNLOADED: 'PARTIAL',
  /** The widest search allowed got no nearer. The goal may yet be reachable. */
  GAVE_UP: 'PARTIAL',
  /** A partial plan was walked to its end. */
  PLAN_ENDED: 'PARTIAL',
  /** The mob could not move along its route, nor along another. */
  STALLED: 'STUCK',
  /** The host would not open a door, and there is no other way. */
  DOOR_REFUSED: 'STUCK',
  /** The host would not dig or place a block, and there is no other way. */
  EDIT_REFUSED: 'STUCK',
  INVALID_REQUEST: 'FAILED',
  SEARCH_FAILED: 'FAILED',
  /** By `cancel`, or by the signal given to `goto`. */
  CANCELLED: 'CANCELLED',
  /** Another goal or a plan took its place. Only `goto` reports this, as the mob travels on. */
  REPLACED: 'CANCELLED',
  /** The controller or its system was closed. */
  CLOSED: 'CANCELLED',
  /** The entity's `alive` became false. */
  REMOVED: 'CANCELLED',
} as const;
export type EndReason = keyof typeof STATE_AFTER;

/** How a navigation ended. */
export interface NavigationOutcome {
  readonly state: (typeof STATE_AFTER)[EndReason];
  readonly reason: EndReason;
  /** For FAILED: what was wrong with the request, or what the search threw. For PARTIAL: that blocks were too few. */
  readonly message?: string;
}

/** The event, and the counter, for each state that a navigation can end in. */
export const EVENT_OF = {
  COMPLETED: 'completed',
  PARTIAL: 'partial',
  STUCK: 'stuck',
  FAILED: 'failed',
  CANCELLED: 'cancelled',
} as const;

export function outcomeOf(reason: EndReason, message?: string): NavigationOutcome {
  const state = STATE_AFTER[reason];
  return message === undefined ? { state, reason } : { state, reason, message };
}

/** `travelled` is false if the mob was already at its goal when the navigation began. */
export function countOutcome(
  counters: ControllerCounters,
  { state, reason }: NavigationOutcome,
  travelled: boolean,
): void {
  if (state !== 'PARTIAL') counters.outcome(EVENT_OF[state], travelled);
  if (reason === 'GAVE_UP') counters.setback('gaveUp');
  else if (reason === 'CHUNK_UNLOADED') counters.setback('chunkUnloaded');
  else if (reason === 'DOOR_REFUSED') counters.setback('doorRefused');
  else if (reason === 'EDIT_REFUSED') counters.setback('editRefused');
}
