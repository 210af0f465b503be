import { type Influence, Influences } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import { distance } from '@mobwise/world-core/internal';

/** Setbacks within this many blocks of each other are at one place. */
const SAME_PLACE = 2.5;
const MAX_AT_ONE_PLACE = 3;
const MAX_SETBACKS = 8;
/** A mob on a chase that never ends forgets its setbacks after this many ticks without another. */
const MEMORY_TICKS = 1200;

export type Setback = 'STALLED' | 'DOOR_REFUSED';

/** The places where a navigation went wrong, which its next searches keep away from. */
export class Detours {
  /** Forbids the cells that could not be entered. */
  zones: readonly Influence[] = [];
  /** What went wrong last. */
  cause: Setback = 'STALLED';
  private places: Point[] = [];
  private lastTick = 0;
  private onLastTry = false;

  clear(): void {
    if (this.places.length === 0) return;
    this.zones = [];
    this.places = [];
    this.onLastTry = false;
  }

  forgetIfOld(tick: number): void {
    if (tick - this.lastTick > MEMORY_TICKS) this.clear();
  }

  /** Notes that a mob at `place` could not enter `cell`. False if it has now tried enough. */
  add(cause: Setback, place: Point, cell: Point, tick: number): boolean {
    const repeats = this.places.filter((earlier) => distance(earlier, place) < SAME_PLACE).length;
    this.cause = cause;
    this.lastTick = tick;
    this.places.push({ x: place.x, y: place.y, z: place.z });
    this.zones = [...this.zones, Influences.zone(cell, cell)];
    return !(this.onLastTry && repeats > 0) && repeats < MAX_AT_ONE_PLACE && this.places.length <= MAX_SETBACKS;
  }

  /** There is no way round. True if the first way is worth one more try, which a refused door is not. */
  retryFirstWay(): boolean {
    if (this.onLastTry || this.cause === 'DOOR_REFUSED') return false;
    this.onLastTry = true;
    this.zones = [];
    return true;
  }
}
