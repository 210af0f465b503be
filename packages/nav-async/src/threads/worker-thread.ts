import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import type { Batch, Offer, Report, WorkerSetup } from './protocol';
import { inheritedFlags } from './worker-file';
import { type Needs, WorkerKnowledge } from './worker-knowledge';

/** How long a worker has to notice that its job is cancelled. Only a user's own code can ignore that for so long. */
const GRACE_MILLIS = 2000;
/** A forced garbage collection stalls a worker and costs it its compiled code, so there is at most one in this time. */
const COLLECTION_INTERVAL_MILLIS = 10_000;

/** Why a worker is terminated when it ignores a cancellation. No other job of its is to blame. */
export const IGNORED_CANCELLATION: Error = new Error('It ignored a cancellation');

export interface WorkerEvents {
  onReport(report: Report): void;
  /** It has become idle, or has a new chore. */
  onIdle(): void;
  /** Called once, after every report that it sent has been delivered. */
  onDeath(error: unknown, exited: Promise<void>): void;
}

/**
 * One worker, from its start to its death. Each has a piscina of its own, because only then is it known which worker
 * a task will reach, and so what that worker already holds.
 */
export class WorkerThread {
  /** Whether its batch has come to a long job, beside which it runs short ones. */
  hasExpressLane = false;
  private readonly knowledge = new WorkerKnowledge();
  private readonly piscina: Piscina<Batch, Report>;
  private readonly channel = new MessageChannel();
  private introduced = false;
  private owesCollection = false;
  private collectionTimer: NodeJS.Timeout | undefined;
  private lastCollection = Number.NEGATIVE_INFINITY;
  private batch: Promise<void> | undefined;
  private stopped: Promise<void> | undefined;

  constructor(
    filename: string,
    private readonly setup: Omit<WorkerSetup, 'port'>,
    private readonly events: WorkerEvents,
  ) {
    const execArgv = inheritedFlags();
    this.piscina = new Piscina({ filename, execArgv, minThreads: 1, maxThreads: 1, recordTiming: false });
    this.piscina.on('error', (error) => this.die(error));
    // piscina quietly replaces a worker that exits between tasks, and the new one would hold nothing.
    this.piscina.on('workerDestroy', () => {
      if (this.isIdle) queueMicrotask(() => this.die(new Error('A path worker exited')));
    });
    // A running task is what keeps the process alive, and no report outlives its task.
    this.channel.port1.on('message', (report) => this.deliver(report)).unref();
  }

  get isIdle(): boolean {
    return this.batch === undefined;
  }

  /** Whether it needs a batch even if there is no job for it. */
  get hasChores(): boolean {
    return this.knowledge.holdsDroppedWorld || this.owesCollection;
  }

  dropWorld(id: number): void {
    if (!this.knowledge.dropWorld(id) || this.collectionTimer !== undefined) return;
    const wait = Math.max(this.lastCollection + COLLECTION_INTERVAL_MILLIS - performance.now(), 0);
    this.collectionTimer = setTimeout(() => {
      this.collectionTimer = undefined;
      this.lastCollection = performance.now();
      this.owesCollection = true;
      this.events.onIdle();
    }, wait).unref();
  }

  run(offer: Offer, needs: Needs): void {
    const batch: Batch = { ...offer, ...this.knowledge.brief(needs) };
    if (this.knowledge.holdsDroppedWorld) batch.droppedWorlds = this.knowledge.takeDroppedWorlds();
    if (this.owesCollection) batch.collectGarbage = true;
    this.owesCollection = false;
    if (!this.introduced) batch.setup = { ...this.setup, port: this.channel.port2 };
    const options = this.introduced ? undefined : { transferList: [this.channel.port2] };
    this.introduced = true;
    this.batch = this.piscina.run(batch, options).then(
      (report) => this.finishBatch(report),
      (error) => this.die(error),
    );
  }

  /** Replaces what is on offer to its express lane. */
  runExpress(offer: Offer, needs: Needs): void {
    const batch: Batch = { ...offer, ...this.knowledge.brief(needs) };
    this.channel.port1.postMessage(batch);
  }

  /** Terminates the worker if it is still inside a cancelled job when the grace period ends. */
  expectToLeave(isInside: () => boolean): void {
    setTimeout(() => isInside() && this.die(IGNORED_CANCELLATION), GRACE_MILLIS).unref();
  }

  /** Its jobs must have been withdrawn. Resolves when the thread has exited. */
  async close(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([this.batch, new Promise((resolve) => (timer = setTimeout(resolve, GRACE_MILLIS)))]);
    clearTimeout(timer);
    await this.stop();
  }

  private finishBatch(report: Report): void {
    this.deliverEarlyReports();
    this.deliver(report);
    this.batch = undefined;
    this.events.onIdle();
  }

  private deliverEarlyReports(): void {
    const { port1 } = this.channel;
    for (let early = receiveMessageOnPort(port1); early !== undefined; early = receiveMessageOnPort(port1)) {
      this.deliver(early.message);
    }
  }

  private deliver(report: Report): void {
    this.hasExpressLane = report.hasExpressLane;
    this.events.onReport(report);
  }

  private die(error: unknown): void {
    if (this.stopped !== undefined) return;
    this.deliverEarlyReports();
    this.events.onDeath(error, this.stop());
  }

  private stop(): Promise<void> {
    clearTimeout(this.collectionTimer);
    this.channel.port1.close();
    this.stopped ??= this.piscina.destroy();
    return this.stopped;
  }
}
