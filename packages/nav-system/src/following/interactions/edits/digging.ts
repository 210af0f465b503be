import type { DigOptions } from '@mobwise/nav-core';
import { type Face, facesOf, isFaceInSight } from '@mobwise/nav-core/internal';
import type { DigOrder, Point } from '@mobwise/world-core';
import { blockOfState, digTimeOf, distanceSquared, EYE_SHARE, Trait } from '@mobwise/world-core/internal';
import type { Motor } from '../../motor';
import { isSameCell } from './cells';

/** How far a player reaches, in blocks. A mob wider than a block reaches further by the difference. */
const REACH = 4.5;

/** The nearest face of a block that the mob can see and reach. */
function faceInView({ blocks, mob }: Motor, eyes: Point, cell: Point): Face | undefined {
  // A vine or a cobweb can hang round the head itself, where no face is turned to the eyes.
  if (isSameCell(cell, { x: Math.floor(eyes.x), y: Math.floor(eyes.y), z: Math.floor(eyes.z) }))
    return { point: { x: cell.x + 0.5, y: cell.y + 1, z: cell.z + 0.5 }, normal: { x: 0, y: 1, z: 0 } };
  const reach = REACH + Math.max(mob.box.width - 1, 0);
  return facesOf(blocks, cell)
    .sort((a, b) => distanceSquared(a.point, eyes) - distanceSquared(b.point, eyes))
    .find((face) => isFaceInSight(blocks, eyes, face, reach));
}

/** How the mob would dig a block from where it is. Undefined if no face of the block is in view. */
export function digOrderFor(motor: Motor, cell: Point, options: DigOptions, signal: AbortSignal): DigOrder | undefined {
  const { blocks, mob } = motor;
  const { position, box, onGround } = mob;
  const eyes = { x: position.x, y: position.y + EYE_SHARE * box.height, z: position.z };
  const face = faceInView(motor, eyes, cell);
  if (face === undefined) return undefined;
  const underwater = (blocks.traitsAt(Math.floor(eyes.x), Math.floor(eyes.y), Math.floor(eyes.z)) & Trait.WATER) !== 0;
  const block = blockOfState(blocks.stateAt(cell.x, cell.y, cell.z));
  const { tool, ticks } = digTimeOf(block, options, { underwater, airborne: !onGround }, options.harvestOnly);
  return { face: face.normal, aim: face.point, tool, ticks, signal };
}
