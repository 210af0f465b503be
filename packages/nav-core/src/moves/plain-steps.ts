import { CONTACT, FLOAT_HEIGHT } from '@mobwise/world-core/internal';
import type { GroundCapabilities } from '../profiles/capabilities';
import { cellBits, FEET, MAX_STACKED_HEIGHT, ODD_SHIFT, WET_SHIFT } from '../space/columns';
import { heightOf, LEVEL_SHIFT, LEVELS_PER_BLOCK, levelOf } from '../space/levels';
import type { Space } from '../space/space';
import { Move, type MoveSink } from './move';

const AT_FEET = 1 << FEET;
const FLOOR = AT_FEET >> 1;
const BELOW_FEET = AT_FEET - 1;
const AFLOAT = levelOf(FLOAT_HEIGHT);

/** The movement code of a step onto a plain floor, indexed by `FEET` plus the blocks gained. -1 means no such step. */
export function movesByRise({ stepHeight, jumpHeight, maxFall }: GroundCapabilities): Int8Array {
  const moves = new Int8Array(FEET + 2).fill(-1);
  for (let depth = 0; depth < FEET && depth <= maxFall; depth++)
    moves[FEET - depth] = depth > stepHeight ? Move.FALL : Move.WALK;
  if (Math.max(stepHeight, jumpHeight) >= 1) moves[FEET + 1] = stepHeight >= 1 ? Move.WALK : Move.STEP_UP;
  return moves;
}

/**
 * Finds a walker's step among air, plain cubes and open water from the columns' bit masks. It is only a fast path:
 * `ShapedSteps` gives the same answers, and handles every case that this one declines.
 */
export class PlainSteps {
  private readonly applies: boolean;
  /** The cells that the body fills: standing, standing one block higher, and afloat. */
  private readonly body: number;
  private readonly raisedBody: number;
  private readonly floatingBody: number;
  /** The cell that the head reaches at the top of a hop. */
  private readonly atApex: number;
  private readonly moves: Int8Array;
  private readonly fallsBelowStack: boolean;

  // These describe the place set by `standAt`.
  private y = 0;
  private level = 0;
  private isInWater = false;
  private hasHeadroom = false;
  private own = 0;

  constructor(private readonly space: Space) {
    const { cellsTall, apexCells, height, blockTerrain, capabilities } = space.agent;
    const { stepHeight, jumpHeight, maxFall } = capabilities;
    this.applies = apexCells <= MAX_STACKED_HEIGHT && Math.max(stepHeight, jumpHeight) < 2 && !blockTerrain;
    this.body = this.applies ? cellBits(FEET, FEET + cellsTall - 1) : 0;
    this.raisedBody = this.body << 1;
    this.floatingBody = this.applies ? cellBits(FEET, FEET + Math.floor(FLOAT_HEIGHT + height - CONTACT)) : 0;
    this.atApex = this.applies ? AT_FEET << apexCells : 0;
    this.moves = movesByRise(capabilities);
    this.fallsBelowStack = maxFall > FEET - 1;
  }

  /**
   * Sets the place that steps start from. `own` is its column's stack. Returns false if the place needs real shapes.
   */
  standAt(level: number, own: number): boolean {
    const fraction = level & (LEVELS_PER_BLOCK - 1);
    if (!this.applies || (own >> ODD_SHIFT) & (FLOOR | this.body | this.raisedBody)) return false;
    this.level = level;
    this.own = own;
    this.y = level >> LEVEL_SHIFT;
    this.hasHeadroom = (own & this.raisedBody) === 0;
    const wet = (own >> WET_SHIFT) & (this.body | this.raisedBody);
    this.isInWater = wet !== 0;
    const isGrounded = fraction === 0 && (own & FLOOR) !== 0;
    if (!this.isInWater) return isGrounded;
    return this.space.agent.floats && wet === AT_FEET && (isGrounded || (fraction === AFLOAT && (own & FLOOR) === 0));
  }

  /**
   * Adds the step to x, z, if there is one. `sides` are the columns that a diagonal passes. Returns false if it needs
   * real shapes.
   */
  step(x: number, z: number, stack: number, sides: number, sink: MoveSink): boolean {
    if (stack & this.body) return this.rise(x, z, stack | sides, sink);
    if (this.isInWater) return this.swim(x, z, stack, sides, sink);

    const floor = 31 - Math.clz32((stack | (stack >> WET_SHIFT)) & BELOW_FEET);
    const fromFloor = (this.body | BELOW_FEET) & (-1 << Math.max(floor, 0));
    const overFloor = floor < 0 ? fromFloor : fromFloor & (fromFloor - 1);
    if (((stack | sides) >> ODD_SHIFT) & fromFloor || ((stack | sides) >> WET_SHIFT) & overFloor) return false;
    if (sides & this.body) return true;
    if (floor < 0) return !this.fallsBelowStack;
    if ((stack & (1 << floor)) === 0) return this.enterWater(x, z, stack, floor, sink);
    const depth = FEET - 1 - floor;
    const move = this.moves[FEET - depth]!;
    if (move >= 0) sink.addMove(x, (this.y - depth) << LEVEL_SHIFT, z, move, 0);
    return true;
  }

  /** Adds the step up onto a block at the height of the feet. `passed` is the union of its column and any sides. */
  private rise(x: number, z: number, passed: number, sink: MoveSink): boolean {
    const { body, raisedBody } = this;
    if (passed & raisedBody || !this.hasHeadroom) return true;
    if ((passed >> ODD_SHIFT) & (body | raisedBody) || (passed >> WET_SHIFT) & raisedBody) return false;
    if (((passed | this.own) >> ODD_SHIFT) & this.atApex) return false;
    // A swimmer climbs a bank even if it cannot jump. A floating one cannot step up, so its move is always STEP_UP.
    const isAfloat = (this.level & AFLOAT) !== 0;
    const upMove = this.moves[FEET + 1]!;
    const move = this.isInWater && (isAfloat || upMove < 0) ? Move.STEP_UP : upMove;
    if (move >= 0 && this.space.places.isInWorld(this.y + 1)) sink.addMove(x, (this.y + 1) << LEVEL_SHIFT, z, move, 0);
    return true;
  }

  private swim(x: number, z: number, stack: number, sides: number, sink: MoveSink): boolean {
    const { floatingBody, raisedBody } = this;
    const passed = stack | sides;
    if (sides & this.body && ((stack >> ODD_SHIFT) & floatingBody) === 0) return true;
    if ((passed | (passed >> ODD_SHIFT)) & floatingBody || (passed >> ODD_SHIFT) & (FLOOR | raisedBody)) return false;
    return ((stack >> WET_SHIFT) & (AT_FEET | raisedBody)) === AT_FEET && this.enterWater(x, z, stack, FEET, sink);
  }

  /**
   * Adds the step into water whose top cell is bit `top` of the stack. The body wades water one deep, and otherwise
   * floats.
   */
  private enterWater(x: number, z: number, stack: number, top: number, sink: MoveSink): boolean {
    const { floats, capabilities } = this.space.agent;
    const under = (1 << top) >> 1;
    if (!floats || under === 0 || (stack >> ODD_SHIFT) & under) return false;
    const wades = (stack & under) !== 0;
    const level = ((this.y + top - FEET) << LEVEL_SHIFT) + (wades ? 0 : AFLOAT);
    const drop = heightOf(this.level - level);
    if (drop > capabilities.maxFall) return true;
    const isFall = drop > (wades ? capabilities.stepHeight : 1);
    sink.addMove(x, level, z, isFall ? Move.FALL : wades ? Move.WALK : Move.SWIM, 0);
    return true;
  }
}
