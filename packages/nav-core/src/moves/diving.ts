import { FALLING_LEVEL, Trait, waterLevelOf } from '@mobwise/world-core/internal';
import { cellBits, ODD_SHIFT, STACK_CELLS, WET_SHIFT } from '../space/columns';
import { heightOf, LEVEL_SHIFT, levelOf, NO_LEVEL } from '../space/levels';
import type { Space } from '../space/space';
import { Move, type MoveSink, type MoveSource, STEP_X, STEP_Z } from './move';

/** How many cells below a diver an opening still draws it down. Sinking further in still water takes a whole breath. */
const LOOK_DOWN = 6;
const STACK = cellBits(0, STACK_CELLS - 1);

/**
 * The moves of a floater under water: up, down and along the axes. Stepping on to a floor is `Walking`'s.
 *
 * Open water is crossed at its surface, so a diver goes under only where that can lead somewhere else: beneath a roof,
 * beside an opening, and in a waterfall. Otherwise every search across a sea would fill the sea.
 */
export class Diving implements MoveSource {
  private readonly levels: number[] = [];

  constructor(private readonly space: Space) {}

  findMoves(x: number, level: number, z: number, sink: MoveSink): void {
    const { blocks, holds, agent } = this.space;
    const y = heightOf(level);
    const feet = level >> LEVEL_SHIFT;
    if (blocks.isPlain(x - 1, feet, z - 1, 2, agent.span + 2)) return;

    const isWet = (holds.layerTraits(x, Math.ceil(y), z) | holds.layerTraits(x, feet, z)) & Trait.WATER;
    if (isWet) this.swim(x, y, z, x, this.placeAbove(x, level, z), z, sink);
    if (holds.isLifted(x, y, z)) return;
    if (isWet && this.canSink(x, feet - 1, z)) this.swim(x, y, z, x, this.placeBelow(x, level, z), z, sink);

    const cell = Math.ceil(y - 0.5);
    for (let direction = 0; direction < 4; direction++) {
      const toX = x + STEP_X[direction]!;
      const toZ = z + STEP_Z[direction]!;
      if (!holds.isDiving(toX, cell, toZ) || this.space.clearance.stands(toX, cell, toZ)) continue;
      if (!isWet || this.isConfined(toX, cell, toZ) || this.isConfined(x, cell, z))
        this.swim(x, y, z, toX, levelOf(cell), toZ, sink);
    }
  }

  private swim(x: number, y: number, z: number, toX: number, toLevel: number, toZ: number, sink: MoveSink): void {
    const { clearance, holds, places, terrain } = this.space;
    if (toLevel === NO_LEVEL) return;
    const toY = heightOf(toLevel);
    if ((holds.layerTraits(toX, Math.ceil(toY - 0.5), toZ) & Trait.WATER) === 0) return;
    if (!places.isInWorld(toY) || !clearance.passes(x, y, z, toX, toY, toZ)) return;
    sink.addMove(toX, toLevel, toZ, Move.SWIM, terrain.ofPassage(x, z, toX, toZ, Math.min(y, toY), Math.max(y, toY)));
  }

  private placeAbove(x: number, level: number, z: number): number {
    const feet = level >> LEVEL_SHIFT;
    if (!this.space.holds.isBuoyant(x, feet + 1, z)) return NO_LEVEL;
    return this.placesIn(x, z, feet, feet + 1).findLast((each) => each > level) ?? NO_LEVEL;
  }

  private placeBelow(x: number, level: number, z: number): number {
    const feet = level >> LEVEL_SHIFT;
    return this.placesIn(x, z, feet - 1, feet).find((each) => each < level) ?? NO_LEVEL;
  }

  /** Highest first. */
  private placesIn(x: number, z: number, lowest: number, highest: number): readonly number[] {
    this.levels.length = 0;
    this.space.places.collectBetween(x, z, lowest, highest, this.levels);
    return this.levels;
  }

  private canSink(x: number, y: number, z: number): boolean {
    const { blocks, holds } = this.space;
    if (holds.layerTraits(x, y, z) & Trait.BUBBLES_UP) return false;
    return waterLevelOf(blocks.stateAt(x, y, z)) >= FALLING_LEVEL || this.isConfined(x, y, z);
  }

  private isConfined(x: number, y: number, z: number): boolean {
    const { places, agent } = this.space;
    return this.isBesideOpening(x, y, z) || places.surfaceOver(x, y, z, agent.maxBob) === NO_LEVEL;
  }

  /** Whether the water here, or a little below, is next to air, to a shape, or to room under a block. */
  private isBesideOpening(x: number, y: number, z: number): boolean {
    const { columns, agent } = this.space;
    const bottom = y - LOOK_DOWN;
    const own = columns.union(x, bottom, z, agent.span);
    const aboveBed = -1 << (32 - Math.clz32(own & cellBits(0, LOOK_DOWN)));
    const water = (own >> WET_SHIFT) & aboveBed & cellBits(0, LOOK_DOWN);
    for (let direction = 0; direction < 4; direction++) {
      const side = columns.union(x + STEP_X[direction]!, bottom, z + STEP_Z[direction]!, agent.span);
      const blocked = (side | (side >> ODD_SHIFT)) & STACK;
      const underRoof = (1 << (32 - Math.clz32(blocked))) - 1;
      if (water & ~side & (underRoof | ~(side >> WET_SHIFT))) return true;
    }
    return false;
  }
}
