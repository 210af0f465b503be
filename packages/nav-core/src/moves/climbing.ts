import { cellBits, FEET, ODD_SHIFT } from '../space/columns';
import { heightOf, LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import { Move, type MoveSink, type MoveSource, STEP_X, STEP_Z } from './move';
import type { ShapedSteps } from './shaped-steps';

/** A ladder or a hatch matters from two cells under the feet to one over them. */
const NEAR_FEET = cellBits(FEET - 2, FEET + 1);

/**
 * Moves up, down and onto ladders, walls and ceilings, and down through hatches. `Walking` finds the steps off them.
 */
export class Climbing implements MoveSource {
  private readonly climbsUp: boolean;
  private readonly climbsDown: boolean;

  constructor(
    private readonly space: Space,
    private readonly shaped: ShapedSteps,
  ) {
    const { climbsWalls, capabilities } = space.agent;
    this.climbsUp = climbsWalls || capabilities.climb !== 'down';
    this.climbsDown = climbsWalls || capabilities.climb !== 'up';
  }

  findMoves(x: number, level: number, z: number, sink: MoveSink): void {
    const { clearance, columns, holds, places, agent } = this.space;
    const { shaped } = this;
    const y = heightOf(level);
    const feet = level >> LEVEL_SHIFT;
    if (!agent.climbsWalls && this.space.blocks.isPlain(x - 1, feet - 3, z - 1, 5, agent.span + 2)) return;
    if (
      !agent.climbsWalls &&
      ((columns.union(x - 1, feet - FEET, z - 1, agent.span + 2) >> ODD_SHIFT) & NEAR_FEET) === 0
    )
      return;

    shaped.standAt(x, level, z);
    const isSecure = shaped.grounded || shaped.inFluid || holds.grips(x, feet, z);
    const reachesLadder =
      (shaped.inFluid || (shaped.canJump && agent.capabilities.jumpHeight >= 1)) &&
      holds.hasLadder(x, feet + 1, z) &&
      (!shaped.inFluid || holds.isBuoyant(x, feet + 1, z) || holds.hasBank(x, feet, z));
    const staysInWater = agent.dives && shaped.inFluid && holds.isBuoyant(x, feet + 1, z);
    if (this.climbsUp && !staysInWater && (reachesLadder || holds.climbsAt(x, feet, z))) {
      if (places.isInWorld(feet + 1) && clearance.passes(x, y, z, x, feet + 1, z)) {
        sink.addMove(x, (feet + 1) << LEVEL_SHIFT, z, Move.CLIMB, 0);
      }
    }
    if (!shaped.inFluid) shaped.descend(this.climbsDown, sink);

    for (let direction = 0; direction < 4; direction++) {
      const toX = x + STEP_X[direction]!;
      const toZ = z + STEP_Z[direction]!;
      // A body cannot stay just past the top of a ladder or a wall, so from there it may only move to a firm grip.
      if (!(isSecure ? holds.hangs(toX, feet, toZ) : holds.grips(toX, feet, toZ))) continue;
      if (holds.isBuoyant(toX, feet, toZ) || clearance.stands(toX, feet, toZ)) continue;
      if (clearance.passes(x, y, z, toX, feet, toZ)) sink.addMove(toX, feet << LEVEL_SHIFT, toZ, Move.CLIMB, 0);
    }
  }
}
