import type { Point } from '@mobwise/world-core';
import { Vector } from '@mobwise/world-core/internal';
import { type GoalBounds, GoalTest, RIM, UNBOUNDED } from './goal-test';

/** The most by which `gridDistance` exceeds a straight line. */
const GRID_EXCESS = 1.0824;
const DIAGONAL_EXTRA = Math.SQRT2 - 1;

/** The shortest that any run of moves can be between places this far apart. The arguments are not negative. */
export function gridDistance(dx: number, dy: number, dz: number): number {
  const flat = dx > dz ? dx + DIAGONAL_EXTRA * dz : dz + DIAGONAL_EXTRA * dx;
  return Math.sqrt(flat * flat + dy * dy);
}

/** Met within `range` blocks of a point. */
export class NearTest extends GoalTest {
  protected readonly from: Vector = new Vector();

  /** @param rise What a block of height counts for: 1, or 0 to measure across the ground alone. */
  constructor(
    point: Point,
    readonly range: number,
    private readonly rise: 0 | 1 = 1,
  ) {
    super();
    this.from.x = point.x;
    this.from.y = point.y;
    this.from.z = point.z;
    this.centre = { x: point.x, y: point.y, z: point.z };
  }

  isMet(place: Point): boolean {
    return this.straight(place) <= this.range + RIM;
  }

  distance(place: Point): number {
    return Math.max(this.straight(place) - this.range, 0);
  }

  override estimate({ x, y, z }: Point): number {
    const { from } = this;
    const toCentre = gridDistance(Math.abs(x - from.x), this.rise * (y - from.y), Math.abs(z - from.z));
    return Math.max(toCentre - this.range * GRID_EXCESS, 0);
  }

  /** The Manhattan distance to the point. */
  override remaining({ x, y, z }: Point): number {
    const { from } = this;
    return Math.abs(x - from.x) + this.rise * Math.abs(y - from.y) + Math.abs(z - from.z);
  }

  override leastRemaining(place: Point, travel: number): number {
    const short = this.estimate(place) - travel;
    if (short <= RIM) return 0;
    return Math.max(short, Math.abs(place.x - this.from.x) + Math.abs(place.z - this.from.z) - travel * Math.SQRT2);
  }

  override get bounds(): GoalBounds {
    const { from, range } = this;
    const up = this.rise === 0 ? Number.POSITIVE_INFINITY : range;
    const [minX, minY, minZ] = [from.x - range, from.y - up, from.z - range];
    return { minX, minY, minZ, maxX: from.x + range, maxY: from.y + up, maxZ: from.z + range };
  }

  private straight({ x, y, z }: Point): number {
    const dx = x - this.from.x;
    const dy = this.rise * (y - this.from.y);
    const dz = z - this.from.z;
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }
}

/** Met at any height, inside a column of blocks or within `range` of its centre line. */
export class ColumnTest extends NearTest {
  constructor(x: number, z: number, range: number) {
    super({ x: Math.floor(x) + 0.5, y: 0, z: Math.floor(z) + 0.5 }, range, 0);
    this.centre = undefined;
  }

  override isMet(place: Point): boolean {
    return this.distance(place) <= RIM;
  }

  override distance(place: Point): number {
    const dx = Math.max(Math.abs(place.x - this.from.x) - 0.5, 0);
    const dz = Math.max(Math.abs(place.z - this.from.z) - 0.5, 0);
    return Math.min(Math.sqrt(dx * dx + dz * dz), super.distance(place));
  }
}

/** Met at least `range` blocks from a point. */
export class AwayTest extends GoalTest {
  constructor(
    private readonly threat: Point,
    private readonly range: number,
  ) {
    super();
  }

  isMet(place: Point): boolean {
    return this.distance(place) <= RIM;
  }

  distance({ x, y, z }: Point): number {
    const { threat } = this;
    return Math.max(this.range - Math.sqrt((x - threat.x) ** 2 + (y - threat.y) ** 2 + (z - threat.z) ** 2), 0);
  }
}

/** Met where the feet are in one layer of blocks. */
export class HeightTest extends GoalTest {
  private readonly layer: number;

  constructor(y: number) {
    super();
    this.layer = Math.floor(y);
  }

  isMet({ y }: Point): boolean {
    return Math.floor(y + RIM) === this.layer;
  }

  distance({ y }: Point): number {
    return Math.max(this.layer - y, y - (this.layer + 1), 0);
  }

  /** Measured to the layer's floor, where a walker stands, so that the layer above does not rank as high. */
  override remaining({ y }: Point): number {
    return Math.abs(y - this.layer);
  }

  override get bounds(): GoalBounds {
    return { ...UNBOUNDED, minY: this.layer, maxY: this.layer + 1 };
  }
}
