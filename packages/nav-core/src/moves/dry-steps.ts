import { cellBits, FEET, MAX_STACKED_HEIGHT, MIDDLE, STACK_CELLS, unplain } from '../space/columns';
import { LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import type { MoveSink } from './move';
import { HEADING_SHIFT, stepX, stepZ, TOP_MASK } from './packed-steps';
import { movesByRise } from './plain-steps';

/** In place of the steps, where they need more than a stack shows. */
const DECLINED = -1;

const UP_TO_FEET = cellBits(0, FEET);

const isBottomless = (stack: number): boolean => (stack & UP_TO_FEET) === 0;

/** The `top` of the step into a column, or 0. `sides` are the columns that a diagonal passes. */
function topOf(stack: number, sides: number, body: number, tops: number): number {
  const top = 32 - Math.clz32(stack & UP_TO_FEET);
  return top & -((tops >> top) & +(((stack | sides) & (body << ((stack >> FEET) & 1))) === 0));
}

/**
 * Finds all eight steps from a place that has only air and plain cubes around it. It gives the same answers as
 * `PlainSteps`, but avoids branches, which uneven ground makes hard to predict.
 */
export class DrySteps {
  readonly applies: boolean;
  /** The movement code of a step, by its `top`. */
  readonly moves: Int8Array;
  /** Masks of the cells that the body fills, and of all the cells from the deepest floor to its head in a hop. */
  private readonly body: number;
  private readonly reach: number;
  /** A bit for each `top` that the body can step to. */
  private readonly tops: number;
  private readonly fallsBelowStack: boolean;
  private readonly stacks = new Int32Array(9);

  constructor(private readonly space: Space) {
    const { cellsTall, apexCells, blockTerrain, capabilities } = space.agent;
    const { stepHeight, jumpHeight, maxFall } = capabilities;
    this.applies = apexCells <= MAX_STACKED_HEIGHT && Math.max(stepHeight, jumpHeight) < 2 && !blockTerrain;
    this.body = cellBits(FEET, FEET + cellsTall - 1);
    this.reach = cellBits(0, FEET + apexCells);
    this.moves = movesByRise(capabilities);
    this.tops = this.moves.reduce((tops, move, top) => (move < 0 ? tops : tops | (1 << top)), 0);
    this.fallsBelowStack = maxFall > FEET - 1;
  }

  /**
   * Adds the steps from a place that `PlainSteps` accepts. Returns false, and adds none, if water or a shape is near.
   */
  findMoves(x: number, level: number, z: number, stacks: Int32Array, sink: MoveSink): boolean {
    let all = 0;
    for (let i = 0; i < 9; i++) all |= stacks[i]!;
    const steps = (unplain(all) & this.reach) === 0 ? this.stepsOf(stacks, level >> LEVEL_SHIFT) : DECLINED;
    if (steps === DECLINED) return false;
    for (let at = 0; at < 32; at += 1 << HEADING_SHIFT) {
      const top = (steps >> at) & TOP_MASK;
      const toLevel = level + ((top - FEET) << LEVEL_SHIFT);
      if (top !== 0) sink.addMove(x + stepX(at), toLevel, z + stepZ(at), this.moves[top]!, 0);
    }
    return true;
  }

  /** The packed steps from a place that is known to have only air and plain cubes near it. Negative if it cannot tell. */
  stepsAmongCubes(x: number, y: number, z: number): number {
    const { blocks, columns, agent } = this.space;
    const { stacks } = this;
    // With no water or shapes, an outline is its own stack.
    if (agent.span === 1) blocks.outlinesAround(x, y - FEET, z, STACK_CELLS, stacks);
    else columns.around(x, y - FEET, z, agent.span, stacks);
    return stacks[MIDDLE]! & (1 << (FEET - 1)) ? this.stepsOf(stacks, y) : DECLINED;
  }

  private stepsOf(stacks: Int32Array, y: number): number {
    const { body } = this;
    const canRise = (stacks[MIDDLE]! & (body << 1)) === 0 && this.space.places.isInWorld(y + 1);
    const tops = canRise ? this.tops : this.tops & UP_TO_FEET;
    const north = stacks[1]!;
    const west = stacks[3]!;
    const east = stacks[5]!;
    const south = stacks[7]!;
    const steps =
      topOf(east, 0, body, tops) |
      (topOf(stacks[8]!, east | south, body, tops) << 4) |
      (topOf(south, 0, body, tops) << 8) |
      (topOf(stacks[6]!, south | west, body, tops) << 12) |
      (topOf(west, 0, body, tops) << 16) |
      (topOf(stacks[0]!, west | north, body, tops) << 20) |
      (topOf(north, 0, body, tops) << 24) |
      (topOf(stacks[2]!, north | east, body, tops) << 28);
    return this.fallsBelowStack && stacks.some(isBottomless) ? DECLINED : steps;
  }
}
