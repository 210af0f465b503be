import type { Agent, Range } from '@mobwise/cortex-sensing';
import { rangeFor } from '@mobwise/cortex-sensing/internal';
import type { Point } from '@mobwise/world-core';
import { requireCount, requirePositive, requireTicks } from '@mobwise/world-core/internal';
import { ActionOutcome } from '../core/action';
import type { Mind } from '../core/mind';
import { nameOfCell } from '../core/words';
import { type Place, type PlaceFinder, placeFinder, placeReader, pointAway, type StandableOption } from './places';
import { isUnderWay, Trip } from './trip';
import { type Walk, WalkingAction, type WalkingOptions } from './walking-action';

export interface WanderOptions<A extends Agent = Agent> extends WalkingOptions, StandableOption<A> {
  /** Each stroll ends 30-100% of this from the agent, or from its home, in blocks. Default 10. */
  readonly radius?: Range<A>;
  /** It succeeds after this long, which may be `Infinity`. Default 100, and for ever if it pauses. */
  readonly durationTicks?: number;
  /** The middle of its ground. An agent that is elsewhere walks back. Default: none. */
  readonly home?: Place<A>;
  /** It stands between strolls for half to one and a half times this long. Default 0. */
  readonly pauseTicks?: number;
}

interface Wandering {
  readonly endsAt: number;
  trip: Trip | undefined;
  /** Places in a row that were no good. */
  misses: number;
}

const MAX_MISSES = 12;

/** Strolls from one random place to the next, passing over those that it cannot reach. Priority 5. */
export class WanderAction<A extends Agent = Agent> extends WalkingAction<A, Wandering> {
  private readonly radius: Range<A>;
  private readonly durationTicks: number;
  private readonly homeOf: ((mind: Mind<A>) => Point | undefined) | undefined;
  private readonly pauseTicks: number;
  /** The name of the cooldown that times a pause. */
  private readonly pause: string;
  private readonly findPlace: PlaceFinder<A>;

  constructor(options: WanderOptions<A> = {}) {
    super(options, 'wander', 5);
    this.radius =
      typeof options.radius === 'function' ? options.radius : requirePositive('radius', options.radius ?? 10);
    this.pauseTicks = requireTicks('pauseTicks', options.pauseTicks ?? 0, 0);
    const { durationTicks = this.pauseTicks > 0 ? Number.POSITIVE_INFINITY : 100 } = options;
    this.durationTicks = requireCount('durationTicks', durationTicks, 1);
    this.homeOf = options.home && placeReader('home', options.home);
    this.pause = `${this.name} pause`;
    this.findPlace = placeFinder(options);
  }

  protected applies(): boolean {
    return true;
  }

  protected begin(mind: Mind<A>): Wandering {
    const trip = this.pauseTicks === 0 ? this.stroll(mind) : undefined;
    return { endsAt: mind.age + this.durationTicks, trip, misses: 0 };
  }

  tick(mind: Mind<A>, wandering: Wandering): ActionOutcome {
    if (mind.age >= wandering.endsAt) return ActionOutcome.SUCCESS;
    if (isUnderWay(mind)) return ActionOutcome.RUNNING;
    const outcome = wandering.trip?.check(mind);
    if (outcome?.status === 'RUNNING') return outcome;
    if (this.pauseTicks > 0) {
      if (outcome !== undefined) this.rest(mind, wandering, outcome.status === 'SUCCESS');
      if (!mind.cooldowns.isReady(this.pause)) return ActionOutcome.RUNNING;
    }
    wandering.misses = outcome?.status === 'SUCCESS' ? 0 : wandering.misses + 1;
    if (wandering.misses >= MAX_MISSES) return ActionOutcome.failed('NO_PATH');
    wandering.trip = this.stroll(mind);
    return ActionOutcome.RUNNING;
  }

  override describe(mind: Mind<A>, wandering: Walk<Wandering>): string {
    const isSent = wandering.trip === undefined && mind.mover.active;
    return isSent ? 'going where it was sent' : super.describe(mind, wandering);
  }

  protected inWords({ trip }: Wandering): string {
    if (trip !== undefined) return `wandering to ${nameOfCell(trip.goal)}`;
    return this.pauseTicks > 0 ? 'pausing between strolls' : 'looking for somewhere to wander';
  }

  /** It pauses after a stroll that failed too, so that an agent in a pen does not search on every tick. */
  private rest(mind: Mind<A>, wandering: Wandering, hasArrived: boolean): void {
    mind.mover.cancel();
    mind.cooldowns.start(this.pause, Math.ceil(this.pauseTicks * (0.5 + mind.random()) * (hasArrived ? 1 : 0.5)));
    wandering.trip = undefined;
    if (hasArrived) wandering.misses = 0;
  }

  private stroll(mind: Mind<A>): Trip | undefined {
    const middle = this.homeOf?.(mind) ?? mind.agent.position;
    const point = pointAway(
      middle,
      mind.random() * 2 * Math.PI,
      rangeFor(this.radius, mind.agent) * (0.3 + 0.7 * mind.random()),
    );
    const place = this.findPlace(mind.agent, point);
    return place && Trip.begin(mind, place);
  }
}
