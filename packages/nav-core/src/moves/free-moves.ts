import { cellBits, FEET, MAX_STACKED_HEIGHT, ODD_SHIFT, unplain } from '../space/columns';
import { heightOf, LEVEL_SHIFT, NO_LEVEL } from '../space/levels';
import type { Space } from '../space/space';
import { Move, type MoveSink, type MoveSource } from './move';

/** The 27 cells around and including a place are numbered `9 (dx + 1) + 3 (dz + 1) + (dy + 1)`. */
const CELLS = 27;
const CENTRE = 13;
const offsetX = (cell: number): number => ((cell / 9) | 0) - 1;
const offsetZ = (cell: number): number => (((cell / 3) | 0) % 3) - 1;
const offsetY = (cell: number): number => (cell % 3) - 1;

/**
 * For each cell, a mask of the cells that a move to it needs free: itself, and those reached along only some of its
 * axes.
 */
const NEEDS = Int32Array.from({ length: CELLS }, (_, cell) => {
  let needs = 0;
  for (const dx of [0, offsetX(cell)]) {
    for (const dz of [0, offsetZ(cell)])
      for (const dy of [0, offsetY(cell)]) needs |= 1 << (CENTRE + 9 * dx + 3 * dz + dy);
  }
  return needs & ~(1 << CENTRE);
});

/** Flying and swimming: moves in 26 directions that cut no corner. */
export class FreeMoves implements MoveSource {
  private readonly levels = new Int32Array(CELLS);

  constructor(private readonly space: Space) {}

  findMoves(x: number, level: number, z: number, sink: MoveSink): void {
    const { clearance, columns, holds, places, terrain, agent } = this.space;
    const { levels } = this;
    const y = level >> LEVEL_SHIFT;
    if (agent.walks && !holds.isBuoyant(x, y, z)) return;

    let free = 0;
    for (let cell = 0; cell < CELLS; cell++) {
      levels[cell] = places.restingLevel(x + offsetX(cell), y + offsetY(cell), z + offsetZ(cell));
      if (levels[cell] !== NO_LEVEL) free |= 1 << cell;
    }
    const around = columns.union(x - 1, y - FEET, z - 1, agent.span + 2);
    // A flier also needs the slow path near water, since a diagonal move can brush through it and must pay for that.
    const needsShapes =
      agent.cellsTall > MAX_STACKED_HEIGHT ||
      agent.blockTerrain !== undefined ||
      ((agent.dives ? around >> ODD_SHIFT : unplain(around)) & cellBits(FEET - 1, FEET + agent.cellsTall)) !== 0;
    const fromBreach = places.isBreach(x, y, z);
    if (needsShapes && !this.sidesAreLoaded(x, z)) sink.addUnloaded();

    for (let cell = 0; cell < CELLS; cell++) {
      if (cell === CENTRE || (free & NEEDS[cell]!) !== NEEDS[cell]) continue;
      const [toX, toLevel, toZ] = [x + offsetX(cell), levels[cell]!, z + offsetZ(cell)];
      const toBreach = places.isBreach(toX, y + offsetY(cell), toZ);
      if (fromBreach && toBreach) continue;
      let brushed = 0;
      if (needsShapes) {
        if (!clearance.passes(x, heightOf(level), z, toX, heightOf(toLevel), toZ)) continue;
        brushed = terrain.ofPassage(
          x,
          z,
          toX,
          toZ,
          heightOf(Math.min(level, toLevel)),
          heightOf(Math.max(level, toLevel)),
        );
      }
      sink.addMove(toX, toLevel, toZ, toBreach ? Move.BREACH : agent.dives ? Move.SWIM : Move.FLY, brushed);
    }
  }

  private sidesAreLoaded(x: number, z: number): boolean {
    const { space } = this;
    return space.isLoaded(x - 1, z) && space.isLoaded(x + 1, z) && space.isLoaded(x, z - 1) && space.isLoaded(x, z + 1);
  }
}
