import { gaitOf, workControls } from '../gaits';
import { hasArrived, isLevelWithNode } from './arrival';
import { defineMove, type Move } from './move';

/** A mob that passes its node faster than this, in blocks a tick, is plunging and has yet to come back up. */
const PLUNGE_SPEED = -0.8;

/** Down by more than the step height. */
export const fall: Move = defineMove({
  sprints: false,
  // A fall of 64 blocks plunges about 12.
  maxPlunge: 20,
  isDone: (context, cutsCorner) =>
    context.mob.velocity.y > PLUNGE_SPEED && hasArrived(context, cutsCorner, isLevelWithNode),
  isOneWay: (from, to, jumpHeight) => from.y - to.y > jumpHeight,

  steer(context) {
    const { motor, segment } = context;
    // A wall-climber crosses at its own height, and lets go once it is over the landing.
    if (segment.distance < 0.1) motor.setClinging(false);
    if (motor.clinging && motor.footing.free) motor.aim.y = segment.from.y;
    workControls(context, gaitOf(context), false);
    motor.push();
  },
});
