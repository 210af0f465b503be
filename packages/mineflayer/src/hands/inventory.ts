import { type Digger, digTime, type Tool } from '@mobwise/world-core';
import { isToolName } from '@mobwise/world-core/internal';
import type { Bot } from 'mineflayer';

export type Item = NonNullable<Bot['heldItem']>;

const HOTBAR_START = 36;
const HELMET_SLOT = 5;

/** From 1.20.5 prismarine-item gives the item's component as it came, with ids in place of names. */
type Enchantments = Item['enchants'] | { readonly enchantments: readonly { id: number; level: number }[] };

function enchantmentLevel({ registry }: Bot, item: Item | null | undefined, name: string): number {
  const all = (item?.enchants ?? []) as Enchantments;
  if (Array.isArray(all)) return all.find((each) => each.name === name)?.lvl ?? 0;
  return all.enchantments.find(({ id }) => id === registry.enchantmentsByName[name]?.id)?.level ?? 0;
}

function effectLevel({ registry, entity }: Bot, name: string): number {
  const effect = entity.effects[registry.effectsByName[name]?.id ?? -1];
  return effect ? effect.amplifier + 1 : 0;
}

function toolOf(bot: Bot, item: Item): Tool {
  const efficiency = enchantmentLevel(bot, item, 'efficiency');
  return efficiency > 0 ? { name: item.name, efficiency } : item.name;
}

/** The bot's tools and effects. The tools are sorted, so that moving one to another slot changes nothing. */
export function diggerOf(bot: Bot): Digger {
  const items = bot.inventory.items().filter(({ name }) => isToolName(name));
  return {
    tools: items.sort((a, b) => a.type - b.type).map((item) => toolOf(bot, item)),
    haste: Math.max(effectLevel(bot, 'Haste'), effectLevel(bot, 'ConduitPower')),
    miningFatigue: effectLevel(bot, 'MiningFatigue'),
    aquaAffinity: enchantmentLevel(bot, bot.inventory.slots[HELMET_SLOT], 'aqua_affinity') > 0,
  };
}

/** Of several items that would do, the one that is quickest to take in hand. */
function handiest(bot: Bot, items: readonly Item[]): Item | undefined {
  const inHand = items.find(({ slot }) => slot === bot.heldItem?.slot);
  return inHand ?? items.find(({ slot }) => slot >= HOTBAR_START) ?? items[0];
}

export function findTool(bot: Bot, tool: Tool): Item | undefined {
  const { name, efficiency = 0 } = typeof tool === 'string' ? { name: tool } : tool;
  const named = bot.inventory.items().filter((item) => item.name === name);
  return handiest(
    bot,
    named.filter((item) => enchantmentLevel(bot, item, 'efficiency') >= efficiency),
  );
}

/** The tool that digs a block fastest, or undefined if a bare hand does as well. */
export function bestTool(bot: Bot, block: string): Item | undefined {
  const { tool } = digTime(block, diggerOf(bot));
  return tool === undefined ? undefined : findTool(bot, tool);
}

/** A stack of the first of the named blocks that the bot has. */
export function findBlocks(bot: Bot, names: readonly string[]): Item | undefined {
  const items = bot.inventory.items();
  const name = names.find((each) => items.some((item) => item.name === each));
  return handiest(
    bot,
    items.filter((item) => item.name === name),
  );
}

export function countBlocks(bot: Bot, names: readonly string[]): number {
  return bot.inventory.items().reduce((count, item) => count + (names.includes(item.name) ? item.count : 0), 0);
}

/** Takes items in hand, one at a time. */
export class Grip {
  private isFetching = false;

  constructor(private readonly bot: Bot) {}

  /** Call on each tick until it returns true, which is when the item is in hand and nothing is about to replace it. */
  holds(item: Item): boolean {
    const { bot } = this;
    if (this.isFetching) return false;
    if (item.slot >= HOTBAR_START) {
      bot.setQuickBarSlot(item.slot - HOTBAR_START);
      return true;
    }
    this.isFetching = true;
    // If the server refuses, the item stays where it is, and the controller gives the edit up in time.
    const done = (): void => {
      this.isFetching = false;
    };
    bot.equip(item, 'hand').then(done, done);
    return false;
  }
}
