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
  FULL_AIR,
  HARMLESS_FALL,
  isHoldingBreath,
  jumpSpeedFor,
  requireFunction,
  requirePoint,
  storeOf,
  Vector,
  WORLD_LIMIT,
} from '@mobwise/world-core/internal';
import { type BodyChanges, type BodyOptions, specOf } from './body-options';
import { makeRoom } from './contacts';
import { setDoor } from './doors';
import { Hands } from './hands';
import { landingOf } from './landing';
import { travel } from './locomotion';
import { warnIfMirrored } from './mirror-warning';
import type { Snare } from './moving-box';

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
  /** @internal */
  jumpSpeed: number;
  private readonly onDoor: BodyOptions['onDoor'];
  private readonly onLand: BodyOptions['onLand'];
  private readonly onDig: BodyOptions['onDig'];
  private readonly onPlace: BodyOptions['onPlace'];
  /** Made when it is first needed, since most bodies never dig or place. */
  private hands: Hands | undefined = undefined;
  /** @internal */
  jumpCooldown = 0;
  /** @internal */
  snare: Snare | undefined = undefined;

  constructor(options: BodyOptions) {
    this.blocks = storeOf(options?.world);
    requirePoint(options.position, 'position');
    const spec = specOf(options);
    if (options.onDoor !== undefined) requireFunction('onDoor', options.onDoor);
    if (options.onLand !== undefined) requireFunction('onLand', options.onLand);
    const { onDig, onPlace } = options;
    if (onDig !== undefined) requireFunction('onDig', onDig);
    if (onPlace !== undefined) requireFunction('onPlace', onPlace);
    this.onDig = onDig;
    this.onPlace = onPlace;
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
    const { blocks, position } = this;
    this.requireSoundState();
    if (!blocks.isLoaded(Math.floor(position.x) | 0, Math.floor(position.z) | 0)) return;
    this.hands?.tick();
    travel(blocks, this);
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
    warnIfMirrored(this.world, 'onDoor');
    return setDoor(this.world, cell, open);
  }

  /** Starts to dig a block, through `onDig` if the body has one. */
  dig(cell: Point, order: DigOrder): EditAnswer {
    return this.readyHands().startDigging(cell, order);
  }

  /** Places a block, through `onPlace` if the body has one. */
  place(cell: Point, order: PlaceOrder): EditAnswer {
    return this.readyHands().place(cell, order);
  }

  private readyHands(): Hands {
    this.hands ??= new Hands(this, { onDig: this.onDig, onPlace: this.onPlace });
    return this.hands;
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
