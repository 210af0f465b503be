import { BANK_HEIGHT, FLOAT_HEIGHT, LADDER_SPEED_LIMIT, Region, Trait } from '@mobwise/world-core/internal';
import type { Drive } from './drive';
import { Hurdle } from './hurdle';
import { Leap } from './leap';
import { EXACT_REACH, type Leg } from './leg';

/** A node in open water or air may have no room to spare below it. */
const FREE_LIFT = 0.03;
/** A floater bobs. It aims this far under its node, so that it stays below a roof that the node only just clears. */
const BOB = 0.1;
/** Ticks for which a swimmer's vertical speed carries on. */
const FLUID_GLIDE = 3;
/** A climber keeps to its ladder until the floor that it steps off on to is this near. */
const STEP_OFF_HEIGHT = 0.6;
/** Ticks against an obstacle after which a mob tries a hop that its route did not call for. */
const HOP_PATIENCE = 3;
/** How much higher than its ledge a climber steps off a ladder. */
const LADDER_LIFT = 0.1;
/** Ticks without moving after which a mob backs off, and the most that it spends on that. */
const WEDGED_TICKS = 8;
const RETREAT_TICKS = 30;
const PAD_HEIGHT = 3 / 32;
const FLUID = Trait.WATER | Trait.LAVA;
/** Heights nearer than this are one. */
const LEVEL = 1e-4;

const underfoot = new Region();

/** Works the controls for one tick of a leg: on foot, afloat, on a ladder or in free flight. */
export class Gait {
  private readonly hurdle: Hurdle;
  private readonly leap: Leap;
  private blockedTicks = 0;
  private stillTicks = 0;
  /** Ticks left for going back to the start of the leg. */
  private retreat = 0;
  private hasRetreated = false;

  constructor(
    private readonly drive: Drive,
    private readonly leg: Leg,
  ) {
    this.hurdle = new Hurdle(drive, leg);
    this.leap = new Leap(drive, leg);
  }

  /** `yields` is for a mob that others are holding up. */
  advance(yields: boolean): void {
    const { drive, leg } = this;
    const { footing, aim } = drive;
    if (this.backsOff(yields)) return;
    const blocked = drive.blockedX || drive.blockedZ;
    // It has gone by the node without being done with it, and must come back.
    if (leg.ahead < 0 && drive.supported) leg.overrun = 0;
    const overrun = blocked ? 0 : leg.overrun;
    this.blockedTicks = blocked ? this.blockedTicks + 1 : 0;
    aim.x = leg.to.x + leg.directionX * overrun;
    aim.y = leg.to.y;
    aim.z = leg.to.z + leg.directionZ * overrun;

    if (footing.free) this.glide();
    else if (footing.inWater || footing.inLava) this.swim();
    else if (leg.movement === 'JUMP' && this.leap.underway) this.leap.steer();
    else if (footing.onLadder && this.needsLadder()) this.climb();
    else this.walk();
  }

  finishLeg(): void {
    this.retreat = 0;
    this.hasRetreated = false;
  }

  /** Comes to rest at the drive's `aim`, and stays afloat or on its ladder. */
  hold(floats: boolean): void {
    const { drive } = this;
    const { footing, mob } = drive;
    const { position, steering } = mob;
    this.blockedTicks = this.retreat = 0;
    if (footing.free) {
      drive.pushFreely();
      return;
    }
    if (footing.inWater || footing.inLava) {
      steering.jump = floats && this.isUnderSurface();
    } else if (footing.onLadder && !mob.onGround) {
      steering.cling = true;
      steering.sneak = (this.traitsAbove(0) & Trait.PLATFORM) === 0;
    }
    // In mid-air a mob with nowhere to go lets itself be carried, so knock-back runs its course.
    if (drive.supported || drive.aim.x !== position.x || drive.aim.z !== position.z) drive.pushAcross();
  }

  /** A mob that is wedged, as under the ledge that it meant to climb, goes back to the start of its leg, once. */
  private backsOff(yields: boolean): boolean {
    const { drive, leg } = this;
    const { position, steering } = drive.mob;
    this.stillTicks = drive.isStill && !yields ? this.stillTicks + 1 : 0;
    if (this.stillTicks === WEDGED_TICKS && !this.hasRetreated && leg.run > 0 && leg.run < 2) {
      this.retreat = RETREAT_TICKS;
      this.hasRetreated = true;
    }
    if (this.retreat === 0) return false;
    const away = Math.abs(leg.from.x - position.x) + Math.abs(leg.from.z - position.z);
    const isBack = away < EXACT_REACH && position.y > leg.from.y - 2 * BOB;
    this.retreat = isBack ? 0 : this.retreat - 1;
    drive.aim.copy(leg.from);
    steering.jump = !drive.mob.onGround && position.y < leg.from.y;
    if (drive.footing.free) drive.pushFreely();
    else this.push();
    return true;
  }

  private walk(): void {
    const { drive, leg } = this;
    const { position, steering, onGround, stepHeight } = drive.mob;
    const rise = leg.to.y - position.y;
    drive.brakesInAir = rise < -stepHeight;
    if (onGround && (leg.movement === 'STEP_UP' || rise > stepHeight || this.blockedTicks >= HOP_PATIENCE)) {
      this.hurdle.find();
      steering.jump =
        this.hurdle.callsForHop() || (rise > LEVEL && (this.hasRetreated || this.blockedTicks >= 2 * HOP_PATIENCE));
      // A sprinting jump lunges, which would carry the mob over a narrow ledge.
      if (steering.jump) steering.sprint = false;
      // After one full hop has missed, it jumps no higher than the opening.
      if (steering.jump && this.hurdle.isTight && this.blockedTicks > HOP_PATIENCE) {
        steering.y = Math.min((this.hurdle.top - position.y) / drive.mob.jumpHeight, 1);
      }
    }
    // Up to a ladder whose foot is out of reach.
    if (onGround && leg.movement === 'CLIMB' && rise > LEVEL && leg.distance < 0.5) steering.jump = true;
    if (rise < -LEVEL && leg.distance < 0.3) steering.sneak = this.isOnScaffolding();
    this.push();
  }

  private swim(): void {
    const { drive, leg, hurdle } = this;
    const { position, velocity, steering, onGround, stepHeight, box } = drive.mob;
    const blocked = this.blockedTicks > 0;
    let level = leg.movement === 'SWIM' ? leg.to.y - BOB : leg.to.y;
    if (leg.movement === 'STEP_UP' || this.blockedTicks >= HOP_PATIENCE) {
      hurdle.find();
      if (hurdle.top <= Math.max(leg.from.y, leg.to.y) + BANK_HEIGHT) level = Math.max(level, hurdle.top);
    }
    // Only a push against the bank lifts a swimmer out. Short of it, breaking the surface would end in a plunge.
    const surface = Math.floor(position.y + LEVEL) + 1 - Math.min(1 - FLOAT_HEIGHT, box.height / 2 + BOB);
    const skims = level > surface && leg.run > 0 && !blocked && (this.traitsAbove(1) & FLUID) === 0;
    const glide = (skims ? velocity.y : Math.min(0, velocity.y)) * FLUID_GLIDE;
    const wades = onGround && level - position.y <= stepHeight && leg.movement === 'WALK' && this.blockedTicks < 2;
    steering.jump = !wades && position.y + glide < (skims ? surface : level) - LEVEL;
    if (level < position.y - LEVEL && leg.distance < 0.3) steering.sneak = this.isOnScaffolding();
    // A short swimmer rises first, or it would pass under the lily pad that it means to climb.
    if (leg.movement === 'STEP_UP' && position.y + box.height < leg.to.y - PAD_HEIGHT) drive.aim.copy(leg.from);
    this.push();
  }

  private climb(): void {
    const { drive, leg } = this;
    const { position, steering } = drive.mob;
    const isCrossing = leg.run > 0 && leg.distance > 0.4;
    let level = leg.to.y;
    // It crosses before it drops, and a little high, or it would miss the ledge.
    if (isCrossing) level = Math.max(level, leg.from.y);
    const lift = isCrossing && this.blockedTicks === 0 && leg.to.y <= leg.from.y ? LADDER_LIFT : 0;
    if (leg.movement === 'STEP_UP' && (leg.to.y <= leg.from.y || position.y < leg.to.y - LEVEL)) {
      this.hurdle.find();
      level = Math.max(level, this.hurdle.top);
    }
    const rise = level - position.y;
    // `jump` is for hosts that have only keys; a Body goes by `y`, and so can stop level with a low doorway.
    steering.jump = rise > LEVEL || (rise > -LADDER_SPEED_LIMIT - LADDER_LIFT && leg.run > 0 && this.isOverDrop());
    steering.cling = true;
    steering.y = Math.max(-1, Math.min((rise + lift) / LADDER_SPEED_LIMIT, 1));
    steering.sprint = false;
    if (rise < -LEVEL && leg.distance < 0.3) steering.sneak = this.isOnScaffolding();
    if (rise > STEP_OFF_HEIGHT && leg.run > 0 && leg.ahead > leg.run / 2) drive.aim.copy(leg.from);
    this.push();
  }

  /** Whether a climber that slipped out of its cell would have nothing to catch it. */
  private isOverDrop(): boolean {
    return (this.traitsAbove(-1) & (Trait.CLIMBABLE | Trait.CUBE)) === 0;
  }

  /** Whether a mob in a ladder's cell needs the ladder, and is not just walking by. */
  private needsLadder(): boolean {
    const { leg } = this;
    const { onGround, position } = this.drive.mob;
    if (!onGround || leg.to.y - position.y > LEVEL) return true;
    return leg.movement === 'CLIMB' && leg.run > 0 && this.isOverDrop();
  }

  private glide(): void {
    const { drive, leg, hurdle } = this;
    const { position, steering } = drive.mob;
    const { aim, footing } = drive;
    aim.copy(leg.to);
    aim.y += FREE_LIFT;
    drive.coast = leg.coast;
    if (leg.movement === 'FALL' && steering.cling) aim.y = leg.from.y + FREE_LIFT;
    if (this.blockedTicks > 0) {
      hurdle.find();
      const mayRise = leg.movement === 'STEP_UP' ? BANK_HEIGHT : drive.mob.stepHeight;
      if (hurdle.top > position.y && hurdle.top <= Math.max(leg.from.y, leg.to.y) + mayRise) {
        aim.y = Math.max(aim.y, hurdle.top + FREE_LIFT);
      } else if (position.y > leg.to.y) {
        // It may be the lift that has brought the box against a lintel.
        aim.y = leg.to.y;
      }
    }
    steering.jump =
      footing.inWater && (leg.movement !== 'SWIM' || this.blockedTicks > 0) && aim.y > position.y + FREE_LIFT * 2;
    if (leg.to.y < position.y - 2 * FREE_LIFT && leg.distance < 0.3) steering.sneak = this.isOnScaffolding();
    drive.pushFreely();
  }

  private push(): void {
    const { drive } = this;
    if (drive.blockedX !== drive.blockedZ) drive.pushAlongWall();
    else drive.pushAcross();
  }

  /** Whether scaffolding is about to hold the mob up, above where its leg ends. */
  private isOnScaffolding(): boolean {
    const { y } = this.drive.mob.position;
    const floor = Math.floor(y + LEVEL);
    if (y - floor >= 0.2 || floor <= this.leg.to.y + LEVEL) return false;
    underfoot.enclose(this.drive.mob);
    underfoot.minY = floor - 1;
    underfoot.maxY = floor;
    return (underfoot.traits(this.drive.blocks) & Trait.PLATFORM) !== 0;
  }

  private isUnderSurface(): boolean {
    const { position, velocity, onGround, box } = this.drive.mob;
    if (this.traitsAbove(1) & FLUID) return true;
    const depth = position.y - Math.floor(position.y + LEVEL);
    const wades = onGround && box.height > 1 && this.drive.footing.inWater;
    return !wades && depth + Math.min(0, velocity.y * FLUID_GLIDE) < FLOAT_HEIGHT - BOB;
  }

  /** Of the cell this many above the feet's. */
  private traitsAbove(cells: number): number {
    const { x, y, z } = this.drive.mob.position;
    return this.drive.blocks.traitsAt(Math.floor(x) | 0, (Math.floor(y + LEVEL) | 0) + cells, Math.floor(z) | 0);
  }
}
