import { type ResolvedSettings, supplyOf } from '../settings';
import type { Errand } from './errands';
import { ARRIVED, cancelled, type TripOutcome } from './outcome';
import type { Pilot } from './pilot';

/** Ticks at the edge of the loaded world, since the last chunk came, after which no more are expected. */
const CHUNK_PATIENCE = 60;
/** Ticks to wait at the end of a route for an entity that is out of range, as one that is jumping or falling is. */
const LANDING_PATIENCE = 20;
const OUT_OF_RANGE: TripOutcome = Object.freeze({ state: 'PARTIAL', reason: 'UNREACHABLE' });

/** One call of `goto`, `follow` or `flee`. It keeps the pilot aimed, and says when there is no more to do. */
export class Trip {
  /** Never rejects. */
  readonly outcome: Promise<TripOutcome>;
  /** How many blocks it has dug, and how many placed. */
  readonly edits: { dig: number; place: number } = { dig: 0, place: 0 };
  private resolve!: (outcome: TripOutcome) => void;
  private ticksWithoutChunks = 0;
  private ticksShort = 0;

  constructor(
    readonly errand: Errand,
    readonly settings: ResolvedSettings,
    private readonly signal: AbortSignal | undefined,
    private readonly onAbort: () => void,
  ) {
    this.outcome = new Promise((resolve) => {
      this.resolve = resolve;
    });
    signal?.addEventListener('abort', onAbort);
  }

  /** Resolves the promise, and returns what it resolved to. */
  settle(ending: TripOutcome): TripOutcome {
    const { settings, edits } = this;
    const outcome =
      settings.dig || settings.place ? { ...ending, blocksDug: edits.dig, blocksPlaced: edits.place } : ending;
    this.signal?.removeEventListener('abort', this.onAbort);
    this.resolve(outcome);
    return outcome;
  }

  noticeChunk(): void {
    this.ticksWithoutChunks = 0;
  }

  /** Returns the outcome if the trip is over. */
  tick(pilot: Pilot): TripOutcome | undefined {
    const { errand, settings } = this;
    const { body } = pilot;
    const goal = errand.goal(pilot.world, body.position);
    if (goal === undefined) return cancelled('TARGET_GONE');
    body.allowance = supplyOf(settings).count - this.edits.place;
    // A bot that is waiting in range stays idle, whatever the user does with its keys there.
    const isWaiting = errand.endless && pilot.outcome !== undefined && errand.isMet?.(body.position);
    if (!isWaiting) pilot.aimAt(goal, settings);
    pilot.tick();
    const { outcome } = pilot;
    if (outcome === undefined) return undefined;
    const isComplete = outcome.state === 'COMPLETED';
    if (!isComplete && outcome.state !== 'PARTIAL') return outcome;
    // A controller that is left to tick sets off again by itself, when a block changes or a chunk arrives.
    if (errand.endless) return undefined;
    if (errand.isMet?.(body.position) ?? isComplete) return ARRIVED;
    if (isComplete) return ++this.ticksShort <= LANDING_PATIENCE ? undefined : OUT_OF_RANGE;
    if (outcome.reason !== 'CHUNK_UNLOADED') return outcome;
    return body.isHostLagging || ++this.ticksWithoutChunks <= CHUNK_PATIENCE ? undefined : outcome;
  }
}
