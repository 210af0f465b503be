import { FEET, MIDDLE } from '../space/columns';
import { heightOf, LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import { DrySteps } from './dry-steps';
import { type MoveSink, type MoveSource, STEP_X, STEP_Z } from './move';
import { PlainSteps } from './plain-steps';
import type { ShapedSteps } from './shaped-steps';

/** Finds the steps to the eight columns around. It tries the bit-mask fast paths first, and then real shapes. */
export class Walking implements MoveSource {
  private readonly dry: DrySteps;
  private readonly plain: PlainSteps;
  private readonly stacks = new Int32Array(9);

  constructor(
    private readonly space: Space,
    private readonly shaped: ShapedSteps,
  ) {
    this.dry = new DrySteps(space);
    this.plain = new PlainSteps(space);
  }

  findMoves(x: number, level: number, z: number, sink: MoveSink): void {
    const { columns, holds, agent } = this.space;
    const { plain, shaped, stacks } = this;
    columns.around(x, (level >> LEVEL_SHIFT) - FEET, z, agent.span, stacks);
    const isPlain = plain.standAt(level, stacks[MIDDLE]!);
    if (isPlain && this.dry.findMoves(x, level, z, stacks, sink)) {
      sink.notePlainGround?.();
      return;
    }
    let isShaped = false;
    if (!isPlain && holds.isLifted(x, heightOf(level), z)) {
      shaped.standAt(x, level, z);
      shaped.surface(sink);
      return;
    }
    for (let direction = 0; direction < 8; direction++) {
      const dx = STEP_X[direction]!;
      const dz = STEP_Z[direction]!;
      const sides = direction < 4 ? 0 : stacks[MIDDLE + dx]! | stacks[MIDDLE + 3 * dz]!;
      if (isPlain && plain.step(x + dx, z + dz, stacks[MIDDLE + 3 * dz + dx]!, sides, sink)) continue;
      if (!isShaped) shaped.standAt(x, level, z);
      isShaped = true;
      shaped.step(dx, dz, sink);
    }
    if (!isPlain) shaped.surface(sink);
  }
}
