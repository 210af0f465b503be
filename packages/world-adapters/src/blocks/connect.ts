import {
  type BlockStore,
  blockOfState,
  type CellBounds,
  FIRST_CUSTOM_STATE,
  parseState,
  propertyOf,
  VANILLA_BLOCKS,
  withProperties,
} from '@mobwise/world-core/internal';
import { NEIGHBOUR_RULES } from './neighbour-rules';

/** The upper half of these did not store which plant it was. */
const TALL_PLANT = /^(sunflower|lilac|tall_grass|large_fern|rose_bush|peony)$/;
const TALL_PLANT_RULE = NEIGHBOUR_RULES.length + 1;

/** By vanilla state: its place in `NEIGHBOUR_RULES` plus one, `TALL_PLANT_RULE`, or 0 if it stands alone. */
const RULE_OF_STATE = new Uint8Array(FIRST_CUSTOM_STATE);
for (const { name, firstState, stateCount } of VANILLA_BLOCKS) {
  const rule = TALL_PLANT.test(name) ? TALL_PLANT_RULE : NEIGHBOUR_RULES.findIndex(([block]) => block.test(name)) + 1;
  RULE_OF_STATE.fill(rule, firstState, firstState + stateCount);
}

const CHUNK_AND_SIDES = [
  [0, 0],
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
] as const;

function connectTallPlant(store: BlockStore, x: number, y: number, z: number): void {
  const stored = store.storedStateAt(x, y, z);
  const below = store.stateAt(x, y - 1, z);
  const isTop = stored < FIRST_CUSTOM_STATE && propertyOf(stored, 'half') === 'upper';
  if (isTop && TALL_PLANT.test(blockOfState(below).name))
    store.setState(x, y, z, withProperties(below, { half: 'upper' }));
}

/** Gives a block from before 1.13 the state that its neighbours imply. Any cell will do, loaded or not. */
export function connectCell(store: BlockStore, x: number, y: number, z: number): void {
  const state = store.stateAt(x, y, z);
  const rule = RULE_OF_STATE[state]!;
  if (rule === TALL_PLANT_RULE) connectTallPlant(store, x, y, z);
  if (rule === 0 || rule === TALL_PLANT_RULE) return;
  const changes = NEIGHBOUR_RULES[rule - 1]![1](state, (dx, dy, dz) => store.stateAt(x + dx, y + dy, z + dz));
  const stored = store.storedStateAt(x, y, z);
  if (stored === state) {
    store.setState(x, y, z, withProperties(state, changes));
  } else {
    const { name, properties } = parseState(store.registry.text(stored));
    store.setState(x, y, z, store.registry.intern(name, { ...properties, ...changes }));
  }
}

/** Connects the part of `bounds` that lies in the section whose lowest corner is x, y, z. */
export function connectSection(store: BlockStore, x: number, y: number, z: number, bounds: CellBounds): void {
  const needsRule = (state: number): boolean => RULE_OF_STATE[store.registry.actsLike(state)] !== 0;
  if (!store.sectionMayHold(x, y, z, needsRule)) return;
  for (let cellY = Math.max(y, bounds.minY); cellY <= Math.min(y + 15, bounds.maxY); cellY++) {
    for (let cellZ = Math.max(z, bounds.minZ); cellZ <= Math.min(z + 15, bounds.maxZ); cellZ++) {
      for (let cellX = Math.max(x, bounds.minX); cellX <= Math.min(x + 15, bounds.maxX); cellX++) {
        connectCell(store, cellX, cellY, cellZ);
      }
    }
  }
}

/** Connects a chunk that has just been stored, and the edges of those beside it that are as old. */
export function connectChunk(
  store: BlockStore,
  chunkX: number,
  chunkZ: number,
  isLegacy: (chunkX: number, chunkZ: number) => boolean,
): void {
  const [x, z] = [chunkX * 16, chunkZ * 16];
  const top = store.minY + store.height - 1;
  const bounds = { minX: x - 1, minY: store.minY, minZ: z - 1, maxX: x + 16, maxY: top, maxZ: z + 16 };
  for (const [dx, dz] of CHUNK_AND_SIDES) {
    if (!isLegacy(chunkX + dx, chunkZ + dz)) continue;
    for (let y = store.minY; y < top; y += 16) connectSection(store, x + dx * 16, y, z + dz * 16, bounds);
  }
}
