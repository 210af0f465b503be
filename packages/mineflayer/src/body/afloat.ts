import type { VoxelWorld } from '@mobwise/world-core';
import { storeOf, Trait } from '@mobwise/world-core/internal';
import type { Bot } from 'mineflayer';

/** Above the feet, in blocks. A bot that rises whenever the water is this deep keeps its eyes well clear of it. */
const CHEST_HEIGHT = 1;

/** Whether mineflayer's physics has the bot in water. The flag is missing from its types. */
export function isInWater({ entity }: Bot): boolean {
  return (entity as { isInWater?: boolean }).isInWater === true;
}

/** Whether there is water at this height over the bot's feet. */
export function isWaterAt(bot: Bot, world: VoxelWorld, height: number): boolean {
  const { x, y, z } = bot.entity.position;
  return (storeOf(world).traitsAt(Math.floor(x), Math.floor(y + height), Math.floor(z)) & Trait.WATER) !== 0;
}

/** Keeps an idle bot's head above water. It touches the jump key only as the need for it begins and ends. */
export class Afloat {
  private isRising = false;

  constructor(private readonly bot: Bot) {}

  /** Call on each idle tick. */
  tick(world: VoxelWorld, isWanted: boolean): void {
    const rises = isWanted && isWaterAt(this.bot, world, CHEST_HEIGHT);
    if (rises || this.isRising) this.bot.setControlState('jump', rises);
    this.isRising = rises;
  }
}
