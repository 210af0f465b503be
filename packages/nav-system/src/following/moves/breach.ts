import { gaitOf, workControls } from '../gaits';
import type { MoveContext } from '../move-context';
import { MAX_OVERRUN } from '../path-segment';
import { hasArrived } from './arrival';
import { defineMove, type Move } from './move';

/** How near to its node's height, in blocks, a leaping swimmer must come. It cannot steer in the air. */
const LEAP_TOLERANCE = 0.6;
/** How far under its node a swimmer aims if it dives straight back in, in blocks. A flat leap keeps more of its speed. */
const SKIM = 0.15;
/** The same before a sill. A leap barely clears one, so the swimmer stays in the water and pushes itself up against it. */
const UNDER_SILL = 0.5;
/** How near to its node the swimmer turns towards the sill, in blocks. */
const SILL_REACH = 0.25;

function isLevel({ mob, segment }: MoveContext): boolean {
  return Math.abs(mob.position.y - segment.to.y) < LEAP_TOLERANCE;
}

function leadsOverSill({ segment, nextStart }: MoveContext): boolean {
  return nextStart !== undefined && segment.nextY === segment.to.y;
}

/** Out of the water and into the air just over it. The swimmer does not brake for a leap, nor in one. */
export const breach: Move = defineMove({
  isFlight: () => true,

  isDone(context, cutsCorner) {
    const isAtSill = leadsOverSill(context) && context.segment.distance < SILL_REACH && isLevel(context);
    return isAtSill || hasArrived(context, cutsCorner, isLevel);
  },

  approach(before) {
    before.coast = MAX_OVERRUN;
  },

  steer(context) {
    const { motor, segment } = context;
    if (segment.from.y < segment.to.y) {
      if (leadsOverSill(context)) motor.aim.y -= UNDER_SILL;
      else if (segment.nextY < segment.to.y) motor.aim.y -= SKIM;
    }
    workControls(context, gaitOf(context), false);
    if (context.nextStart !== undefined) motor.coast = MAX_OVERRUN;
    motor.push();
  },
});
