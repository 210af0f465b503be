import type { EndReason, NavigationOutcome } from '@mobwise/nav-system';

/** Why a trip ended: one of the controller's reasons, or something that befell the bot. */
export type TripEndReason =
  | EndReason
  | 'DISCONNECTED'
  | 'DIED'
  /** The server sent the bot to another dimension or world. */
  | 'WORLD_CHANGED'
  /** The entity that it followed or fled died or left its view. */
  | 'TARGET_GONE';

export interface TripOutcome extends Omit<NavigationOutcome, 'reason'> {
  readonly reason: TripEndReason;
  /** How many blocks the server let the bot dig, and how many it used. Both are given if it was allowed to do either. */
  readonly blocksDug?: number;
  readonly blocksPlaced?: number;
}

export const ARRIVED: TripOutcome = Object.freeze({ state: 'COMPLETED', reason: 'ARRIVED' });

export function cancelled(reason: TripEndReason): TripOutcome {
  return { state: 'CANCELLED', reason };
}

export function invalid(error: unknown): TripOutcome {
  return { state: 'FAILED', reason: 'INVALID_REQUEST', message: (error as Error).message };
}
