import type { Point, VoxelWorld } from '@mobwise/world-core';
import { type Bounds, cellsOf } from '../core/bounds';

/** One cell, before an edit and after it. */
export interface CellEdit {
  readonly cell: Point;
  readonly before: string;
  readonly after: string;
}

/** Makes an edit, and lists every loaded cell within the bounds, changed or not. */
export function recordEdit(world: VoxelWorld, bounds: Bounds, edit: () => void): CellEdit[] {
  const cells = [...cellsOf(bounds)].filter((cell) => world.isLoaded(cell));
  const before = cells.map((cell) => world.getBlock(cell)!);
  edit();
  return cells.map((cell, index) => ({ cell, before: before[index]!, after: world.getBlock(cell)! }));
}

/** Puts back the cells that still hold what the edit left there. A later edit by anyone else stays. */
export function revert(world: VoxelWorld, edits: readonly CellEdit[]): void {
  for (const { cell, before, after } of edits) if (world.getBlock(cell) === after) world.setBlock(cell, before);
}
