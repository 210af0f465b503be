import {
  AIR_INERTIA,
  DRIFT_ACCELERATION,
  jumpSpeedFor,
  PLAIN_INERTIA,
  SPRINT_FACTOR,
  SPRINT_JUMP_BOOST,
  ticksInAir,
  WALKING_SPEED,
} from '@mobwise/world-core/internal';
import type { GroundCapabilities } from '../profiles/capabilities';

/** The share of its sprinting speed that a body has after a run-up of one block, from a standing start. */
const RUN_UP = 0.9;
/** The widest gap that a body with a player's speed is trusted with, in whole blocks. */
const PLAYER_GAP = 3;
/** A jump to a landing up to this much higher, in blocks, counts as a level one. */
const LEVEL_ENOUGH = 0.25;

/**
 * The most air that a jump crosses, in blocks, from where the box leaves one floor to where it first touches the other.
 * `jumpGap` alone limits a level jump in the open. A higher landing or a roof cuts the flight short, and then the reach
 * is a sprinting player's, or more for a body that claims a wider gap than a player manages.
 *
 * @param headroom How far the body can rise before it meets a roof.
 */
export function jumpReach({ jumpHeight, jumpGap }: GroundCapabilities, rise: number, headroom: number): number {
  if (rise <= LEVEL_ENOUGH && headroom === Number.POSITIVE_INFINITY) return Number.POSITIVE_INFINITY;
  const ticks = ticksInAir({ riseSpeed: jumpSpeedFor(jumpHeight), rise, headroom });
  let speed = RUN_UP * SPRINT_FACTOR * WALKING_SPEED + SPRINT_JUMP_BOOST;
  let reach = 0;
  for (let tick = 0; tick < ticks; tick++) {
    reach += speed;
    speed = speed * (tick === 0 ? PLAIN_INERTIA : AIR_INERTIA) + SPRINT_FACTOR * DRIFT_ACCELERATION;
  }
  return ticks === 0 ? Number.NEGATIVE_INFINITY : reach * Math.max(jumpGap / PLAYER_GAP, 1);
}
