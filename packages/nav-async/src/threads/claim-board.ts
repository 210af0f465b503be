/** The most jobs that are on offer or with a worker at once. Any more wait their turn on the owning thread. */
export const SLOTS = 4096;

export const NO_CLAIM = -1;
const WITHDRAWN = 0;

/**
 * Who has which job, in shared memory. Several workers are offered the same jobs and each claims one at a time, so a
 * job never waits behind another while a worker is free.
 *
 * A slot's word is a positive ticket while its job is on offer, `~worker` once claimed, and 0 once withdrawn. Tickets
 * tell a job from an earlier one in the same slot. After the slots comes a word a worker: the slot it last claimed.
 */
export class ClaimBoard {
  private readonly words: Int32Array;

  constructor(readonly buffer: SharedArrayBuffer) {
    this.words = new Int32Array(buffer);
  }

  static forWorkers(count: number): ClaimBoard {
    return new ClaimBoard(new SharedArrayBuffer((SLOTS + count) * 4));
  }

  offer(slot: number, ticket: number): void {
    Atomics.store(this.words, slot, ticket);
  }

  /** Takes the job off offer. A worker that is running it notices, and stops. */
  withdraw(slot: number): void {
    Atomics.store(this.words, slot, WITHDRAWN);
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

  /** Begins the record of a new worker. */
  enrol(worker: number): void {
    Atomics.store(this.words, SLOTS + worker, NO_CLAIM);
  }

  lastClaimOf(worker: number): number {
    return Atomics.load(this.words, SLOTS + worker);
  }
}
