import type { Job } from '../jobs/job';
import { type ClaimBoard, SLOTS } from './claim-board';

const MAX_TICKET = 0x3fffffff;

/** The owning thread's side of the claim board: which job each slot stands for. */
export class JobSlots {
  private readonly jobs = new Array<Job | undefined>(SLOTS).fill(undefined);
  private readonly tickets = new Int32Array(SLOTS);
  private readonly free = Array.from({ length: SLOTS }, (_, slot) => slot);
  private lastTicket = 0;

  constructor(private readonly board: ClaimBoard) {}

  /** Puts a job on offer. False if every slot is taken. */
  offer(job: Job): boolean {
    const slot = this.free.pop();
    if (slot === undefined) return false;
    this.lastTicket = (this.lastTicket % MAX_TICKET) + 1;
    job.slot = slot;
    this.jobs[slot] = job;
    this.tickets[slot] = this.lastTicket;
    this.board.offer(slot, this.lastTicket);
    return true;
  }

  /** Frees a job's slot, so that any answer still on its way is ignored. Notes the start of one that was claimed. */
  withdraw(job: Job): void {
    if (job.slot < 0) return;
    const startedAt = this.board.withdraw(job.slot);
    job.startedAt ??= startedAt;
    this.jobs[job.slot] = undefined;
    this.free.push(job.slot);
    job.slot = -1;
  }

  ticketOf(job: Job): number {
    return this.tickets[job.slot]!;
  }

  find(slot: number, ticket: number): Job | undefined {
    return this.tickets[slot] === ticket ? this.jobs[slot] : undefined;
  }
}
