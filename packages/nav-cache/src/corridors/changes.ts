import type { BlockStore, CellBounds } from '@mobwise/world-core/internal';
import { emptyBounds } from './corridor';

const change = emptyBounds();

/**
 * Shows `visit` where each change after `revision` was, in one object that it must copy to keep.
 * False if the world no longer remembers them all.
 */
export function visitChangesSince(store: BlockStore, revision: number, visit: (change: CellBounds) => void): boolean {
  for (let next = revision + 1; next <= store.revision; next++) {
    if (!store.journal.read(next | 0, change)) return false;
    visit(change);
  }
  return true;
}
