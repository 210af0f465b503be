import { CUBE_SHAPE, EMPTY_SHAPE, SHAPE_OF_STATE, SHAPES } from './shapes';
import {
  type BlockProperties,
  UNLOADED,
  VANILLA_BLOCKS,
  type VanillaBlock,
  vanillaBlock,
  withProperties,
} from './vanilla-blocks';

/** What a block state does to a body, as bits. */
export const Trait = {
  /** Has any collision shape. */
  SHAPE: 1 << 0,
  /** The shape is the whole cell. */
  CUBE: 1 << 1,
  /** The shape rises into the cell above. */
  TALL: 1 << 2,
  /** Holds water: also kelp, seagrass, bubble columns and anything waterlogged. */
  WATER: 1 << 3,
  LAVA: 1 << 4,
  CLIMBABLE: 1 << 5,
  /** Scaffolding: a floor for whatever is above it, and no obstacle to anything else. */
  PLATFORM: 1 << 6,
  DOOR: 1 << 7,
  GATE: 1 << 8,
  TRAPDOOR: 1 << 9,
  /** A door, gate or trapdoor that stands open. */
  OPEN: 1 << 10,
  /** A door or trapdoor that no hand can move. */
  IRON: 1 << 11,
  /** Burns what is in it or on it. */
  FIRE: 1 << 12,
  /** Hurts at a touch. */
  DAMAGING: 1 << 13,
  /** Hurts only sometimes, or only a little. */
  CAUTIOUS: 1 << 14,
  POWDER_SNOW: 1 << 15,
  HONEY: 1 << 16,
  COBWEB: 1 << 17,
  FENCE: 1 << 18,
  RAIL: 1 << 19,
  COCOA: 1 << 20,
  /** Lily pads and big dripleaves. */
  PAD: 1 << 21,
  UNLOADED: 1 << 22,
  /** Bamboo and pointed dripstone, whose shape stands at a different spot in each column. See `shape-shift.ts`. */
  SHIFTED: 1 << 23,
  /** A bubble column over soul sand. */
  BUBBLES_UP: 1 << 24,
  /** A bubble column over magma. */
  BUBBLES_DOWN: 1 << 25,
  FARMLAND: 1 << 26,
  /** The upward tip of pointed dripstone. */
  STALAGMITE: 1 << 27,
} as const;

const TRAITS_BY_NAME: readonly (readonly [RegExp, number])[] = [
  [/^(water|bubble_column|kelp|kelp_plant|seagrass|tall_seagrass)$/, Trait.WATER],
  [/^lava$/, Trait.LAVA],
  [/^(ladder|vine|scaffolding|(weeping|twisting|cave)_vines(_plant)?)$/, Trait.CLIMBABLE],
  [/^scaffolding$/, Trait.PLATFORM],
  [/_door$/, Trait.DOOR],
  [/_fence_gate$/, Trait.GATE],
  [/_trapdoor$/, Trait.TRAPDOOR],
  [/^iron_(trap)?door$/, Trait.IRON],
  [/^(fire|soul_fire|magma_block|lava_cauldron)$/, Trait.FIRE],
  [/^(cactus|sweet_berry_bush)$/, Trait.DAMAGING],
  [/^(wither_rose|pointed_dripstone)$/, Trait.CAUTIOUS],
  [/^powder_snow$/, Trait.POWDER_SNOW],
  [/^honey_block$/, Trait.HONEY],
  [/^cobweb$/, Trait.COBWEB],
  [/_(fence|wall)$/, Trait.FENCE],
  [/(^|_)rail$/, Trait.RAIL],
  [/^cocoa$/, Trait.COCOA],
  [/^(lily_pad|big_dripleaf)$/, Trait.PAD],
  [/^(bamboo|pointed_dripstone)$/, Trait.SHIFTED],
  [/^farmland$/, Trait.FARMLAND],
];

const TRAITS_BY_STATE: readonly (readonly [string, BlockProperties, number])[] = [
  ['bubble_column', { drag: 'false' }, Trait.BUBBLES_UP],
  ['bubble_column', { drag: 'true' }, Trait.BUBBLES_DOWN],
  ['pointed_dripstone', { thickness: 'tip', vertical_direction: 'up', waterlogged: 'false' }, Trait.STALAGMITE],
  ['pointed_dripstone', { thickness: 'tip', vertical_direction: 'up', waterlogged: 'true' }, Trait.STALAGMITE],
];

function shapeTraits(boxes: Float64Array, shape: number): number {
  if (shape === EMPTY_SHAPE) return 0;
  if (shape === CUBE_SHAPE) return Trait.SHAPE | Trait.CUBE;
  return boxes.some((coordinate) => coordinate > 1) ? Trait.SHAPE | Trait.TALL : Trait.SHAPE;
}

function addWhereTrue(traits: Int32Array, block: VanillaBlock, name: string, trait: number): void {
  const stride = block.properties.find((property) => property.name === name)?.stride;
  if (stride === undefined) return;
  for (let offset = 0; offset < block.stateCount; offset++) {
    // A boolean property lists true first.
    if (Math.floor(offset / stride) % 2 === 0) traits[block.firstState + offset]! |= trait;
  }
}

function classifyStates(): Int32Array {
  const ofShape = SHAPES.map(shapeTraits);
  const traits = new Int32Array(UNLOADED + 1);
  for (const block of VANILLA_BLOCKS) {
    let named = 0;
    for (const [pattern, trait] of TRAITS_BY_NAME) if (pattern.test(block.name)) named |= trait;
    for (let state = block.firstState; state < block.firstState + block.stateCount; state++) {
      traits[state] = named | ofShape[SHAPE_OF_STATE[state]!]!;
    }
    addWhereTrue(traits, block, 'waterlogged', Trait.WATER);
    if (named & (Trait.DOOR | Trait.GATE | Trait.TRAPDOOR)) addWhereTrue(traits, block, 'open', Trait.OPEN);
    if (block.name.endsWith('campfire')) addWhereTrue(traits, block, 'lit', Trait.FIRE);
  }
  for (const [name, properties, trait] of TRAITS_BY_STATE) {
    traits[withProperties(vanillaBlock(name)!.defaultState, properties)]! |= trait;
  }
  traits[UNLOADED] = Trait.SHAPE | Trait.CUBE | Trait.UNLOADED;
  return traits;
}

/** `Trait` bits by state. Zero for anything that a body passes through unaffected. */
export const TRAITS_OF_STATE: Int32Array = classifyStates();
