import { setImmediate } from 'node:timers';
import { PathResult } from '@mobwise/nav-core';
import { storeOf } from '@mobwise/world-core/internal';
import { ClosingWatch } from '../jobs/closing-watch';
import type { Job, JobHolder } from '../jobs/job';
import { JobList } from '../jobs/job-list';
import { CANCELLED } from '../jobs/search-job';
import { runInline } from '../pool/inline-executor';
import type { SearchPool } from '../pool/search-pool';

/** How many urgent jobs may overtake the oldest speculative one before it has its turn. */
const MAX_OVERTAKES = 7;

export interface AdmissionLimits {
  /** The most jobs that it has in the pool at once. */
  readonly concurrent: number;
  /** The most that wait for their turn. */
  readonly deferred: number;
}

/** Jobs of one urgency, first come first served. */
class WaitingLine extends JobList implements JobHolder {
  release(job: Job): void {
    this.remove(job);
  }

  isWaiting(): boolean {
    return true;
  }
}

/** Feeds controllers' jobs to the pool a few at a time, the urgent ahead of the speculative. */
export class Admission {
  private readonly urgent = new WaitingLine();
  private readonly speculative = new WaitingLine();
  private readonly admitted = new Set<Job>();
  private readonly closings = new ClosingWatch((store) => {
    for (const job of [...this.urgent.inWorld(store), ...this.speculative.inWorld(store)]) job.abandon(CANCELLED);
  });
  private overtakes = 0;
  private isAdmissionDue = false;

  constructor(
    private readonly pool: SearchPool,
    private readonly limits: AdmissionLimits,
  ) {
    pool.onRoom = (departed) => {
      this.admitted.delete(departed);
      this.admitSoon();
    };
  }

  get deferred(): number {
    return this.urgent.size + this.speculative.size;
  }

  /** Whether `enter` would shed a job that replaces none. Asking first lets a caller avoid making the job. */
  wouldShed(urgent: boolean): boolean {
    return this.deferred >= this.limits.deferred && !(urgent && this.speculative.size > 0);
  }

  /**
   * `replaces` is the same actor's earlier job, which the caller is about to end. If that is still waiting, the new
   * job takes its place in line, so that an actor that keeps changing its mind still reaches the front.
   *
   * On an inline pool the job has ended when this returns, so a replay does not depend on the event loop.
   */
  enter(job: Job, urgent: boolean, replaces?: Job): void {
    if (this.pool.isInline) {
      runInline(job);
      return;
    }
    const line = urgent ? this.urgent : this.speculative;
    if (replaces?.holder === this.pool) {
      this.admitted.add(job);
      this.pool.accept(job, replaces);
    } else if (replaces?.holder instanceof WaitingLine) {
      this.wait(job, line, replaces.holder === line ? replaces : undefined);
    } else if (this.wouldShed(urgent)) {
      job.abandon(PathResult.SHED);
    } else {
      // An urgent job makes room for itself by shedding the newest speculative one.
      if (this.deferred >= this.limits.deferred) this.speculative.last!.abandon(PathResult.SHED);
      this.wait(job, line, undefined);
    }
  }

  /** Makes a waiting speculative job urgent, because its actor has run out of route. */
  promote(job: Job): void {
    if (job.holder !== this.speculative) return;
    this.speculative.remove(job);
    this.wait(job, this.urgent, undefined);
  }

  /** For a job that many actors wait on. It goes to the front, and is never shed. */
  enterAhead(job: Job): void {
    if (this.pool.isInline) runInline(job);
    else this.wait(job, this.urgent, this.urgent.first);
  }

  /** Ends every job that is still waiting. */
  abandonAll(result: PathResult): void {
    for (const line of [this.urgent, this.speculative]) {
      while (line.first !== undefined) line.first.abandon(result);
    }
  }

  private wait(job: Job, line: WaitingLine, aheadOf: Job | undefined): void {
    job.holder = line;
    this.closings.watch(storeOf(job.query.world));
    line.add(job, aheadOf);
    this.admit();
  }

  /**
   * Fills the room that a worker's answers have left, in time for its next batch. Later answers in the same turn of the
   * event loop wait for the turn to end, or a quick worker could hold this thread in one answer after another.
   */
  private admitSoon(): void {
    if (this.isAdmissionDue || this.deferred === 0) return;
    this.isAdmissionDue = true;
    queueMicrotask(() => this.admit());
    setImmediate(() => {
      this.isAdmissionDue = false;
      this.admit();
    });
  }

  private admit(): void {
    while (this.deferred > 0 && this.admitted.size < this.limits.concurrent && this.pool.hasRoom) {
      const line = this.nextLine();
      const job = line.first!;
      // The pool may hear first that a world has closed, and make room while that world's jobs still wait here.
      if (job.query.world.closed) {
        job.abandon(CANCELLED);
        continue;
      }
      line.remove(job);
      this.admitted.add(job);
      this.pool.accept(job);
    }
  }

  private nextLine(): WaitingLine {
    if (this.speculative.size === 0) return this.urgent;
    if (this.urgent.size > 0 && this.overtakes++ < MAX_OVERTAKES) return this.urgent;
    this.overtakes = 0;
    return this.speculative;
  }
}
