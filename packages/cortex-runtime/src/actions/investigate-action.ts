import {
  type Agent,
  CommonBlackboardKeys as Keys,
  type PredictionOptions,
  TargetPrediction,
} from '@mobwise/cortex-sensing';
import { forgetSighting } from '@mobwise/cortex-sensing/internal';
import type { Point } from '@mobwise/world-core';
import { distanceSquared, requireNumber, requireTicks } from '@mobwise/world-core/internal';
import { type ActionEnd, ActionOutcome } from '../core/action';
import type { Mind } from '../core/mind';
import { isWithin } from '../core/whereabouts';
import { nameOfCell } from '../core/words';
import { type PlaceFinder, placeFinder, type StandableOption } from './places';
import { isUnderWay, Trip } from './trip';
import { WalkingAction, type WalkingOptions } from './walking-action';

type PredictionLimits = Pick<PredictionOptions, 'maxStalenessTicks' | 'minSpeed' | 'minDistance' | 'maxDistance'>;

export interface InvestigateOptions<A extends Agent = Agent> extends WalkingOptions, StandableOption<A> {
  /** Limits for `TargetPrediction`, or false to walk to the very spot where the target was last seen. */
  readonly prediction?: PredictionLimits | false;
  /** An older sighting is forgotten, not investigated. Default 100. */
  readonly maxAgeTicks?: number;
  /** How long it stands and looks before it gives up. Default 30. */
  readonly lookTicks?: number;
}

interface Investigation {
  /** The `LAST_SEEN_TICK` of the sighting that it is following up. */
  seenTick: number | undefined;
  /** Undefined if the sighting was too old. */
  trip: Trip | undefined;
  /** Whether the trip is to a prediction, and not to the sighting itself. */
  isPredicted: boolean;
  isNoise: boolean;
  givesUpAt: number | undefined;
}

/** In blocks a tick. Only used to guess how much farther the target gets while the agent walks over. */
const TYPICAL_SPEED = 0.2;
/** A later prediction must differ by this much, in blocks, to be worth walking on to. */
const WORTH_WALKING = 1.5;

/**
 * Walks to where a lost target probably went, or to a noise, looks about, and then forgets the sighting. It succeeds
 * early if the target comes back into sight. Priority 8.
 */
export class InvestigateLastSeenTargetAction<A extends Agent = Agent> extends WalkingAction<A, Investigation> {
  private readonly limits: PredictionLimits | false;
  private readonly maxAgeTicks: number;
  private readonly lookTicks: number;
  private readonly findPlace: PlaceFinder<A>;
  /** On the ground, a target that was last seen in mid-jump has not gone upwards. */
  private readonly staysLevel: boolean;

  constructor(options: InvestigateOptions<A> = {}) {
    super(options, 'investigate', 8);
    this.limits = options.prediction ?? {};
    this.maxAgeTicks = requireNumber('maxAgeTicks', options.maxAgeTicks ?? 100, 0);
    this.lookTicks = requireTicks('lookTicks', options.lookTicks ?? 30, 0);
    this.findPlace = placeFinder(options);
    this.staysLevel = options.standable === undefined;
    // A trial run, so that bad limits throw now and not in the middle of a search.
    TargetPrediction.predictInterceptPosition({ ...this.limits, lastSeenPos: { x: 0, y: 0, z: 0 }, currentTick: 0 });
  }

  protected applies({ blackboard }: Mind<A>): boolean {
    return blackboard.has(Keys.LAST_SEEN_POS) && blackboard.get(Keys.TARGET_VISIBLE) !== true;
  }

  protected begin(mind: Mind<A>): Investigation {
    const search = { seenTick: undefined, trip: undefined, isPredicted: false, isNoise: false, givesUpAt: undefined };
    this.followUp(mind, search);
    return search;
  }

  tick(mind: Mind<A>, search: Investigation): ActionOutcome {
    const { blackboard } = mind;
    if (blackboard.get(Keys.TARGET_VISIBLE)) return ActionOutcome.SUCCESS;
    const lastSeen = blackboard.get(Keys.LAST_SEEN_POS);
    if (lastSeen !== undefined && blackboard.get(Keys.LAST_SEEN_TICK) !== search.seenTick) this.followUp(mind, search);
    if (lastSeen === undefined || search.trip === undefined) return ActionOutcome.failed('PRECONDITION');
    if (search.givesUpAt !== undefined)
      return mind.age < search.givesUpAt ? ActionOutcome.RUNNING : ActionOutcome.SUCCESS;

    if (isUnderWay(mind)) return ActionOutcome.RUNNING;
    const outcome = search.trip.check(mind);
    if (outcome.status === 'FAILED' && search.isPredicted) {
      this.head(mind, search, undefined);
      return ActionOutcome.blocked(outcome.reason);
    }
    if (outcome.status !== 'SUCCESS') return outcome;

    const farther = search.isPredicted ? this.predict(mind, 0) : undefined;
    if (farther && isFartherOn(farther, search.trip.goal, lastSeen)) this.head(mind, search, farther);
    else search.givesUpAt = mind.age + this.lookTicks;
    return ActionOutcome.RUNNING;
  }

  protected override finish({ blackboard }: Mind<A>, _search: Investigation, end: ActionEnd): void {
    blackboard.remove(Keys.PREDICTED_POS);
    if (end !== 'INTERRUPTED' && !blackboard.get(Keys.TARGET_VISIBLE)) forgetSighting(blackboard);
  }

  protected inWords({ trip, isPredicted, isNoise, givesUpAt }: Investigation): string {
    if (trip === undefined) return 'letting a cold trail go';
    const clue = isNoise ? 'it heard a noise' : `its target ${isPredicted ? 'probably went' : 'was last seen'}`;
    const where = `${nameOfCell(trip.goal)}, where ${clue}`;
    return `${givesUpAt === undefined ? 'going to' : 'looking round at'} ${where}`;
  }

  private followUp(mind: Mind<A>, search: Investigation): void {
    const { agent, blackboard } = mind;
    search.seenTick = blackboard.get(Keys.LAST_SEEN_TICK);
    search.isNoise = blackboard.has(Keys.HEARD_NOISE);
    search.givesUpAt = undefined;
    if (agent.level.tick - (search.seenTick ?? agent.level.tick) > this.maxAgeTicks) return;
    const walkTicks = Math.sqrt(distanceSquared(agent.position, blackboard.get(Keys.LAST_SEEN_POS)!)) / TYPICAL_SPEED;
    this.head(mind, search, this.predict(mind, walkTicks));
  }

  private head(mind: Mind<A>, search: Investigation, predicted: Point | undefined): void {
    mind.blackboard.set(Keys.PREDICTED_POS, predicted);
    search.isPredicted = predicted !== undefined;
    search.trip = Trip.begin(mind, predicted ?? mind.blackboard.get(Keys.LAST_SEEN_POS)!);
  }

  /** Where the target will be in `leadTicks`, drawn back along its course to the first place that the agent can stand. */
  private predict({ agent, blackboard }: Mind<A>, leadTicks: number): Point | undefined {
    const lastSeenPos = blackboard.get(Keys.LAST_SEEN_POS)!;
    const lastSeenTick = blackboard.get(Keys.LAST_SEEN_TICK);
    const velocity = blackboard.get(Keys.LAST_SEEN_VELOCITY);
    if (this.limits === false || velocity === undefined || lastSeenTick === undefined) return undefined;
    // The lead must not itself make a fresh sighting stale.
    const latestFreshTick = lastSeenTick + (this.limits.maxStalenessTicks ?? 100);
    const far = TargetPrediction.predictInterceptPosition({
      ...this.limits,
      lastSeenPos,
      lastSeenTick,
      lastSeenVelocity: this.staysLevel ? { x: velocity.x, y: 0, z: velocity.z } : velocity,
      currentTick: Math.max(agent.level.tick, Math.min(agent.level.tick + leadTicks, latestFreshTick)),
    });
    const length = Math.sqrt(distanceSquared(far, lastSeenPos));
    for (let distance = length; distance > 0.5; distance--) {
      const place = this.findPlace(agent, between(lastSeenPos, far, distance / length));
      if (place !== undefined) return place;
    }
    return undefined;
  }
}

function between(from: Point, to: Point, share: number): Point {
  const mix = (axis: keyof Point): number => from[axis] + (to[axis] - from[axis]) * share;
  return { x: mix('x'), y: mix('y'), z: mix('z') };
}

function isFartherOn(next: Point, reached: Point, origin: Point): boolean {
  return !isWithin(next, reached, WORTH_WALKING) && distanceSquared(next, origin) > distanceSquared(reached, origin);
}
