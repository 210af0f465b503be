import { type BlockStore, storeOf } from '@mobwise/world-core/internal';
import type { Job } from './job';

/** A queue that a job can leave from any position at no cost, as cancelled jobs must. */
export class JobList {
  first: Job | undefined = undefined;
  last: Job | undefined = undefined;
  size = 0;

  /** Adds a job ahead of `next`, or else at the end. */
  add(job: Job, next?: Job): void {
    const previous = next === undefined ? this.last : next.previous;
    this.link(previous, job);
    this.link(job, next);
    this.size++;
  }

  remove(job: Job): void {
    this.link(job.previous, job.next);
    job.previous = undefined;
    job.next = undefined;
    this.size--;
  }

  toArray(): Job[] {
    const jobs: Job[] = [];
    for (let job = this.first; job !== undefined; job = job.next) jobs.push(job);
    return jobs;
  }

  /** The jobs that search the world. */
  inWorld(store: BlockStore): Job[] {
    return this.toArray().filter(({ query }) => storeOf(query.world) === store);
  }

  private link(previous: Job | undefined, next: Job | undefined): void {
    if (previous === undefined) this.first = next;
    else previous.next = next;
    if (next === undefined) this.last = previous;
    else next.previous = previous;
  }
}
