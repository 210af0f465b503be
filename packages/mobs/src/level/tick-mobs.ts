import { isFinitePoint } from '@mobwise/world-core/internal';
import { sufferSurroundings } from '../mob/damage';
import { continueDigging } from '../mob/edits';
import { turn } from '../mob/facing';
import type { Habitat } from '../mob/habitat';
import type { Mob } from '../mob/mob';
import { isAtRest } from './activation';

/** How many mobs tick together: few enough that what one step reads is still in the processor's cache for the next. */
const BATCH = 16;
/**
 * A far mob makes this many ticks' moves at once. In a large level most of a move's time goes on fetching the mob from
 * memory, so the moves after the first cost about a third as much.
 */
const FAR_STRIDE = 4;

/**
 * Ticks the mobs. Each decides where to go, turns that into a push, and then moves. A batch takes each of those steps
 * together, because in a short loop the mobs' waits for memory overlap. Mobs that are spawned meanwhile wait a tick.
 */
export function tickMobs(level: Habitat, mobs: readonly Mob[], farInterval: number): void {
  const { tick } = level;
  const { length } = mobs;
  const stride = Math.min(FAR_STRIDE, farInterval);
  for (let first = 0; first < length; first += BATCH) {
    const end = Math.min(first + BATCH, length);
    // Each batch counts from another start, which spreads the thoughts and the far mobs' moves over the ticks.
    const beat = tick + first / BATCH;
    // A bit for each mob of the batch that is to make one move.
    let near = 0;
    for (let i = first; i < end; i++) {
      const mob = mobs[i]!;
      if (mob.isGone) continue;
      if (mob.isFrozen) {
        mob.thoughtAt = mob.movedAt = tick;
        continue;
      }
      if (beat % mob.thinkInterval === 0) think(level, mob, farInterval);
      if (!mob.isFar && mob.movedAt === tick - 1) near |= 1 << (i - first);
      else if (!mob.isFar || beat % stride === 0) catchUp(level, mob);
    }
    for (let i = first; i < end; i++) if ((near >> (i - first)) & 1) steer(level, mobs[i]!);
    for (let i = first; i < end; i++) if ((near >> (i - first)) & 1) move(level, mobs[i]!);
    for (let i = first; i < end; i++) if ((near >> (i - first)) & 1) settle(level, mobs[i]!);
  }
}

/** A mind catches its brain's errors, but a subclass may think without one. */
function think(level: Habitat, mob: Mob, farInterval: number): void {
  const elapsed = level.tick - mob.thoughtAt;
  mob.thoughtAt = level.tick;
  mob.thinkInterval = Math.max(mob.brain?.intervalTicks ?? 1, mob.isFar ? farInterval : 1);
  try {
    mob.think(elapsed);
  } catch (error) {
    level.settings.onError(error, mob);
  }
}

/** Makes the moves that a mob has missed. A body at rest sleeps, but for one move after each thought. */
function catchUp(level: Habitat, mob: Mob): void {
  const missed = level.tick - mob.movedAt;
  const hasThought = mob.thoughtAt > mob.movedAt;
  mob.movedAt = level.tick;
  for (let step = 0; step < missed && !mob.isFrozen; step++) {
    if (!(step === 0 && hasThought) && isAtRest(mob)) return;
    steer(level, mob);
    move(level, mob);
    settle(level, mob);
  }
}

/** A controller calls the host's listeners, and one that throws must not cost the other mobs their tick. */
function steer(level: Habitat, mob: Mob): void {
  try {
    if (!mob.isGone) mob.steer();
  } catch (error) {
    level.settings.onError(error, mob);
  }
}

/** A body throws if the host has written something that is no number. The mob is stopped, or else removed if it is nowhere. */
function move(level: Habitat, mob: Mob): void {
  try {
    if (!mob.isGone) mob.body.tick();
  } catch (error) {
    level.settings.onError(error, mob);
    if (!isFinitePoint(mob.velocity)) Object.assign(mob.velocity, { x: 0, y: 0, z: 0 });
    if (isFinitePoint(mob.position)) return;
    mob.cease();
    mob.remove();
  }
}

function settle(level: Habitat, mob: Mob): void {
  if (mob.isGone) return;
  mob.movedAt = level.tick;
  try {
    const { x, z } = mob.position;
    if (Math.floor(x) >> 4 !== mob.chunkX || Math.floor(z) >> 4 !== mob.chunkZ) level.file(mob);
    if (mob.digging !== undefined) continueDigging(mob, mob.digging);
    turn(mob);
    sufferSurroundings(mob);
  } catch (error) {
    level.settings.onError(error, mob);
  }
}
