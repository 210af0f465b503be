import {
  type BoundingBox,
  type DigOrder,
  type EditAnswer,
  type NavigationMode,
  type PlaceOrder,
  type Point,
  type Steerable,
  Steering,
  type VoxelWorld,
} from '@mobwise/world-core';
import {
  AIR_REFILL,
  type BlockReader,
  DOUBLE_ZERO,
  FALL_INERTIA,
  Footing,
  FULL_AIR,
  GRAVITY,
  HARMLESS_FALL,
  isClimbable,
  isHoldingBreath,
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
import { ACTIVE_TRAITS, applyBlockEffects, type Snare } from './block-effects';
import { type BodyChanges, type BodyOptions, specOf } from './body-options';
import { Collision } from './collision';
import { canClimbOut, makeRoom, surfaceUnder, touchesWater } from './contacts';
import { applyCurrent } from './currents';
import { setDoor, warnIfMirrored } from './doors';
import { Hands } from './hands';
import { landingOf } from './landing';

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
/** What soul sand, honey and slime leave of a body's speed each tick, and honey of its jump. */
const STICKY_FACTOR = 0.4;
/** Slime slows a body that bounces less than this, and leaves it a little more speed for a higher bounce. */
const SLIME_WALKING_BOUNCE = 0.1;
const SLIME_BOUNCE_SHARE = 0.2;
/** What lifts a strider that is under lava. */
const LAVA_BUOYANCY = 0.05;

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
  readonly speedAttribute: number | undefined;
  readonly walksOnLava: boolean;
  readonly stepHeight: number;
  readonly jumpHeight: number;
  /** The centre of the box's bottom face. It changes in place; write to it to teleport. */
  readonly position: { x: number; y: number; z: number } = new Vector();
  /** In blocks a tick, after the last tick's friction and gravity. It changes in place; add to it for knock-back. */
  readonly velocity: { x: number; y: number; z: number } = new Vector();
  readonly steering: Steering = new Steering();
  /** Whether the last tick ended standing on something. */
  onGround = false;
  /** Whether the last tick began in water, or ended a fall in it. */
  inWater = false;
  inLava = false;
  /** Blocks fallen so far. Set it to 0 with a teleport. */
  fallDistance: number = DOUBLE_ZERO;
  /** Ticks of breath left, of 300. A host that lets the mob breathe water keeps it full. */
  air: number = FULL_AIR;
  /** For the host to clear when the mob despawns, which closes its controller. */
  alive = true;

  private readonly blocks: BlockReader;
  private jumpSpeed: number;
  private readonly onDoor: BodyOptions['onDoor'];
  private readonly onLand: BodyOptions['onLand'];
  /** Made when it is first needed, since most bodies never dig or place. */
  private hands: Hands | undefined = undefined;
  private jumpCooldown = 0;
  private snare: Snare | undefined = undefined;

  constructor(options: BodyOptions) {
    this.blocks = storeOf(options?.world);
    requirePoint(options.position, 'position');
    const spec = specOf(options);
    if (options.onDoor !== undefined) requireFunction('onDoor', options.onDoor);
    if (options.onLand !== undefined) requireFunction('onLand', options.onLand);
    const { onDig, onPlace } = options;
    if (onDig !== undefined) requireFunction('onDig', onDig);
    if (onPlace !== undefined) requireFunction('onPlace', onPlace);
    if (onDig !== undefined || onPlace !== undefined) this.hands = new Hands(this, { onDig, onPlace });
    this.world = options.world;
    this.box = spec.box;
    this.mode = spec.mode;
    this.speed = spec.speed;
    this.speedAttribute = spec.speedAttribute;
    this.walksOnLava = options.profile?.walksOnLava === true;
    this.stepHeight = spec.stepHeight;
    this.jumpHeight = spec.jumpHeight;
    this.jumpSpeed = jumpSpeedFor(spec.jumpHeight);
    this.onDoor = options.onDoor;
    this.onLand = options.onLand;
    this.fallDistance = 0;
    this.position.x = options.position.x;
    this.position.y = options.position.y;
    this.position.z = options.position.z;
  }

  /** Moves the body by one tick of 50 ms. In a chunk that is not loaded it waits, and keeps its velocity. */
  tick(): void {
    const { blocks, position, velocity, steering } = this;
    this.requireSoundState();
    if (!blocks.isLoaded(Math.floor(position.x) | 0, Math.floor(position.z) | 0)) return;
    this.hands?.tick();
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
    this.breathe();
    if (this.onGround && this.fallDistance > 0) this.land();
  }

  /**
   * Changes the body's size, speed, step or jump, as growing up or a potion does. `speed` makes it move as a player does,
   * and `speedAttribute` as a mob does. A body that grows into a wall is moved clear, if there is room.
   */
  configure(changes: BodyChanges): void {
    const { box = this.box, stepHeight = this.stepHeight, jumpHeight = this.jumpHeight } = changes;
    const present = this.speedAttribute === undefined ? { speed: this.speed } : { speedAttribute: this.speedAttribute };
    const { speed, speedAttribute }: BodyChanges =
      (changes.speed ?? changes.speedAttribute) === undefined ? present : changes;
    const spec = specOf({ box, mode: this.mode, speed, speedAttribute, stepHeight, jumpHeight });
    const growth = spec.box.width - this.box.width;
    // An unchanged size keeps its object, so that a controller can tell a new one by identity.
    const isResized = growth !== 0 || spec.box.height !== this.box.height;
    Object.assign(this, spec, { box: isResized ? spec.box : this.box });
    this.jumpSpeed = jumpSpeedFor(spec.jumpHeight);
    if (growth > 0) makeRoom(this.blocks, this, growth);
  }

  /** Opens or shuts a door, gate or trapdoor, through `onDoor` if the body has one. False if that was refused. */
  setDoor(cell: Point, open: boolean): boolean {
    if (this.onDoor !== undefined) return this.onDoor(cell, open) !== false;
    warnIfMirrored(this.world);
    return setDoor(this.world, cell, open);
  }

  /** Starts to dig a block, through `onDig` if the body has one. */
  dig(cell: Point, order: DigOrder): EditAnswer {
    this.hands ??= new Hands(this, {});
    return this.hands.startDigging(cell, order);
  }

  /** Places a block, through `onPlace` if the body has one. */
  place(cell: Point, order: PlaceOrder): EditAnswer {
    this.hands ??= new Hands(this, {});
    return this.hands.place(cell, order);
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
    if ((footing.inWater || footing.inLava) && !(footing.inShallows && this.jumpSpeed > 0)) {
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
    if (footing.inLava && this.walksOnLava) velocity.y += LAVA_BUOYANCY;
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
    const { blocks, velocity, snare } = this;
    const { wanted } = collision;
    before.y = this.position.y;
    wanted.x = velocity.x;
    wanted.y = velocity.y;
    wanted.z = velocity.z;
    if (snare !== undefined) {
      wanted.x *= snare.sideways;
      wanted.y *= snare.vertical;
      wanted.z *= snare.sideways;
      velocity.x = velocity.y = velocity.z = 0;
    }
    collision.moveBody(blocks, this);
    this.onGround = collision.blockedY && wanted.y < 0;
    const isSplashing = (collision.traits & Trait.WATER) !== 0 && this.fallDistance > 0 && touchesWater(blocks, this);
    // A fast fall can pass through shallow water and reach the bed within one tick.
    if (isSplashing && this.onGround) this.inWater = true;
    if (snare !== undefined || footing.free || footing.inWater || footing.onLadder || isSplashing)
      this.fallDistance = 0;
    else if (footing.inLava) this.fallDistance /= 2;
    else this.fallDistance += Math.max(0, before.y - this.position.y);

    const surface = footing.free ? Surface.PLAIN : surfaceUnder(blocks, this);
    const bounces = surface === Surface.SLIME && this.onGround && !this.steering.sneak;
    if (collision.blockedX) velocity.x = 0;
    if (collision.blockedZ) velocity.z = 0;
    if (collision.blockedY) velocity.y = bounces ? -velocity.y : 0;
    this.snare = collision.traits & ACTIVE_TRAITS ? applyBlockEffects(blocks, this, footing.free) : undefined;
    let kept = surface === Surface.SOUL_SAND || surface === Surface.HONEY ? STICKY_FACTOR : 1;
    if (bounces && velocity.y < SLIME_WALKING_BOUNCE) kept = STICKY_FACTOR + velocity.y * SLIME_BOUNCE_SHARE;
    velocity.x *= kept;
    velocity.z *= kept;
  }

  private breathe(): void {
    if (this.inWater && isHoldingBreath(this.blocks, this)) this.air = Math.max(this.air - 1, 0);
    else if (this.air < FULL_AIR) this.air = Math.min(this.air + AIR_REFILL, FULL_AIR);
  }

  private land(): void {
    const isReported = this.onLand !== undefined && this.fallDistance > HARMLESS_FALL;
    const landing = isReported ? landingOf(this.blocks, this) : undefined;
    this.fallDistance = 0;
    if (landing !== undefined) this.onLand?.(landing);
  }
}
