import { SURFACE_OF_STATE, Surface } from '@mobwise/world-core/internal';
import type { MoveContext } from './move-context';

/**
 * In blocks a tick. A slower landing hardly bounces. A faster one may end a fall of over three blocks, which the game
 * does not soften for a body that sneaks, so the mob takes one bounce first.
 */
const SLOWEST_LANDING = 0.16;
const FASTEST_LANDING = 0.6;

/** Whether the mob comes down on slime at its node's height in this tick. Sneaking then saves seconds of bouncing. */
export function landsOnSlime({ mob, motor, segment }: MoveContext): boolean {
  const { position, velocity } = mob;
  if (velocity.y > -SLOWEST_LANDING || velocity.y < -FASTEST_LANDING) return false;
  if (position.y < segment.to.y || position.y + velocity.y > segment.to.y) return false;
  const floor = motor.blocks.stateAt(Math.floor(position.x), Math.floor(segment.to.y - 0.5), Math.floor(position.z));
  return SURFACE_OF_STATE[floor] === Surface.SLIME;
}
