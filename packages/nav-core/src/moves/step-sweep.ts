import { CONTACT, type Colliders, TimeSpan } from '@mobwise/world-core/internal';
import type { AgentType } from '../space/agent-type';
import type { Line } from '../space/clearance';

// An obstacle is a shape grown by the body's box: the feet cannot be between LOW and TOP from time ENTER to time EXIT.
const ENTER = 0;
const EXIT = 1;
const LOW = 2;
const TOP = 3;
const OBSTACLE = 4;

const NONE = Number.NEGATIVE_INFINITY;
/** Two ledges that are met within this share of the line leave no tread to stand on, so they are climbed as one. */
const SAME_RISE = 0.050001;
/** Times are rounded to this many parts. Otherwise floating-point error would separate the two faces of one corner. */
const TIME_GRID = 81_920;

/**
 * Rounds a time, but never to 0 or 1. A body exactly as wide as its cells must meet the next cells just after time 0.
 */
function onGrid(time: number): number {
  return time <= 0 || time >= 1 ? time : Math.min(Math.max(Math.round(time * TIME_GRID), 1), TIME_GRID - 1) / TIME_GRID;
}

/**
 * Walks a body along a level line among real shapes, slowly enough that momentum plays no part: it steps or hops up
 * whatever it meets, and drops wherever the floor ends. Time runs from 0 to 1 along the line.
 */
export class StepSweep {
  // The caller sets these before `walk`.
  startY = 0;
  /** Whether the body starts on a floor. If not, water or a grip holds it up until it is across. */
  grounded = true;
  /** The greatest height that the body reaches by a hop, or by climbing out of water. */
  hopLimit = 0;
  /** The height at which water or a grip stops the body from sinking, or negative infinity. */
  softFloor = 0;

  // `walk` sets these.
  y = 0;
  peak = 0;
  trough = 0;
  hopped = false;
  /** Whether the body ends on a shape, and not on `softFloor`. */
  landed = false;

  private obstacles = new Float64Array(64 * OBSTACLE);
  private length = 0;
  private readonly span = new TimeSpan();
  /**
   * The present interval of time, in which no obstacle begins or ends, and the lowest and highest that the feet can be
   * in it.
   */
  private now = 0;
  private next = 0;
  private floor = 0;
  private ceiling = 0;
  /** The height from which the body first dropped by more than a step. */
  private fellFrom = NONE;
  /** When the latest rise began, and how high it may go by stepping and by hopping. */
  private riseTime = NONE;
  private stepLimit = NONE;
  private riseLimit = NONE;

  constructor(private readonly agent: AgentType) {}

  /** Whether the body gets across and comes to rest. */
  walk(colliders: Colliders, line: Line): boolean {
    this.findObstacles(colliders, line);
    this.y = this.startY;
    this.peak = this.startY;
    this.trough = this.startY;
    this.hopped = false;
    this.landed = this.grounded;
    this.fellFrom = NONE;
    this.riseTime = NONE;
    for (this.now = 0; this.now < 1; this.now = this.next) {
      this.findNextChange();
      if (!this.rise() || !this.sink()) return false;
    }
    // A body does not stop in mid-fall, so it cannot drop through a slot and then slide in under something.
    return this.ceiling >= this.fellFrom - CONTACT;
  }

  /** Lifts the feet over the obstacles that begin now. Returns false if the body cannot step or hop that high. */
  private rise(): boolean {
    const before = this.y;
    this.riseClear();
    if (this.y === before) return true;
    if (this.now === 0 || this.y > this.ceiling + CONTACT) return false;
    this.peak = Math.max(this.peak, this.y);
    if (this.now > this.riseTime + SAME_RISE) {
      this.riseTime = this.now;
      this.stepLimit = this.landed ? before + this.agent.capabilities.stepHeight : before;
      // One step has room for only one hop, and a body that has just fallen has no room to line one up.
      const mayHop = !this.hopped && this.fellFrom === NONE;
      this.riseLimit = mayHop ? this.hopLimit - Math.max(this.startY - before, 0) : NONE;
    }
    if (this.y <= this.stepLimit + CONTACT) return true;
    this.hopped = true;
    return this.y <= this.riseLimit + CONTACT;
  }

  /** Lets the feet down onto whatever is under them now. False if nothing is. */
  private sink(): boolean {
    this.findFloorAndCeiling();
    const isHeld = !this.grounded && this.next < 1;
    const rest = Math.max(this.floor, Math.min(isHeld ? this.startY : this.softFloor, this.y));
    if (rest < this.y - this.agent.capabilities.stepHeight) this.fellFrom = Math.max(this.fellFrom, this.y);
    this.y = rest;
    this.trough = Math.min(this.trough, rest);
    this.landed = rest === this.floor;
    return rest > NONE;
  }

  private findObstacles({ boxes, length }: Colliders, { fromX, fromZ, toX, toZ }: Line): void {
    if (this.obstacles.length < length) this.obstacles = new Float64Array(length);
    const { obstacles, span } = this;
    const half = this.agent.width / 2 - CONTACT;
    this.length = 0;
    for (let i = 0; i < length; i += 6) {
      span.reset();
      if (!span.clip(boxes[i]! - half - fromX, boxes[i + 3]! + half - fromX, toX - fromX)) continue;
      if (!span.clip(boxes[i + 2]! - half - fromZ, boxes[i + 5]! + half - fromZ, toZ - fromZ)) continue;
      if (span.exit <= 0 || span.enter >= 1) continue;
      obstacles[this.length + ENTER] = onGrid(span.enter);
      obstacles[this.length + EXIT] = onGrid(span.exit);
      obstacles[this.length + LOW] = boxes[i + 1]! - this.agent.height;
      obstacles[this.length + TOP] = boxes[i + 4]!;
      this.length += OBSTACLE;
    }
  }

  private findNextChange(): void {
    const { obstacles, now } = this;
    let next = 1;
    for (let at = 0; at < this.length; at += OBSTACLE) {
      const time = obstacles[at + ENTER]! > now ? obstacles[at + ENTER]! : obstacles[at + EXIT]!;
      if (time > now && time < next) next = time;
    }
    this.next = next;
  }

  private applies(at: number): boolean {
    return this.obstacles[at + ENTER]! <= this.now && this.obstacles[at + EXIT]! > this.now;
  }

  /** Lifts the feet to the lowest height at which nothing is in the way. */
  private riseClear(): void {
    const { obstacles } = this;
    for (let at = 0; at < this.length; at += OBSTACLE) {
      if (!this.applies(at) || this.y <= obstacles[at + LOW]! + CONTACT || this.y >= obstacles[at + TOP]!) continue;
      this.y = obstacles[at + TOP]!;
      // What was overhead may now be in the way, so begin again.
      at = -OBSTACLE;
    }
  }

  private findFloorAndCeiling(): void {
    const { obstacles } = this;
    this.floor = NONE;
    this.ceiling = Number.POSITIVE_INFINITY;
    for (let at = 0; at < this.length; at += OBSTACLE) {
      if (!this.applies(at)) continue;
      if (obstacles[at + TOP]! <= this.y) this.floor = Math.max(this.floor, obstacles[at + TOP]!);
      else this.ceiling = Math.min(this.ceiling, obstacles[at + LOW]!);
    }
  }
}
