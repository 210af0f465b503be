import {
  boxCollides,
  type DigOrder,
  type EditAnswer,
  type PlaceOrder,
  type Point,
  type Steerable,
  Steering,
  type VoxelWorld,
} from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import { Hands } from '../hands/hands';
import { countBlocks } from '../hands/inventory';
import { EYE_HEIGHT, PLAYER } from '../player';
import { isInWater, isWaterAt } from './afloat';
import { Keys } from './keys';
import { leanOnLadder } from './ladders';
import { backOffWalls } from './rounding';
import { ServerPulse } from './server-pulse';
import { speedFactorOf } from './speed-attribute';

/** The index of an entity's breath in its metadata, on every version. */
const AIR_METADATA = 1;
/** In blocks a tick. Slower than this, a bot on the ground has stopped. */
const STILL = 0.02;
/** How far a bot slides once its keys are released, as a multiple of its speed: on plain ground, and on blue ice. */
const COASTING = { plain: 2.2, ice: 10 };

/** A bot as the controller sees it. mineflayer's physics moves it; this reads the result and works the controls. */
export class BotBody implements Steerable {
  readonly box = PLAYER.box;
  readonly mode = PLAYER.mode;
  readonly stepHeight = PLAYER.stepHeight;
  readonly jumpHeight = PLAYER.jumpHeight;
  readonly steering: Steering = new Steering();
  speed = PLAYER.speed;

  readonly hands: Hands;
  /** The most blocks that the trip may still place. */
  allowance: number = Number.POSITIVE_INFINITY;

  private readonly keys: Keys;
  private readonly pulse: ServerPulse;
  private readonly climbsByJumping: boolean;
  /** Whether it has come to a stop on the ground since it last travelled. */
  private hasSettled = true;

  constructor(
    private readonly bot: Bot,
    readonly world: VoxelWorld,
  ) {
    this.keys = new Keys(bot);
    this.pulse = new ServerPulse(bot);
    this.hands = new Hands(bot, world);
    this.climbsByJumping = bot.registry.isNewerOrEqualTo('1.14');
  }

  // mineflayer replaces these vectors on every tick, and the entity on every login.
  get position(): Point {
    return this.bot.entity.position;
  }

  get velocity(): Point {
    return this.bot.entity.velocity;
  }

  get onGround(): boolean {
    return this.bot.entity.onGround;
  }

  /** Not `bot.oxygenLevel`, which mineflayer also sets from other entities' breath. */
  get air(): number | undefined {
    const air: unknown = this.bot.entity.metadata?.[AIR_METADATA];
    return typeof air === 'number' ? air : undefined;
  }

  get blocksLeft(): number {
    return Math.min(countBlocks(this.bot, this.hands.placing.blocks), this.allowance);
  }

  get isHostLagging(): boolean {
    return this.pulse.isLagging;
  }

  setDoor(cell: Point, open: boolean): undefined {
    this.hands.doors.ask(cell, open);
  }

  dig(cell: Point, order: DigOrder): EditAnswer {
    return this.hands.dig(cell, order);
  }

  readyToPlace(): boolean {
    return this.hands.placing.prepare();
  }

  place(_cell: Point, order: PlaceOrder): EditAnswer {
    return this.hands.placing.place(order);
  }

  /** Call before the controller's tick. */
  sense(): void {
    this.pulse.tick();
    backOffWalls(this.bot.entity.position, this.box.width / 2);
    this.speed = PLAYER.speed * speedFactorOf(this.bot);
    this.hands.placing.beginTick();
  }

  /** Call after the controller's tick, with the place that it is making for. */
  act(ahead: Point | undefined): void {
    const { steering, keys, hands } = this;
    this.hasSettled = false;
    if (!this.climbsByJumping) leanOnLadder(this);
    const needsGaze = hands.work();
    steering.sneak ||= hands.placing.sneaks;
    if (needsGaze) keys.pressWithoutTurning(steering);
    else keys.press(steering, ahead);
  }

  /** Call in place of `act` while there is nowhere to go. Once the bot has stopped, its keys are the user's. */
  rest(): void {
    const { onGround, velocity } = this;
    if (!isInWater(this.bot) && (this.hasSettled || (onGround && Math.hypot(velocity.x, velocity.z) < STILL))) {
      this.hands.work();
      this.keys.release();
      this.hasSettled = true;
    } else {
      this.act(undefined);
    }
  }

  get isUnderWater(): boolean {
    return isWaterAt(this.bot, this.world, EYE_HEIGHT);
  }

  /** Whether a bot that is running towards an edge would slide over it if nothing braked. */
  wouldCoastOffEdge(): boolean {
    const { world, position, velocity, box } = this;
    if (!this.onGround || this.hasSettled) return false;
    const isOnIce = world.getBlock({ ...position, y: position.y - 0.5 })?.endsWith('ice');
    const slide = isOnIce ? COASTING.ice : COASTING.plain;
    const end = {
      x: position.x + velocity.x * slide,
      y: position.y - this.stepHeight,
      z: position.z + velocity.z * slide,
    };
    return !boxCollides(world, end, box);
  }

  release(): void {
    this.steering.release();
    this.hands.release();
    this.keys.release();
  }
}
