import type { PathResult } from '@mobwise/nav-core';
import {
  failedResult,
  packedLength,
  RegionLibrary,
  type TargetFieldData,
  unpackResult,
} from '@mobwise/nav-core/internal';
import type { Executor } from '../jobs/executor';
import type { Job } from '../jobs/job';
import { JobList } from '../jobs/job-list';
import { ClaimBoard, NO_CLAIM, SLOTS } from './claim-board';
import { JobSlots } from './job-slots';
import { expressJobs, writeOffer } from './offer';
import { AnswerForm, AnswerRow, clockOffset, type Report } from './protocol';
import { IGNORED_CANCELLATION, WorkerThread } from './worker-thread';
import { WorldIds } from './world-ids';

/** The most jobs in one offer. */
const MAX_OFFER = 512;
/** How often a search that raced a chunk load is run again. After that its shortened route is the answer. */
const MAX_RERUNS = 3;
/** If this many workers in a row die before their first job, none can start, and waiting jobs fail. */
const MAX_FALSE_STARTS = 3;

/** Runs jobs on worker threads: all that were added in one turn of the event loop cross in one message a worker. */
export class ThreadExecutor implements Executor {
  readonly jobs: JobList = new JobList();

  private readonly board: ClaimBoard;
  private readonly regions: SharedArrayBuffer | undefined;
  private readonly slots: JobSlots;
  private readonly worldIds = new WorldIds((id) => this.dropWorld(id));
  /** A dead worker's entry is undefined until there is work to start another for. */
  private readonly workers: (WorkerThread | undefined)[];
  private readonly dying = new Set<Promise<void>>();
  private dispatchIsDue = false;
  private falseStarts = 0;

  constructor(
    parallelism: number,
    private readonly workerFile: string,
  ) {
    this.board = ClaimBoard.forWorkers(parallelism);
    this.regions = parallelism > 1 ? RegionLibrary.allocate() : undefined;
    this.slots = new JobSlots(this.board);
    this.workers = Array.from({ length: parallelism }, (_, worker) => this.start(worker));
  }

  add(job: Job, next?: Job): void {
    this.jobs.add(job, next);
    this.dispatchSoon();
  }

  isWaiting(job: Job): boolean {
    return job.startedAt === undefined && (job.slot < 0 || this.board.isOnOffer(job.slot));
  }

  remove(job: Job): void {
    this.jobs.remove(job);
    if (job.slot < 0) return;
    const ticket = this.slots.ticketOf(job);
    this.slots.withdraw(job);
    this.workers.forEach((thread, worker) => {
      if (this.board.isRunning(ticket, worker)) thread?.expectToLeave(() => this.board.isRunning(ticket, worker));
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.workers.splice(0).map((thread) => thread?.close()), ...this.dying]);
  }

  private start(worker: number): WorkerThread {
    this.board.register(worker);
    const setup = { worker, board: this.board.buffer, regions: this.regions, clockOffset: clockOffset() };
    return new WorkerThread(this.workerFile, setup, {
      onReport: (report) => this.read(report),
      onIdle: () => this.dispatchSoon(),
      onDeath: (error, exited) => this.handleDeath(worker, error, exited),
    });
  }

  private dispatchSoon(): void {
    if (this.dispatchIsDue) return;
    this.dispatchIsDue = true;
    queueMicrotask(() => {
      this.dispatchIsDue = false;
      this.dispatch();
      this.dispatchExpress();
    });
  }

  private dispatch(): void {
    const free = [...this.workers.keys()].filter((worker) => this.workers[worker]?.isIdle ?? true);
    if (free.length === 0) return;
    const jobs = this.unclaimedJobs();
    const recipients = free.filter((worker, nth) => nth < jobs.length || this.workers[worker]?.hasChores);
    if (recipients.length === 0) return;
    const { offer, needs } = writeOffer(jobs, this.slots, this.worldIds);
    for (const worker of recipients) {
      try {
        this.workers[worker] ??= this.start(worker);
        this.workers[worker].run(offer, needs);
      } catch (error) {
        this.handleDeath(worker, error, Promise.resolve());
      }
    }
  }

  private dispatchExpress(): void {
    const recipients = this.workers.filter((thread) => thread?.hasExpressLane);
    const jobs = recipients.length > 0 ? expressJobs(this.unclaimedJobs(SLOTS)) : [];
    if (jobs.length === 0) return;
    const { offer, needs } = writeOffer(jobs, this.slots, this.worldIds);
    for (const thread of recipients) thread!.runExpress(offer, needs);
  }

  /** The oldest jobs that no worker has begun, each with a slot. */
  private unclaimedJobs(most = MAX_OFFER): Job[] {
    const jobs: Job[] = [];
    for (let job = this.jobs.first; job !== undefined && jobs.length < most; job = job.next) {
      if (job.slot < 0 && !this.slots.offer(job)) break;
      if (this.board.isOnOffer(job.slot)) jobs.push(job);
    }
    return jobs;
  }

  private read({ numbers, attachments, hasExpressLane }: Report): void {
    this.falseStarts = 0;
    if (hasExpressLane) this.dispatchSoon();
    for (let at = 0, attached = 0; at < numbers.length; ) {
      const job = this.slots.find(numbers[at + AnswerRow.SLOT]!, numbers[at + AnswerRow.TICKET]!);
      const form = numbers[at + AnswerRow.FORM]!;
      const startedAt = numbers[at + AnswerRow.STARTED_AT]!;
      const millis = numbers[at + AnswerRow.MILLIS]!;
      at += AnswerRow.LENGTH;

      if (form === AnswerForm.YIELDED) {
        if (job === undefined) continue;
        job.yields++;
        this.offerAgain(job);
        continue;
      }
      if (form === AnswerForm.ERROR || form === AnswerForm.ATTACHED) {
        const attachment = attachments[attached++];
        if (form === AnswerForm.ERROR) job?.abandon(failedResult(attachment));
        else job?.finish(attachment as PathResult | TargetFieldData, startedAt, millis);
        continue;
      }
      const result = unpackResult(numbers, at);
      at += packedLength(result);
      if (job === undefined) continue;
      if (form === AnswerForm.RACED_ROUTE && job.reruns++ < MAX_RERUNS) this.offerAgain(job);
      else job.finish(result, startedAt, millis);
    }
  }

  private offerAgain(job: Job): void {
    this.slots.withdraw(job);
    this.dispatchSoon();
  }

  /** Fails the job that the worker died in. Any that it had finished and not yet reported are run again. */
  private handleDeath(worker: number, error: unknown, exited: Promise<void>): void {
    if (worker >= this.workers.length) return;
    this.workers[worker] = undefined;
    this.dying.add(exited);
    void exited.then(() => this.dying.delete(exited));

    const failure = failedResult(
      new Error(`A path worker died: ${(error as Error)?.message ?? error}`, { cause: error }),
    );
    const held = this.jobs.toArray().filter((job) => job.slot >= 0 && this.board.isHeldBy(job.slot, worker));
    const lastClaim = this.board.lastClaimOf(worker);
    const culprit = error === IGNORED_CANCELLATION ? undefined : held.find((job) => job.slot === lastClaim);
    for (const job of held) this.slots.withdraw(job);
    culprit?.abandon(failure);
    if (lastClaim === NO_CLAIM && ++this.falseStarts >= MAX_FALSE_STARTS) {
      for (const job of this.unclaimedJobs()) job.abandon(failure);
    }
    this.dispatchSoon();
  }

  private dropWorld(id: number): void {
    for (const thread of this.workers) thread?.dropWorld(id);
    this.dispatchSoon();
  }
}
