import { type Paint, paintOf } from './paints';
import { type Box, CUBE, cross, cutout, type Part, pixels, solid, turned } from './parts';

export interface Block {
  /** Without its namespace. */
  readonly name: string;
  readonly properties: Readonly<Record<string, string | undefined>>;
  readonly shape: readonly Box[];
  readonly paint: Paint;
}

type Model = (block: Block) => Part[];

const SIDES = ['north', 'south', 'west', 'east'] as const;
const OPPOSITE: Readonly<Record<string, string>> = { north: 'south', south: 'north', west: 'east', east: 'west' };
const SHEET_ON_WALL = pixels(0, 0, 0.8, 16, 16, 0.8);
const SHEET_ON_FLOOR = pixels(0, 0.5, 0, 16, 0.5, 16);
const [STICK, GREENERY, SOIL] = ['spruce_planks', 'fern', 'dirt'].map(paintOf) as [Paint, Paint, Paint];
const TURF: Paint = { colour: 0xffffff, pattern: 'turf' };

const joinedSides = ({ properties }: Block): string[] => SIDES.filter((side) => properties[side] === 'true');

/** The box, put against the wall that the block hangs on. */
const hung = ({ properties }: Block, box: Box): Box => turned(box, OPPOSITE[properties.facing ?? 'south']);

const fence: Model = (block) => {
  const rails = joinedSides(block).flatMap((side) => [6, 12].map((y) => turned(pixels(7, y, 0, 9, y + 3, 6), side)));
  return [pixels(6, 0, 6, 10, 16, 10), ...rails].map((box) => solid(box, block.paint));
};

const gate: Model = ({ properties, paint }) => {
  const posts = [0, 14].map((x) => pixels(x, 4, 7, x + 2, 16, 9));
  const leaves = [6, 12].flatMap((y) =>
    properties.open === 'true' ? [0, 14].map((x) => pixels(x, y, 0, x + 2, y + 3, 7)) : [pixels(2, y, 7, 14, y + 3, 9)],
  );
  return [...posts, ...leaves].map((box) => solid(turned(box, properties.facing), paint));
};

const torch: Model = (block) => {
  const [y, z] = block.name.includes('wall') ? [4, 1] : [0, 7];
  return [
    solid(hung(block, pixels(7, y, z, 9, y + 8, z + 2)), STICK),
    { ...solid(hung(block, pixels(6.5, y + 8, z - 0.5, 9.5, y + 11, z + 2.5)), block.paint), glows: true },
  ];
};

const creeper: Model = (block) => {
  const sheets = joinedSides(block).map((side) => turned(SHEET_ON_WALL, side));
  return (sheets.length > 0 ? sheets : [SHEET_ON_FLOOR]).map((box) => cutout(box, block.paint, 'tangle'));
};

const flower: Model = ({ properties, paint }) => {
  if (properties.half === 'lower') return [cross(1, GREENERY, 'blades')];
  return [cross(0.8, GREENERY, 'stem'), cross(0.8, paint, 'bloom')];
};

const crop: Model = ({ name, properties, paint }) => {
  const ripeness = Math.min(1, Number(properties.age ?? 7) / (name === 'beetroots' ? 3 : 7));
  const height = 0.25 + ripeness * (name === 'wheat' ? 0.7 : 0.4);
  const rows = [0.25, 0.75].flatMap((at) => [
    [at, 0, 0, at, height, 1],
    [0, 0, at, 1, height, at],
  ]);
  return rows.map((box) => cutout(box, ripeness < 0.6 ? GREENERY : paint, name === 'wheat' ? 'stalks' : 'tangle'));
};

const sign: Model = (block) => {
  if (block.name.includes('wall')) return [solid(hung(block, pixels(1, 4, 0, 15, 13, 1.5)), block.paint)];
  return [solid(pixels(7, 0, 7.2, 9, 8, 8.8), STICK), solid(pixels(1, 8, 7, 15, 16, 9), block.paint)];
};

/** Blocks whose collision shape is missing, or is not what the eye expects. The first match wins. */
const MODELS: readonly (readonly [RegExp, Model])[] = [
  [/(^|_)air$|^(light|structure_void|tripwire|moving_piston|water|bubble_column)$/, () => []],
  [/^barrier$/, ({ paint }) => [{ ...solid(CUBE, paint), layer: 'clear' }]],
  [/^grass_block$/, ({ paint }) => [{ ...solid(CUBE, paint), sides: TURF }]],
  [/^(podzol|mycelium|dirt_path)$/, ({ shape, paint }) => [{ ...solid(shape[0] ?? CUBE, paint), sides: SOIL }]],
  [/^(lava|powder_snow|soul_sand|mud|nether_portal|end_portal)$/, ({ paint }) => [solid(CUBE, paint)]],
  [/^snow$/, ({ properties, paint }) => [solid([0, 0, 0, 1, Number(properties.layers ?? 1) / 8, 1], paint)]],
  [/_fence$/, fence],
  [/_fence_gate$/, gate],
  [/(^|_)torch$/, torch],
  [/^ladder$/, (block) => [cutout(hung(block, SHEET_ON_WALL), block.paint, 'rungs')]],
  [/^scaffolding$|_bars$/, ({ shape, paint }) => shape.map((box) => cutout(box, paint, 'bars'))],
  [/^(vine|glow_lichen|sculk_vein|resin_clump)$/, creeper],
  [
    /(^|_)rail$/,
    ({ properties, paint }) => [cutout(SHEET_ON_FLOOR, paint, properties.shape === 'east_west' ? 'bars' : 'rungs')],
  ],
  [/petals|wildflowers|leaf_litter|_wire$|frogspawn/, ({ paint }) => [cutout(SHEET_ON_FLOOR, paint, 'tangle')]],
  [/_pressure_plate$/, ({ paint }) => [solid(pixels(1, 0, 1, 15, 1, 15), paint)]],
  [/_(sign|banner)$/, sign],
  [
    /_button$|^lever$|_hook$/,
    (block) => {
      const box = block.properties.face === 'floor' ? pixels(5, 0, 6, 11, 2, 10) : pixels(5, 6, 0, 11, 10, 2);
      return [solid(hung(block, box), block.paint)];
    },
  ],
  [/^(wheat|carrots|potatoes|beetroots|nether_wart)$/, crop],
];

/** For whatever else has no collision shape. */
const PLANTS: readonly (readonly [RegExp, Model])[] = [
  [/sugar_cane|kelp|vines/, ({ paint }) => [cross(1, paint, 'stalks')]],
  [/cobweb|sapling|bush$|coral|moss/, ({ paint }) => [cross(0.9, paint, 'tangle')]],
  [
    /grass|fern|roots|sprouts|fire$|_stem$/,
    ({ properties, paint }) => [cross(properties.half ? 1 : 0.65, paint, 'blades')],
  ],
  [/./, flower],
];

/** Walls stop bodies at a block and a half, but stand a block high. */
const collisionBoxes: Model = ({ name, shape, paint }) => {
  const layer = /glass|^(frosted_)?ice$|^(slime|honey)_block$/.test(name) ? 'clear' : 'solid';
  return shape.map((box) => ({ form: 'box', box: box.with(4, Math.min(1, box[4]!)), layer, paint }));
};

export function partsOf(block: Block): Part[] {
  const matches = ([pattern]: readonly [RegExp, Model]): boolean => pattern.test(block.name);
  const model = MODELS.find(matches) ?? (block.shape.length === 0 ? PLANTS.find(matches) : undefined);
  return (model?.[1] ?? collisionBoxes)(block);
}
