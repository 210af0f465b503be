import type { Point } from '@mobwise/world-core';
import {
  type BlockReader,
  blockOfState,
  CONTACT,
  HARMLESS_FALL,
  TRAITS_OF_STATE,
  TRAMPLING_VOLUME,
  Trait,
} from '@mobwise/world-core/internal';
import type { MovingBox } from './moving-box';

/** The end of a fall, and what the game would make of it. The body itself takes no damage and changes no block. */
export interface Landing {
  /** Blocks fallen since the body was last on a floor, on a ladder, in water or caught in a block. */
  readonly distance: number;
  /** In half hearts, before armour and effects. */
  readonly damage: number;
  /** The block that it landed on. */
  readonly cell: Point;
  /** The chance, from 0 to 1, that the block is farmland and turns to dirt. */
  readonly trampleChance: number;
}

const SAFE_FALL = 3;
const STALAGMITE_FALL = 2;
/** The block this far under the feet takes a landing, so a carpet does not hide the hay under it. */
const FLOOR_DEPTH = 0.2;
/** Keeps rounding from taking a point of damage off a fall of whole blocks. */
const ROUNDING = 1e-6;

/** The block under the box that is nearest to its centre. */
function floorUnder(blocks: BlockReader, { position, box }: MovingBox): Point {
  const reach = box.width / 2 - CONTACT;
  const y = Math.floor(position.y - FLOOR_DEPTH);
  let floor = { x: Math.floor(position.x), y, z: Math.floor(position.z) };
  let nearest = Number.POSITIVE_INFINITY;
  for (let x = Math.floor(position.x - reach); x < position.x + reach; x++) {
    for (let z = Math.floor(position.z - reach); z < position.z + reach; z++) {
      const away = Math.hypot(x + 0.5 - position.x, z + 0.5 - position.z);
      if (away >= nearest || (blocks.traitsAt(x, y, z) & Trait.SHAPE) === 0) continue;
      floor = { x, y, z };
      nearest = away;
    }
  }
  return floor;
}

function damageOn(floor: number, distance: number): number {
  const { name } = blockOfState(floor);
  if (TRAITS_OF_STATE[floor]! & Trait.STALAGMITE) return (distance + STALAGMITE_FALL - SAFE_FALL) * 2;
  if (name === 'slime_block') return 0;
  if (name === 'hay_block' || name === 'honey_block') return (distance - SAFE_FALL) / 5;
  return (name.endsWith('_bed') ? distance / 2 : distance) - SAFE_FALL;
}

/** For a body that has just come down on a floor. */
export function landingOf(blocks: BlockReader, body: MovingBox): Landing {
  const { fallDistance: distance, box } = body;
  const cell = floorUnder(blocks, body);
  const floor = blocks.stateAt(cell.x, cell.y, cell.z);
  const tramples = TRAITS_OF_STATE[floor]! & Trait.FARMLAND && box.width ** 2 * box.height > TRAMPLING_VOLUME;
  return {
    distance,
    damage: Math.max(0, Math.floor(damageOn(floor, distance + ROUNDING))),
    cell,
    trampleChance: tramples ? Math.min(distance - HARMLESS_FALL, 1) : 0,
  };
}
