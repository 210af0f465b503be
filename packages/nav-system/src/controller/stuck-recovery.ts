import { type BlockArea, type GroundCapabilities, type Influence, Influences } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import { DOUBLE_ZERO, distance } from '@mobwise/world-core/internal';
import type { Refusal } from '../following/interactions/interaction';

/** Setbacks within this many blocks of each other are at one place. */
const SAME_PLACE = 2.5;
const MAX_AT_ONE_PLACE = 3;
const MAX_SETBACKS = 8;
/** A host that has refused this many edits in one navigation is taken to refuse them all. */
const MAX_REFUSED_EDITS = 48;
/** A mob on a chase that never ends forgets its setbacks after this many ticks without another. */
const MEMORY_TICKS = 1200;
/** How many times in a row a mob may lose its route without getting nearer, before that counts as a stall. */
const MAX_SLIPS = 3;
const ANY_GAP = 0x3fffffff;

/** Why a mob could not enter a cell of its route. */
export type Setback = 'STALLED' | Refusal['reason'];

/** Remembers where a navigation went wrong, keeps its next searches away from there, and says when to give up. */
export class StuckRecovery {
  /** Influences that forbid the cells which the mob could not enter. */
  zones: readonly Influence[] = [];
  /** The cells that the host would not dig or fill. */
  refusedEdits: readonly BlockArea[] = [];
  /** What went wrong last. */
  cause: Setback = 'STALLED';
  private places: Point[] = [];
  private lastTick = 0;
  private isOnLastTry = false;
  /** The widest gap that searches may still jump, in whole blocks. */
  private widestGap = ANY_GAP;
  /** Whether a search has shown that narrower jumps lead nowhere. */
  private needsWideJumps = false;
  private slips = 0;
  /** How far the mob was from its goal at its last slip. */
  private slipDistance = DOUBLE_ZERO;

  /** Whether setbacks are keeping searches away from anything. */
  get isAvoiding(): boolean {
    return this.zones.length > 0 || this.refusedEdits.length > 0 || this.widestGap !== ANY_GAP;
  }

  /** The capabilities to search with. */
  limit(capabilities: GroundCapabilities): GroundCapabilities {
    return this.widestGap < capabilities.jumpGap ? { ...capabilities, jumpGap: this.widestGap } : capabilities;
  }

  reset(): void {
    this.slips = 0;
    this.forgetSetbacks();
  }

  forgetIfOld(tick: number): void {
    if (tick - this.lastTick > MEMORY_TICKS) this.forgetSetbacks();
  }

  /** Notes that the mob fell off its route, this far from its goal. Returns true if it keeps doing so at one place. */
  noteSlip(goalDistance: number): boolean {
    this.slips = Math.abs(goalDistance - this.slipDistance) < 1 ? this.slips + 1 : 1;
    this.slipDistance = goalDistance;
    if (this.slips <= MAX_SLIPS) return false;
    this.slips = 0;
    return true;
  }

  /**
   * Notes that the mob stalled at a gap of this many blocks. Returns true if it should look for a way with narrower ones.
   * Forbidding only the landing would send it to each of the like jumps along the same chasm.
   */
  noteRefusedJump(gap: number, tick: number): boolean {
    if (this.needsWideJumps || gap > this.widestGap) return false;
    this.cause = 'STALLED';
    this.lastTick = tick;
    this.widestGap = gap - 1;
    return true;
  }

  /** Notes that a mob at `place` could not enter `cell`. Returns true if it should look for a way round. */
  noteSetback(cause: Setback, place: Point, cell: Point, tick: number): boolean {
    const repeats = this.places.filter((earlier) => distance(earlier, place) < SAME_PLACE).length;
    this.cause = cause;
    this.lastTick = tick;
    if (cause === 'EDIT_REFUSED') {
      this.refusedEdits = [...this.refusedEdits, { from: cell, to: cell }];
      return this.refusedEdits.length < MAX_REFUSED_EDITS;
    }
    this.places.push({ x: place.x, y: place.y, z: place.z });
    this.zones = [...this.zones, Influences.zone(cell, cell)];
    return !(this.isOnLastTry && repeats > 0) && repeats < MAX_AT_ONE_PLACE && this.places.length <= MAX_SETBACKS;
  }

  /** Notes that there is no way round. Returns true if the first way gets one more try, as it does after a stall. */
  retryFirstWay(): boolean {
    if (this.widestGap !== ANY_GAP) {
      this.widestGap = ANY_GAP;
      this.needsWideJumps = true;
      return true;
    }
    if (this.isOnLastTry || this.cause !== 'STALLED') return false;
    this.isOnLastTry = true;
    this.zones = [];
    return true;
  }

  private forgetSetbacks(): void {
    this.widestGap = ANY_GAP;
    this.needsWideJumps = false;
    if (this.places.length === 0 && !this.isAvoiding) return;
    this.refusedEdits = [];
    this.zones = [];
    this.places = [];
    this.isOnLastTry = false;
  }
}
