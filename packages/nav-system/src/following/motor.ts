import type { Steerable } from '@mobwise/world-core';
import {
  type BlockReader,
  DOUBLE_ZERO,
  Footing,
  NEGLIGIBLE_SPEED,
  SNEAK_FACTOR,
  SPRINT_FACTOR,
  storeOf,
  Vector,
} from '@mobwise/world-core/internal';

/** The share of a full push that braking counts on, which leaves the rest for steering. */
const BRAKING_EFFORT = 0.8;
/** The most of a push that goes to cancelling a sideways slide. */
const MAX_SIDE_EFFORT = 0.9;
/** A weaker push along an axis is not used to tell whether that axis is blocked. */
const FIRM_PUSH = 0.15;
/** A mob that moves less than this share of its acceleration has not moved. */
const CREEP = 0.01;
/** In blocks a tick: less than a body sinks through a cobweb. */
const STILL = 0.002;
/** The push kept up against a wall, so that the mob moves on as soon as the wall ends. */
const LEAN = 0.3;

/** The figures of the push being worked out. One object serves every mob. */
class Push {
  /** The blocks left in which to stop. */
  distance = 0;
  /** The speed that full effort adds. */
  power = 0;
  /** The speed to reach. */
  speed = 0;
}

const push = new Push();

/**
 * Turns "be at this point" into a push. It knows the mob's acceleration and inertia, so it asks for exactly the push
 * that gives the wanted velocity: no overshoot on stone, and an early brake on ice or in the air.
 *
 * Its inputs are fields, because a double passed to a call that is not inlined is allocated.
 */
export class Motor {
  readonly blocks: BlockReader;
  readonly footing: Footing = new Footing();
  /** Where to come to rest. */
  readonly aim: Vector = new Vector();
  /** Not to be exceeded, in blocks a tick. */
  topSpeed: number = DOUBLE_ZERO;
  /** To be kept up even if the mob then cannot stop in time. */
  leastSpeed: number = DOUBLE_ZERO;
  /** Added at right angles to the way ahead: positive to the right of it. */
  sideSpeed: number = DOUBLE_ZERO;
  /** In free flight: how far beyond `aim` it may stop instead. */
  coast: number = DOUBLE_ZERO;
  /** Whether the mob will be in the air when it has to stop. */
  brakesInAir = false;
  /** Whether the last push along an axis met a wall. */
  blockedX = false;
  blockedY = false;
  blockedZ = false;
  /** Whether the last tick left the mob where it was. */
  isStill = false;
  /** Whether the mob sprinted on the last tick. */
  wasSprinting = false;
  /** Whether a wall-climber holds on. It outlasts the route, so that one which stops on a wall stays there. */
  clinging = false;

  // The mob's velocity as physics will see it.
  velocityX: number = DOUBLE_ZERO;
  velocityY: number = DOUBLE_ZERO;
  velocityZ: number = DOUBLE_ZERO;
  /** The speed that full effort added in the last push. */
  power: number = DOUBLE_ZERO;
  private readonly last = new Vector();

  constructor(readonly mob: Steerable) {
    this.blocks = storeOf(mob.world);
  }

  /** Whether something holds the mob up, so that it can choose where to go. */
  get supported(): boolean {
    const { footing } = this;
    return this.mob.onGround || footing.free || footing.inWater || footing.inLava || footing.onLadder;
  }

  /** Begins a tick: reads the mob, and lets go of every control but `cling`. */
  sense(): void {
    const { position, velocity, steering } = this.mob;
    const { last } = this;
    this.senseWalls();
    this.isStill =
      Math.abs(position.x - last.x) + Math.abs(position.y - last.y) + Math.abs(position.z - last.z) < STILL;
    last.copy(position);
    this.velocityX = Math.abs(velocity.x) < this.footing.negligibleSpeed ? 0 : velocity.x;
    this.velocityY = Math.abs(velocity.y) < NEGLIGIBLE_SPEED ? 0 : velocity.y;
    this.velocityZ = Math.abs(velocity.z) < this.footing.negligibleSpeed ? 0 : velocity.z;
    this.leastSpeed = 0;
    this.sideSpeed = 0;
    this.coast = 0;
    this.brakesInAir = false;
    this.wasSprinting = steering.sprint;
    steering.release();
    steering.cling = this.clinging;
    this.footing.read(this.blocks, this.mob);
  }

  setClinging(clinging: boolean): void {
    if (clinging === this.clinging) return;
    this.clinging = this.mob.steering.cling = clinging;
    this.footing.read(this.blocks, this.mob);
  }

  /** Pushes towards `aim` in whichever way suits the mob's footing. */
  push(): void {
    if (this.footing.free) this.pushFreely();
    else if (this.blockedX !== this.blockedZ) this.pushAlongWall();
    else this.pushAcross();
  }

  /** Pushes towards `aim` on the level. */
  pushAcross(): void {
    const { position, steering } = this.mob;
    const dx = this.aim.x - position.x;
    const dz = this.aim.z - position.z;
    push.distance = Math.sqrt(dx * dx + dz * dz);
    this.chooseSpeed();
    const { distance, power } = push;
    const { velocityX, velocityZ } = this;
    const forwardX = distance > 0 ? dx / distance : 1;
    const forwardZ = distance > 0 ? dz / distance : 0;
    // The slide is cancelled first: straying from the line is what drops a mob off a ledge.
    const slide = velocityZ * forwardX - velocityX * forwardZ;
    const side = Math.max(-MAX_SIDE_EFFORT, Math.min((this.sideSpeed - slide) / power, MAX_SIDE_EFFORT));
    const left = Math.sqrt(1 - side * side);
    const wanted = (push.speed - velocityX * forwardX - velocityZ * forwardZ) / power;
    const forward = Math.max(-left, Math.min(wanted, left));
    steering.x = forward * forwardX - side * forwardZ;
    steering.z = forward * forwardZ + side * forwardX;
  }

  /** Pushes along a wall that has stopped one axis, until the other is in line with `aim`. */
  private pushAlongWall(): void {
    const { position, steering } = this.mob;
    const dx = this.aim.x - position.x;
    const dz = this.aim.z - position.z;
    const offset = this.blockedX ? dz : dx;
    push.distance = Math.abs(offset);
    this.chooseSpeed();
    const wanted = (Math.sign(offset) * push.speed - (this.blockedX ? this.velocityZ : this.velocityX)) / push.power;
    const along = Math.max(-MAX_SIDE_EFFORT, Math.min(wanted, MAX_SIDE_EFFORT));
    const gap = (this.blockedX ? dx : dz) / push.power;
    const left = Math.sqrt(1 - along * along);
    const into = Math.max(-left, Math.min(gap, left));
    steering.x = this.blockedX ? into : along;
    steering.z = this.blockedX ? along : into;
  }

  /** Pushes towards `aim` along all three axes. An axis that is blocked gets only a lean, and the others the rest. */
  private pushFreely(): void {
    const { position, steering } = this.mob;
    const { aim, blockedX, blockedY, blockedZ } = this;
    const dx = blockedX ? 0 : aim.x - position.x;
    const dy = blockedY ? 0 : aim.y - position.y;
    const dz = blockedZ ? 0 : aim.z - position.z;
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    push.distance = distance + (blockedX || blockedY || blockedZ ? 0 : this.coast);
    this.chooseSpeed();
    const { power } = push;
    const scale = distance > 0 ? push.speed / distance : 0;
    const side = distance > 0 ? this.sideSpeed / distance : 0;
    const x = (dx * scale - dz * side - this.velocityX) / power;
    const y = (dy * scale - this.velocityY) / power;
    const z = (dz * scale + dx * side - this.velocityZ) / power;
    const effort = Math.max(1, Math.sqrt(x * x + y * y + z * z));
    steering.x = blockedX ? Math.max(-LEAN, Math.min((aim.x - position.x) / power, LEAN)) : x / effort;
    steering.y = blockedY ? Math.max(-LEAN, Math.min((aim.y - position.y) / power, LEAN)) : y / effort;
    steering.z = blockedZ ? Math.max(-LEAN, Math.min((aim.z - position.z) / power, LEAN)) : z / effort;
  }

  /**
   * An axis is blocked if the last push should have moved the mob along it, and did not. A push that only cancelled the
   * mob's speed leaves it standing too, but that is braking, not a wall.
   */
  private senseWalls(): void {
    const { position, velocity, steering } = this.mob;
    const { last, power } = this;
    // A cobweb also takes a body's velocity, but lets it creep.
    const creep = this.footing.acceleration * CREEP;
    // The speed that the mob should have had in the direction of its push, as a share of a full push.
    const drivenX = Math.abs(steering.x) + (Math.sign(steering.x) * this.velocityX) / power;
    const drivenY = Math.abs(steering.y) + (Math.sign(steering.y) * this.velocityY) / power;
    const drivenZ = Math.abs(steering.z) + (Math.sign(steering.z) * this.velocityZ) / power;
    this.blockedX =
      velocity.x === 0 && Math.min(Math.abs(steering.x), drivenX) > FIRM_PUSH && Math.abs(position.x - last.x) < creep;
    this.blockedY =
      velocity.y === 0 && Math.min(Math.abs(steering.y), drivenY) > FIRM_PUSH && Math.abs(position.y - last.y) < creep;
    this.blockedZ =
      velocity.z === 0 && Math.min(Math.abs(steering.z), drivenZ) > FIRM_PUSH && Math.abs(position.z - last.z) < creep;
  }

  /** Sets `push.speed` to the highest speed from which the mob can still stop within `push.distance`. */
  private chooseSpeed(): void {
    const { footing } = this;
    const { distance } = push;
    const { steering } = this.mob;
    const sprints = steering.sprint && (footing.free || !(footing.inWater || footing.inLava));
    push.power = footing.acceleration * (sprints ? SPRINT_FACTOR : 1) * (steering.sneak ? SNEAK_FACTOR : 1);
    this.power = push.power;
    const top = Math.min(this.topSpeed, push.power / (1 - footing.inertia));
    // Friction brakes too; a third of what it takes at top speed is a safe average.
    let braking = push.power * BRAKING_EFFORT + ((1 - footing.inertia) * top) / 3;
    if (this.brakesInAir) braking = Math.min(braking, footing.airAcceleration);
    const stoppable = Math.sqrt((braking * braking) / 4 + 2 * braking * distance) - braking / 2;
    push.speed = Math.max(this.leastSpeed, Math.min(top, stoppable, distance));
  }
}
