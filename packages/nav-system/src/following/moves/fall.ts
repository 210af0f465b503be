import { gaitOf, workControls } from '../gaits';
import { defineMove, type Move } from './move';

/** Down by more than the step height. */
export const fall: Move = defineMove({
  sprints: false,
  // A fall of 64 blocks plunges about 12.
  maxPlunge: 20,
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
