import type { Agent } from '@mobwise/cortex-sensing';
import { requirePositive, requireTicks } from '@mobwise/world-core/internal';
import type { Mind } from '../mind';
import { nameOfCell } from '../words';
import { ActionOutcome } from './action';
import { type PlaceFinder, placeFinder, pointAway, type StandableOption } from './places';
import { Trip } from './trip';
import { WalkingAction, type WalkingOptions } from './walking-action';

export interface WanderOptions<A extends Agent = Agent> extends WalkingOptions, StandableOption<A> {
  /** Each stroll goes 30-100% of this, in blocks. Default 10. */
  readonly radius?: number;
  /** It succeeds after this long. Default 100. */
  readonly durationTicks?: number;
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
  private readonly radius: number;
  private readonly durationTicks: number;
  private readonly findPlace: PlaceFinder<A>;

  constructor(options: WanderOptions<A> = {}) {
    super(options, 'wander', 5);
    this.radius = requirePositive('radius', options.radius ?? 10);
    this.durationTicks = requireTicks('durationTicks', options.durationTicks ?? 100);
    this.findPlace = placeFinder(options);
  }

  protected applies(): boolean {
    return true;
  }

  protected begin(mind: Mind<A>): Wandering {
    return { endsAt: mind.age + this.durationTicks, trip: this.stroll(mind), misses: 0 };
  }

  tick(mind: Mind<A>, wandering: Wandering): ActionOutcome {
    if (mind.age >= wandering.endsAt) return ActionOutcome.SUCCESS;
    const outcome = wandering.trip?.check(mind);
    if (outcome?.status === 'RUNNING') return outcome;
    wandering.misses = outcome?.status === 'SUCCESS' ? 0 : wandering.misses + 1;
    if (wandering.misses >= MAX_MISSES) return ActionOutcome.failed('NO_PATH');
    wandering.trip = this.stroll(mind);
    return ActionOutcome.RUNNING;
  }

  protected inWords({ trip }: Wandering): string {
    return trip ? `wandering to ${nameOfCell(trip.goal)}` : 'looking for somewhere to wander';
  }

  private stroll(mind: Mind<A>): Trip | undefined {
    const point = pointAway(
      mind.agent.position,
      mind.random() * 2 * Math.PI,
      this.radius * (0.3 + 0.7 * mind.random()),
    );
    const place = this.findPlace(mind.agent, point);
    return place && Trip.begin(mind, place);
  }
}
