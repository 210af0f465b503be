import { CUBE_SHAPE, SHAPE_OF_STATE, SHAPES } from '../blocks/shapes';
import { TRAITS_OF_STATE, Trait } from '../blocks/traits';
import { type BlockProperties, propertiesOf, UNLOADED, VANILLA_BLOCKS } from '../blocks/vanilla-blocks';

export const MAX_LIGHT = 15;

/** Faces are numbered 2 x axis, plus 1 for the positive side, so `face ^ 1` is the opposite one. */
export const BOTTOM_FACE = 2;

/** How each block state treats light. All three are indexed by state. */
export interface Optics {
  /** The level that it gives off. */
  readonly emission: Uint8Array;
  /** The levels that light loses on entering it. Zero still costs one, except for sky light going straight down. */
  readonly opacity: Uint8Array;
  /** Four bits a face, one for each quarter of the face that its shape shuts. */
  readonly shutQuarters: Int32Array;
}

type EmissionRule = (properties: BlockProperties, name: string) => number;

const whenLit =
  (level: number): EmissionRule =>
  ({ lit }) =>
    lit === 'true' ? level : 0;

const BULB_LEVELS: Readonly<Record<string, number>> = { exposed: 12, weathered: 8, oxidized: 4 };
const TRIAL_SPAWNER_LEVELS: Readonly<Record<string, number>> = { inactive: 0, cooldown: 0, waiting_for_players: 4 };

/** The blocks whose glow depends on their state. */
const EMISSION_RULES: readonly (readonly [RegExp, EmissionRule])[] = [
  [/^(furnace|blast_furnace|smoker)$/, whenLit(13)],
  [/redstone_ore$/, whenLit(9)],
  [/^redstone_(wall_)?torch$/, whenLit(7)],
  [/^(redstone_lamp|campfire)$/, whenLit(15)],
  [/^soul_campfire$/, whenLit(10)],
  [/candle(_cake)?$/, ({ lit, candles = '1' }) => (lit === 'true' ? 3 * Number(candles) : 0)],
  [/copper_bulb$/, ({ lit }, name) => (lit === 'true' ? (BULB_LEVELS[name.split('_').at(-3)!] ?? 15) : 0)],
  [/^light$/, ({ level }) => Number(level)],
  [/^sea_pickle$/, ({ waterlogged, pickles }) => (waterlogged === 'true' ? 3 + 3 * Number(pickles) : 0)],
  [/^respawn_anchor$/, ({ charges }) => Math.floor((Number(charges) * MAX_LIGHT) / 4)],
  [/^cave_vines/, ({ berries }) => (berries === 'true' ? 14 : 0)],
  [/^glow_lichen$/, ({ waterlogged: _, ...faces }) => (Object.values(faces).includes('true') ? 7 : 0)],
  [/^trial_spawner$/, ({ trial_spawner_state }) => TRIAL_SPAWNER_LEVELS[trial_spawner_state!] ?? 8],
  [/^vault$/, ({ vault_state }) => (vault_state === 'inactive' ? 6 : 12)],
];

/** Blocks that stop light at the faces which their shape fills, and dim it as a whole only when they are cubes. */
const SHADES_BY_SHAPE =
  /_(slab|stairs|shelf)$|piston(_head)?$|sculk_(sensor|shrieker)$|^(snow|dirt_path|farmland|daylight_detector|enchanting_table|end_portal_frame|lectern|stonecutter)$/;

/** One layer of snow has no collision shape, and still covers the ground. */
const SNOW_LAYER_HEIGHT = 0.125;

/** Whether the boxes contain the point, which lies on no box's face. */
function contains(boxes: ArrayLike<number>, point: readonly number[]): boolean {
  for (let i = 0; i < boxes.length; i += 6) {
    if (point.every((value, axis) => value > boxes[i + axis]! && value < boxes[i + axis + 3]!)) return true;
  }
  return false;
}

/** A quarter counts as shut if the shape holds its outer corner and its middle. */
function shutQuartersOf(boxes: ArrayLike<number>): number {
  const inset = (side: number, depth: number): number => (side === 0 ? depth : 1 - depth);
  let bits = 0;
  for (let face = 0; face < 6; face++) {
    for (let quarter = 0; quarter < 4; quarter++) {
      const probe = (depth: number): number[] =>
        [inset(quarter & 1, depth), inset(quarter >> 1, depth)].toSpliced(face >> 1, 0, inset(face & 1, 0.01));
      if (contains(boxes, probe(0.01)) && contains(boxes, probe(0.26))) bits |= 1 << (face * 4 + quarter);
    }
  }
  return bits;
}

function classifyStates(): Optics {
  const emission = new Uint8Array(UNLOADED + 1);
  const opacity = new Uint8Array(UNLOADED + 1);
  const shutQuarters = new Int32Array(UNLOADED + 1);
  const quartersOfShape: number[] = [];
  for (const { name, firstState, stateCount, defaultState, emitsLight, filtersLight } of VANILLA_BLOCKS) {
    const rule = EMISSION_RULES.find(([pattern]) => pattern.test(name))?.[1];
    const shadesByShape = SHADES_BY_SHAPE.test(name);
    // Corals and the like are waterlogged by default, and the table's figure for them is the water's.
    const driesOut = propertiesOf(defaultState).waterlogged === 'true';
    for (let state = firstState; state < firstState + stateCount; state++) {
      const shape = SHAPE_OF_STATE[state]!;
      emission[state] = rule ? rule(propertiesOf(state), name) : emitsLight;
      opacity[state] = driesOut ? 0 : filtersLight;
      if (name === 'snow') {
        const height = Number(propertiesOf(state).layers) * SNOW_LAYER_HEIGHT;
        if (height === 1) opacity[state] = MAX_LIGHT;
        shutQuarters[state] = shutQuartersOf([0, 0, 0, 1, height, 1]);
      } else if (shadesByShape) {
        if (shape === CUBE_SHAPE || filtersLight === MAX_LIGHT) opacity[state] = shape === CUBE_SHAPE ? MAX_LIGHT : 0;
        quartersOfShape[shape] ??= shutQuartersOf(SHAPES[shape]!);
        shutQuarters[state] = quartersOfShape[shape];
      }
      if (TRAITS_OF_STATE[state]! & Trait.WATER) opacity[state] ||= 1;
    }
  }
  opacity[UNLOADED] = MAX_LIGHT;
  return { emission, opacity, shutQuarters };
}

let optics: Optics | undefined;

/** Built on first use, since most programs never ask about light. */
export function opticsOfStates(): Optics {
  optics ??= classifyStates();
  return optics;
}

/** Whether two neighbours' shapes together shut the face between them. `face` is the first one's. */
export function isShut(quarters: number, face: number, neighbourQuarters: number): boolean {
  return (((quarters >> (face * 4)) | (neighbourQuarters >> ((face ^ 1) * 4))) & 15) === 15;
}
