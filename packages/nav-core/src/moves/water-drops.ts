import { UNPLAIN_SHIFT } from '@mobwise/world-core/internal';
import { heightOf, LEVEL_SHIFT } from '../space/levels';
import type { Space } from '../space/space';
import { Move, type MoveSink, type MoveSource, STEP_X, STEP_Z } from './move';

const NO_WATER = Number.NEGATIVE_INFINITY;
/** The cells in an outline. */
const RUN = 16;
const RUN_MASK = (1 << RUN) - 1;

/** Drops into water from higher than `maxFall`. Water of any depth cancels the damage of any fall. */
export class WaterDrops implements MoveSource {
  private readonly levels: number[] = [];

  constructor(private readonly space: Space) {}

  findMoves(x: number, level: number, z: number, sink: MoveSink): void {
    for (let direction = 0; direction < 4; direction++) {
      const toX = x + STEP_X[direction]!;
      const toZ = z + STEP_Z[direction]!;
      const top = this.waterUnder(toX, level >> LEVEL_SHIFT, toZ);
      if (top !== NO_WATER) this.drop(x, heightOf(level), z, toX, top, toZ, sink);
    }
  }

  /** The highest cell of the water that a body would meet first, if it fell from cell `y` and met nothing else. */
  private waterUnder(x: number, y: number, z: number): number {
    const { blocks, agent } = this.space;
    const lowest = Math.max(y - Math.ceil(agent.maxFallIntoWater) - 1, blocks.minY);
    for (let bottom = y - RUN + 1; bottom + RUN > lowest; bottom -= RUN) {
      const outline = blocks.outlineAt(x, bottom, z, RUN, agent.span);
      const met = (outline | (outline >>> UNPLAIN_SHIFT)) & RUN_MASK;
      if (met === 0) continue;
      const first = 31 - Math.clz32(met);
      return (outline >> first) & 1 || bottom + first > y - agent.capabilities.maxFall ? NO_WATER : bottom + first;
    }
    return NO_WATER;
  }

  private drop(x: number, y: number, z: number, toX: number, top: number, toZ: number, sink: MoveSink): void {
    const { clearance, holds, places, terrain, agent } = this.space;
    const { levels } = this;
    levels.length = 0;
    places.collectBetween(toX, toZ, top - agent.maxSink, top, levels);
    if (levels.length === 0 || !holds.isFlooded(toX, top, toZ)) return;
    const toY = heightOf(levels[0]!);
    const height = y - Math.max(toY, top);
    if (height <= agent.capabilities.maxFall || height > agent.maxFallIntoWater) return;
    if (!clearance.stands(x, y, z) || !clearance.passes(x, y, z, toX, toY, toZ)) return;
    sink.addMove(toX, levels[0]!, toZ, Move.FALL, terrain.ofPassage(x, z, toX, toZ, toY, y));
  }
}
