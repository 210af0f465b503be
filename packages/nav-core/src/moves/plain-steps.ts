import { CONTACT, FLOAT_HEIGHT } from '@mobwise/world-core/internal';
import { cellBits, FEET, MAX_STACKED_HEIGHT, ODD_SHIFT, STACK_MASK, unplain, WET_SHIFT } from '../space/columns';
import { LEVEL_SHIFT, LEVELS_PER_BLOCK, levelOf } from '../space/levels';
import type { Space } from '../space/space';
import { Move, type MoveSink } from './move';

const AT_FEET = 1 << FEET;
const FLOOR = AT_FEET >> 1;
const BELOW_FEET = AT_FEET - 1;
const AFLOAT = levelOf(FLOAT_HEIGHT);

/**
 * A walker's step among air, plain cubes and open water, read straight off the columns' stacks. It is only a shortcut:
 * `ShapedSteps` gives the same answers, and takes over wherever this gives none.
 */
export class PlainSteps {
  private readonly applies: boolean;
  /** The cells that the body fills: standing, standing one block higher, and afloat. */
  private readonly body: number;
  private readonly raisedBody: number;
  private readonly floatingBody: number;
  /** The move that gains one block, and the move that loses each depth; -1 where the body has none. */
  private readonly upMove: number;
  private readonly downMoves = new Int8Array(FEET);
  private readonly fallsBelowStack: boolean;

  // Of the place set by `standAt`.
  private y = 0;
  private isAfloat = false;
  private hasHeadroom = false;

  constructor(private readonly space: Space) {
    const { cellsTall, height, blockTerrain, capabilities } = space.kind;
    const { stepHeight, jumpHeight, maxFall } = capabilities;
    this.applies = cellsTall <= MAX_STACKED_HEIGHT && Math.max(stepHeight, jumpHeight) < 2 && !blockTerrain;
    this.body = this.applies ? cellBits(FEET, FEET + cellsTall - 1) : 0;
    this.raisedBody = this.body << 1;
    this.floatingBody = this.applies ? cellBits(FEET, FEET + Math.floor(FLOAT_HEIGHT + height - CONTACT)) : 0;
    this.upMove = stepHeight >= 1 ? Move.WALK : jumpHeight >= 1 ? Move.STEP_UP : -1;
    for (let depth = 0; depth < FEET; depth++) {
      this.downMoves[depth] = depth > maxFall ? -1 : depth > stepHeight ? Move.FALL : Move.WALK;
    }
    this.fallsBelowStack = maxFall > FEET - 1;
  }

  /** Sets the place that steps start from. False if it is itself among shapes. */
  standAt(x: number, level: number, z: number): boolean {
    const { columns, kind } = this.space;
    if (!this.applies) return false;
    this.y = level >> LEVEL_SHIFT;
    const own = columns.union(x, this.y - FEET, z, kind.span);
    const fraction = level & (LEVELS_PER_BLOCK - 1);
    this.hasHeadroom = (own & this.raisedBody) === 0;
    this.isAfloat = fraction === AFLOAT && kind.floats;
    if (this.isAfloat) return this.isOpenWater(own) && ((own >> ODD_SHIFT) & this.raisedBody) === 0;
    return fraction === 0 && (own & FLOOR) !== 0 && (unplain(own) & (FLOOR | this.body | this.raisedBody)) === 0;
  }

  /** Settles the step to x, z, whose column is `stack`, past the `sides` of a diagonal. False if it cannot tell. */
  step(x: number, z: number, stack: number, sides: number, sink: MoveSink): boolean {
    if (this.isAfloat) return this.swim(x, z, stack, sides, sink);
    if (stack & this.body) return this.rise(x, z, stack, sides, sink);

    const floor = 31 - Math.clz32((stack | (stack >> WET_SHIFT)) & BELOW_FEET);
    const fromFloor = (this.body | BELOW_FEET) & (-1 << Math.max(floor, 0));
    const overFloor = floor < 0 ? fromFloor : fromFloor & (fromFloor - 1);
    if (((stack | sides) >> ODD_SHIFT) & fromFloor || ((stack | sides) >> WET_SHIFT) & overFloor) return false;
    if (sides & this.body) return true;
    if (floor < 0) return !this.fallsBelowStack;
    if ((stack & (1 << floor)) === 0) return this.enterWater(x, z, stack << (FEET - floor), FEET - floor, sink);
    const depth = FEET - 1 - floor;
    const move = this.downMoves[depth]!;
    if (move >= 0) sink.addMove(x, (this.y - depth) << LEVEL_SHIFT, z, move, 0);
    return true;
  }

  private rise(x: number, z: number, stack: number, sides: number, sink: MoveSink): boolean {
    if ((stack | sides) & this.raisedBody || !this.hasHeadroom) return true;
    if (unplain(stack | sides) & (this.body | this.raisedBody)) return false;
    if (this.upMove >= 0 && this.space.places.isInWorld(this.y + 1)) {
      sink.addMove(x, (this.y + 1) << LEVEL_SHIFT, z, this.upMove, 0);
    }
    return true;
  }

  /** From a bank into water whose top cell is `depth` under the feet, and at the feet of the shifted `stack`. */
  private enterWater(x: number, z: number, stack: number, depth: number, sink: MoveSink): boolean {
    const { floats, capabilities } = this.space.kind;
    if (!floats || depth === FEET || ((stack | (stack >> ODD_SHIFT)) & FLOOR) !== 0) return false;
    if (depth - FLOAT_HEIGHT <= capabilities.maxFall) {
      sink.addMove(x, ((this.y - depth) << LEVEL_SHIFT) + AFLOAT, z, depth === 1 ? Move.SWIM : Move.FALL, 0);
    }
    return true;
  }

  private swim(x: number, z: number, stack: number, sides: number, sink: MoveSink): boolean {
    const { floatingBody, raisedBody } = this;
    if (((stack | sides) >> ODD_SHIFT) & (FLOOR | floatingBody | raisedBody)) return false;
    if (stack & AT_FEET) {
      if ((stack | sides) & raisedBody || !this.hasHeadroom) return true;
      if (((stack | sides) >> WET_SHIFT) & raisedBody || !this.space.places.isInWorld(this.y + 1)) return false;
      sink.addMove(x, (this.y + 1) << LEVEL_SHIFT, z, Move.STEP_UP, 0);
      return true;
    }
    if (!this.isOpenWater(stack)) return false;
    if ((sides & floatingBody) === 0) sink.addMove(x, (this.y << LEVEL_SHIFT) + AFLOAT, z, Move.SWIM, 0);
    return true;
  }

  /** Whether the feet are in the top cell of water too deep to wade, with room to float. */
  private isOpenWater(stack: number): boolean {
    const filled = (stack | (stack >> ODD_SHIFT)) & STACK_MASK;
    return (
      (filled & (FLOOR | this.floatingBody)) === 0 && ((stack >> WET_SHIFT) & (AT_FEET | (AT_FEET << 1))) === AT_FEET
    );
  }
}
