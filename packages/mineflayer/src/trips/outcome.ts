import type { EndReason, NavigationOutcome } from '@mobwise/nav-system';

/** Why a trip ended: one of the controller's reasons, or something that befell the bot. */
export type TripEndReason =
  | EndReason
  | 'DISCONNECTED'
  | 'DIED'
  /** The server sent the bot to another dimension or world. */
  | 'WORLD_CHANGED'
  /** The entity that it followed died or left its view. */
  | 'TARGET_GONE';

export interface TripOutcome extends Omit<NavigationOutcome, 'reason'> {
  readonly reason: TripEndReason;
}

export function cancelled(reason: TripEndReason): TripOutcome {
  return { state: 'CANCELLED', reason };
}

export function invalid(error: unknown): TripOutcome {
  return { state: 'FAILED', reason: 'INVALID_REQUEST', message: (error as Error).message };
}
