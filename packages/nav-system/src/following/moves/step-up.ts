import { gaitOf, workControls } from '../gaits';
import { defineMove, type Move } from './move';

const LILY_PAD_HEIGHT = 3 / 32;

/** Up by more than the step height: by stairs, with a hop, or out of water. */
export const stepUp: Move = defineMove({
  approach(before) {
    // A mob that does not slow down for a dip skims over it, and meets the ledge in the air.
    if (before.from.y > before.to.y) before.overrun = 0;
  },

  steer(context) {
    const { motor, segment, mob } = context;
    const gait = gaitOf(context);
    workControls(context, gait, true);
    // A short swimmer rises first, or it would pass under the lily pad that it means to climb.
    const isUnderLedge = mob.position.y + mob.box.height < segment.to.y - LILY_PAD_HEIGHT;
    if (gait === 'AFLOAT' && isUnderLedge) motor.aim.copy(segment.from);
    motor.push();
  },
});
