import type { PlaceOrder, Point } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import { Vec3 } from 'vec3';
import { findBlocks, type Grip } from './inventory';

/** `bot.placeBlock` is this, followed by a wait of up to five seconds. It is missing from mineflayer's types. */
interface Placer {
  _genericPlace(against: unknown, face: Vec3, options: object): Promise<unknown>;
}

const vector = ({ x, y, z }: Point): Vec3 => new Vec3(x, y, z);

/** Places blocks from the inventory. It predicts nothing: the server's block update tells the controller. */
export class Placing {
  /** The names of the items that it may place, best first. */
  blocks: readonly string[] = [];
  /** Whether the bot should sneak on this tick. A player who clicks a chest or a door without sneaking uses it. */
  sneaks = false;
  private due: PlaceOrder | undefined;

  constructor(
    private readonly bot: Bot,
    private readonly grip: Grip,
  ) {}

  /** True once a block is in hand and the bot is sneaking. With no block it is true too, so that `place` refuses. */
  prepare(): boolean {
    const item = findBlocks(this.bot, this.blocks);
    this.sneaks = true;
    return item === undefined || (this.grip.holds(item) && this.bot.getControlState('sneak'));
  }

  place(order: PlaceOrder): boolean {
    const { bot } = this;
    if (!this.holdsBlock()) return false;
    void bot.lookAt(vector(order.aim), true);
    this.sneaks = true;
    this.due = order;
    // mineflayer sends the tick's position and gaze after the tick's listeners have run. A click that came before
    // them would find a towering bot still inside the cell.
    bot.once('move', this.click);
    return true;
  }

  get isAiming(): boolean {
    return this.due !== undefined;
  }

  /** Call before the controller's tick. */
  beginTick(): void {
    // A bot that neither moved nor turned has sent nothing.
    this.click();
    this.sneaks = false;
  }

  cancel(): void {
    this.due = undefined;
    this.bot.off('move', this.click);
  }

  private holdsBlock(): boolean {
    return this.blocks.includes(this.bot.heldItem?.name ?? '');
  }

  private readonly click = (): void => {
    const { bot, due } = this;
    if (due === undefined) return;
    this.cancel();
    // Another plugin may have taken something else in hand since the block was chosen.
    if (due.signal.aborted || !this.holdsBlock()) return;
    const against = vector(due.against);
    const options = { delta: vector(due.aim).minus(against), forceLook: 'ignore', swingArm: 'right' };
    // A click that fails leaves the cell empty, which the controller reports as a refusal.
    (bot as unknown as Placer)._genericPlace(bot.blockAt(against), vector(due.face), options).catch(() => {});
  };
}
