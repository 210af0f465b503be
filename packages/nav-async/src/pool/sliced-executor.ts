import type { PathResult } from '@mobwise/nav-core';
import { beginSearch } from '@mobwise/nav-core/internal';
import type { Executor } from '../jobs/executor';
import type { Job } from '../jobs/job';
import { JobList } from '../jobs/job-list';
import { requestOf } from '../jobs/query';
import { runInline } from './inline-executor';

/** Places expanded between looks at the clock. A user's cost code can make each of them slow. */
const PLACES_PER_LOOK = 4;

interface Run {
  readonly search: ReturnType<typeof beginSearch>;
  /** The time that its slices have taken. */
  millis: number;
}

/** For `sliceMs`. Each turn of the event loop gives one search one slice, and then that search goes to the back. */
export class SlicedExecutor implements Executor {
  readonly jobs: JobList = new JobList();
  private readonly runs = new Map<Job, Run>();
  private turn: NodeJS.Immediate | undefined;

  constructor(private readonly sliceMs: number) {}

  add(job: Job, next?: Job): void {
    this.jobs.add(job, next);
    this.schedule();
  }

  isWaiting(job: Job): boolean {
    return job.startedAt === undefined;
  }

  remove(job: Job): void {
    this.jobs.remove(job);
    this.runs.delete(job);
  }

  async close(): Promise<void> {
    clearImmediate(this.turn);
  }

  private schedule(): void {
    this.turn ??= setImmediate(() => {
      this.turn = undefined;
      const job = this.jobs.first;
      if (job === undefined) return;
      this.schedule();
      // Only a search for a route can run in slices.
      if (job.field === undefined && job.query.wantsRoute !== false) this.runSlice(job);
      else runInline(job);
    });
  }

  private runSlice(job: Job): void {
    const { world, kind, start, goal } = job.query;
    const began = performance.now();
    job.startedAt ??= began;
    const run = this.runs.get(job) ?? { search: beginSearch(requestOf(world, kind.settings, start, goal)), millis: 0 };
    this.runs.set(job, run);
    this.jobs.remove(job);
    this.jobs.add(job);
    let result: PathResult | undefined;
    do result = run.search.advance(PLACES_PER_LOOK);
    while (result === undefined && !job.ended && performance.now() - began < this.sliceMs);
    run.millis += performance.now() - began;
    if (result !== undefined && !job.ended) job.finish(result, job.startedAt, run.millis);
  }
}
