import type { BoundingBox, Point } from '@mobwise/world-core';
import {
  type BlockReader,
  BoxQuery,
  NO_PLATFORMS,
  TRAITS_OF_STATE,
  TRAPDOOR_HEIGHT,
  Trait,
  Vector,
  withProperties,
} from '@mobwise/world-core/internal';

/** Is told of a door, gate or trapdoor that must be opened, or else shut. For a door the cell is its lower half. */
export type LeafVisitor = (cell: Point, open: boolean) => void;

const search = new BoxQuery();
const region = new BoxQuery();
const corner = new Vector();

function swung(state: number, open: boolean): number {
  return withProperties(state, { open: String(open) });
}

function overlapsState(state: number, x: number, y: number, z: number): boolean {
  region.colliders.length = 0;
  region.colliders.addBlock(state, x, y, z, NO_PLATFORMS);
  return region.overlapsAnyShape();
}

/** A mob rises before it crosses and crosses before it drops, so its way is a shaft at the lower end and a beam. */
function blocksWay(state: number, { x, y, z }: Point, from: Point, to: Point, box: BoundingBox): boolean {
  corner.copy(from.y < to.y ? from : to);
  corner.y = Math.max(from.y, to.y);
  return [from, to].some((end) => {
    region.encloseAt(corner, box);
    region.include(end, box);
    return (
      overlapsState(state, x, y, z) ||
      ((TRAITS_OF_STATE[state]! & Trait.DOOR) !== 0 && overlapsState(state, x, y + 1, z))
    );
  });
}

/** Whether a leaf, once it is opened or shut, would lie across the way between two places. */
export function wouldBlock(
  blocks: BlockReader,
  cell: Point,
  open: boolean,
  from: Point,
  to: Point,
  box: BoundingBox,
): boolean {
  return blocksWay(swung(blocks.stateAt(cell.x, cell.y, cell.z), open), cell, from, to, box);
}

/** An open leaf is shut only where a route means it: head-on, or as the floor of a node. */
function mustShut(blocks: BlockReader, cell: Point, from: Point, to: Point, box: BoundingBox): boolean {
  const state = blocks.stateAt(cell.x, cell.y, cell.z);
  const isAlongAxis = Math.abs(to.x - from.x) < 0.2 !== Math.abs(to.z - from.z) < 0.2;
  if (!isAlongAxis || TRAITS_OF_STATE[state]! & Trait.GATE || wouldBlock(blocks, cell, false, from, to, box))
    return false;
  if (blocksWay(state, cell, from, to, box)) return true;
  region.encloseAt(to, box);
  region.minY -= TRAPDOOR_HEIGHT;
  return to.y === cell.y + TRAPDOOR_HEIGHT && overlapsState(swung(state, false), cell.x, cell.y, cell.z);
}

/** The cell of a door's lower half, so that its two halves are asked for once. */
function baseOf(blocks: BlockReader, x: number, y: number, z: number): Point {
  const state = blocks.stateAt(x, y, z);
  const isOnDoor = (TRAITS_OF_STATE[state]! & blocks.traitsAt(x, y - 1, z) & Trait.DOOR) !== 0;
  return { x, y: isOnDoor && withProperties(state, { half: 'upper' }) === state ? y - 1 : y, z };
}

/** Visits the leaves of some `families`, as traits, that a hand must move for a box to go from one place to another. */
export function findLeaves(
  blocks: BlockReader,
  from: Point,
  to: Point,
  box: BoundingBox,
  families: number,
  visit: LeafVisitor,
): void {
  search.encloseAt(from, box);
  search.include(to, box);
  search.minY -= 0.5;
  if ((search.traits(blocks) & families) === 0) return;
  for (let x = Math.floor(search.minX); x < search.maxX; x++) {
    for (let z = Math.floor(search.minZ); z < search.maxZ; z++) {
      for (let y = Math.floor(search.minY); y < search.maxY; y++) {
        const traits = blocks.traitsAt(x, y, z);
        if ((traits & families) === 0 || traits & Trait.IRON) continue;
        const cell = baseOf(blocks, x, y, z);
        const isShut = (traits & Trait.OPEN) === 0;
        const isInTheWay = isShut
          ? blocksWay(blocks.stateAt(x, y, z), cell, from, to, box)
          : mustShut(blocks, cell, from, to, box);
        if (isInTheWay) visit(cell, isShut);
      }
    }
  }
}
