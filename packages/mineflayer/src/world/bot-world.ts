import { type MirrorOptions, mirrorWorld, type WorldMirror } from '@mobwise/world-adapters';
import type { VoxelWorld } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';

/**
 * The game climbs these, but mineflayer's physics does not: it falls through the vines, and meets the scaffolding's
 * deck as a roof. The planner is shown what they are to a bot, so that it offers no route that cannot be walked.
 */
const TO_A_BOT: Readonly<Record<string, string>> = {
  cave_vines: 'air',
  cave_vines_plant: 'air',
  twisting_vines: 'air',
  twisting_vines_plant: 'air',
  weeping_vines: 'air',
  weeping_vines_plant: 'air',
  scaffolding: 'barrier',
};

function registryFor({ registry }: Bot): MirrorOptions['registry'] {
  const blocksByStateId = Object.create(registry.blocksByStateId ?? null);
  for (const [name, standIn] of Object.entries(TO_A_BOT)) {
    const { minStateId = 0, maxStateId = -1 } = registry.blocksByName[name] ?? {};
    for (let id = minStateId; id <= maxStateId; id++) blocksByStateId[id] = { name: standIn, minStateId: id };
  }
  return { version: registry.version, blocksByStateId };
}

/** Keeps a mirror of whichever world the bot is in. */
export class BotWorld {
  private mirror: WorldMirror | undefined;
  private source: Bot['world'] | undefined;

  constructor(private readonly bot: Bot) {}

  get world(): VoxelWorld | undefined {
    return this.mirror?.world;
  }

  /**
   * Call after a login or a respawn. mineflayer unloads the old dimension's columns, which the mirror follows, so a
   * new one is needed only for another height.
   */
  update(): void {
    const { bot, world } = this;
    if (bot.world === undefined) return;
    // Missing from mineflayer's types, and undefined in 1.16.
    const { minY = 0, height = 256 } = bot.game as { minY?: number; height?: number };
    if (this.source === bot.world && world?.minY === minY && world.height === height) return;
    this.close();
    this.source = bot.world;
    this.mirror = mirrorWorld(bot.world, { registry: registryFor(bot), minY, height });
  }

  close(): void {
    this.mirror?.close();
  }
}
