/** The most jobs that are on offer or with a worker at once. Any more wait their turn on the owning thread. */
export const SLOTS = 4096;

export const NO_CLAIM = -1;
const WITHDRAWN = 0;
const NOT_STARTED = 0;

/**
 * Records in shared memory which worker has which job. Several workers are offered the same jobs and each claims one at a time, so a
 * job never waits behind another while a worker is free.
 *
 * A slot's word is a positive ticket while its job is on offer, `~worker` once claimed, and 0 once withdrawn. Tickets
 * tell a job from an earlier one in the same slot. After the slots comes one word for each worker: the slot that it
 * last claimed. Ahead of all the words lies a double for each slot: when its job began, on the owning thread's clock.
 */
export class ClaimBoard {
  private readonly startTimes: Float64Array;
  private readonly words: Int32Array;

  constructor(readonly buffer: SharedArrayBuffer) {
    this.startTimes = new Float64Array(buffer, 0, SLOTS);
    this.words = new Int32Array(buffer, this.startTimes.byteLength);
  }

  static forWorkers(count: number): ClaimBoard {
    return new ClaimBoard(new SharedArrayBuffer(SLOTS * 8 + (SLOTS + count) * 4));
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

  claim(slot: number, ticket: number, worker: number): boolean {
    if (Atomics.compareExchange(this.words, slot, ticket, ~worker) !== ticket) return false;
    Atomics.store(this.words, SLOTS + worker, slot);
    return true;
  }

  isHeldBy(slot: number, worker: number): boolean {
    return Atomics.load(this.words, slot) === ~worker;
  }

  /** Clears the last claim of a worker that is about to start. */
  register(worker: number): void {
    Atomics.store(this.words, SLOTS + worker, NO_CLAIM);
  }

  lastClaimOf(worker: number): number {
    return Atomics.load(this.words, SLOTS + worker);
  }
}
