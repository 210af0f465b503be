import type { Steerable } from '@mobwise/world-core';
import { DOUBLE_ZERO, type Vector } from '@mobwise/world-core/internal';
import type { CrowdMember, Heading } from './crowd-member';

/** Ticks between checks for neighbours: for a mob that found some last time, and for a mob that did not. */
const CROWDED_INTERVAL = 2;
const ALONE_INTERVAL = 3;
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
/** A mob at rest ignores an overlap of less than this share of a width. */
const LEAST_PRESSURE = 0.02;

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

/**
 * Keeps a mob apart from its neighbours. On open ground it steps aside, and elsewhere it queues. Bodies do not
 * collide, so a mob that has waited long enough can always push through, and no jam lasts.
 */
export class LocalAvoidance {
  private ticksUntilCheck = 0;
  private crowdedTicks = 0;
  /** Ticks spent waiting; negative while pushing through. */
  private waited = DOUBLE_ZERO;
  // What was decided at the last check, as shares of the mob's speed.
  private headway = DOUBLE_ZERO;
  private sidestep = DOUBLE_ZERO;

  constructor(
    private readonly member: CrowdMember,
    private readonly throttle: Throttle,
    private readonly ground: GroundTest,
  ) {}

  get isCrowded(): boolean {
    return this.crowdedTicks > 0;
  }

  /** Adjusts the speeds of a travelling mob for one tick. Returns true if others hold it up. */
  giveWay(heading: Heading, maySlow: boolean, mayLeaveLine: boolean): boolean {
    const { throttle } = this;
    this.member.update(heading);
    if (--this.ticksUntilCheck <= 0) this.checkAhead(heading, mayLeaveLine);
    if (this.crowdedTicks === 0) return false;
    this.crowdedTicks--;
    if (!throttle.supported || !maySlow) return false;
    if (heading.distance > NODE_ROOM) throttle.sideSpeed = throttle.topSpeed * this.sidestep;
    if (this.waited < 0) {
      this.waited = Math.min(0, this.waited + 1);
      return false;
    }
    throttle.topSpeed *= this.headway;
    const waits = this.headway < WAITING_SHARE;
    // A tick in a queue that inches forward counts for a quarter of one in a queue that stands still.
    this.waited = waits ? this.waited + (this.headway < 0.05 ? 1 : 0.25) : 0;
    if (this.waited > PATIENCE) this.waited = -SHOVE_TICKS;
    return waits;
  }

  /** Moves the aim of a mob at rest away from any other that overlaps it. */
  standAside(mayMove: boolean): void {
    const { throttle, ground } = this;
    this.member.update(undefined);
    this.waited = this.crowdedTicks = 0;
    if (!mayMove || --this.ticksUntilCheck > 0) return;
    this.ticksUntilCheck = 2 * ALONE_INTERVAL;
    const forces = throttle.supported ? this.member.measureForces() : undefined;
    if (forces === undefined) return;
    const { pressureX, pressureZ } = forces;
    const pressure = Math.sqrt(pressureX * pressureX + pressureZ * pressureZ);
    if (pressure < LEAST_PRESSURE) return;
    ground.from.copy(throttle.aim);
    ground.to.copy(throttle.aim);
    ground.to.x += (pressureX / pressure) * SIDE_ROOM;
    ground.to.z += (pressureZ / pressure) * SIDE_ROOM;
    if (!ground.isClear()) return;
    this.ticksUntilCheck = CROWDED_INTERVAL;
    throttle.aim.copy(ground.to);
    throttle.topSpeed *= Math.min(0.25 + pressure, 0.5);
  }

  /** Chooses `headway` and `sidestep` from the neighbours ahead. */
  private checkAhead({ to, distance }: Heading, mayLeaveLine: boolean): void {
    const { throttle, ground } = this;
    const forces = this.member.measureForces();
    this.ticksUntilCheck = forces === undefined ? ALONE_INTERVAL : CROWDED_INTERVAL;
    this.headway = forces === undefined ? 1 : forces.headway;
    this.sidestep = 0;
    if (forces === undefined) return;
    this.crowdedTicks = CROWDED_TICKS;
    const side = Math.max(-1, Math.min(forces.sidePressure, 1));
    if (!mayLeaveLine || Math.abs(side) < 0.1 || distance <= NODE_ROOM || !throttle.supported) return;
    const { position } = throttle.mob;
    const room = (Math.sign(side) * SIDE_ROOM) / distance;
    ground.from.copy(position);
    ground.from.x -= (to.z - position.z) * room;
    ground.from.z += (to.x - position.x) * room;
    ground.to.copy(to);
    if (ground.isClear()) this.sidestep = side * SIDESTEP;
  }
}
