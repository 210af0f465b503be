import { cellBits, FEET, MIDDLE, unplain } from '../space/columns';
import { LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import { type MoveSink, STEP_X, STEP_Z } from './move';
import { movesByRise } from './plain-steps';

const UP_TO_FEET = cellBits(0, FEET);

/**
 * Finds all eight steps from a place that has only air and plain cubes around it, as most places do. It gives the same
 * answers as `PlainSteps`, but avoids branches, which uneven ground makes hard to predict.
 */
export class DrySteps {
  private readonly applies: boolean;
  /** Masks of the cells that the body fills, and of all the cells from the deepest floor to its head in a hop. */
  private readonly body: number;
  private readonly reach: number;
  private readonly moves: Int8Array;
  /** The steps found. Each has its direction in bits 0-2, and above those the `top` of the column that it ends on. */
  private readonly found = new Int32Array(8);

  constructor(private readonly space: Space) {
    const { cellsTall, apexCells, capabilities } = space.agent;
    this.applies = capabilities.maxFall <= FEET - 1;
    this.body = cellBits(FEET, FEET + cellsTall - 1);
    this.reach = cellBits(0, FEET + apexCells);
    this.moves = movesByRise(capabilities);
  }

  /**
   * Adds the steps from a place that `PlainSteps` accepts. Returns false, and adds none, if water or a shape is near.
   */
  findMoves(x: number, level: number, z: number, stacks: Int32Array, sink: MoveSink): boolean {
    if (!this.applies) return false;
    const { body, moves, found } = this;
    let all = 0;
    for (let i = 0; i < 9; i++) all |= stacks[i]!;
    if ((unplain(all) & this.reach) !== 0) return false;
    const canRise = (stacks[MIDDLE]! & (body << 1)) === 0 && this.space.places.isInWorld((level >> LEVEL_SHIFT) + 1);
    const highestTop = canRise ? FEET + 1 : FEET;

    let count = 0;
    for (let direction = 0; direction < 8; direction++) {
      const dx = STEP_X[direction]!;
      const dz = STEP_Z[direction]!;
      const stack = stacks[MIDDLE + 3 * dz + dx]!;
      const passed = direction < 4 ? stack : stack | stacks[MIDDLE + dx]! | stacks[MIDDLE + 3 * dz]!;
      // `top` is the cell above the column's highest cube. On level ground it is FEET.
      const top = 32 - Math.clz32(stack & UP_TO_FEET);
      found[count] = (top << 3) | direction;
      count += +(moves[top]! >= 0) & +(top <= highestTop) & +((passed & (body << +(top > FEET))) === 0);
    }
    for (let i = 0; i < count; i++) {
      const direction = found[i]! & 7;
      const top = found[i]! >> 3;
      sink.addMove(
        x + STEP_X[direction]!,
        level + ((top - FEET) << LEVEL_SHIFT),
        z + STEP_Z[direction]!,
        moves[top]!,
        0,
      );
    }
    return true;
  }
}
