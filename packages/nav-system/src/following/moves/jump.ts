import { SPRINT_FACTOR } from '@mobwise/world-core/internal';
import { gaitOf, workControls } from '../gaits';
import { type MoveContext, SAME_HEIGHT } from '../move-context';
import { MAX_OVERRUN } from '../path-segment';
import { hangsAtNode, hasArrived } from './arrival';
import { JumpForecast } from './jump-forecast';
import { defineMove, includeFloor, type Move } from './move';

/** A mob that can land this near to the node, in blocks, jumps at once. Any other runs on to the very edge. */
const GOOD_LANDING = 0.15;
/** A walking jump that would fall further short of the node than this becomes a sprinting one. */
const POOR_LANDING = 0.35;
/** A mob sprints its run-up unless a walking one would carry it this far on to the landing, in blocks. */
const SAFE_MARGIN = 0.4;
/** A mob that has come this far into its run-up, in blocks, can no longer stop short of the edge. */
const POINT_OF_NO_RETURN = 0.2;

/** One object serves every mob. */
const forecast = new JumpForecast();

/** Across a gap. The mob runs up, takes off as late and as gently as it can, and steers to the landing. */
export const jump: Move = defineMove({
  startsFrom: 'FLOOR',
  givesWay: false,
  // A mob that is in the water has missed its landing.
  maxPlunge: 0.3,
  isOneWay: () => true,
  isDone: (context, cutsCorner) => hasArrived(context, cutsCorner, hangsAtNode),

  canStopNow(context) {
    const { motor, segment, mob } = context;
    const isTakingOff = mob.onGround && segment.ahead < segment.run - POINT_OF_NO_RETURN && !hasLanded(context);
    return motor.supported && !isTakingOff;
  },

  bounds(swept, mob) {
    includeFloor(swept);
    swept.maxY += mob.jumpHeight;
  },

  approach(before) {
    if (!before.continues) before.forbidCutting();
    else before.overrun = before.to.y === before.from.y ? MAX_OVERRUN : 0;
  },

  steer(context) {
    const { motor, mob } = context;
    const gait = gaitOf(context);
    if (hasLanded(context) || gait === 'FREE' || gait === 'AFLOAT') {
      workControls(context, gait, false);
      motor.push();
      return;
    }
    if (mob.onGround) runUp(context);
    else steerToLanding(context);
    motor.pushAcross();
  },
});

/** The last step of a run-up can end past the middle of a short gap, with `onGround` still set. That is no landing. */
function hasLanded(context: MoveContext): boolean {
  const { segment, mob } = context;
  return mob.onGround && segment.ahead <= segment.run / 2 && (segment.ahead <= 0 || forecast.hasFloor(context));
}

function runUp(context: MoveContext): void {
  const { motor, segment, mob } = context;
  const { steering } = mob;
  forecast.survey(context);
  const isAboveFloor = mob.position.y > segment.from.y + SAME_HEIGHT;
  const atEdge = !forecast.hasFloor(context) && !(isAboveFloor && forecast.canStop(context));
  if (!atEdge && forecast.canStop(context) && (isAboveFloor || !forecast.clearsAfterRunUp(context, true))) {
    // The mob goes to the start of its run-up. If none is enough, it waits there until the controller calls it stuck.
    motor.aim.copy(segment.from);
    return;
  }
  forecast.jumpNow(context);
  const canReach =
    segment.ahead <= segment.run && forecast.mayJumpHere && forecast.range >= segment.distance - GOOD_LANDING;
  steering.jump = canReach || atEdge;
  motor.topSpeed = mob.speed * SPRINT_FACTOR;
  if (canReach) {
    steering.sprint = false;
    // A fast mob would sail over a short gap, and could not shed its speed in the air.
    motor.topSpeed *= Math.min(1, (segment.distance / forecast.range) ** 2);
  } else if (atEdge) steering.sprint = forecast.range < segment.distance - POOR_LANDING;
  else steering.sprint = !forecast.clearsAfterRunUp(context, false) || forecast.margin < SAFE_MARGIN;
}

function steerToLanding(context: MoveContext): void {
  const { motor, segment, mob } = context;
  forecast.survey(context);
  mob.steering.sprint = motor.wasSprinting;
  motor.topSpeed = Number.POSITIVE_INFINITY;
  motor.leastSpeed = Math.max(0, segment.ahead - GOOD_LANDING) / Math.max(1, forecast.ticksLeft(context));
}
