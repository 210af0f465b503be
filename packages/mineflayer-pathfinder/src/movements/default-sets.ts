import type { Bot } from 'mineflayer';

export type Registry = Bot['registry'];
type BlockType = Registry['blocksArray'][number];

/** Blocks that do something when they are clicked. */
const INTERACTABLE =
  /(^|_)(door|trapdoor|gate|button|bed|chest|shulker_box|furnace|anvil|table|sign|comparator|repeater|command_block)$|^(barrel|beacon|bell|brewing_stand|cake|crafter|daylight_detector|dispenser|dropper|grindstone|hopper|jukebox|lectern|lever|loom|note_block|smoker|stonecutter)$/;
/** Entities that are too small or too fleeting to be in the way. */
const PASSABLE =
  /(^|_)(item|arrow|fireball|potion|orb|egg|pearl|snowball|bottle|spit|bullet|skull|rocket|bolt|bobber|fangs|cloud|frame|knot|painting|trident|tnt|crystal|ender|display|marker)$|^falling_block$/;

/** The ids of those of the named blocks or items that the game version has. */
export function idsOf(byName: Record<string, { id: number } | undefined>, ...names: string[]): number[] {
  return names.flatMap((name) => byName[name]?.id ?? []);
}

export function blockIdsWhere({ blocksArray }: Registry, test: (block: BlockType) => boolean): Set<number> {
  return new Set(blocksArray.filter(test).map(({ id }) => id));
}

/** The top of the first box of a block's first state; 0 if it has none. */
export function heightOf({ blockCollisionShapes }: Registry, { name }: BlockType): number {
  const [shape = 0] = [blockCollisionShapes.blocks[name]].flat();
  return (blockCollisionShapes.shapes[shape] as number[][] | undefined)?.[0]?.[4] ?? 0;
}

export function interactableBlocks({ blocksArray }: Registry): Set<string> {
  return new Set(blocksArray.map(({ name }) => name).filter((name) => INTERACTABLE.test(name)));
}

/** Before 1.11 the names are in camel case. */
export function passableEntities({ entitiesArray }: Registry): Set<string> {
  const isPassable = (name: string): boolean => PASSABLE.test(name.replace(/\B[A-Z]/g, '_$&').toLowerCase());
  return new Set(['item', ...entitiesArray.map(({ name }) => name).filter(isPassable)]);
}
