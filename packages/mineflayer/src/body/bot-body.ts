import { type MobSpec, type Point, type Steerable, Steering, type VoxelWorld } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import { Hand } from './hand';
import { Keys } from './keys';
import { leanOnLadder } from './ladders';
import { backOffWalls } from './rounding';
import { speedFactorOf } from './speed';

export const PLAYER: MobSpec = {
  box: { width: 0.6, height: 1.8 },
  mode: 'GROUND',
  speed: 0.2158,
  stepHeight: 0.6,
  jumpHeight: 1.25,
};

/** A bot as the controller sees it. mineflayer's physics moves it; this reads the result and works the controls. */
export class BotBody implements Steerable {
  readonly box = PLAYER.box;
  readonly mode = PLAYER.mode;
  readonly stepHeight = PLAYER.stepHeight;
  readonly jumpHeight = PLAYER.jumpHeight;
  readonly steering: Steering = new Steering();
  speed = PLAYER.speed;

  private readonly keys: Keys;
  private readonly hand: Hand;
  private readonly climbsByJumping: boolean;

  constructor(
    private readonly bot: Bot,
    readonly world: VoxelWorld,
  ) {
    this.keys = new Keys(bot);
    this.hand = new Hand(bot, world);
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

  setDoor(cell: Point, open: boolean): undefined {
    this.hand.ask(cell, open);
  }

  /** Call before the controller's tick. */
  sense(): void {
    backOffWalls(this.bot.entity.position, this.box.width / 2);
    this.speed = PLAYER.speed * speedFactorOf(this.bot);
  }

  /** Call after the controller's tick, with the place that it is making for. */
  act(ahead: Point | undefined): void {
    const { steering, keys } = this;
    if (!this.climbsByJumping) leanOnLadder(this);
    if (this.hand.useDoor()) keys.pressWithoutTurning(steering);
    else keys.press(steering, ahead);
  }

  release(): void {
    this.steering.release();
    this.hand.forget();
    this.bot.clearControlStates();
  }
}
