import { VoxelWorld } from '@mobwise/world-core';
import { FIRST_CUSTOM_STATE, storeOf } from '@mobwise/world-core/internal';
import { StateResolver } from '../blocks/state-resolver';
import type { PrismarineRegistry } from './prismarine-types';
import { StateIds } from './state-ids';

/**
 * The vanilla names that a mirror gives to one of a game version's blocks, such as `registry.blocksByName.log`. Many
 * blocks have been renamed, and before 1.13 one block stood for several. A block that the game lacks has none.
 */
export function mirroredNames(
  registry: PrismarineRegistry,
  { minStateId = 0, maxStateId = -1 }: { readonly minStateId?: number; readonly maxStateId?: number },
): string[] {
  const world = new VoxelWorld();
  const ids = new StateIds(registry, new StateResolver(world, {}));
  const names = new Set<string>();
  for (let id = minStateId; id <= maxStateId; id++) {
    const state = ids.stateOf(id);
    if (state < FIRST_CUSTOM_STATE) names.add(storeOf(world).nameOf(state));
  }
  return [...names];
}
