import { CLIMB_OVERSHOOT } from '@mobwise/world-core/internal';
import { gaitOf, workControls } from '../gaits';
import { HOP_PATIENCE } from '../gaits/on-foot';
import { leanOnWall, startsOnLadderTop } from '../gaits/on-ladder';
import type { MoveContext } from '../move-context';
import { defineMove, includeFloor, type Move } from './move';

const LILY_PAD_HEIGHT = 3 / 32;

/** A ledge that is higher than a climb reaches takes a hop from the ladder's top edge, so the mob first stands on that. */
function hopFromLadderTop(context: MoveContext): void {
  const { mob, segment } = context;
  if (mob.position.y > segment.from.y + 2 * CLIMB_OVERSHOOT) return;
  mob.steering.jump = true;
  if (!mob.onGround) leanOnWall(context, CLIMB_OVERSHOOT);
}

/** Up by more than the step height: by stairs, with a hop, or out of water. */
export const stepUp: Move = defineMove({
  bounds(swept, mob) {
    includeFloor(swept);
    // A hop peaks above its ledge, which is at least a step high.
    swept.maxY += Math.max(mob.jumpHeight - mob.stepHeight, 0);
  },

  approach(before) {
    // A mob that does not slow down for a dip skims over it, and meets the ledge in the air.
    if (before.from.y > before.to.y) before.overrun = 0;
  },

  steer(context) {
    const { motor, segment, mob } = context;
    // A hop can miss an opening that the body only just fits. A wall-climber then climbs to it.
    if (mob.mode === 'WALL_CLIMBER' && context.blockedTicks > 2 * HOP_PATIENCE) motor.setClinging(true);
    const gait = gaitOf(context);
    workControls(context, gait, true);
    const needsHop = segment.to.y - segment.from.y > CLIMB_OVERSHOOT && gait !== 'FREE' && gait !== 'AFLOAT';
    if (needsHop && startsOnLadderTop(context)) hopFromLadderTop(context);
    // A short swimmer rises first, or it would pass under the lily pad that it means to climb.
    const isUnderLedge = mob.position.y + mob.box.height < segment.to.y - LILY_PAD_HEIGHT;
    if (gait === 'AFLOAT' && isUnderLedge) motor.aim.copy(segment.from);
    motor.push();
  },
});
