import type { CellBounds } from '@mobwise/world-core/internal';

/** Something that is worked out from a graph, and that its cache keeps up to date and within the cap along with it. */
export interface Overlay {
  readonly bytes: number;
  /** Forgets all that was worked out from the blocks within `changed`. */
  invalidate(changed: CellBounds): void;
  /** Forgets the areas that were used longest ago, until no more than `bytes` are left. */
  evict(bytes: number): void;
}
