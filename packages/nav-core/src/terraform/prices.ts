import { WALKING_SPEED } from '@mobwise/world-core/internal';

// Edits are priced in time, and a route's cost is in blocks, so a tick costs what a player walks in it.

export function costOfTicks(ticks: number): number {
  return ticks * WALKING_SPEED;
}

/** On top of the digging itself: the game's pause between two blocks, and the time to stop, aim and walk on. */
export const DIG_OVERHEAD_TICKS = 10;
/** Backing up to an edge or jumping, the click, and something for the block that is used up. */
export const PLACE_TICKS = 20;
/** In blocks, for each run of edits that follows a walk. It lets a detour that takes a little longer win. */
export const RELUCTANCE = 4;
