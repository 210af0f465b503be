import type { Point, WorldChange } from '@mobwise/world-core';
import { squareKey } from './crowd';

/** Watchers are filed by squares of 32 blocks. */
const SQUARE_SHIFT = 5;
/** An area of more squares than this is not filed: its watcher hears of every edit. */
const MAX_SQUARES = 100;
/** No square has a negative key. */
const EVERYWHERE = -1;

export interface EditWatcher {
  /** The squares that it is filed under. Only the index touches this. */
  readonly squares: number[];
  /** Called for every edit in its squares, perhaps more than once, and perhaps for others. */
  noticeEdit(change: WorldChange): void;
}

/** Who cares about which part of a world, so that an edit costs only the mobs that are near it. */
export class EditIndex {
  private readonly bySquare = new Map<number, Set<EditWatcher>>();

  /** Adds the columns within `range` whole blocks of a point to what a watcher hears of. */
  watch(watcher: EditWatcher, point: Point, range: number): void {
    if (((2 * range) / 2 ** SQUARE_SHIFT + 1) ** 2 > MAX_SQUARES) {
      this.file(watcher, EVERYWHERE);
      return;
    }
    const x = Math.floor(point.x) | 0;
    const z = Math.floor(point.z) | 0;
    for (let squareX = (x - range) >> SQUARE_SHIFT; squareX <= (x + range) >> SQUARE_SHIFT; squareX++) {
      for (let squareZ = (z - range) >> SQUARE_SHIFT; squareZ <= (z + range) >> SQUARE_SHIFT; squareZ++) {
        this.file(watcher, squareKey(squareX, squareZ));
      }
    }
  }

  forget(watcher: EditWatcher): void {
    for (const key of watcher.squares) {
      const watchers = this.bySquare.get(key)!;
      watchers.delete(watcher);
      if (watchers.size === 0) this.bySquare.delete(key);
    }
    watcher.squares.length = 0;
  }

  announce(change: WorldChange): void {
    const [minX, maxX] = [change.min.x >> SQUARE_SHIFT, change.max.x >> SQUARE_SHIFT];
    const [minZ, maxZ] = [change.min.z >> SQUARE_SHIFT, change.max.z >> SQUARE_SHIFT];
    this.tell(EVERYWHERE, change);
    for (let x = minX; x <= maxX; x++) for (let z = minZ; z <= maxZ; z++) this.tell(squareKey(x, z), change);
  }

  private tell(key: number, change: WorldChange): void {
    for (const watcher of this.bySquare.get(key) ?? []) watcher.noticeEdit(change);
  }

  private file(watcher: EditWatcher, key: number): void {
    if (watcher.squares.includes(key)) return;
    watcher.squares.push(key);
    const watchers = this.bySquare.get(key);
    if (watchers === undefined) this.bySquare.set(key, new Set([watcher]));
    else watchers.add(watcher);
  }
}
