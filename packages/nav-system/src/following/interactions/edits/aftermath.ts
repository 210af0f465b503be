import type { Point } from '@mobwise/world-core';
import { type BlockReader, Trait } from '@mobwise/world-core/internal';

const STEPS = [
  [0, 1, 0],
  [0, -1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
] as const;

/** Recognises what a server does round a cell that is edited: grass pops off, a fence reconnects, a door's other half goes. */
export class Aftermath {
  private readonly traitsBefore: readonly number[];

  /** Make it before the edit. */
  constructor(
    private readonly blocks: BlockReader,
    private readonly cell: Point,
  ) {
    this.traitsBefore = STEPS.map(([dx, dy, dz]) => blocks.traitsAt(cell.x + dx, cell.y + dy, cell.z + dz));
  }

  /** Whether a cell that has changed is next to the edit, and is to a body what it was before. */
  includes({ x, y, z }: Point): boolean {
    const { cell } = this;
    const side = STEPS.findIndex(([dx, dy, dz]) => cell.x + dx === x && cell.y + dy === y && cell.z + dz === z);
    if (side < 0) return false;
    const [before, now] = [this.traitsBefore[side]!, this.blocks.traitsAt(x, y, z)];
    return now === before || (now === 0 && (before & (Trait.DOOR | Trait.RAIL)) !== 0);
  }
}
