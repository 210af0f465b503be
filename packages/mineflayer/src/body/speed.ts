import type { Bot } from 'mineflayer';

// These are missing from mineflayer's types.
interface Attribute {
  readonly value: number;
  readonly modifiers: readonly { readonly uuid: string; readonly amount: number; readonly operation: number }[];
}
interface SpeedConstants {
  readonly playerSpeed: number;
  readonly movementSpeedAttribute: string;
  readonly sprintingUUID: string;
}

const Operation = { ADD: 0, ADD_SHARE_OF_BASE: 1, MULTIPLY: 2 } as const;
/** A server may freeze a player with a speed of 0. The controller needs some, and then finds the bot stuck. */
const LEAST_FACTOR = 0.2;

/** How many times faster than usual the bot walks, by the attribute that effects and servers change. */
export function speedFactorOf(bot: Bot): number {
  const { playerSpeed, movementSpeedAttribute, sprintingUUID } = bot.physics as unknown as SpeedConstants;
  const attribute = (bot.entity as { attributes?: Record<string, Attribute> }).attributes?.[movementSpeedAttribute];
  if (attribute === undefined) return 1;
  let [base, share, factor] = [attribute.value, 1, 1];
  for (const { uuid, amount, operation } of attribute.modifiers) {
    if (operation === Operation.ADD) base += amount;
    else if (operation === Operation.ADD_SHARE_OF_BASE) share += amount;
    else if (uuid !== sprintingUUID) factor *= 1 + amount;
  }
  return Math.max((base * share * factor) / playerSpeed, LEAST_FACTOR);
}
