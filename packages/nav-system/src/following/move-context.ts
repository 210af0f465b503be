import type { Steerable } from '@mobwise/world-core';
import { BoxQuery, Trait } from '@mobwise/world-core/internal';
import type { Motor } from './motor';
import type { PathSegment } from './path-segment';
import { StepProbe } from './step-probe';

/** Heights that differ by less than this, in blocks, count as equal. */
export const SAME_HEIGHT = 1e-4;

/** Where a mob must be before a move may begin. */
export type MoveStart =
  /** Standing on a floor, as for a run-up. */
  | 'FLOOR'
  /** Held up by anything: a floor, a ladder or water. */
  | 'SUPPORT'
  /** Even in the air, while it comes down a low step. */
  | 'AIR';

const underfoot = new BoxQuery();

/** What a move reads and writes while it takes one mob along one segment. The moves themselves hold no state. */
export class MoveContext {
  readonly mob: Steerable;
  readonly stepProbe: StepProbe;
  /** What the move after this segment needs. Undefined at the end of the route. */
  nextStart: MoveStart | undefined = undefined;
  /** Ticks in a row for which a wall has stopped the mob. */
  blockedTicks = 0;
  /** Ticks that the mob has spent close to the segment's end without reaching it. */
  lingerTicks = 0;
  /** Whether the mob was wedged on this segment, and has gone back to try it again. */
  hasBackedOff = false;

  constructor(
    readonly motor: Motor,
    readonly segment: PathSegment,
  ) {
    this.mob = motor.mob;
    this.stepProbe = new StepProbe(motor, segment);
  }

  /** Whether the segment ends under water, below the cell at the surface. */
  get isDiving(): boolean {
    const { x, y, z } = this.segment.to;
    const above = this.motor.blocks.traitsAt(Math.floor(x) | 0, (Math.floor(y) | 0) + 1, Math.floor(z) | 0);
    return (above & Trait.WATER) !== 0;
  }

  /** The traits of the cell that lies this many above the one that the feet are in. */
  traitsAbove(cells: number): number {
    const { x, y, z } = this.mob.position;
    return this.motor.blocks.traitsAt(Math.floor(x) | 0, (Math.floor(y + SAME_HEIGHT) | 0) + cells, Math.floor(z) | 0);
  }

  /** Sneaks if the mob is over the segment's end and scaffolding is about to hold it up above that. */
  dropThroughScaffolding(): void {
    const { mob, segment } = this;
    const { y } = mob.position;
    const floor = Math.floor(y + SAME_HEIGHT);
    if (segment.distance >= 0.3 || y - floor >= 0.2 || floor <= segment.to.y + SAME_HEIGHT) return;
    underfoot.enclose(mob);
    underfoot.minY = floor - 1;
    underfoot.maxY = floor;
    mob.steering.sneak = (underfoot.traits(this.motor.blocks) & Trait.PLATFORM) !== 0;
  }
}
