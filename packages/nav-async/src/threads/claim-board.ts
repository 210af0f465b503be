import { LANES, Lane } from './protocol';

/** The most jobs that are on offer or with a worker at once. Any more wait their turn on the owning thread. */
export const SLOTS = 4096;

export const NO_CLAIM = -1;
const WITHDRAWN = 0;
const NOT_STARTED = 0;
const NO_TICKET = 0;

const LAST_CLAIM = 0;
const FIRST_LANE = 1;
const WORKER_WORDS = FIRST_LANE + LANES;

function wordOf(worker: number, word: number): number {
  return SLOTS + worker * WORKER_WORDS + word;
}

/**
 * Records in shared memory which worker has which job. Several workers are offered the same jobs and each claims one
 * at a time, so a job never waits behind another while a worker is free.
 *
 * A slot's word is a positive ticket while its job is on offer, `~worker` once claimed, and 0 once withdrawn. Tickets
 * tell a job from an earlier one in the same slot. After the slots come each worker's words: the slot that it last
 * worked on, and the ticket that each of its lanes is running. Ahead of all the words lies a double for each slot: when
 * its job began, on the owning thread's clock.
 */
export class ClaimBoard {
  private readonly startTimes: Float64Array;
  private readonly words: Int32Array;

  constructor(readonly buffer: SharedArrayBuffer) {
    this.startTimes = new Float64Array(buffer, 0, SLOTS);
    this.words = new Int32Array(buffer, this.startTimes.byteLength);
  }

  static forWorkers(count: number): ClaimBoard {
    return new ClaimBoard(new SharedArrayBuffer(SLOTS * 8 + wordOf(count, 0) * 4));
  }

  offer(slot: number, ticket: number): void {
    this.startTimes[slot] = NOT_STARTED;
    Atomics.store(this.words, slot, ticket);
  }

  /** Takes the job off offer. If a worker has claimed it, this returns when it began, and the worker soon stops. */
  withdraw(slot: number): number | undefined {
    if (Atomics.exchange(this.words, slot, WITHDRAWN) >= 0) return undefined;
    const startedAt = this.startTimes[slot]!;
    // The worker writes the time just after it claims the job.
    return startedAt === NOT_STARTED ? performance.now() : startedAt;
  }

  noteStart(slot: number, startedAt: number): void {
    this.startTimes[slot] = startedAt;
  }

  isOnOffer(slot: number): boolean {
    return Atomics.load(this.words, slot) > 0;
  }

  claim(slot: number, ticket: number, worker: number, lane: Lane): boolean {
    // Written first, so that whoever withdraws a claimed job finds the worker running it.
    Atomics.store(this.words, wordOf(worker, FIRST_LANE + lane), ticket);
    const isClaimed = Atomics.compareExchange(this.words, slot, ticket, ~worker) === ticket;
    if (isClaimed) this.noteResume(slot, worker);
    else this.noteEnd(worker, lane);
    return isClaimed;
  }

  /** Records the job as the one to blame if the worker dies. */
  noteResume(slot: number, worker: number): void {
    Atomics.store(this.words, wordOf(worker, LAST_CLAIM), slot);
  }

  noteEnd(worker: number, lane: Lane): void {
    Atomics.store(this.words, wordOf(worker, FIRST_LANE + lane), NO_TICKET);
  }

  /** Whether the worker is still inside the job, which may have been withdrawn. */
  isRunning(ticket: number, worker: number): boolean {
    const runs = (lane: Lane): boolean => Atomics.load(this.words, wordOf(worker, FIRST_LANE + lane)) === ticket;
    return runs(Lane.MAIN) || runs(Lane.EXPRESS);
  }

  isHeldBy(slot: number, worker: number): boolean {
    return Atomics.load(this.words, slot) === ~worker;
  }

  /** Clears the words of a worker that is about to start. */
  register(worker: number): void {
    this.noteResume(NO_CLAIM, worker);
    for (const lane of Object.values(Lane)) this.noteEnd(worker, lane);
  }

  lastClaimOf(worker: number): number {
    return Atomics.load(this.words, wordOf(worker, LAST_CLAIM));
  }
}
