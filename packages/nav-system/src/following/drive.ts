import type { Steerable } from '@mobwise/world-core';
import {
  type BlockReader,
  DOUBLE_ZERO,
  DRIFT_ACCELERATION,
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
/** A push below this along an axis says nothing about whether the axis is blocked. */
const FIRM_PUSH = 0.15;
/** Less movement than this share of a push is none. */
const CREEP = 0.01;
/** In blocks a tick: less than a body sinks through a cobweb. */
const STILL = 0.002;
/** Enough of a push to feel when a wall has ended. */
const LEAN = 0.3;

/** The workings of one push. One object serves every mob. */
class Push {
  /** The room to stop in. */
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
export class Drive {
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

  // The mob's velocity as physics will see it.
  velocityX: number = DOUBLE_ZERO;
  velocityZ: number = DOUBLE_ZERO;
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
  sense(cling: boolean): void {
    const { position, velocity, steering } = this.mob;
    const { last } = this;
    // A cobweb also takes a body's velocity, but lets it creep.
    const creep = this.footing.acceleration * CREEP;
    this.blockedX = velocity.x === 0 && Math.abs(steering.x) > FIRM_PUSH && Math.abs(position.x - last.x) < creep;
    this.blockedY = velocity.y === 0 && Math.abs(steering.y) > FIRM_PUSH && Math.abs(position.y - last.y) < creep;
    this.blockedZ = velocity.z === 0 && Math.abs(steering.z) > FIRM_PUSH && Math.abs(position.z - last.z) < creep;
    this.isStill =
      Math.abs(position.x - last.x) + Math.abs(position.y - last.y) + Math.abs(position.z - last.z) < STILL;
    last.copy(position);
    this.velocityX = Math.abs(velocity.x) < NEGLIGIBLE_SPEED ? 0 : velocity.x;
    this.velocityZ = Math.abs(velocity.z) < NEGLIGIBLE_SPEED ? 0 : velocity.z;
    this.leastSpeed = 0;
    this.sideSpeed = 0;
    this.coast = 0;
    this.brakesInAir = false;
    steering.release();
    steering.cling = cling;
    this.footing.read(this.blocks, this.mob);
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
  pushAlongWall(): void {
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
  pushFreely(): void {
    const { position, velocity, steering } = this.mob;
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
    const y = (dy * scale - (Math.abs(velocity.y) < NEGLIGIBLE_SPEED ? 0 : velocity.y)) / power;
    const z = (dz * scale + dx * side - this.velocityZ) / power;
    const effort = Math.max(1, Math.sqrt(x * x + y * y + z * z));
    steering.x = blockedX ? Math.max(-LEAN, Math.min((aim.x - position.x) / power, LEAN)) : x / effort;
    steering.y = blockedY ? Math.max(-LEAN, Math.min((aim.y - position.y) / power, LEAN)) : y / effort;
    steering.z = blockedZ ? Math.max(-LEAN, Math.min((aim.z - position.z) / power, LEAN)) : z / effort;
  }

  /** The highest speed from which the mob can still stop within `push.distance`. */
  private chooseSpeed(): void {
    const { footing } = this;
    const { distance } = push;
    const { steering } = this.mob;
    const sprints = steering.sprint && (footing.free || !(footing.inWater || footing.inLava));
    push.power = footing.acceleration * (sprints ? SPRINT_FACTOR : 1) * (steering.sneak ? SNEAK_FACTOR : 1);
    const top = Math.min(this.topSpeed, push.power / (1 - footing.inertia));
    // Friction brakes too; a third of what it takes at top speed is a safe average.
    let braking = push.power * BRAKING_EFFORT + ((1 - footing.inertia) * top) / 3;
    if (this.brakesInAir) braking = Math.min(braking, DRIFT_ACCELERATION);
    const stoppable = Math.sqrt((braking * braking) / 4 + 2 * braking * distance) - braking / 2;
    push.speed = Math.max(this.leastSpeed, Math.min(top, stoppable, distance));
  }
}
