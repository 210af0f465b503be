import type { DigOrder, Point } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import { Vec3 } from 'vec3';
import { type Block, DigReceipt, DigStatus } from './dig-receipt';
import { findTool, type Grip } from './inventory';

const AIR_STATE = 0;
const SWING_TICKS = 5;
/** How many ticks after the last blow a block that the server has sent again may still break. */
const REFUSAL_TICKS = 20;

/** Numbers the dig packets, so that the server's acknowledgements can be told apart. mineflayer's own all have 0. */
let lastSequence = 0;

/** The protocol counts faces in the order down, up, north, south, west, east. */
function faceNumber({ x, y, z }: Point): number {
  const [first, direction] = y !== 0 ? [0, y] : z !== 0 ? [2, z] : [4, x];
  return first + (direction > 0 ? 1 : 0);
}

/**
 * Digs one block. `bot.dig` is not used: it turns the block to air when its own timer ends, whatever the server says,
 * and that timer is wrong for many blocks since 1.20.5. Other plugins still see `bot.targetDigBlock` and the digging
 * events, and can call `bot.stopDigging()`.
 */
export class Digging {
  /** Gives false if the dig cannot be made, or is stopped. */
  readonly answer: Promise<boolean>;
  isOver = false;
  private settle!: (answer: boolean) => void;
  private readonly block: Block;
  private readonly receipt: DigReceipt;
  private hasAimed = false;
  /** Since the first blow; undefined before it. */
  private ticks: number | undefined;

  constructor(
    private readonly bot: Bot,
    private readonly grip: Grip,
    cell: Point,
    private readonly order: DigOrder,
  ) {
    this.block = bot.blockAt(new Vec3(cell.x, cell.y, cell.z))!;
    this.receipt = new DigReceipt(bot, this.block.position);
    this.answer = new Promise((resolve) => {
      this.settle = resolve;
    });
  }

  /** Call once a tick. It keeps the gaze on the block. */
  tick(): void {
    const { bot, block, order } = this;
    if (this.receipt.isGranted) bot.world.setBlockStateId(block.position, AIR_STATE);
    const now = bot.blockAt(block.position);
    if (now?.type !== block.type) {
      this.end(true);
      if (now?.boundingBox === 'empty') bot.emit('diggingCompleted', now);
      return;
    }
    const isRefused = this.receipt.wasResent && (this.ticks ?? 0) > this.duration + REFUSAL_TICKS;
    if (order.signal.aborted || isRefused) {
      this.cancel();
      return;
    }
    void bot.lookAt(new Vec3(order.aim.x, order.aim.y, order.aim.z), true);
    const isReady = this.holdsTool();
    // The gaze reaches the server at the end of the tick, so the first blow waits for the next.
    if (isReady && this.hasAimed) this.strike();
    this.hasAimed = true;
  }

  cancel(): void {
    if (this.isOver) return;
    const isUnderWay = this.ticks !== undefined && this.ticks < this.duration;
    if (isUnderWay) this.send(DigStatus.CANCEL);
    this.end(false);
    if (isUnderWay) this.bot.emit('diggingAborted', this.block);
  }

  private get duration(): number {
    return this.bot.game.gameMode === 'creative' ? 0 : this.order.ticks;
  }

  /** If the tool has worn out, the dig waits: the pilot soon notices, and the controller then orders it afresh. */
  private holdsTool(): boolean {
    const { tool } = this.order;
    if (tool === undefined || this.receipt.finish !== undefined) return true;
    const item = findTool(this.bot, tool);
    return item !== undefined && this.grip.holds(item);
  }

  private strike(): void {
    const { bot, duration } = this;
    if (this.ticks === undefined) {
      bot.stopDigging();
      bot.targetDigBlock = this.block;
      bot.stopDigging = () => this.cancel();
      this.send(DigStatus.START);
    }
    this.ticks = (this.ticks ?? -1) + 1;
    if (this.ticks <= duration && this.ticks % SWING_TICKS === 0) bot.swingArm('right');
    if (this.ticks === duration) this.receipt.finish = this.send(DigStatus.FINISH);
  }

  /** Returns the packet's sequence number. */
  private send(status: number): number {
    const { bot, block, order } = this;
    const sequence = ++lastSequence;
    bot._client.write('block_dig', { status, location: block.position, face: faceNumber(order.face), sequence });
    return sequence;
  }

  private end(answer: boolean): void {
    // mineflayer's own idle value is null, which its types leave out.
    if (this.bot.targetDigBlock === this.block) this.bot.targetDigBlock = null as never;
    this.receipt.close();
    this.isOver = true;
    this.settle(answer);
  }
}
