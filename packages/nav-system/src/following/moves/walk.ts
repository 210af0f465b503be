import { gaitOf, workControls } from '../gaits';
import type { MoveContext } from '../move-context';
import { defineMove, type Move } from './move';

/** Whether a mob in shallow water can keep its feet on the bed. */
function wades({ mob, segment, blockedTicks }: MoveContext): boolean {
  // A mob that paddles just over the bed may be held there by a low lintel, so it lets itself settle.
  if (!mob.onGround) return blockedTicks > 0 && mob.position.y > Math.max(segment.from.y, segment.to.y);
  return segment.to.y - mob.position.y <= mob.stepHeight && blockedTicks < 2;
}

/** Level, or within the step height up or down. */
export const walk: Move = defineMove({
  startsFrom: 'AIR',
  isSteady: true,
  allowsShortcut: (footing) => !footing.inWater && !footing.free,

  steer(context) {
    const gait = gaitOf(context);
    workControls(context, gait, false);
    if (gait === 'AFLOAT' && wades(context)) context.mob.steering.jump = false;
    context.motor.push();
  },
});
