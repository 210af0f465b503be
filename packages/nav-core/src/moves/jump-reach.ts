import {
  AIR_INERTIA,
  DRIFT_ACCELERATION,
  jumpSpeedFor,
  MAX_RUN_UP,
  PLAIN_INERTIA,
  SPRINT_FACTOR,
  SPRINT_JUMP_BOOST,
  speedOfAttribute,
  ticksInAir,
  WALKING_SPEED,
} from '@mobwise/world-core/internal';
import type { AgentType } from '../space/agent-type';

/** The widest gap that a body with a player's speed is trusted with, in whole blocks. */
const PLAYER_GAP = 3;
/** A jump to a landing up to this much higher, in blocks, counts as a level one. */
const LEVEL_ENOUGH = 0.25;

/**
 * The most air that a jump crosses, in blocks, from where the box leaves one floor to where it first touches the other.
 * `jumpGap` alone limits a level jump in the open. A higher landing or a roof cuts the flight short, and then the reach
 * is that of a sprint at the body's speed, or more for a body that claims a wider gap than a player manages.
 *
 * @param headroom How far the body can rise before it meets a roof.
 */
export function jumpReach({ capabilities, span, width }: AgentType, rise: number, headroom: number): number {
  if (rise <= LEVEL_ENOUGH && headroom === Number.POSITIVE_INFINITY) return Number.POSITIVE_INFINITY;
  const { jumpHeight, jumpGap, speed = WALKING_SPEED, speedAttribute = 0 } = capabilities;
  const ticks = ticksInAir({ riseSpeed: jumpSpeedFor(jumpHeight), rise, headroom });
  if (ticks === 0) return Number.NEGATIVE_INFINITY;
  const movesAsMob = speedAttribute > 0;
  const push = SPRINT_FACTOR * (movesAsMob ? speedOfAttribute(speedAttribute) : speed) * (1 - PLAIN_INERTIA);
  const drift = SPRINT_FACTOR * DRIFT_ACCELERATION * (movesAsMob ? speedAttribute : 1);

  // The body runs up from rest at the centre of its place, and takes off on the tick after it has left the floor.
  let reach = -(span + width) / 2;
  let velocity = 0;
  for (let tick = 0; reach < 0 && tick < MAX_RUN_UP; tick++) {
    reach += velocity + push;
    velocity = (velocity + push) * PLAIN_INERTIA;
  }
  velocity += push + SPRINT_JUMP_BOOST;
  for (let tick = 0; tick < ticks; tick++) {
    reach += velocity;
    velocity = velocity * (tick === 0 ? PLAIN_INERTIA : AIR_INERTIA) + drift;
  }
  return reach * Math.max(jumpGap / PLAYER_GAP, 1);
}
