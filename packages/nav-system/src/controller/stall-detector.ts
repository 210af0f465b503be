import type { Point } from '@mobwise/world-core';
import { BoxQuery, CONTACT, DOUBLE_ZERO, Trait, Vector } from '@mobwise/world-core/internal';
import { MOVES } from '../following/moves';
import type { PathFollower } from '../following/path-follower';

/** A mob is checked once in this many ticks on which it tries to move. */
export const STALL_CHECK_TICKS = 4;
/** Ticks within which a mob at an ordinary pace must make progress. */
const WINDOW = 40;
/** The least that counts as progress, in blocks. The height is more than a floating mob bobs by. */
const ACROSS = 0.4;
const UP_OR_DOWN = 0.9;
/** Slower mobs than this, in blocks a tick, are given longer. */
const ORDINARY_SPEED = 0.1;
/** The windows that one segment may take for each block of its length, however the mob moves about. */
const WINDOWS_PER_BLOCK = 1.5;
const FLUID_ALLOWANCE = 2;
const COBWEB_ALLOWANCE = 12;

const region = new BoxQuery();

/** Notices a mob that is pushing and getting nowhere. It goes by position, so a new route does not reset it. */
export class StallDetector {
  private readonly anchor = new Vector();
  // Both in ticks at an ordinary pace: since the mob left its anchor, and since it began its segment.
  private idle = DOUBLE_ZERO;
  private onSegment = DOUBLE_ZERO;
  private segmentsBegun = 0;

  constructor(private readonly follower: PathFollower) {}

  reset(): void {
    this.anchor.copy(this.follower.motor.mob.position);
    this.idle = 0;
  }

  /** Call it after every `STALL_CHECK_TICKS` ticks on which the mob has tried to move. */
  hasStalled(): boolean {
    const { anchor } = this;
    const { motor, segment, segmentsBegun, pace } = this.follower;
    const { position, speed } = motor.mob;
    const dx = position.x - anchor.x;
    const dz = position.z - anchor.z;
    // A hop on the spot is no progress, but a fall is. A mob that digs straight down moves only while it falls.
    const heightCounts = motor.supported || position.y < anchor.y;
    if (dx * dx + dz * dz > ACROSS * ACROSS || (heightCounts && Math.abs(position.y - anchor.y) > UP_OR_DOWN)) {
      this.reset();
    }
    if (segmentsBegun !== this.segmentsBegun) this.onSegment = 0;
    this.segmentsBegun = segmentsBegun;
    const ticks = (STALL_CHECK_TICKS * Math.min(1, (speed * pace) / ORDINARY_SPEED)) / this.allowance();
    this.idle += ticks;
    this.onSegment += ticks;
    const blocks = segment.run + Math.abs(segment.to.y - segment.from.y);
    return this.idle > WINDOW || this.onSegment > WINDOW * (2 + WINDOWS_PER_BLOCK * blocks);
  }

  /** A point in the cell that a stalled mob could not get into. */
  cellAhead(): Point {
    const { segment, onShortcut, motor } = this.follower;
    const { x, z } = motor.mob.position;
    const share = onShortcut && segment.distance > 1 ? 1 / segment.distance : 1;
    return { x: x + (segment.to.x - x) * share, y: segment.to.y + 0.01, z: z + (segment.to.z - z) * share };
  }

  /** The width of the gap that a stalled mob was to jump, in whole blocks as `jumpGap` counts them, or 0. */
  gapAhead(): number {
    const { nodes, index, segment, motor } = this.follower;
    if (MOVES[nodes[index]!.movement] !== MOVES.JUMP) return 0;
    return Math.round(segment.run) + Math.ceil(motor.mob.box.width - CONTACT) - 2;
  }

  /** How many times slower than usual its surroundings make the mob. */
  private allowance(): number {
    const { footing, mob, blocks } = this.follower.motor;
    // The blocks are read only once the mob has been slow for a while.
    if (this.idle > WINDOW / 8) {
      region.enclose(mob);
      if (region.traits(blocks) & Trait.COBWEB) return COBWEB_ALLOWANCE;
    }
    return footing.inWater || footing.inLava ? FLUID_ALLOWANCE : 1;
  }
}
