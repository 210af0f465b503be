import type { Point } from '@mobwise/world-core';
import { type BlockReader, blockOfState, Trait } from '@mobwise/world-core/internal';

export function isSameCell(a: Point, b: Point | undefined): boolean {
  return a.x === b?.x && a.y === b.y && a.z === b.z;
}

export function includesCell(cells: readonly Point[] | undefined, cell: Point): boolean {
  return cells?.some((each) => isSameCell(each, cell)) === true;
}

export function traitsOf(blocks: BlockReader, { x, y, z }: Point): number {
  return blocks.traitsAt(x, y, z);
}

export function isFilled(blocks: BlockReader, cell: Point): boolean {
  return (traitsOf(blocks, cell) & Trait.CUBE) !== 0;
}

/** Whether the cell holds nothing to dig. A flower that is in the way of a placement is something. */
export function isEmpty(blocks: BlockReader, { x, y, z }: Point): boolean {
  return /^((cave_|void_)?air|water|lava)$/.test(blockOfState(blocks.stateAt(x, y, z)).name);
}
