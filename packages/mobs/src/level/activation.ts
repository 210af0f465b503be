import type { Entity, Point } from '@mobwise/world-core';
import { requireCount, requireNumber } from '@mobwise/world-core/internal';
import { MAX_THINK_INTERVAL } from '../mob/brain';
import type { Mob } from '../mob/mob';

export interface ActivationOptions {
  /** A mob is far if no tracked entity or viewer is within this many blocks of it, across the ground. Default 48. */
  readonly range?: number;
  /** A far mob thinks once in this many ticks, up to 100. Default 8. */
  readonly intervalTicks?: number;
}

/** Spends less on the mobs that nobody is near. */
export class Activation {
  private readonly range: number;
  readonly intervalTicks: number;

  constructor({ range = 48, intervalTicks = 8 }: ActivationOptions) {
    this.range = requireNumber('activation.range', range, 0);
    this.intervalTicks = requireCount('activation.intervalTicks', intervalTicks, 1, MAX_THINK_INTERVAL);
  }

  /** Call it once a tick. It looks again at a share of the mobs, so that each is judged once in an interval. */
  review(mobs: readonly Mob[], tick: number, tracked: Iterable<Entity>, viewers: Iterable<Point>): void {
    const observers = [...viewers];
    for (const { position } of tracked) observers.push(position);
    for (let i = tick % this.intervalTicks; i < mobs.length; i += this.intervalTicks) {
      const mob = mobs[i]!;
      const isFar = !this.isObserved(mob.position, observers);
      if (isFar === mob.isFar || mob.isGone) continue;
      mob.isFar = isFar;
      // It thinks on this tick, and then at its new rate.
      mob.thinkInterval = 1;
      // Nobody sees far mobs overlap, and looking for neighbours is a large part of a walking mob's tick.
      const keepsApart = mob.overrides.controller?.keepApart ?? mob.brain?.controller?.keepApart ?? true;
      if (keepsApart) mob.controller.configure({ keepApart: !isFar });
    }
  }

  private isObserved({ x, z }: Point, observers: readonly Point[]): boolean {
    for (let i = 0; i < observers.length; i++) {
      if ((observers[i]!.x - x) ** 2 + (observers[i]!.z - z) ** 2 <= this.range ** 2) return true;
    }
    return false;
  }
}

/** Whether a tick of its controller and its body would leave the mob as it is, were no block or neighbour to move. */
export function isAtRest({ body, controller }: Mob): boolean {
  const { velocity, steering } = body;
  if (!body.onGround || velocity.x !== 0 || velocity.z !== 0 || velocity.y > 0 || body.inWater || body.inLava)
    return false;
  return !controller.active && steering.x === 0 && steering.z === 0 && !steering.jump;
}
