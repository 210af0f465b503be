import { AMPLE_ROOM } from '../space/pockets';
import { SAMPLES } from '../space/sample-grid';
import { TileMask } from '../space/tile-mask';
import { STEP_X, STEP_Z } from './move';

/** A position in a tile, counted in samples along x and z. */
export interface Sample {
  readonly i: number;
  readonly j: number;
}

/** What a step costs for each sample of its length, by the room around it. Brushing a wall costs nine times as much. */
const COST_BY_ROOM = Array.from({ length: AMPLE_ROOM + 1 }, (_, room) => 1 + 8 / (room + 1) ** 2);
/** A straight line may cost this much more than the bends that it replaces. */
const STRAIGHTNESS_BONUS = 1.1;

const indexOf = ({ i, j }: Sample): number => SAMPLES * j + i;

/** Finds lines within one patch that keep away from its edges, which are walls and drops. */
export class PatchPath {
  /** By sample. Infinite outside the patch. */
  private readonly stepCosts = new Float64Array(SAMPLES * SAMPLES);
  private readonly costsToEnd = new Float64Array(SAMPLES * SAMPLES);
  private readonly next = new Array<Sample>(SAMPLES * SAMPLES);
  private readonly eroded = new TileMask();

  /** The corners of a line between two samples of a patch, without its ends. */
  cornersBetween(patch: TileMask, start: Sample, end: Sample): Sample[] {
    this.priceSamples(patch);
    // No line can do much better than one that has ample room all the way.
    const length = Math.hypot(end.i - start.i, end.j - start.j);
    if (this.costOfLine(start, end) <= length * COST_BY_ROOM[AMPLE_ROOM - 2]!) return [];
    this.searchFrom(end, patch);
    const corners: Sample[] = [];
    for (let at = this.furthestInLine(start, end); at !== end; at = this.furthestInLine(at, end)) corners.push(at);
    return corners;
  }

  private priceSamples(patch: TileMask): void {
    const { rows } = this.eroded.copy(patch);
    this.stepCosts.fill(Number.POSITIVE_INFINITY);
    for (const cost of COST_BY_ROOM) {
      for (let j = 0; j < SAMPLES; j++) {
        for (let bits = rows[j]!; bits !== 0; bits &= bits - 1)
          this.stepCosts[SAMPLES * j + 31 - Math.clz32(bits & -bits)] = cost;
      }
      this.eroded.erode();
    }
  }

  /** Finds each sample's cheapest way to `end`. The costs vary so little that a plain queue does as well as a heap. */
  private searchFrom(end: Sample, patch: TileMask): void {
    const { costsToEnd, stepCosts, next } = this;
    costsToEnd.fill(Number.POSITIVE_INFINITY)[indexOf(end)] = 0;
    const queue = [end];
    for (const at of queue) {
      for (let direction = 0; direction < 8; direction++) {
        const i = at.i + STEP_X[direction]!;
        const j = at.j + STEP_Z[direction]!;
        if (!patch.has(i, j) || !patch.has(at.i, j) || !patch.has(i, at.j)) continue;
        const index = SAMPLES * j + i;
        const cost = costsToEnd[indexOf(at)]! + stepCosts[index]! * (direction < 4 ? 1 : Math.SQRT2);
        if (cost >= costsToEnd[index]! - 1e-9) continue;
        costsToEnd[index] = cost;
        next[index] = at;
        queue.push({ i, j });
      }
    }
  }

  /** The last sample on the cheapest way from `from` that a straight line reaches about as cheaply. */
  private furthestInLine(from: Sample, end: Sample): Sample {
    const { costsToEnd, next } = this;
    let furthest = next[indexOf(from)]!;
    for (let at = furthest; at !== end; ) {
      at = next[indexOf(at)]!;
      const saved = costsToEnd[indexOf(from)]! - costsToEnd[indexOf(at)]!;
      if (this.costOfLine(from, at) <= saved * STRAIGHTNESS_BONUS) furthest = at;
    }
    return furthest;
  }

  private costOfLine(from: Sample, to: Sample): number {
    const { stepCosts } = this;
    const steps = Math.max(Math.abs(to.i - from.i), Math.abs(to.j - from.j));
    let cost = 0;
    for (let step = 0; step < steps; step++) {
      const i = from.i + ((to.i - from.i) * step) / steps;
      const j = from.j + ((to.j - from.j) * step) / steps;
      // Between two samples, the line counts as passing through the tighter.
      cost += Math.max(
        stepCosts[SAMPLES * Math.floor(j) + Math.floor(i)]!,
        stepCosts[SAMPLES * Math.ceil(j) + Math.ceil(i)]!,
      );
    }
    return steps === 0 ? 0 : (cost * Math.hypot(to.i - from.i, to.j - from.j)) / steps;
  }
}
