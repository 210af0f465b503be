import { cellBits, FEET, MAX_STACKED_HEIGHT, unplain } from '../space/columns';
import { isWholeLevel, LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import { Move, type MoveSink, type MoveSource, STEP_X, STEP_Z } from './move';
import type { ShapedSteps } from './shaped-steps';

const BELOW_FEET = cellBits(0, FEET - 1);
const FLOOR = 1 << (FEET - 1);

/**
 * Steps to the eight columns around. Among air and plain cubes they follow from the columns' stacks; anything else is
 * left to `ShapedSteps`, which would give the same answers here too, more slowly.
 */
export class Walking implements MoveSource {
  private readonly usesStacks: boolean;
  /** The cells that the body fills, where it is and one block higher. */
  private readonly body: number;
  private readonly raisedBody: number;
  /** The move that gains one block, and the move that loses each depth; -1 where the body has none. */
  private readonly upMove: number;
  private readonly downMoves = new Int8Array(FEET);
  private readonly fallsBelowStack: boolean;
  private readonly sideStacks = new Int32Array(4);

  // The place whose steps are being found.
  private x = 0;
  private y = 0;
  private z = 0;
  private hasHeadroom = false;

  constructor(
    private readonly space: Space,
    private readonly shaped: ShapedSteps,
  ) {
    const { cellsTall, blockTerrain, capabilities } = space.kind;
    const { stepHeight, jumpHeight, maxFall } = capabilities;
    this.usesStacks = cellsTall <= MAX_STACKED_HEIGHT && Math.max(stepHeight, jumpHeight) < 2 && !blockTerrain;
    this.body = this.usesStacks ? cellBits(FEET, FEET + cellsTall - 1) : 0;
    this.raisedBody = this.body << 1;
    this.upMove = stepHeight >= 1 ? Move.WALK : jumpHeight >= 1 ? Move.STEP_UP : -1;
    for (let depth = 0; depth < FEET; depth++) {
      this.downMoves[depth] = depth > maxFall ? -1 : depth > stepHeight ? Move.FALL : Move.WALK;
    }
    this.fallsBelowStack = maxFall > FEET - 1;
  }

  findMoves(x: number, level: number, z: number, sink: MoveSink): void {
    const { columns, kind } = this.space;
    const { sideStacks } = this;
    const y = level >> LEVEL_SHIFT;
    const own = this.usesStacks && isWholeLevel(level) ? columns.union(x, y - FEET, z, kind.span) : 0;
    const isPlain = (own & FLOOR) !== 0 && (unplain(own) & (FLOOR | this.body | this.raisedBody)) === 0;
    this.x = x;
    this.y = y;
    this.z = z;
    this.hasHeadroom = (own & this.raisedBody) === 0;

    let isStanding = false;
    for (let direction = 0; direction < 8; direction++) {
      const first = direction & 3;
      const second = (direction + 1) & 3;
      const isDiagonal = direction >= 4;
      const dx = isDiagonal ? STEP_X[first]! + STEP_X[second]! : STEP_X[first]!;
      const dz = isDiagonal ? STEP_Z[first]! + STEP_Z[second]! : STEP_Z[first]!;
      if (isPlain) {
        const stack = columns.union(x + dx, y - FEET, z + dz, kind.span);
        if (!isDiagonal) sideStacks[first] = stack;
        if (this.plainStep(dx, dz, stack, isDiagonal ? sideStacks[first]! | sideStacks[second]! : 0, sink)) continue;
      }
      if (!isStanding) this.shaped.standAt(x, level, z);
      isStanding = true;
      this.shaped.step(dx, dz, sink);
    }
  }

  /** Settles the step into `stack`, past the `sides` of a diagonal. False if it takes real shapes to tell. */
  private plainStep(dx: number, dz: number, stack: number, sides: number, sink: MoveSink): boolean {
    const { body, raisedBody } = this;
    if (stack & body) {
      if (stack & raisedBody || sides & raisedBody || !this.hasHeadroom) return true;
      if (unplain(stack | sides) & (body | raisedBody)) return false;
      const fitsInWorld = this.space.places.isInWorld(this.y + 1);
      if (this.upMove >= 0 && fitsInWorld)
        sink.addMove(this.x + dx, (this.y + 1) << LEVEL_SHIFT, this.z + dz, this.upMove, 0);
      return true;
    }
    const floor = 31 - Math.clz32(stack & BELOW_FEET);
    if (unplain(stack | sides) & (body | (BELOW_FEET & (-1 << Math.max(floor, 0))))) return false;
    if (sides & body) return true;
    if (floor < 0) return !this.fallsBelowStack;
    const depth = FEET - 1 - floor;
    const move = this.downMoves[depth]!;
    if (move >= 0) sink.addMove(this.x + dx, (this.y - depth) << LEVEL_SHIFT, this.z + dz, move, 0);
    return true;
  }
}
