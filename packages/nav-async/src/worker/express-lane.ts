import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { type Batch, EXPRESS_MILLIS, JobRow, Lane, type Offer } from '../threads/protocol';
import { JobRunner, type WorkerContext } from './job-runner';

/** A turn starts no further job after this many milliseconds, so that the long job moves on too. */
const TURN_MILLIS = 10;

/** Runs short jobs while a long one is paused in the main lane, further up the stack. */
export class ExpressLane {
  private readonly runner: JobRunner;
  /** The newest offer, until all its jobs have been tried. */
  private offer: Offer | undefined;
  private allowedMillis = 0;
  private checkIns = 0;

  constructor(
    private readonly context: WorkerContext,
    private readonly port: MessagePort,
    private readonly sendReport: () => void,
  ) {
    // Check-ins measure the work done, so a job does not yield just because the machine is busy or its code is cold.
    this.runner = new JobRunner(
      context,
      Lane.EXPRESS,
      () => ++this.checkIns > this.allowedMillis && this.runner.millis > this.allowedMillis,
    );
  }

  /** Tries the jobs that are on offer. Returns whether there were any. */
  takeTurn(): boolean {
    this.receive();
    const { offer, runner } = this;
    if (offer === undefined) return false;
    const endsAt = performance.now() + TURN_MILLIS;
    for (let at = 0; at < offer.rows.length; at += JobRow.LENGTH) {
      if (performance.now() > endsAt) return true;
      const moduleUrls = runner.moduleUrlsOf(offer, at);
      // An import needs the event loop, which the paused job is blocking.
      if (!this.context.userCode.hasAll(moduleUrls) || !runner.claim(offer, at)) continue;
      if (moduleUrls.length > 0) this.sendReport();
      this.allowedMillis = EXPRESS_MILLIS[offer.rows[at + JobRow.YIELDS]!]!;
      this.checkIns = 0;
      runner.search(offer, at, moduleUrls.length > 0);
    }
    this.offer = undefined;
    return true;
  }

  /** Drops the offers that came too late. Their briefings still count, as the owning thread has recorded them as sent. */
  clear(): void {
    this.receive();
    this.offer = undefined;
  }

  private receive(): void {
    for (let next = receiveMessageOnPort(this.port); next !== undefined; next = receiveMessageOnPort(this.port)) {
      const batch: Batch = next.message;
      this.context.cache.learn(batch);
      this.offer = batch;
    }
  }
}
