import type { PathResult } from '@mobwise/nav-core';
import type { TargetFieldData } from '@mobwise/nav-core/internal';
import type { FieldLimits, Query } from './query';

/** The layer in which a job waits or runs. */
export interface JobHolder {
  /** Forgets the job, and stops it if it is running. */
  release(job: Job): void;
  /** Whether no work on the job has begun. */
  isWaiting(job: Job): boolean;
}

/** A piece of work for the pool. It passes from holder to holder, and ends once. */
export abstract class Job {
  holder: JobHolder | undefined = undefined;
  /** Its neighbours in the one `JobList` that it is on. */
  previous: Job | undefined = undefined;
  next: Job | undefined = undefined;
  /** Its place on the claim board, or -1. */
  slot = -1;
  /** How many times it has been run again because the world outgrew its worker's view. */
  reruns = 0;
  /** How many times it has been tried beside a long job, and has turned out not to be short. */
  yields = 0;
  /** When it began to run, on this thread's `performance.now()`. Undefined if it never has. */
  startedAt: number | undefined = undefined;
  ended = false;

  /** With `field` it builds the field of the query's goal, and without it searches for a route. */
  constructor(
    readonly query: Query,
    readonly field?: FieldLimits,
  ) {}

  /** Whether it is still in a queue, so that a newer job can replace it at no cost. */
  get isQueued(): boolean {
    return this.holder?.isWaiting(this) === true;
  }

  /** Ends it with what it produced. Times are in milliseconds, on this thread's `performance.now()`. */
  abstract finish(output: PathResult | TargetFieldData, startedAt: number, millis: number): void;

  /** Ends it with a result that is SHED, CANCELLED or FAILED. Does nothing if it has ended. */
  abstract abandon(result: PathResult): void;

  /** Takes the job from its holder. Returns false if it had already ended. */
  protected end(): boolean {
    if (this.ended) return false;
    this.ended = true;
    const { holder } = this;
    this.holder = undefined;
    holder?.release(this);
    return true;
  }
}
