import { UNLOADED, vanillaBlock } from '../blocks/vanilla-blocks';

/** The floors that change how a body moves. */
export const Surface = { PLAIN: 0, SLIME: 1, ICE: 2, BLUE_ICE: 3, SOUL_SAND: 4, HONEY: 5 } as const;

/** By `Surface`. */
export const SLIPPERINESS: Float64Array = Float64Array.of(0.6, 0.8, 0.98, 0.989, 0.6, 0.6);

const SURFACE_OF_BLOCK = {
  slime_block: Surface.SLIME,
  ice: Surface.ICE,
  packed_ice: Surface.ICE,
  frosted_ice: Surface.ICE,
  blue_ice: Surface.BLUE_ICE,
  soul_sand: Surface.SOUL_SAND,
  honey_block: Surface.HONEY,
};

export const SURFACE_OF_STATE: Uint8Array = new Uint8Array(UNLOADED + 1);
for (const [name, surface] of Object.entries(SURFACE_OF_BLOCK)) {
  const { firstState, stateCount } = vanillaBlock(name)!;
  SURFACE_OF_STATE.fill(surface, firstState, firstState + stateCount);
}
