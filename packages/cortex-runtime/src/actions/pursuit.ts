import { copyOf } from '@mobwise/cortex-sensing/internal';
import type { Point } from '@mobwise/world-core';
import { distanceSquared } from '@mobwise/world-core/internal';
import type { Mind } from '../core/mind';
import { isWithin } from '../core/whereabouts';
import { Trip } from './trip';

export type PursuitStatus =
  /** It is on its way. */
  | 'CLOSING'
  /** It has walked the whole of a route to the point. */
  | 'ARRIVED'
  /** No route leads there, and it is on its way to the nearest place. */
  | 'APPROACHING'
  /** No route leads there, and it is as near as it can get. */
  | 'WAITING'
  | 'STUCK';

// Lengths are in blocks.
/** The point must have moved this far to be worth a new route, or this share of the way to it if that is more. */
const REPATH_DISTANCE = 1;
const REPATH_SHARE = 0.125;
/** The same, once the agent has run out of route. */
const NUDGE_DISTANCE = 0.25;
/** An agent that has arrived and is still not content, as when it was pushed aside, asks again after this long. */
const ARRIVED_WAIT_TICKS = 10;
/** An unreachable point that has moved this far, or by this much in height, may well be in reach now. */
const ESCAPE_DISTANCE = 6;
const ESCAPE_HEIGHT = 1.5;
/** The wait before another search for an unreachable point that has moved less. It doubles with each failure. */
const FIRST_BACKOFF_TICKS = 20;
const MAX_BACKOFF_TICKS = 160;
/** A waiting agent that has been pushed this far from its place walks back. */
const DRIFT_DISTANCE = 2.5;

/** Keeps one agent heading for a point that moves, with as few searches as that allows. */
export class Pursuit {
  private trip: Trip | undefined = undefined;
  /** The agent's age when it last asked for a route. */
  private askedAt = Number.NEGATIVE_INFINITY;
  /** Above 0 while the point is thought to be unreachable. */
  private backoffTicks = 0;
  /** Where the route to an unreachable point ended. */
  private waitingPlace: Point | undefined = undefined;

  /** While it has a route to walk, it waits `ticksPerBlock` longer than `repathTicks` for each block that it has to go. */
  constructor(
    private readonly repathTicks: number,
    private readonly ticksPerBlock = 0,
  ) {}

  get isMoving(): boolean {
    return this.trip !== undefined;
  }

  stop({ mover }: Mind): void {
    if (this.trip !== undefined) mover.cancel();
    this.trip = undefined;
  }

  /** Call it once a tick. */
  headFor(mind: Mind, point: Point): PursuitStatus {
    const { trip } = this;
    if (trip === undefined) {
      this.ask(mind, point, this.repathTicks);
      return 'CLOSING';
    }
    // The mover watches for an edit that opens a way, so a waiting agent neither cancels nor asks again.
    if (this.waitingPlace !== undefined && !mind.mover.active && mind.mover.state !== 'COMPLETED') {
      return this.makeDo(mind, trip, point);
    }
    const outcome = trip.check(mind);
    if (outcome.reason === 'NO_PATH') return this.makeDo(mind, trip, point);
    if (outcome.reason === 'STUCK') return 'STUCK';
    this.waitingPlace = undefined;
    if (outcome.status === 'RUNNING') {
      const left = Math.sqrt(distanceSquared(mind.agent.position, point));
      const hasMoved = !isWithin(point, trip.goal, Math.max(REPATH_DISTANCE, left * REPATH_SHARE));
      if (hasMoved) this.ask(mind, point, this.repathTicks + Math.floor(left * this.ticksPerBlock));
      return 'CLOSING';
    }
    this.backoffTicks = 0;
    const hasArrived = outcome.status === 'SUCCESS' && isWithin(point, trip.goal, NUDGE_DISTANCE);
    this.ask(mind, point, hasArrived ? ARRIVED_WAIT_TICKS : this.repathTicks);
    return hasArrived ? 'ARRIVED' : 'CLOSING';
  }

  /** Goes as near as it can to a point with no route, and searches again only when something has changed. */
  private makeDo(mind: Mind, { goal }: Trip, point: Point): PursuitStatus {
    const { position } = mind.agent;
    const isWaiting = !mind.mover.active;
    this.backoffTicks ||= FIRST_BACKOFF_TICKS;
    this.waitingPlace = isWaiting ? (this.waitingPlace ?? copyOf(position)) : undefined;
    const hasDrifted = this.waitingPlace !== undefined && !isWithin(position, this.waitingPlace, DRIFT_DISTANCE);
    if (!isWithin(point, goal, ESCAPE_DISTANCE) || Math.abs(point.y - goal.y) > ESCAPE_HEIGHT) {
      this.ask(mind, point, this.repathTicks);
    } else if ((hasDrifted || !isWithin(point, goal, REPATH_DISTANCE)) && this.ask(mind, point, this.backoffTicks)) {
      this.backoffTicks = Math.min(2 * this.backoffTicks, MAX_BACKOFF_TICKS);
    }
    return isWaiting ? 'WAITING' : 'APPROACHING';
  }

  /** Asks for a route, unless the last request was less than `waitTicks` ago. */
  private ask(mind: Mind, point: Point, waitTicks: number): boolean {
    if (mind.age < this.askedAt + waitTicks) return false;
    this.trip = Trip.begin(mind, point);
    this.askedAt = mind.age;
    this.waitingPlace = undefined;
    return true;
  }
}
