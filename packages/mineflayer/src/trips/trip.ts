import type { Settings } from '../settings';
import type { Errand } from './errands';
import { cancelled, type TripOutcome } from './outcome';
import type { Pilot } from './pilot';

/** Ticks at the edge of the loaded world, since the last chunk came, after which no more are expected. */
const CHUNK_PATIENCE = 60;

/** One call of `goto`, `follow` or `flee`. It keeps the pilot aimed, and says when there is no more to do. */
export class Trip {
  /** Never rejects. */
  readonly outcome: Promise<TripOutcome>;
  private resolve!: (outcome: TripOutcome) => void;
  private ticksWithoutChunks = 0;

  constructor(
    private readonly errand: Errand,
    readonly settings: Settings,
    private readonly signal: AbortSignal | undefined,
    private readonly onAbort: () => void,
  ) {
    this.outcome = new Promise((resolve) => {
      this.resolve = resolve;
    });
    signal?.addEventListener('abort', onAbort);
  }

  settle(outcome: TripOutcome): void {
    this.signal?.removeEventListener('abort', this.onAbort);
    this.resolve(outcome);
  }

  noticeChunk(): void {
    this.ticksWithoutChunks = 0;
  }

  /** Returns the outcome if the trip is over. */
  tick(pilot: Pilot): TripOutcome | undefined {
    const goal = this.errand.goal(pilot.world);
    if (goal === undefined) return cancelled('TARGET_GONE');
    pilot.aimAt(goal);
    pilot.tick();
    const { outcome } = pilot;
    if (outcome === undefined) return undefined;
    // A controller that is left to tick sets off again by itself, when a block changes or a chunk arrives.
    if (this.errand.endless && (outcome.state === 'COMPLETED' || outcome.state === 'PARTIAL')) return undefined;
    if (outcome.reason === 'CHUNK_UNLOADED' && ++this.ticksWithoutChunks <= CHUNK_PATIENCE) return undefined;
    return outcome;
  }
}
