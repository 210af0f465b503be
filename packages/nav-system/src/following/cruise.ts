import type { Steerable } from '@mobwise/world-core';
import { DOUBLE_ZERO } from '@mobwise/world-core/internal';
import type { Motor } from './motor';
import { SAME_HEIGHT } from './move-context';
import type { PathSegment } from './path-segment';

/** The longest cruise, in ticks. */
export const MAX_CRUISE = 3;
/** A cruise ends this many blocks before a node, plus this many ticks' travel, which leaves room to brake or to turn. */
const NODE_ROOM = 0.3;
const BRAKING_TICKS = 1.5;
/** On a floor with more inertia than this, such as ice, a mob must brake much earlier. */
const MAX_INERTIA = 0.6;
/** A mob is still turning or gathering speed if its push is further than this from the one that would hold its velocity. */
const STEADY = 0.15;
/** How far a mob's place and velocity may be from those expected, in blocks and in blocks a tick. */
const TOLERANCE = 1e-3;

/**
 * Holds the push of a mob that is walking steadily along a level line, for a few ticks in which nothing else of its
 * controller is read. In a large crowd that reading is most of a tick. The cruise ends as soon as the mob is not
 * exactly where it should be, so a blow, a wall or a change of floor gets an answer on the next tick, as ever.
 */
export class Cruise {
  ticksLeft = 0;
  private sprints = false;
  private pushX = DOUBLE_ZERO;
  private pushZ = DOUBLE_ZERO;
  /** How far it moves in a tick, and the share of that which friction leaves as its velocity. */
  private stepX = DOUBLE_ZERO;
  private stepZ = DOUBLE_ZERO;
  private inertia = DOUBLE_ZERO;
  /** Where it should be when the next tick begins. */
  private x = DOUBLE_ZERO;
  private y = DOUBLE_ZERO;
  private z = DOUBLE_ZERO;

  /** Call it once a walk has been steered for this tick. It begins a cruise of up to `most` ticks, if it can. */
  begin(motor: Motor, segment: PathSegment, most: number): void {
    const { footing, power, mob } = motor;
    const { position, steering } = mob;
    const { inertia } = footing;
    if (footing.free || footing.inWater || footing.inLava || footing.onLadder || inertia > MAX_INERTIA) return;
    if (!mob.onGround || motor.blockedX || motor.blockedZ || steering.jump || steering.sneak || steering.cling) return;
    if (segment.isTight || Math.abs(segment.to.y - position.y) > SAME_HEIGHT) return;

    const stepX = motor.velocityX + steering.x * power;
    const stepZ = motor.velocityZ + steering.z * power;
    const speed = Math.sqrt(stepX * stepX + stepZ * stepZ);
    const ticks = Math.min((segment.ahead - NODE_ROOM) / speed - BRAKING_TICKS, most);
    this.pushX = (stepX * (1 - inertia)) / power;
    this.pushZ = (stepZ * (1 - inertia)) / power;
    if (!(ticks >= 1 && speed > 0) || Math.abs(this.pushX - steering.x) + Math.abs(this.pushZ - steering.z) > STEADY)
      return;
    this.ticksLeft = ticks | 0;
    this.sprints = steering.sprint;
    this.stepX = stepX;
    this.stepZ = stepZ;
    this.inertia = inertia;
    this.x = position.x + stepX;
    this.y = position.y;
    this.z = position.z + stepZ;
  }

  /** Steers for one tick of the cruise. False, with nothing changed but that the cruise is over, if it cannot. */
  steer({ position, velocity, steering, onGround }: Steerable): boolean {
    if (this.ticksLeft === 0) return false;
    const { stepX, stepZ, inertia } = this;
    const drift = Math.abs(position.x - this.x) + Math.abs(position.y - this.y) + Math.abs(position.z - this.z);
    const slip = Math.abs(velocity.x - stepX * inertia) + Math.abs(velocity.z - stepZ * inertia);
    if (!(drift + slip < TOLERANCE && onGround && velocity.y <= 0)) {
      this.stop();
      return false;
    }
    this.ticksLeft--;
    this.x += stepX;
    this.z += stepZ;
    steering.release();
    steering.x = this.pushX;
    steering.z = this.pushZ;
    steering.sprint = this.sprints;
    return true;
  }

  /** Call it whenever the route, the goal or the settings change. */
  stop(): void {
    this.ticksLeft = 0;
  }
}
