import type { CellBounds } from '@mobwise/world-core/internal';
import type { Region } from './region';

/** How many enclosures are remembered. */
const KEPT = 64;

/** Every region from which some goal regions can be reached. */
export interface Enclosure {
  readonly goals: readonly Region[];
  readonly regions: ReadonlySet<Region>;
  /** Holds every place that could have had a move into it. */
  readonly surroundings: CellBounds;
  usedAt: number;
}

const overlap = (a: CellBounds, b: CellBounds): boolean =>
  a.minX <= b.maxX && a.maxX >= b.minX && a.minY <= b.maxY && a.maxY >= b.minY && a.minZ <= b.maxZ && a.maxZ >= b.minZ;

/** Remembers the latest floods that closed, so that a sealed goal is proved only once. */
export class Enclosures {
  private known: Enclosure[] = [];

  find(goals: readonly Region[], clock: number): Enclosure | undefined {
    const found = this.known.find(
      (each) => each.goals.length === goals.length && each.goals.every((goal, index) => goal === goals[index]),
    );
    if (found !== undefined) found.usedAt = clock;
    return found;
  }

  add(enclosure: Enclosure): void {
    if (this.known.length === KEPT) this.known.shift();
    this.known.push(enclosure);
  }

  wasRead(cells: CellBounds, clock: number): boolean {
    return this.known.some(({ usedAt, surroundings }) => usedAt === clock && overlap(surroundings, cells));
  }

  /** Forgets those that have a place within `cells`, or lie next to one. */
  invalidate(cells: CellBounds): void {
    if (this.known.length > 0) this.known = this.known.filter(({ surroundings }) => !overlap(surroundings, cells));
  }

  clear(): void {
    this.known = [];
  }
}
