import type { MobSpec } from '@mobwise/world-core';
import {
  AIR_INERTIA,
  CONTACT,
  DEFAULT_JUMP_HEIGHT,
  DRIFT_ACCELERATION,
  FALL_INERTIA,
  GRAVITY,
  jumpSpeedFor,
  Region,
  SPRINT_FACTOR,
  WALKING_SPEED,
} from '@mobwise/world-core/internal';
import type { Drive } from './drive';
import type { Leg } from './leg';

/** A mob that can reach this near to the landing node jumps at once; any other runs on to the very edge. */
const GOOD_LANDING = 0.15;
/** A walking jump that falls further short of the node than this becomes a sprinting one. */
const POOR_LANDING = 0.35;
/** The air that a jump at walking speed crosses with room to spare, in blocks. More needs a sprinting run-up. */
const WALKING_LEAP = 1.5;

const underfoot = new Region();

/** The widest gap, in whole blocks, that a mob clears from a standing start on the last block before it. */
export function widestGap({ jumpHeight, speed }: MobSpec): number {
  if (jumpHeight < DEFAULT_JUMP_HEIGHT) return jumpHeight >= 0.5 ? 1 : 0;
  return speed >= 0.15 ? 3 : 2;
}

/** Jumps a gap: runs up, takes off as late as it must and no harder than it must, and steers to the landing. */
export class Leap {
  private readonly jumpSpeed: number;
  private sprinting = false;
  // What `countFlight` and `measureRange` work with.
  private riseSpeed = 0;
  private range = 0;

  constructor(
    private readonly drive: Drive,
    private readonly leg: Leg,
  ) {
    this.jumpSpeed = jumpSpeedFor(drive.mob.jumpHeight);
  }

  /** Whether the mob still has the gap before it or under it. */
  get underway(): boolean {
    return !this.drive.mob.onGround || this.leg.ahead > this.leg.run / 2;
  }

  steer(): void {
    if (this.drive.mob.onGround) this.runUp();
    else this.fly();
  }

  private runUp(): void {
    const { drive, leg } = this;
    const { mob } = drive;
    this.sprinting = leg.run - 1 - mob.box.width > WALKING_LEAP * Math.min(1, mob.speed / WALKING_SPEED);
    this.measureRange();
    const atEdge = !this.hasFloor();
    const canReach = leg.ahead <= leg.run && this.range >= leg.distance - GOOD_LANDING;
    if (canReach) this.sprinting = false;
    else if (atEdge) this.sprinting = this.range < leg.distance - POOR_LANDING;
    mob.steering.jump = canReach || atEdge;
    mob.steering.sprint = this.sprinting;
    drive.topSpeed = mob.speed * SPRINT_FACTOR;
    // A fast mob would sail over a short gap, and could not shed its speed in the air.
    if (canReach) drive.topSpeed *= Math.min(1, (leg.distance / this.range) ** 2);
    drive.pushAcross();
  }

  private fly(): void {
    const { drive, leg } = this;
    const { mob } = drive;
    this.riseSpeed = mob.velocity.y;
    const ticks = this.countFlight();
    mob.steering.sprint = this.sprinting;
    drive.topSpeed = Number.POSITIVE_INFINITY;
    drive.leastSpeed = Math.max(0, leg.ahead - GOOD_LANDING) / Math.max(1, ticks);
    drive.pushAcross();
  }

  /** The ticks for which a mob rising at `riseSpeed` stays above the landing. */
  private countFlight(): number {
    let height = this.drive.mob.position.y - this.leg.to.y;
    let speed = this.riseSpeed;
    let ticks = 0;
    while (speed > 0 || height + speed >= 0) {
      height += speed;
      speed = (speed - GRAVITY) * FALL_INERTIA;
      ticks++;
    }
    return ticks;
  }

  /** How far a walking jump would carry the mob if it took off now. */
  private measureRange(): void {
    const { drive, leg } = this;
    const { footing, mob } = drive;
    const drift = DRIFT_ACCELERATION * Math.max(1, mob.speed / WALKING_SPEED);
    let speed = drive.velocityX * leg.directionX + drive.velocityZ * leg.directionZ + footing.acceleration;
    this.range = speed;
    speed *= footing.inertia;
    this.riseSpeed = this.jumpSpeed;
    for (let ticks = this.countFlight(); ticks > 1; ticks--) {
      speed += drift;
      this.range += speed;
      speed *= AIR_INERTIA;
    }
  }

  /** The game moves a body down before it moves it along, so it may still jump on the tick after it leaves a floor. */
  private hasFloor(): boolean {
    const { blocks, mob } = this.drive;
    underfoot.enclose(mob);
    underfoot.maxY = underfoot.minY;
    underfoot.minY -= 0.01;
    underfoot.gather(blocks, Math.floor(mob.position.y + CONTACT) | 0);
    return underfoot.overlapsAnyShape();
  }
}
