import type { GroundSearchLimits, PathNode } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import {
  AIR_REFILL,
  breathFor,
  DIVE_RESERVE,
  DRIFT_ACCELERATION,
  FULL_AIR,
  isHoldingBreath,
  isSubmerged,
  WATER_INERTIA,
} from '@mobwise/world-core/internal';
import type { Motor } from './motor';

/** A player's top speed in still water, which the planner assumes. In blocks a tick. */
const PLAYER_SWIMMING = DRIFT_ACCELERATION / (1 - WATER_INERTIA);
/** The breath spent is sent rounded up to this many ticks, so that requests differ in few ways. */
const SPENT_STEP = 10;

/** Keeps count of a mob's breath, and weighs it against the dives on its route. */
export class Breath {
  /** Ticks spent under water and not yet made good. */
  spent = 0;

  constructor(private readonly motor: Motor) {}

  /** Call it on each tick in water, and afterwards for as long as it returns true: the mob has breath to make good. */
  update(): boolean {
    const { mob, blocks } = this.motor;
    if (mob.air !== undefined) this.spent = Math.max(FULL_AIR - mob.air, 0) | 0;
    else this.spent = isHoldingBreath(blocks, mob) ? this.spent + 1 : Math.max(this.spent - AIR_REFILL, 0);
    return this.spent > 0;
  }

  /** Whether the mob is at a place with air, and must refill its lungs for the dive that goes on to `nodes[index]`. */
  mustRefill(
    nodes: readonly PathNode[],
    index: number,
    { breath = FULL_AIR }: GroundSearchLimits,
    pace: number,
  ): boolean {
    if (this.spent === 0 || index === 0 || this.isUnder(nodes[index - 1]!) || !this.isUnder(nodes[index]!))
      return false;
    let end = index;
    while (end < nodes.length - 1 && this.isUnder(nodes[end]!)) end++;
    // The planner's rates are a diver's best, so the mob leaves with twice its reserve if it can.
    return this.ticksAlong(nodes, index, end) / this.swimmingShare(pace) + this.spent > breath - 2 * DIVE_RESERVE;
  }

  /** Whether a short mob that is wading with its head under has been so long that it must paddle up for air. */
  get mustLiftHead(): boolean {
    const { mob, blocks } = this.motor;
    return this.spent > FULL_AIR / 2 && isHoldingBreath(blocks, mob) && !this.isUnder(mob.position);
  }

  /** The limits of a search that starts at `nodes[seam]`, or with -1 at the mob, in the planner's ticks of breath. */
  limit(
    limits: GroundSearchLimits,
    nodes: readonly PathNode[],
    index: number,
    seam: number,
    pace: number,
  ): GroundSearchLimits {
    const share = this.swimmingShare(pace);
    const startsUnder = seam < 0 ? this.spent > 0 && this.motor.footing.inWater : this.isUnder(nodes[seam]!);
    if (share === 1 && !startsUnder) return limits;
    const spent = startsUnder ? this.spent * share + this.ticksAlong(nodes, index, seam) : 0;
    return {
      ...limits,
      breath: Math.floor((limits.breath ?? FULL_AIR) * share),
      breathSpent: Math.ceil(spent / SPENT_STEP) * SPENT_STEP,
    };
  }

  /** How fast the mob swims, as a share of what the planner assumes. */
  private swimmingShare(pace: number): number {
    const { mob, footing } = this.motor;
    return Math.min(1, footing.airAcceleration / DRIFT_ACCELERATION, (mob.speed * pace) / PLAYER_SWIMMING);
  }

  private ticksAlong(nodes: readonly PathNode[], first: number, last: number): number {
    const { blocks, mob } = this.motor;
    let ticks = 0;
    for (let at = Math.max(first, 1); at <= last; at++)
      ticks += breathFor(blocks, nodes[at - 1]!, nodes[at]!, mob.box.height);
    return ticks;
  }

  private isUnder({ x, y, z }: Point): boolean {
    return isSubmerged(this.motor.blocks, Math.floor(x), y, Math.floor(z), this.motor.mob.box.height);
  }
}
