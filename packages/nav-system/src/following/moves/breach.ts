import type { MoveContext } from '../move-context';
import { hasArrived } from './arrival';
import { defineMove, type Move } from './move';

/** How near to its node's height, in blocks, a leaping swimmer must come. It cannot steer in the air. */
const LEAP_TOLERANCE = 0.6;

function isLevel({ mob, segment }: MoveContext): boolean {
  return Math.abs(mob.position.y - segment.to.y) < LEAP_TOLERANCE;
}

/** Out of the water and into the air just over it. */
export const breach: Move = defineMove({
  isDone: (context, cutsCorner) => hasArrived(context, cutsCorner, isLevel),
  isFlight: () => true,
});
