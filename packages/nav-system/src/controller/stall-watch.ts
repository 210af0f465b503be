import { DOUBLE_ZERO, Region, Trait, Vector } from '@mobwise/world-core/internal';
import type { Follower } from '../following/follower';

/** Ticks in which a mob at an ordinary pace must get somewhere. */
const WINDOW = 40;
/** What counts as somewhere, in blocks. The height is more than a mob bobs by. */
const ACROSS = 0.4;
const UP_OR_DOWN = 0.9;
/** Slower mobs than this, in blocks a tick, are given longer. */
const ORDINARY_SPEED = 0.1;
/** The windows that one leg may take for each block of its length, however the mob moves about. */
const WINDOWS_PER_BLOCK = 1.5;
const FLUID_ALLOWANCE = 2;
const COBWEB_ALLOWANCE = 12;

const region = new Region();

/** Notices a mob that is pushing and getting nowhere. It goes by position, so a new route does not reset it. */
export class StallWatch {
  private readonly anchor = new Vector();
  // Both in ticks at an ordinary pace: since the mob left its anchor, and since it began its leg.
  private idle = DOUBLE_ZERO;
  private onLeg = DOUBLE_ZERO;
  private legsBegun = 0;

  constructor(private readonly follower: Follower) {}

  reset(): void {
    this.anchor.copy(this.follower.drive.mob.position);
    this.idle = 0;
  }

  /** Call on each tick that the mob tries to move. */
  hasStalled(): boolean {
    const { anchor } = this;
    const { drive, leg, legsBegun, pace } = this.follower;
    const { position, velocity, speed } = drive.mob;
    const dx = position.x - anchor.x;
    const dz = position.z - anchor.z;
    // A hop on the spot is no progress, but a long fall is.
    const heightCounts = drive.supported || velocity.y < -1;
    if (dx * dx + dz * dz > ACROSS * ACROSS || (heightCounts && Math.abs(position.y - anchor.y) > UP_OR_DOWN)) {
      this.reset();
    }
    if (legsBegun !== this.legsBegun) this.onLeg = 0;
    this.legsBegun = legsBegun;
    const tick = Math.min(1, (speed * pace) / ORDINARY_SPEED) / this.allowance();
    this.idle += tick;
    this.onLeg += tick;
    const blocks = leg.run + Math.abs(leg.to.y - leg.from.y);
    return this.idle > WINDOW || this.onLeg > WINDOW * (2 + WINDOWS_PER_BLOCK * blocks);
  }

  /** How many times slower than usual its surroundings make the mob. */
  private allowance(): number {
    const { footing, mob, blocks } = this.follower.drive;
    // A mob that is getting on is spared the look.
    if (this.idle > WINDOW / 8) {
      region.enclose(mob);
      if (region.traits(blocks) & Trait.COBWEB) return COBWEB_ALLOWANCE;
    }
    return footing.inWater || footing.inLava ? FLUID_ALLOWANCE : 1;
  }
}
