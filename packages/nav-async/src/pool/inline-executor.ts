import type { PathResult } from '@mobwise/nav-core';
import { buildTargetField, failedResult, searchBlocks, type TargetFieldData } from '@mobwise/nav-core/internal';
import { storeOf } from '@mobwise/world-core/internal';
import type { Executor } from '../jobs/executor';
import type { Job } from '../jobs/job';
import { JobList } from '../jobs/job-list';
import { fieldRequestOf, requestOf } from '../jobs/query';

/** Runs a job to its end on this thread. */
export function runInline(job: Job): void {
  const { world, kind, start, goal, wantsRoute } = job.query;
  const startedAt = performance.now();
  job.startedAt = startedAt;
  let output: PathResult | TargetFieldData;
  try {
    output = job.field
      ? buildTargetField(storeOf(world), fieldRequestOf(kind.settings, goal, job.field))
      : searchBlocks(storeOf(world), requestOf(world, kind.settings, start, goal), undefined, wantsRoute).result;
  } catch (error) {
    job.abandon(failedResult(error));
    return;
  }
  job.finish(output, startedAt, performance.now() - startedAt);
}

/** For `parallelism: 0`. Jobs wait for a microtask, so they can be superseded, aborted and shed just as with workers. */
export class InlineExecutor implements Executor {
  readonly jobs: JobList = new JobList();

  add(job: Job, next?: Job): void {
    this.jobs.add(job, next);
    if (this.jobs.size === 1) queueMicrotask(() => this.drain());
  }

  isWaiting(job: Job): boolean {
    return job.startedAt === undefined;
  }

  remove(job: Job): void {
    this.jobs.remove(job);
  }

  async close(): Promise<void> {}

  private drain(): void {
    while (this.jobs.first !== undefined) runInline(this.jobs.first);
  }
}
