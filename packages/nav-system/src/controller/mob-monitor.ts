import type { Point, Steerable } from '@mobwise/world-core';
import { DOUBLE_ZERO, WORLD_LIMIT } from '@mobwise/world-core/internal';

/** Ticks that a host has to put right a position or velocity that is no number, before the navigation fails. */
const GRACE_TICKS = 20;

/** What a host has done to its mob since the last tick. */
export type MobCondition =
  | 'SOUND'
  /** Its box has another size. */
  | 'RESIZED'
  /** Its position or velocity is NaN or outside every world. Nothing may be worked out from them. */
  | 'INVALID'
  /** They have been invalid for too long. */
  | 'LOST'
  /** They are valid again. */
  | 'RECOVERED';

/** NaN fails this test too. */
function isInRange({ x, y, z }: Point): boolean {
  return Math.abs(x) + Math.abs(y) + Math.abs(z) <= 3 * WORLD_LIMIT;
}

/** Checks a mob at the start of each tick, so that its host's mistakes cannot reach what mobs share. */
export class MobMonitor {
  private width = DOUBLE_ZERO;
  private height = DOUBLE_ZERO;
  private invalidTicks = 0;

  constructor(private readonly mob: Steerable) {
    this.check();
  }

  check(): MobCondition {
    const { position, velocity, box } = this.mob;
    if (!isInRange(position) || !isInRange(velocity)) return ++this.invalidTicks > GRACE_TICKS ? 'LOST' : 'INVALID';
    if (box.width !== this.width || box.height !== this.height) {
      this.width = box.width;
      this.height = box.height;
      return 'RESIZED';
    }
    if (this.invalidTicks === 0) return 'SOUND';
    this.invalidTicks = 0;
    return 'RECOVERED';
  }
}
