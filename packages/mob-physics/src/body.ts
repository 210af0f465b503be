import {
  type BoundingBox,
  type NavigationMode,
  type Point,
  type Steerable,
  Steering,
  type VoxelWorld,
} from '@mobwise/world-core';
import {
  type BlockReader,
  FALL_INERTIA,
  Footing,
  GRAVITY,
  isClimbable,
  jumpSpeedFor,
  LADDER_SPEED_LIMIT,
  NEGLIGIBLE_SPEED,
  requireFunction,
  requirePoint,
  SNEAK_FACTOR,
  SPRINT_FACTOR,
  SPRINT_JUMP_BOOST,
  Surface,
  storeOf,
  Trait,
  Vector,
  WORLD_LIMIT,
} from '@mobwise/world-core/internal';
import { type BodyOptions, specOf } from './body-options';
import { Collision } from './collision';
import { canClimbOut, surfaceUnder, touchesCobweb } from './contacts';
import { applyCurrent } from './currents';
import { setDoor } from './doors';

// Speeds are in blocks a tick.
/** Bounds the blocks that one tick reads, whatever a host writes to `velocity`. */
const MAX_SPEED = 10;
const WATER_GRAVITY = GRAVITY / 16;
const LAVA_GRAVITY = GRAVITY / 4;
const SWIM_UP_ACCELERATION = 0.04;
const CLIMB_OUT_SPEED = 0.3;
const LADDER_CLIMB_SPEED = 0.2;
/** What gravity leaves of that. */
const LADDER_RISE = (LADDER_CLIMB_SPEED - GRAVITY) * FALL_INERTIA;
/** Ticks between the jumps of a body that holds `jump` down. */
const JUMP_COOLDOWN = 10;
/** What soul sand and honey leave of a body's speed each tick, and honey of its jump. */
const STICKY_FACTOR = 0.4;
const COBWEB_SIDEWAYS = 0.25;
const COBWEB_VERTICAL = 0.05;

// Shared by every body: one tick is over before the next begins.
const footing = new Footing();
const collision = new Collision();
const before = new Vector();

/** A box that moves through a world by the game's rules. Set its `steering`, or let a controller, and call `tick`. */
export class Body implements Steerable {
  readonly world: VoxelWorld;
  readonly box: BoundingBox;
  readonly mode: NavigationMode;
  readonly speed: number;
  readonly stepHeight: number;
  readonly jumpHeight: number;
  /** The centre of the box's bottom face. It changes in place; write to it to teleport. */
  readonly position: { x: number; y: number; z: number } = new Vector();
  /** In blocks a tick, after the last tick's friction and gravity. It changes in place; add to it for knock-back. */
  readonly velocity: { x: number; y: number; z: number } = new Vector();
  readonly steering: Steering = new Steering();
  /** Whether the last tick ended standing on something. */
  onGround = false;
  /** Whether the last tick began in water. */
  inWater = false;
  inLava = false;
  /** For the host to clear when the mob despawns, which closes its controller. */
  alive = true;

  private readonly blocks: BlockReader;
  private readonly jumpSpeed: number;
  private readonly onDoor: BodyOptions['onDoor'];
  private jumpCooldown = 0;
  private inCobweb = false;

  constructor(options: BodyOptions) {
    this.blocks = storeOf(options?.world);
    requirePoint(options.position, 'position');
    const spec = specOf(options);
    if (options.onDoor !== undefined) requireFunction('onDoor', options.onDoor);
    this.world = options.world;
    this.box = spec.box;
    this.mode = spec.mode;
    this.speed = spec.speed;
    this.stepHeight = spec.stepHeight;
    this.jumpHeight = spec.jumpHeight;
    this.jumpSpeed = jumpSpeedFor(spec.jumpHeight);
    this.onDoor = options.onDoor;
    this.position.x = options.position.x;
    this.position.y = options.position.y;
    this.position.z = options.position.z;
  }

  /** Moves the body by one tick of 50 ms. In a chunk that is not loaded it waits, and keeps its velocity. */
  tick(): void {
    const { blocks, position, velocity, steering } = this;
    this.requireSoundState();
    if (!blocks.isLoaded(Math.floor(position.x) | 0, Math.floor(position.z) | 0)) return;
    footing.read(blocks, this);
    this.inWater = footing.inWater;
    this.inLava = footing.inLava;
    if (footing.inWater && !footing.free) applyCurrent(blocks, footing, velocity);
    this.limitVelocity();

    if (!steering.jump) this.jumpCooldown = 0;
    else if (!footing.free) this.jump();
    this.push();
    if (footing.free) this.moveFreely();
    else if (footing.inWater || footing.inLava) this.moveInFluid();
    else this.moveInAir();
  }

  /** Opens or shuts a door, gate or trapdoor, through `onDoor` if the body has one. False if that was refused. */
  setDoor(cell: Point, open: boolean): boolean {
    return this.onDoor === undefined ? setDoor(this.world, cell, open) : this.onDoor(cell, open) !== false;
  }

  private requireSoundState(): void {
    const { position, velocity, steering } = this;
    // A body that has fallen out of the world falls for ever, so only x and z have a limit.
    const sum = position.y + velocity.x + velocity.y + velocity.z + steering.x + steering.y + steering.z;
    if (sum - sum === 0 && Math.abs(position.x) <= WORLD_LIMIT && Math.abs(position.z) <= WORLD_LIMIT) return;
    requirePoint(position, 'position');
    requirePoint(velocity, 'velocity');
    requirePoint(steering, 'steering');
  }

  private limitVelocity(): void {
    const { velocity } = this;
    const { x, y, z } = velocity;
    velocity.x = Math.abs(x) < NEGLIGIBLE_SPEED ? 0 : Math.max(-MAX_SPEED, Math.min(x, MAX_SPEED));
    velocity.y = Math.abs(y) < NEGLIGIBLE_SPEED ? 0 : Math.max(-MAX_SPEED, Math.min(y, MAX_SPEED));
    velocity.z = Math.abs(z) < NEGLIGIBLE_SPEED ? 0 : Math.max(-MAX_SPEED, Math.min(z, MAX_SPEED));
  }

  private jump(): void {
    const { velocity, steering } = this;
    if (this.jumpCooldown > 0) this.jumpCooldown--;
    if (footing.inWater || footing.inLava) {
      velocity.y += SWIM_UP_ACCELERATION;
    } else if (this.onGround && this.jumpCooldown === 0 && this.jumpSpeed > 0) {
      const isShort = steering.y > 0 && steering.y < 1 && !steering.cling;
      const speed = isShort ? jumpSpeedFor(steering.y * this.jumpHeight) : this.jumpSpeed;
      velocity.y = speed * (surfaceUnder(this.blocks, this) === Surface.HONEY ? STICKY_FACTOR : 1);
      this.jumpCooldown = JUMP_COOLDOWN;
      const effort = Math.sqrt(steering.x * steering.x + steering.z * steering.z);
      if (steering.sprint && effort > 0) {
        velocity.x += (steering.x / effort) * SPRINT_JUMP_BOOST;
        velocity.z += (steering.z / effort) * SPRINT_JUMP_BOOST;
      }
    }
  }

  private push(): void {
    const { velocity, steering } = this;
    const up = footing.free ? steering.y : 0;
    const effort = Math.sqrt(steering.x * steering.x + up * up + steering.z * steering.z);
    let gain = footing.acceleration / Math.max(effort, 1);
    if (steering.sprint && (footing.free || !(footing.inWater || footing.inLava))) gain *= SPRINT_FACTOR;
    if (steering.sneak) gain *= SNEAK_FACTOR;
    velocity.x += steering.x * gain;
    velocity.y += up * gain;
    velocity.z += steering.z * gain;
  }

  private moveFreely(): void {
    const { velocity } = this;
    this.move();
    velocity.x *= footing.inertia;
    velocity.y *= footing.inertia;
    velocity.z *= footing.inertia;
    if (footing.inWater && this.steering.jump) this.climbOutAtBank();
  }

  private moveInFluid(): void {
    const { velocity } = this;
    this.move();
    velocity.x *= footing.inertia;
    velocity.y = velocity.y * footing.inertia - (footing.inWater ? WATER_GRAVITY : LAVA_GRAVITY);
    velocity.z *= footing.inertia;
    this.climbOutAtBank();
  }

  private climbOutAtBank(): void {
    if ((collision.blockedX || collision.blockedZ) && canClimbOut(this.blocks, this, before)) {
      this.velocity.y = CLIMB_OUT_SPEED;
    }
  }

  private moveInAir(): void {
    const { blocks, position, velocity, steering } = this;
    if (footing.onLadder) this.holdLadder();
    this.move();
    if (
      (steering.jump || collision.blockedX || collision.blockedZ) &&
      isClimbable(blocks, Math.floor(position.x) | 0, Math.floor(position.y) | 0, Math.floor(position.z) | 0)
    ) {
      velocity.y = LADDER_CLIMB_SPEED;
    }
    velocity.x *= footing.inertia;
    velocity.y = (velocity.y - GRAVITY) * FALL_INERTIA;
    velocity.z *= footing.inertia;
  }

  private holdLadder(): void {
    const { position, velocity, steering } = this;
    const feet = this.blocks.traitsAt(
      Math.floor(position.x) | 0,
      Math.floor(position.y) | 0,
      Math.floor(position.z) | 0,
    );
    const holds = steering.sneak && (feet & Trait.PLATFORM) === 0;
    velocity.x = Math.max(-LADDER_SPEED_LIMIT, Math.min(velocity.x, LADDER_SPEED_LIMIT));
    if (steering.cling) velocity.y = Math.min(steering.y * LADDER_SPEED_LIMIT, LADDER_RISE);
    velocity.y = Math.max(velocity.y, holds ? 0 : -LADDER_SPEED_LIMIT);
    velocity.z = Math.max(-LADDER_SPEED_LIMIT, Math.min(velocity.z, LADDER_SPEED_LIMIT));
  }

  /** Moves by the velocity, and lets the blocks that were met act on it. */
  private move(): void {
    const { blocks, velocity, inCobweb } = this;
    const { wanted } = collision;
    before.y = this.position.y;
    wanted.x = velocity.x * (inCobweb ? COBWEB_SIDEWAYS : 1);
    wanted.y = velocity.y * (inCobweb ? COBWEB_VERTICAL : 1);
    wanted.z = velocity.z * (inCobweb ? COBWEB_SIDEWAYS : 1);
    if (inCobweb) velocity.x = velocity.y = velocity.z = 0;
    collision.moveBody(blocks, this);
    this.onGround = collision.blockedY && wanted.y < 0;
    this.inCobweb =
      (collision.traits & Trait.COBWEB) !== 0 && this.mode !== 'WALL_CLIMBER' && touchesCobweb(blocks, this);

    const surface = footing.free ? Surface.PLAIN : surfaceUnder(blocks, this);
    if (collision.blockedX) velocity.x = 0;
    if (collision.blockedZ) velocity.z = 0;
    if (collision.blockedY) {
      velocity.y = surface === Surface.SLIME && this.onGround && !this.steering.sneak ? -velocity.y : 0;
    }
    if (surface === Surface.SOUL_SAND || surface === Surface.HONEY) {
      velocity.x *= STICKY_FACTOR;
      velocity.z *= STICKY_FACTOR;
    }
  }
}
