import { TRAPDOOR_HEIGHT } from '@mobwise/world-core/internal';
import { heightOf, LEVEL_SHIFT, NO_LEVEL } from '../space/levels';
import type { Space } from '../space/space';
import { Move, type MoveSink, type MoveSource, STEP_X, STEP_Z } from './move';
import type { ShapedSteps } from './shaped-steps';

/** Keeps the one move that a step gives, so that it can be looked at before it becomes an edge. */
class TrialStep implements MoveSink {
  level = NO_LEVEL;
  move = Move.WALK;
  brushed = 0;

  addMove(_x: number, level: number, _z: number, move: number, brushed: number): void {
    this.level = level;
    this.move = move;
    this.brushed = brushed;
  }

  addUnloaded(): void {}
}

/** The steps that exist only with a door or a trapdoor shut, because its open leaf lies across the way. */
export class LeafSteps implements MoveSource {
  private readonly trial = new TrialStep();

  constructor(
    private readonly space: Space,
    private readonly shaped: ShapedSteps,
  ) {}

  findMoves(x: number, level: number, z: number, sink: MoveSink): void {
    const { blocks, agent } = this.space;
    const { trial } = this;
    const feet = level >> LEVEL_SHIFT;
    if (blocks.isPlain(x - 1, feet, z - 1, Math.min(agent.cellsTall + 1, 16), agent.span + 2)) return;
    const isAtLeaf = this.hasLeaf(x, feet, z);
    for (let direction = 0; direction < 4; direction++) {
      const dx = STEP_X[direction]!;
      const dz = STEP_Z[direction]!;
      if (!isAtLeaf && !this.hasLeaf(x + dx, feet, z + dz)) continue;
      const usualLevel = this.steps(x, level, z, dx, dz, false) ? trial.level : NO_LEVEL;
      if (!this.steps(x, level, z, dx, dz, true)) continue;
      // A mob cannot shut a trapdoor that it stands in, so it may need to shut it before it steps on to it.
      const isOnShutLeaf =
        trial.level !== usualLevel && heightOf(trial.level) - Math.floor(heightOf(trial.level)) === TRAPDOOR_HEIGHT;
      if (usualLevel !== NO_LEVEL && !isOnShutLeaf) continue;
      if (this.isSameSpot(x, level, z) && this.isSameSpot(x + dx, trial.level, z + dz))
        sink.addMove(x + dx, trial.level, z + dz, trial.move, trial.brushed);
    }
  }

  private steps(x: number, level: number, z: number, dx: number, dz: number, shutsLeaves: boolean): boolean {
    const { shaped, trial } = this;
    const { clearance } = this.space;
    trial.level = NO_LEVEL;
    clearance.shutsLeaves = shutsLeaves;
    shaped.standAt(x, level, z);
    if (shaped.grounded || !shutsLeaves) shaped.step(dx, dz, trial);
    clearance.shutsLeaves = false;
    return trial.level !== NO_LEVEL;
  }

  /** Whether there is a place here, and the body stands at the same spot in it with the leaves open and shut. */
  private isSameSpot(x: number, level: number, z: number): boolean {
    const { clearance, places } = this.space;
    const y = heightOf(level);
    clearance.shutsLeaves = true;
    const nudge = clearance.nudgeAt(x, y, z);
    clearance.shutsLeaves = false;
    return nudge === clearance.nudgeAt(x, y, z) && places.isPlace(x, y, z);
  }

  private hasLeaf(x: number, feet: number, z: number): boolean {
    const { holds, agent } = this.space;
    let traits = 0;
    for (let y = feet; y <= feet + agent.cellsTall; y++) traits |= holds.layerTraits(x, y, z);
    return (traits & agent.shuts) !== 0;
  }
}
