import type { Steerable } from '@mobwise/world-core';
import { DOUBLE_ZERO, type Vector } from '@mobwise/world-core/internal';
import type { CrowdMember, Heading, NeighbourForces } from './crowd-member';

/** Ticks between checks for neighbours: for a mob that another pressed or slowed last time, and for any other. */
const SQUEEZED_INTERVAL = 2;
const CHECK_INTERVAL = 3;
/** Ticks for which a mob counts as crowded after it last found a neighbour. */
const CROWDED_TICKS = 10;
/** Ticks that a mob stands behind another before it pushes past, and ticks for which it then pushes. */
const PATIENCE = 80;
const SHOVE_TICKS = 20;
/** Sidestepping speed at its greatest, as a share of the speed ahead. */
const SIDESTEP = 0.7;
/** How far aside the ground must be open for a sidestep, in blocks. */
const SIDE_ROOM = 0.35;
/** A mob takes no sidestep within this many blocks of the node that it is heading for. */
const NODE_ROOM = 0.7;
/** A mob that is held under this share of its pace is waiting, not stalled. */
const WAITING_SHARE = 0.5;
/** A mob ignores an overlap of less than this share of a width. */
const LEAST_PRESSURE = 0.02;
/** A travelling mob leans no deeper into another than this share of their width. Any deeper, it is pushed off. */
const MAX_LEAN = 0.25;
/** This near to the end of its route, in blocks, a mob is not pushed back, so that a whole crowd can arrive at one point. */
const ARRIVING_RANGE = 1.25;
/** The fastest that a mob is pushed, in blocks a tick, which is about the game's; and the least share of `SIDE_ROOM`. */
const PUSH_SPEED = 0.1;
const LEAST_PUSH = 0.05;

/** The part of a mob's motor that avoidance adjusts. Speeds are in blocks a tick. */
export interface Throttle {
  readonly mob: Steerable;
  readonly supported: boolean;
  readonly aim: Vector;
  topSpeed: number;
  sideSpeed: number;
}

/** Tests whether the mob can go straight from one place to another. */
export interface GroundTest {
  readonly from: Vector;
  readonly to: Vector;
  isClear(): boolean;
}

/** What a crowd does to a travelling mob in one tick. A mob that is PUSHED has been given a new aim, off its route. */
export type Crowding = 'FREE' | 'HELD_UP' | 'PUSHED';

/**
 * Keeps a mob apart from its neighbours. On open ground it steps aside, and mobs that overlap push each other apart.
 * Elsewhere it queues, and once it has waited long enough it passes through the others, so no jam lasts.
 */
export class LocalAvoidance {
  private ticksUntilCheck = 0;
  private crowdedTicks = 0;
  /** Ticks spent waiting; negative while pushing through. */
  private waited = DOUBLE_ZERO;
  // What was decided at the last check, as shares of the mob's speed.
  private headway = DOUBLE_ZERO;
  private sidestep = DOUBLE_ZERO;
  /** What is left of its speed when it leans on a mob ahead. Unlike `headway`, it holds while pushing through. */
  private leanway = DOUBLE_ZERO;
  // Where others push it, in blocks from where it is; both 0 if they do not.
  private pushX = DOUBLE_ZERO;
  private pushZ = DOUBLE_ZERO;

  constructor(
    private readonly member: CrowdMember,
    private readonly throttle: Throttle,
    private readonly ground: GroundTest,
  ) {}

  get isCrowded(): boolean {
    return this.crowdedTicks > 0;
  }

  /** How many ticks will pass before the next check for neighbours. */
  get quietTicks(): number {
    return this.ticksUntilCheck - 1;
  }

  /** Counts off ticks for which `giveWay` will not be called. */
  skip(ticks: number): void {
    this.ticksUntilCheck -= ticks;
    this.crowdedTicks = Math.max(this.crowdedTicks - ticks, 0);
  }

  /** Adjusts the speeds of a travelling mob for one tick. */
  giveWay(heading: Heading, maySlow: boolean, mayLeaveLine: boolean, isLastStretch: boolean): Crowding {
    const { throttle } = this;
    this.member.update(heading);
    if (--this.ticksUntilCheck <= 0) this.checkAhead(heading, mayLeaveLine, isLastStretch);
    if (this.crowdedTicks === 0) return 'FREE';
    this.crowdedTicks--;
    if (!throttle.supported || !maySlow) return 'FREE';
    if (this.pushX !== 0 || this.pushZ !== 0) {
      this.yieldToPush();
      return 'PUSHED';
    }
    if (heading.distance > NODE_ROOM) throttle.sideSpeed = throttle.topSpeed * this.sidestep;
    const share = this.waited < 0 ? this.leanway : Math.min(this.headway, this.leanway);
    const waits = share < WAITING_SHARE;
    throttle.topSpeed *= share;
    // A tick in a queue that inches forward counts for a quarter of one in a queue that stands still.
    if (this.waited < 0) this.waited = Math.min(0, this.waited + 1);
    else this.waited = waits ? this.waited + (share < 0.05 ? 1 : 0.25) : 0;
    if (this.waited > PATIENCE) this.waited = -SHOVE_TICKS;
    return waits ? 'HELD_UP' : 'FREE';
  }

  /** Moves the aim of a mob at rest away from any other that overlaps it. One that may not leave its cell stays in it. */
  standAside(mayLeaveCell: boolean): void {
    const { throttle } = this;
    this.member.update(undefined);
    this.waited = this.crowdedTicks = 0;
    if (--this.ticksUntilCheck <= 0) {
      const forces = throttle.supported ? this.member.measureForces() : undefined;
      this.choosePush(forces, mayLeaveCell);
      this.ticksUntilCheck = forces === undefined ? 2 * CHECK_INTERVAL : SQUEEZED_INTERVAL;
    }
    if (this.pushX !== 0 || this.pushZ !== 0) this.yieldToPush();
  }

  private yieldToPush(): void {
    const { throttle } = this;
    throttle.aim.copy(throttle.mob.position);
    throttle.aim.x += this.pushX;
    throttle.aim.z += this.pushZ;
    throttle.topSpeed = Math.min(throttle.topSpeed, PUSH_SPEED);
  }

  /** A mob is pushed only onto open, level and harmless ground. */
  private choosePush(forces: NeighbourForces | undefined, mayLeaveCell: boolean): void {
    this.pushX = this.pushZ = 0;
    const pressure = forces === undefined ? 0 : Math.sqrt(forces.pressureX ** 2 + forces.pressureZ ** 2);
    if (pressure < LEAST_PRESSURE) return;
    const { ground } = this;
    const { from, to } = ground;
    from.copy(this.throttle.mob.position);
    to.copy(from);
    to.x += (forces!.pressureX / pressure) * SIDE_ROOM;
    to.z += (forces!.pressureZ / pressure) * SIDE_ROOM;
    const leavesCell = Math.floor(to.x) !== Math.floor(from.x) || Math.floor(to.z) !== Math.floor(from.z);
    if ((leavesCell && !mayLeaveCell) || !ground.isClear()) return;
    // It aims less far under less pressure, so that it does not bounce between two neighbours.
    const share = Math.min(pressure / 2 + LEAST_PUSH, 1);
    this.pushX = (to.x - from.x) * share;
    this.pushZ = (to.z - from.z) * share;
  }

  /** Chooses the mob's speeds from the neighbours ahead, and from those that it touches. */
  private checkAhead(heading: Heading, mayLeaveLine: boolean, isLastStretch: boolean): void {
    const { throttle, ground } = this;
    const { to, distance } = heading;
    const forces = this.member.measureForces();
    const isSqueezed = forces !== undefined && (forces.overlapAhead > 0 || forces.overlap > MAX_LEAN);
    this.headway = forces === undefined ? 1 : forces.headway;
    this.ticksUntilCheck = isSqueezed || this.headway < 1 ? SQUEEZED_INTERVAL : CHECK_INTERVAL;
    this.leanway = 1;
    this.sidestep = this.pushX = this.pushZ = 0;
    if (forces === undefined) return;
    this.crowdedTicks = CROWDED_TICKS;
    if (!mayLeaveLine || !throttle.supported) return;
    const isArriving = isLastStretch && distance < ARRIVING_RANGE;
    if (isSqueezed && !isArriving && this.hasRoomToPass(heading)) {
      this.leanway = Math.max(0, 1 - forces.overlapAhead / MAX_LEAN);
      if (forces.overlap > MAX_LEAN) this.choosePush(forces, true);
    }
    const side = Math.max(-1, Math.min(forces.sidePressure, 1));
    if (Math.abs(side) < 0.1 || distance <= NODE_ROOM) return;
    const { position } = throttle.mob;
    const room = (Math.sign(side) * SIDE_ROOM) / distance;
    ground.from.copy(position);
    ground.from.x -= (to.z - position.z) * room;
    ground.from.z += (to.x - position.x) * room;
    ground.to.copy(to);
    if (ground.isClear()) this.sidestep = side * SIDESTEP;
  }

  /** Whether the ground just ahead is open for a whole width to each side. Where it is not, mobs must overlap to pass. */
  private hasRoomToPass({ to, distance }: Heading): boolean {
    const { ground } = this;
    const { position, box } = this.throttle.mob;
    if (distance === 0) return false;
    const aheadX = ((to.x - position.x) / distance) * box.width;
    const aheadZ = ((to.z - position.z) / distance) * box.width;
    ground.from.copy(position);
    ground.to.copy(position);
    ground.from.x += aheadX - aheadZ;
    ground.from.z += aheadZ + aheadX;
    ground.to.x += aheadX + aheadZ;
    ground.to.z += aheadZ - aheadX;
    return ground.isClear();
  }
}
