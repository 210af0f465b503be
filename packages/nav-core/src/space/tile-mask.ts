import { CONTACT } from '@mobwise/world-core/internal';
import { SAMPLES, stripAt } from './sample-grid';

const LAST = SAMPLES - 1;

/** The samples from `first` to `last` of a row, both included. */
export function rowBits(first: number, last: number): number {
  return (-1 << first) & (-1 >>> (LAST - last));
}

/**
 * A set of the positions that a body's centre can take in one tile: the square, one block wide, around a place's
 * centre. Each row along x is one word, so that a whole tile is intersected or flooded in a few dozen operations.
 */
export class TileMask {
  readonly rows: Int32Array = new Int32Array(SAMPLES);

  get isEmpty(): boolean {
    return !this.intersects(this);
  }

  has(i: number, j: number): boolean {
    return (i | j) >>> 0 < SAMPLES && ((this.rows[j]! >> i) & 1) === 1;
  }

  intersects({ rows }: TileMask): boolean {
    for (let j = 0; j < SAMPLES; j++) if (this.rows[j]! & rows[j]!) return true;
    return false;
  }

  /** Whether the set comes within one strip of a line that lies `offset` blocks from the centre, towards dx, dz. */
  extendsTo(dx: number, dz: number, offset: number): boolean {
    const far = Math.min(Math.floor(stripAt(offset - CONTACT)), LAST);
    const sample = dx + dz > 0 ? far : LAST - far;
    if (dz !== 0) return this.rows[sample] !== 0;
    for (let j = 0; j < SAMPLES; j++) if (this.has(sample, j)) return true;
    return false;
  }

  fill(isSet: boolean): this {
    for (let j = 0; j < SAMPLES; j++) this.rows[j] = isSet ? -1 : 0;
    return this;
  }

  copy({ rows }: TileMask): this {
    for (let j = 0; j < SAMPLES; j++) this.rows[j] = rows[j]!;
    return this;
  }

  /** Becomes the samples that lie within one strip of a point, which is given in blocks from the tile's centre. */
  surround(offsetX: number, offsetZ: number): this {
    const clamp = (sample: number): number => Math.min(Math.max(sample, 0), LAST);
    const [i, j] = [stripAt(offsetX), stripAt(offsetZ)];
    const bits = rowBits(clamp(Math.floor(i)), clamp(Math.ceil(i)));
    this.fill(false).rows.fill(bits, clamp(Math.floor(j)), clamp(Math.ceil(j)) + 1);
    return this;
  }

  /** Becomes the samples of the tile at dx, dz that are in `from` or one step from it. At 0, 0 that is its own tile. */
  spread(from: TileMask, dx: number, dz: number): this {
    const { rows } = this;
    if (dz !== 0) this.fill(false);
    for (let j = 0; dz === 0 && j < SAMPLES; j++) {
      const row = from.rows[j]!;
      if (dx !== 0) rows[j] = dx > 0 ? row >>> LAST : row << LAST;
      else
        rows[j] = row | (row << 1) | (row >>> 1) | from.rows[Math.max(j - 1, 0)]! | from.rows[Math.min(j + 1, LAST)]!;
    }
    if (dz > 0) rows[0] = from.rows[LAST]!;
    if (dz < 0) rows[LAST] = from.rows[0]!;
    return this;
  }

  /** Moves the connected part that holds the first sample into `part`, and returns that. The set must not be empty. */
  takeFirstPart(part: TileMask): TileMask {
    const { rows } = this;
    if (this.isOnePiece) {
      part.copy(this);
      this.fill(false);
      return part;
    }
    const first = rows.findIndex((row) => row !== 0);
    part.fill(false).rows[first] = rows[first]! & -rows[first]!;
    for (let grew = true; grew; ) {
      grew = false;
      for (let j = first; j < SAMPLES; j++) part.floodRow(j, rows[j]!);
      for (let j = LAST; j >= first; j--) if (part.floodRow(j, rows[j]!)) grew = true;
    }
    for (let j = first; j < SAMPLES; j++) rows[j]! &= ~part.rows[j]!;
    return part;
  }

  /** Removes every sample that touches one outside the set, corners included. The tile's border is no edge. */
  erode(): this {
    const { rows } = this;
    let previous = rows[0]!;
    for (let j = 0; j < SAMPLES; j++) {
      const missing = ~(previous & rows[j]! & rows[Math.min(j + 1, LAST)]!);
      previous = rows[j]!;
      rows[j] = ~(missing | (missing << 1) | (missing >>> 1));
    }
    return this;
  }

  /** True if each row is one run that touches the one before. Most sets are, and they need no flood. */
  get isOnePiece(): boolean {
    const { rows } = this;
    let starts = 0;
    for (let j = 0, previous = 0; j < SAMPLES; previous = rows[j++]!) {
      const row = rows[j]!;
      if (row === previous || row === 0) continue;
      // Adding the lowest bit carries through the lowest run, and so clears it.
      if ((row & (row + (row & -row))) !== 0) return false;
      if ((row & previous) === 0) starts++;
    }
    return starts === 1;
  }

  /** Extends a row to every run of `allowed` that it or a neighbouring row touches. Returns whether it grew. */
  private floodRow(j: number, allowed: number): boolean {
    const { rows } = this;
    const before = rows[j]!;
    let row = (before | rows[Math.max(j - 1, 0)]! | rows[Math.min(j + 1, LAST)]!) & allowed;
    for (let last = 0; row !== last && row !== allowed; ) {
      last = row;
      row = (row | (row << 1) | (row >>> 1)) & allowed;
    }
    rows[j] = row;
    return row !== before;
  }
}
