import { TRAITS_OF_STATE, Trait } from '../blocks/traits';
import { blockOfState, propertyOf } from '../blocks/vanilla-blocks';
import type { BlockReader } from '../storage/block-reader';

// What the planner assumes of a body, and what physics must therefore deliver. Lengths are in blocks.

export const DEFAULT_STEP_HEIGHT = 0.6;
/** A vanilla jump peaks at 1.252, which clears a block but not a fence. */
export const DEFAULT_JUMP_HEIGHT = 1.25;

/** A fall of no more than this does nothing to the body or the floor. */
export const HARMLESS_FALL = 0.5;
/** A body of no more than this volume is too light to trample farmland. */
export const TRAMPLING_VOLUME = 0.512;

/** The height of a player's eyes, as a share of its box's. Most mobs' are within a few hundredths of it. */
export const EYE_SHARE = 0.9;

/** How far above the floor of the top fluid cell a floating body's feet ride. */
export const FLOAT_HEIGHT = 0.5;
/** The highest bank that a swimmer climbs, above the floor of the top fluid cell: a block with a lily pad or carpet. */
export const BANK_HEIGHT = 1.125;

/** How far over the top of a ladder or a wall a climber gets its feet: on to a carpet, but not a slab. */
export const CLIMB_OVERSHOOT = 0.125;
/** The floor that a trapdoor is, when it is shut in the lower half of its cell. */
export const TRAPDOOR_HEIGHT: number = 3 / 16;

/** A wall-climber holds on to any shape this near its sides. */
export const WALL_GRIP_REACH = 0.5;
/** A ceiling-climber holds on to any shape this near its top. */
export const CEILING_GRIP_REACH = 1;

/** Whether feet in this cell can climb: a ladder, vine or scaffolding, or an open trapdoor that continues a ladder. */
export function isClimbable(blocks: BlockReader, x: number, y: number, z: number): boolean {
  const state = blocks.stateAt(x, y, z);
  const traits = TRAITS_OF_STATE[state]!;
  if (traits & Trait.CLIMBABLE) return true;
  return (traits & Trait.TRAPDOOR) !== 0 && (traits & Trait.OPEN) !== 0 && continuesLadder(blocks, state, x, y, z);
}

/** Whether the trapdoor in this cell sits on a ladder that faces the same way. */
export function continuesLadder(blocks: BlockReader, trapdoor: number, x: number, y: number, z: number): boolean {
  const below = blocks.stateAt(x, y - 1, z);
  return blockOfState(below).name === 'ladder' && propertyOf(below, 'facing') === propertyOf(trapdoor, 'facing');
}

/**
 * Whether the cell holds half of an iron door that a mob opens by walking at it along `dx`, `dz`: it steps on a pressure
 * plate just before the door.
 */
export function isOpenedByPlate(blocks: BlockReader, x: number, y: number, z: number, dx: number, dz: number): boolean {
  const state = blocks.stateAt(x, y, z);
  if ((TRAITS_OF_STATE[state]! & Trait.DOOR) === 0 || Math.abs(dx) + Math.abs(dz) !== 1) return false;
  const base = propertyOf(state, 'half') === 'upper' ? y - 1 : y;
  return blockOfState(blocks.stateAt(x - dx, base, z - dz)).name.endsWith('pressure_plate');
}
