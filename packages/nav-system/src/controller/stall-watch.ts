import { Region, Trait, Vector } from '@mobwise/world-core/internal';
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
  private ticks = 0;
  private hasSwum = false;

  constructor(private readonly follower: Follower) {}

  reset(): void {
    this.anchor.copy(this.follower.drive.mob.position);
    this.ticks = 0;
    this.hasSwum = false;
  }

  /** Call on each tick that the mob tries to move. */
  hasStalled(): boolean {
    const { anchor, follower } = this;
    const { drive, leg, legTicks } = follower;
    const { position, velocity } = drive.mob;
    const dx = position.x - anchor.x;
    const dz = position.z - anchor.z;
    // A hop on the spot is no progress, but a long fall is.
    const heightCounts = drive.supported || velocity.y < -1;
    if (dx * dx + dz * dz > ACROSS * ACROSS || (heightCounts && Math.abs(position.y - anchor.y) > UP_OR_DOWN)) {
      this.reset();
    }
    this.hasSwum ||= drive.footing.inWater || drive.footing.inLava;
    const blocks = leg.run + Math.abs(leg.to.y - leg.from.y);
    const spent = Math.max(++this.ticks, legTicks / (2 + WINDOWS_PER_BLOCK * blocks));
    return spent > WINDOW && spent > WINDOW * this.allowance();
  }

  /** How many times slower than ordinary the mob has reason to be. */
  private allowance(): number {
    const { drive, pace } = this.follower;
    const slowness = Math.max(1, ORDINARY_SPEED / (drive.mob.speed * pace));
    region.enclose(drive.mob);
    if (region.traits(drive.blocks) & Trait.COBWEB) return slowness * COBWEB_ALLOWANCE;
    return this.hasSwum ? slowness * FLUID_ALLOWANCE : slowness;
  }
}
