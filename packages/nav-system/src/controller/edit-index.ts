import type { WorldChange } from '@mobwise/world-core';
import type { CellBounds } from '@mobwise/world-core/internal';
import { overlaps } from '@mobwise/world-core/internal';
import { squareKey } from '../crowd/crowd-grid';

/** Watches are filed by squares of 32 blocks. */
const SQUARE_SHIFT = 5;
/** A watch that covers more squares than this is filed once, and tested against every edit. */
const MAX_SQUARES = 100;
/** No square has a negative key. */
const EVERYWHERE = -1;

/** A box of cells that somebody wants to hear about. Its bounds must not change while it is in the index. */
export interface EditWatch extends CellBounds {
  /** Called for every edit that overlaps the box, perhaps more than once. `edit` holds only during the call. */
  notice(edit: CellBounds, change?: WorldChange): void;
}

/** The watches in one square, and a box round them all that lets most edits skip them in one test. */
class Square implements CellBounds {
  readonly watches = new Set<EditWatch>();
  minX = 0;
  minY = 0;
  minZ = 0;
  maxX = 0;
  maxY = 0;
  maxZ = 0;
  /** Whether a watch has gone, so that the box may be larger than it need be. */
  private isLoose = false;

  add(watch: EditWatch): void {
    this.enclose(watch, this.watches.size === 0);
    this.watches.add(watch);
  }

  delete(watch: EditWatch): void {
    this.watches.delete(watch);
    this.isLoose = true;
  }

  announce(edit: CellBounds, change: WorldChange): void {
    if (!overlaps(this, edit)) return;
    let isFirst = true;
    for (const watch of this.watches) {
      if (this.isLoose) this.enclose(watch, isFirst);
      isFirst = false;
      if (overlaps(watch, edit)) watch.notice(edit, change);
    }
    this.isLoose = false;
  }

  /** Grows the box to hold a watch or, with `alone`, shrinks it to that watch. */
  private enclose({ minX, minY, minZ, maxX, maxY, maxZ }: CellBounds, alone: boolean): void {
    if (alone || minX < this.minX) this.minX = minX;
    if (alone || minY < this.minY) this.minY = minY;
    if (alone || minZ < this.minZ) this.minZ = minZ;
    if (alone || maxX > this.maxX) this.maxX = maxX;
    if (alone || maxY > this.maxY) this.maxY = maxY;
    if (alone || maxZ > this.maxZ) this.maxZ = maxZ;
  }
}

function visitSquares({ minX, minZ, maxX, maxZ }: CellBounds, visit: (key: number) => void): void {
  for (let x = minX >> SQUARE_SHIFT; x <= maxX >> SQUARE_SHIFT; x++) {
    for (let z = minZ >> SQUARE_SHIFT; z <= maxZ >> SQUARE_SHIFT; z++) visit(squareKey(x, z));
  }
}

function visitKeysOf(watch: EditWatch, visit: (key: number) => void): void {
  const squares =
    ((watch.maxX - watch.minX) / 2 ** SQUARE_SHIFT + 1) * ((watch.maxZ - watch.minZ) / 2 ** SQUARE_SHIFT + 1);
  if (squares > MAX_SQUARES) visit(EVERYWHERE);
  else visitSquares(watch, visit);
}

/** Who cares about which part of one world, so that an edit costs only the mobs whose routes are near it. */
export class EditIndex {
  private readonly squares = new Map<number, Square>();

  add(watch: EditWatch): void {
    visitKeysOf(watch, (key) => {
      if (!this.squares.has(key)) this.squares.set(key, new Square());
      this.squares.get(key)!.add(watch);
    });
  }

  delete(watch: EditWatch): void {
    visitKeysOf(watch, (key) => {
      const square = this.squares.get(key)!;
      square.delete(watch);
      if (square.watches.size === 0) this.squares.delete(key);
    });
  }

  announce(change: WorldChange): void {
    if (this.squares.size === 0) return;
    const { min, max } = change;
    const edit = { minX: min.x, minY: min.y, minZ: min.z, maxX: max.x, maxY: max.y, maxZ: max.z };
    this.squares.get(EVERYWHERE)?.announce(edit, change);
    visitSquares(edit, (key) => this.squares.get(key)?.announce(edit, change));
  }
}
