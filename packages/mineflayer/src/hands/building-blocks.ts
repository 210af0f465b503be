import { terraformFault } from '@mobwise/nav-core/internal';
import { mirroredNames } from '@mobwise/world-adapters';
import { describe, type Fault, nearestName } from '@mobwise/world-core/internal';
import type { Bot } from 'mineflayer';
import { PLAYER } from '../player';

type Registry = Bot['registry'];

const knownNames = new WeakMap<Registry, Map<number, string[]>>();

/** The planner's names for blocks, by their ids in the bot's game version. The planner has the latest version's. */
export function plannerNames(registry: Registry, ids: Iterable<number>): string[] {
  const known = knownNames.get(registry) ?? new Map<number, string[]>();
  knownNames.set(registry, known);
  return [...ids].flatMap((id) => {
    if (!known.has(id)) known.set(id, mirroredNames(registry, registry.blocks[id] ?? {}));
    return known.get(id)!;
  });
}

/** Why a bot cannot bridge or tower with an item, or undefined if it can. */
export function buildingItemFault(registry: Registry, name: string): Fault {
  const { blocksByName } = registry;
  if (!Object.hasOwn(blocksByName, name)) {
    const nearest = nearestName(String(name), Object.keys(blocksByName));
    return `place.blocks names no block: ${describe(name)}; did you mean "${nearest}"?`;
  }
  const [block] = plannerNames(registry, [blocksByName[name]!.id]);
  const isSound = terraformFault({ place: { count: 0, block } }, PLAYER.box) === undefined;
  return isSound ? undefined : `place.blocks must be full, harmless blocks that do not fall, unlike "${name}"`;
}
