import { BELOW, ROW, WINDOW_COLUMNS } from './section-blocks';

/**
 * One kind of place in one window, as masks, with the steps between such places. Where `plain` is set these steps
 * lead wherever the move sources' moves do, so a region can be worked out there without them.
 */
export class PlainLayer {
  /** Where the body fits, by the cell that its feet are in. */
  readonly open: Int32Array = new Int32Array(WINDOW_COLUMNS);
  /** Where it can also stay. */
  readonly places: Int32Array = new Int32Array(WINDOW_COLUMNS);
  /** The places of this kind, within the section, that have nothing odd near them. */
  readonly plain: Int32Array = new Int32Array(WINDOW_COLUMNS);
  /** The levels by which the places lie above the bottoms of their cells. */
  lift = 0;
  /** Whether the body moves straight up and down, as a flier does. */
  isVolume = false;
  /** All bits set if it gets up one block, or none. */
  rises = 0;
  /** The deepest drop, in blocks: at most `BELOW - 2`. */
  fall = 0;

  // What it was last filled for.
  x = 0;
  y = 0;
  z = 0;
  kind = 0;

  /** The bit for a height. */
  bitOf(y: number): number {
    return 1 << (y - this.y + BELOW);
  }

  /** Where steps from `bits` in one column end in the next, if the body can also step back. */
  stepsBothWays(from: number, to: number, bits: number): number {
    if (this.rises === 0 || this.fall === 0) return bits & this.places[to]!;
    return (bits | ((bits << 1) & this.open[from]!) | ((bits & this.open[to]!) >>> 1)) & this.places[to]!;
  }

  /** Where all steps from `bits` in one column end in the next. The body must fit at `clear` on the way. */
  steps(from: number, to: number, bits: number, clear: number): number {
    const places = this.places[to]!;
    const level = bits & clear & this.open[to]!;
    let ends = (level | ((bits << 1) & this.open[from]! & clear & this.rises)) & places;
    for (let falling = level & ~places, depth = 0; falling !== 0 && depth < this.fall; depth++) {
      falling >>>= 1;
      ends |= falling & places;
      falling &= ~places;
    }
    return ends;
  }

  /** As `steps`, for a diagonal. It leaves out those that can be made by way of a place at the side. */
  diagonalSteps(from: number, dx: number, dz: number, bits: number): number {
    const { open, places } = this;
    const first = from + dx;
    const second = from + dz * ROW;
    const alone = bits & ~(places[first]! | places[second]!);
    return alone === 0 ? 0 : this.steps(from, second + dx, alone, open[first]! & open[second]!);
  }
}
