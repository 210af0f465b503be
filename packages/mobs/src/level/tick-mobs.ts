import { sufferSurroundings } from '../mob/damage';
import { continueDigging } from '../mob/edits';
import { turn } from '../mob/facing';
import type { Habitat } from '../mob/habitat';
import type { Mob } from '../mob/mob';
import { isAtRest } from './activation';

/** How many mobs tick together: few enough that what one step reads is still in the processor's cache for the next. */
const BATCH = 16;

/**
 * Ticks the mobs. Each decides where to go, turns that into a push, and then moves. A batch takes each of those steps
 * together, because in a short loop the mobs' waits for memory overlap. Mobs that are spawned meanwhile wait a tick.
 */
export function tickMobs(level: Habitat, mobs: readonly Mob[], farInterval: number): void {
  const { length } = mobs;
  for (let first = 0; first < length; first += BATCH) {
    const end = Math.min(first + BATCH, length);
    // A bit for each mob of the batch that is to move.
    let awake = 0;
    for (let i = first; i < end; i++) if (think(level, mobs[i]!, first / BATCH, farInterval)) awake |= 1 << (i - first);
    for (let i = first; i < end; i++) if ((awake >> (i - first)) & 1 && !mobs[i]!.isGone) steer(level, mobs[i]!);
    for (let i = first; i < end; i++) if ((awake >> (i - first)) & 1 && !mobs[i]!.isGone) mobs[i]!.body.tick();
    for (let i = first; i < end; i++) if ((awake >> (i - first)) & 1 && !mobs[i]!.isGone) settle(level, mobs[i]!);
  }
}

/**
 * Lets the mob think if it is its turn, and says whether its body is awake. A far body at rest wakes only for a thought.
 * `phase` spreads the batches' turns over the ticks.
 */
function think({ tick }: Habitat, mob: Mob, phase: number, farInterval: number): boolean {
  if (mob.isGone) return false;
  if (mob.isFrozen) {
    mob.thoughtAt = tick;
    return false;
  }
  if ((tick + phase) % mob.thinkInterval !== 0) return !(mob.isFar && isAtRest(mob));
  const elapsed = tick - mob.thoughtAt;
  mob.thoughtAt = tick;
  mob.thinkInterval = Math.max(mob.brain?.intervalTicks ?? 1, mob.isFar ? farInterval : 1);
  mob.think(elapsed);
  return true;
}

/** A controller calls the host's listeners, and one that throws must not cost the other mobs their tick. */
function steer(level: Habitat, mob: Mob): void {
  try {
    mob.steer();
  } catch (error) {
    level.settings.onError(error, mob);
  }
}

function settle(level: Habitat, mob: Mob): void {
  const { x, z } = mob.position;
  if (Math.floor(x) >> 4 !== mob.chunkX || Math.floor(z) >> 4 !== mob.chunkZ) level.file(mob);
  if (mob.digging !== undefined) continueDigging(mob, mob.digging);
  turn(mob);
  sufferSurroundings(mob);
}
