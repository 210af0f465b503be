import { VoxelWorld } from '@mobwise/world-core';
import { FIRST_CUSTOM_STATE, storeOf } from '@mobwise/world-core/internal';
import { StateResolver } from '../blocks/state-resolver';
import type { PrismarineRegistry } from './prismarine-types';
import { StateIds } from './state-ids';

/** A world to translate into, for each registry. Making one costs far more than a translation does. */
const translators = new WeakMap<PrismarineRegistry, { world: VoxelWorld; ids: StateIds }>();

/**
 * The vanilla names that a mirror gives to one of a game version's blocks, such as `registry.blocksByName.log`. Many
 * blocks have been renamed, and before 1.13 one block stood for several. A block that the game lacks has none.
 */
export function mirroredNames(
  registry: PrismarineRegistry,
  { minStateId = 0, maxStateId = -1 }: { readonly minStateId?: number; readonly maxStateId?: number },
): string[] {
  const world = translators.get(registry)?.world ?? new VoxelWorld();
  const ids = translators.get(registry)?.ids ?? new StateIds(registry, new StateResolver(world, {}));
  translators.set(registry, { world, ids });
  const names = new Set<string>();
  for (let id = minStateId; id <= maxStateId; id++) {
    const state = ids.stateOf(id);
    if (state < FIRST_CUSTOM_STATE) names.add(storeOf(world).nameOf(state));
  }
  return [...names];
}
