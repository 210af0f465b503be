import type { Job } from './job';
import type { JobList } from './job-list';

/** Runs the pool's jobs, oldest first, and never before the code that added them has returned. */
export interface Executor {
  readonly jobs: JobList;
  /** Queues the job ahead of `next`, or else last. */
  add(job: Job, next?: Job): void;
  /** Whether the job is still queued, so that removing it would waste no work. */
  isWaiting(job: Job): boolean;
  /** Stops the job if it is running, and then sets its `startedAt`. */
  remove(job: Job): void;
  /** Call it after removing every job. Resolves when no thread is left. */
  close(): Promise<void>;
}
