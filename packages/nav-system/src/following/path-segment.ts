import type { PathNode } from '@mobwise/nav-core';
import { isOffCentre } from '@mobwise/nav-core/internal';
import type { BoundingBox, Point } from '@mobwise/world-core';
import { DOUBLE_ZERO, Vector } from '@mobwise/world-core/internal';

/** A segment shorter than this across is a vertical one, whatever a thin panel has nudged its ends by. */
const MIN_RUN = 0.3;
/** The same for a segment of an off-centre way, whose legs can be far shorter, and how near the mob comes to its end. */
const MIN_TIGHT_RUN = 0.03;
const TIGHT_REACH = 0.04;
const STRAIGHT_COSINE = 0.99;
const BEND_COSINE = 0.6;
const MAX_REACH = 0.25;
export const MAX_OVERRUN = 0.6;
/** How far from a node a flyer turns, where nothing is that near to it. */
export const SWEEP = 0.5;
const BEND_OVERRUN = 0.2;
/** How near a mob comes to a node at which it must not cut the corner. Keys alone can do no better. */
export const EXACT_REACH = 0.06;

/** Copies a node. `Vector.copy` is kept for vectors, since V8 boxes what it reads where it meets many shapes of object. */
export function readNode(out: Vector, { x, y, z }: PathNode): void {
  out.x = x;
  out.y = y;
  out.z = z;
}

/** The straight stretch of a route that a mob is on. One object is reused for every segment. */
export class PathSegment {
  readonly from: Vector = new Vector();
  readonly to: Vector = new Vector();
  /** The height of the node after `to`, or of `to` at the end of a route. */
  nextY: number = DOUBLE_ZERO;
  /** The horizontal length, and the unit vector along it; all 0 for a vertical segment. */
  run: number = DOUBLE_ZERO;
  directionX: number = DOUBLE_ZERO;
  directionZ: number = DOUBLE_ZERO;
  /** Whether it is on an off-centre way or leads into one, so that there may be a wall or a drop just beside it. */
  isTight = false;
  /** Whether the next segment goes straight on. */
  continues = false;
  /** Whether this segment and the next both go straight up, or both straight down. */
  continuesVertically = false;
  /** How far short of `to`, or to its side, the mob may turn on to the next segment. */
  reach: number = DOUBLE_ZERO;
  /** How far past `to` the mob may be carried. It aims that much further, and so brakes less or not at all. */
  overrun: number = DOUBLE_ZERO;

  /** The overrun of a mob in free flight, which goes on through a bend wherever there is room. */
  coast: number = DOUBLE_ZERO;

  // Where the mob is, as of the last `locate`.
  /** Horizontal distance to `to`. */
  distance: number = DOUBLE_ZERO;
  /** What is left along the segment; negative once past its end. */
  ahead: number = DOUBLE_ZERO;
  /** Distance from the segment's line. */
  aside: number = DOUBLE_ZERO;

  /** Points the segment at a node, and shapes the corner into the next. Set `from` first. */
  begin(box: BoundingBox, to: PathNode, next: PathNode | undefined): void {
    readNode(this.to, to);
    this.nextY = next === undefined ? to.y : next.y;
    const dx = to.x - this.from.x;
    const dz = to.z - this.from.z;
    const run = Math.sqrt(dx * dx + dz * dz);
    this.isTight = isOffCentre(to) || isOffCentre(this.from) || (next !== undefined && isOffCentre(next));
    const isVertical = run < (this.isTight ? MIN_TIGHT_RUN : MIN_RUN);
    this.run = isVertical ? 0 : run;
    this.directionX = isVertical ? 0 : dx / run;
    this.directionZ = isVertical ? 0 : dz / run;
    this.continues = false;
    this.continuesVertically = false;
    this.reach = EXACT_REACH;
    this.overrun = 0;
    this.coast = 0;
    if (next === undefined) return;
    this.shapeCorner(box, next);
    if (this.isTight) this.tightenCorner(next);
  }

  /** Makes the mob go all the way to `to`, and no further. */
  forbidCutting(): void {
    this.reach = EXACT_REACH;
    this.overrun = 0;
  }

  /** Lets a mob in free flight sweep round the corner. */
  allowSweeping(): void {
    this.reach = SWEEP;
    this.coast = MAX_OVERRUN;
  }

  /** Whether a mob in free flight is at `to`, or has just gone by it. */
  isFlownBy({ x, y, z }: Point): boolean {
    const { from, to } = this;
    const away = Math.sqrt(this.distance * this.distance + (to.y - y) * (to.y - y));
    if (away <= Math.max(this.reach, 0.1)) return true;
    const left = (to.x - x) * (to.x - from.x) + (to.y - y) * (to.y - from.y) + (to.z - z) * (to.z - from.z);
    return this.coast > 0 && left <= 0 && away < 2 * MAX_OVERRUN;
  }

  /** Measures `distance`, `ahead` and `aside` from the mob's position. */
  locate(position: Point): void {
    const dx = this.to.x - position.x;
    const dz = this.to.z - position.z;
    this.distance = Math.sqrt(dx * dx + dz * dz);
    this.ahead = dx * this.directionX + dz * this.directionZ;
    this.aside = this.run === 0 ? this.distance : Math.abs(dx * this.directionZ - dz * this.directionX);
  }

  /** On an off-centre way the mob cuts no corner, and keeps up its speed only along a straight and level lane. */
  private tightenCorner(next: PathNode): void {
    const { from, to } = this;
    this.reach = TIGHT_REACH;
    this.coast = 0;
    this.continues &&= from.y === to.y && to.y === next.y;
    const room = Math.abs(next.x - to.x) + Math.abs(next.z - to.z);
    this.overrun = this.continues ? Math.min(this.overrun, room / 2) : 0;
  }

  private shapeCorner(box: BoundingBox, next: PathNode): void {
    const { from, to } = this;
    const half = box.width / 2;
    const spare = Math.ceil(box.width) / 2 - half;
    this.reach = Math.max(EXACT_REACH, Math.min(MAX_REACH, spare + 0.05, half));
    const dx = next.x - to.x;
    const dz = next.z - to.z;
    const run = Math.sqrt(dx * dx + dz * dz);
    const cosine = run < MIN_RUN ? 0 : (dx * this.directionX + dz * this.directionZ) / run;
    this.continues = cosine > STRAIGHT_COSINE;
    this.continuesVertically = this.run === 0 && run < MIN_RUN && (next.y - to.y) * (to.y - from.y) > 0;
    const bend = Math.abs((next.y - to.y) * this.run - (to.y - from.y) * run);
    if (this.continuesVertically || (this.continues && bend < 0.01)) this.coast = MAX_OVERRUN;
    // After a deep drop the way on may be under a roof, and a mob that overshot would land on top of it.
    if (from.y - to.y > Math.min(box.height, 1.3)) return;
    // A mob that does not slow down for a dip skims over it.
    if (from.y > to.y && (!this.continues || next.y > to.y)) return;
    if (this.continues) this.overrun = Math.min(MAX_OVERRUN, 0.3 + half);
    else if (cosine > BEND_COSINE) this.overrun = Math.min(BEND_OVERRUN, half);
  }
}
