import { BANK_HEIGHT } from '@mobwise/world-core/internal';
import type { MoveContext } from '../move-context';
import { HOP_PATIENCE } from './on-foot';

/** How far above its node a free body aims, in blocks, since the node may have no room to spare below it. */
const LIFT = 0.03;

/** Works the controls of a mob that feels no gravity: a flyer, a fish, or a climber that clings to a wall. */
export function steerFreely(context: MoveContext, expectsLedge: boolean): void {
  const { motor, segment, mob, stepProbe } = context;
  const { from, to } = segment;
  const { position, steering } = mob;
  const { aim } = motor;
  aim.x = to.x;
  aim.y += LIFT;
  aim.z = to.z;
  motor.coast = segment.coast;
  // A node that is more than a cell up lies on top of something, which the mob must rise past before it crosses.
  if (
    to.y - from.y > 1 &&
    !Number.isInteger(to.y) &&
    to.y - position.y > LIFT &&
    mob.mode !== 'WALL_CLIMBER' &&
    segment.run < 2
  ) {
    aim.x = from.x;
    aim.z = from.z;
  }
  if (context.blockedTicks > 0) {
    stepProbe.find();
    // The way may lead through what the mob has met, as through a shelf. It lines up with its node before it goes over.
    const stepHeight = context.blockedTicks > 2 * HOP_PATIENCE ? mob.stepHeight : 0;
    const highest = Math.max(from.y, to.y) + (expectsLedge ? BANK_HEIGHT : stepHeight);
    if (stepProbe.top > position.y && stepProbe.top <= highest) {
      aim.y = stepProbe.isTight ? Math.max(to.y, stepProbe.top) : Math.max(aim.y, stepProbe.top + LIFT);
    } else if (position.y > to.y) {
      // It may be the lift that has brought the box against a lintel.
      aim.y = to.y;
    }
  }
  steering.jump = motor.footing.inWater && aim.y > position.y + 2 * LIFT;
  if (to.y < position.y - 2 * LIFT) context.dropThroughScaffolding();
}
