/** The game's blocks that are newer than the table, and whose names alone would mislead. */
export const NEWER_BLOCKS: ReadonlyMap<string, string> = new Map([
  ['minecraft:red_shrub', 'dead_bush'],
  ['minecraft:shelf_mushroom', 'stone'],
  ['minecraft:straw_bed', 'snow[layers=3]'],
  ['minecraft:poplar_shelf', 'oak_shelf'],
]);

/** The first pattern that matches an unknown block's name gives the vanilla block that it acts like. */
const STAND_INS: readonly (readonly [RegExp, string])[] = [
  // These would be taken for something smaller by the end of their names.
  [/(vertical|double)_(\w+_)?slab$/, 'stone'],
  [/:potted_/, 'flower_pot'],

  [/[:_]stairs?$/, 'oak_stairs'],
  [/[:_]slab$/, 'oak_slab'],
  [/(iron|steel)_trapdoor$/, 'iron_trapdoor'],
  [/[:_]trapdoor$/, 'oak_trapdoor'],
  [/(iron|steel)_door$/, 'iron_door'],
  [/[:_]door$/, 'oak_door'],
  [/[:_]gate$/, 'oak_fence_gate'],
  [/[:_]fence$/, 'oak_fence'],
  [/[:_]wall$/, 'cobblestone_wall'],
  [/[:_](pane|bars)$/, 'glass_pane'],
  [/[:_]carpet$/, 'white_carpet'],
  [/[:_]ladder$/, 'ladder'],
  [/[:_]scaffolding$/, 'scaffolding'],
  [/[:_]vines?$/, 'vine'],
  [/[:_]leaves$/, 'oak_leaves'],
  [/[:_]glass$/, 'glass'],
  [/[:_]chain$/, 'iron_chain'],
  [/[:_]chest$/, 'chest'],
  [/[:_]campfire$/, 'campfire'],
  [/[:_]fire$/, 'fire'],
  [/[:_]cactus$/, 'cactus'],
  [/_spike$/, 'pointed_dripstone'],
  [/[:_]rail$/, 'rail'],
  [/[:_]torch$/, 'torch'],
  [/[:_]pressure_plate$/, 'stone_pressure_plate'],
  [/[:_](air|sign|banner|button|lever)$/, 'structure_void'],
  [/[:_](sapling|flower|grass|fern|bush|roots|sprouts|mushroom|crop)$/, 'short_grass'],
];

/** A solid cube unless the name says otherwise: walking round a plant costs less than walking into a machine. */
export function guessStandIn(name: string): string {
  return NEWER_BLOCKS.get(name) ?? STAND_INS.find(([pattern]) => pattern.test(name))?.[1] ?? 'stone';
}
