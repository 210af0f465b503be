import {
  AIR_INERTIA,
  CONTACT,
  DOUBLE_ZERO,
  FALL_INERTIA,
  GRAVITY,
  jumpSpeedFor,
  Region,
  SPRINT_FACTOR,
  WALKING_SPEED,
} from '@mobwise/world-core/internal';
import { gaitOf, workControls } from '../gaits';
import type { MoveContext } from '../move-context';
import { MAX_OVERRUN } from '../path-segment';
import { hangsAtNode, hasArrived } from './arrival';
import { defineMove, includeFloor, type Move } from './move';

/** A mob that can land this near to the node, in blocks, jumps at once. Any other runs on to the very edge. */
const GOOD_LANDING = 0.15;
/** A walking jump that would fall further short of the node than this becomes a sprinting one. */
const POOR_LANDING = 0.35;
/** The air that a jump at walking speed crosses with room to spare, in blocks. More needs a sprinting run-up. */
const WALKING_LEAP = 1.5;
/** A mob that has come this far into its run-up, in blocks, can no longer stop short of the edge. */
const POINT_OF_NO_RETURN = 0.2;

/** The figures of the jump being worked out. One object serves every mob. */
class Flight {
  /** The upward speed that it starts with. */
  riseSpeed = DOUBLE_ZERO;
  /** How far a walking jump would carry the mob if it took off now. */
  range = DOUBLE_ZERO;
}

const flight = new Flight();
const underfoot = new Region();

/** Across a gap. The mob runs up, takes off as late and as gently as it can, and steers to the landing. */
export const jump: Move = defineMove({
  startsFrom: 'FLOOR',
  givesWay: false,
  // A mob that is in the water has missed its landing.
  maxPlunge: 0.3,
  isOneWay: () => true,
  isDone: (context, cutsCorner) => hasArrived(context, cutsCorner, hangsAtNode),

  canStopNow({ motor, segment, mob }) {
    const isTakingOff = segment.ahead < segment.run - POINT_OF_NO_RETURN && segment.ahead > segment.run / 2;
    return motor.supported && !(mob.onGround && isTakingOff);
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
    const { motor, segment, mob } = context;
    const gait = gaitOf(context);
    const hasLanded = mob.onGround && segment.ahead <= segment.run / 2;
    if (hasLanded || gait === 'FREE' || gait === 'AFLOAT') {
      workControls(context, gait, false);
      motor.push();
      return;
    }
    if (mob.onGround) runUp(context);
    else steerToLanding(context);
    motor.pushAcross();
  },
});

function runUp(context: MoveContext): void {
  const { motor, segment, mob } = context;
  const { steering } = mob;
  measureRange(context);
  const atEdge = !hasFloor(context);
  const canReach = segment.ahead <= segment.run && flight.range >= segment.distance - GOOD_LANDING;
  steering.jump = canReach || atEdge;
  if (canReach) steering.sprint = false;
  else if (atEdge) steering.sprint = flight.range < segment.distance - POOR_LANDING;
  else steering.sprint = segment.run - 1 - mob.box.width > WALKING_LEAP * Math.min(1, mob.speed / WALKING_SPEED);
  motor.topSpeed = mob.speed * SPRINT_FACTOR;
  // A fast mob would sail over a short gap, and could not shed its speed in the air.
  if (canReach) motor.topSpeed *= Math.min(1, (segment.distance / flight.range) ** 2);
}

function steerToLanding(context: MoveContext): void {
  const { motor, segment, mob } = context;
  flight.riseSpeed = mob.velocity.y;
  mob.steering.sprint = motor.wasSprinting;
  motor.topSpeed = Number.POSITIVE_INFINITY;
  motor.leastSpeed = Math.max(0, segment.ahead - GOOD_LANDING) / Math.max(1, ticksInAir(context));
}

/** The ticks for which a mob that rises at `flight.riseSpeed` stays above the landing. */
function ticksInAir({ segment, mob }: MoveContext): number {
  let height = mob.position.y - segment.to.y;
  let speed = flight.riseSpeed;
  let ticks = 0;
  while (speed > 0 || height + speed >= 0) {
    height += speed;
    speed = (speed - GRAVITY) * FALL_INERTIA;
    ticks++;
  }
  return ticks;
}

/** Sets `flight.range`. */
function measureRange(context: MoveContext): void {
  const { motor, segment, mob } = context;
  const { footing } = motor;
  const drift = motor.footing.airAcceleration;
  let speed = motor.velocityX * segment.directionX + motor.velocityZ * segment.directionZ + footing.acceleration;
  flight.range = speed;
  speed *= footing.inertia;
  flight.riseSpeed = jumpSpeedFor(mob.jumpHeight);
  for (let ticks = ticksInAir(context); ticks > 1; ticks--) {
    speed += drift;
    flight.range += speed;
    speed *= AIR_INERTIA;
  }
}

/** The game moves a body down before it moves it along, so it may still jump on the tick after it leaves a floor. */
function hasFloor({ motor, mob }: MoveContext): boolean {
  underfoot.enclose(mob);
  underfoot.maxY = underfoot.minY;
  underfoot.minY -= 0.01;
  underfoot.gather(motor.blocks, Math.floor(mob.position.y + CONTACT) | 0);
  return underfoot.overlapsAnyShape();
}
