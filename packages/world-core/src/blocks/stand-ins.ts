/** The first pattern that matches the end of an unknown block's name gives the vanilla block that it acts like. */
const STAND_INS: readonly (readonly [RegExp, string])[] = [
  [/_stairs$/, 'oak_stairs'],
  [/_slab$/, 'oak_slab'],
  [/(iron|steel)_trapdoor$/, 'iron_trapdoor'],
  [/_trapdoor$/, 'oak_trapdoor'],
  [/(iron|steel)_door$/, 'iron_door'],
  [/_door$/, 'oak_door'],
  [/_gate$/, 'oak_fence_gate'],
  [/_fence$/, 'oak_fence'],
  [/_wall$/, 'cobblestone_wall'],
  [/_(pane|bars)$/, 'glass_pane'],
  [/_carpet$/, 'white_carpet'],
  [/[:_]ladder$/, 'ladder'],
  [/[:_]vines?$/, 'vine'],
  [/_leaves$/, 'oak_leaves'],
  [/_glass$/, 'glass'],
  [/_spike$/, 'pointed_dripstone'],
  [/[:_]rail$/, 'rail'],
  [/[:_]torch$/, 'torch'],
  [/[:_](air|sign|banner|button|pressure_plate|sapling|flower|grass|fern|bush|roots|crop)$/, 'short_grass'],
];

/** A solid cube unless the name says otherwise: walking round a plant costs less than walking into a machine. */
export function guessStandIn(name: string): string {
  return STAND_INS.find(([pattern]) => pattern.test(name))?.[1] ?? 'stone';
}
