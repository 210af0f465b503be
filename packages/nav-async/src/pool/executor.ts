import type { Job } from '../jobs/job';
import type { JobList } from '../jobs/job-list';

/** Runs the pool's jobs, oldest first, and never before the code that added them has returned. */
export interface Executor {
  readonly jobs: JobList;
  add(job: Job): void;
  /** Stops the job if it is running. */
  remove(job: Job): void;
  /** Every job has been removed. Resolves when no thread is left. */
  close(): Promise<void>;
}
