import type { Bot } from 'mineflayer';

// These are missing from mineflayer's types.
interface Attribute {
  readonly value: number;
  readonly modifiers: readonly { readonly uuid: string; readonly amount: number; readonly operation: number }[];
}
interface AttributesPacket {
  readonly entityId: number;
  /** The field that names an attribute is `name` from 1.17 to 1.20.4, and `key` before and after. */
  readonly properties: readonly (Attribute & { readonly key?: string; readonly name?: string })[];
}
interface SpeedConstants {
  readonly playerSpeed: number;
  readonly movementSpeedAttribute: string;
  readonly sprintingUUID: string;
}
interface HasAttributes {
  attributes?: Record<string, Attribute>;
}

const Operation = { ADD: 0, ADD_SHARE_OF_BASE: 1, MULTIPLY: 2 } as const;
/** A server may freeze a player with a speed of 0. The controller needs some, and then finds the bot stuck. */
const LEAST_FACTOR = 0.2;
/** Every name that the attribute has had, with or without a namespace. */
const SPEED_NAME = /^(minecraft:)?(generic\.)?(movement_speed|movementSpeed)$/;
/** From 1.21 modifiers have names in place of UUIDs. */
const SPRINTING_NAME = 'minecraft:sprinting';

/**
 * On most versions since 1.16, mineflayer stores the speed attribute under a key that its physics does not read, so
 * Speed and Slowness have no effect on a bot. This copies the attribute to the key that the physics reads.
 */
export function trackSpeedAttribute(bot: Bot): void {
  const adopt = (name: string | undefined, { value, modifiers }: Attribute): void => {
    if (!SPEED_NAME.test(name ?? '')) return;
    const { movementSpeedAttribute } = bot.physics as unknown as SpeedConstants;
    const entity = bot.entity as HasAttributes;
    // The physics adds a sprint's modifier itself, and recognises the server's only by its old UUID.
    const attribute = { value, modifiers: modifiers.filter(({ uuid }) => uuid !== SPRINTING_NAME) };
    entity.attributes = { ...entity.attributes, [movementSpeedAttribute]: attribute };
  };
  const onPacket = ({ entityId, properties }: AttributesPacket): void => {
    if (entityId === bot.entity?.id) for (const each of properties) adopt(each.key ?? each.name, each);
  };
  for (const [name, attribute] of Object.entries((bot.entity as HasAttributes)?.attributes ?? {}))
    adopt(name, attribute);
  // A simulated bot may have no connection to listen to.
  for (const packet of ['update_attributes', 'entity_update_attributes']) bot._client.on?.(packet, onPacket);
}

/** How many times faster than usual the bot walks, by the attribute that effects and servers change. */
export function speedFactorOf(bot: Bot): number {
  const { playerSpeed, movementSpeedAttribute, sprintingUUID } = bot.physics as unknown as SpeedConstants;
  const attribute = (bot.entity as HasAttributes).attributes?.[movementSpeedAttribute];
  if (attribute === undefined) return 1;
  let [base, share, factor] = [attribute.value, 1, 1];
  for (const { uuid, amount, operation } of attribute.modifiers) {
    if (operation === Operation.ADD) base += amount;
    else if (operation === Operation.ADD_SHARE_OF_BASE) share += amount;
    else if (uuid !== sprintingUUID) factor *= 1 + amount;
  }
  return Math.max((base * share * factor) / playerSpeed, LEAST_FACTOR);
}
