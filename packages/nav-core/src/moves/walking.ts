import { FEET } from '../space/columns';
import { LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import { type MoveSink, type MoveSource, STEP_X, STEP_Z } from './move';
import { PlainSteps } from './plain-steps';
import type { ShapedSteps } from './shaped-steps';

/** Steps to the eight columns around: by the shortcut where it can tell, and among real shapes where it cannot. */
export class Walking implements MoveSource {
  private readonly plain: PlainSteps;
  /** The stacks in the four axis directions, which the diagonals pass between. */
  private readonly sides = new Int32Array(4);

  constructor(
    private readonly space: Space,
    private readonly shaped: ShapedSteps,
  ) {
    this.plain = new PlainSteps(space);
  }

  findMoves(x: number, level: number, z: number, sink: MoveSink): void {
    const { columns, kind } = this.space;
    const { plain, shaped, sides } = this;
    const isPlain = plain.standAt(x, level, z);
    const bottom = (level >> LEVEL_SHIFT) - FEET;
    let isShaped = false;
    for (let direction = 0; direction < 8; direction++) {
      const dx = STEP_X[direction]!;
      const dz = STEP_Z[direction]!;
      if (isPlain) {
        const stack = columns.union(x + dx, bottom, z + dz, kind.span);
        if (direction < 4) sides[direction] = stack;
        const passed = direction < 4 ? 0 : sides[direction & 3]! | sides[(direction + 1) & 3]!;
        if (plain.step(x + dx, z + dz, stack, passed, sink)) continue;
      }
      if (!isShaped) shaped.standAt(x, level, z);
      isShaped = true;
      shaped.step(dx, dz, sink);
    }
  }
}
