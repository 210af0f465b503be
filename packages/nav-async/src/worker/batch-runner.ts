import type { MessagePort } from 'node:worker_threads';
import { ClaimBoard } from '../threads/claim-board';
import { type Batch, clockOffset, JobRow, Lane, type Report, type WorkerSetup } from '../threads/protocol';
import { collectGarbage } from './collect-garbage';
import { ExpressLane } from './express-lane';
import { JobRunner, type WorkerContext } from './job-runner';
import { ReportWriter } from './report-writer';
import { UserCode } from './user-code';
import { WorkerCache } from './worker-cache';

/** Each message wakes the owning thread, so an answer waits up to this many milliseconds for others to share it. */
const MAX_HOLD = 10;
/** Answers are sent at once when the present job has run for this many milliseconds. */
const SLOW_JOB = 1;
/**
 * The express lane opens when the present job has run for this many milliseconds, which is most of a tick. That lane has
 * to work out moves again for graphs of its own, so opening it sooner costs a busy worker much of its throughput.
 */
const LONG_JOB = 40;
/** After a turn of the express lane, the long job runs for as long as that took, up to this many milliseconds. */
const MAX_RESUME = 5;

/** Runs in a worker: claims the jobs that it can from each offer, runs them, and reports their results. */
export class BatchRunner {
  private readonly context: WorkerContext;
  private readonly port: MessagePort;
  private readonly runner: JobRunner;
  private readonly express: ExpressLane;
  private nextExpressTurn = 0;

  constructor(setup: WorkerSetup) {
    this.port = setup.port;
    this.context = {
      worker: setup.worker,
      board: new ClaimBoard(setup.board),
      toOwnerClock: clockOffset() - setup.clockOffset,
      cache: new WorkerCache(setup.regions),
      userCode: new UserCode(),
      report: new ReportWriter(),
    };
    this.runner = new JobRunner(this.context, Lane.MAIN, () => this.checkIn());
    this.express = new ExpressLane(this.context, this.port, () => this.sendAnswers());
  }

  async runBatch(batch: Batch): Promise<Report> {
    const { runner } = this;
    const { cache, userCode, report } = this.context;
    this.express.clear();
    cache.learn(batch);
    if (batch.collectGarbage) await collectGarbage();

    // After a long job the offer is out of date, so the batch ends and the owning thread makes a new one.
    for (let at = 0; at < batch.rows.length && !report.hasExpressLane; at += JobRow.LENGTH) {
      if (!runner.claim(batch, at)) continue;
      const moduleUrls = runner.moduleUrlsOf(batch, at);
      // A user's code may take any time between check-ins, so earlier answers are sent first.
      if (moduleUrls.length > 0) this.sendAnswers();
      try {
        if (!userCode.hasAll(moduleUrls)) await userCode.importAll(moduleUrls);
        runner.search(batch, at, moduleUrls.length > 0);
      } catch (error) {
        runner.fail(error);
      }
    }
    report.hasExpressLane = false;
    return report.take();
  }

  /** Keeps a long job from holding back earlier answers or later jobs. A job in the main lane never yields. */
  private checkIn(): false {
    const { report } = this.context;
    const { millis } = this.runner;
    if (millis >= SLOW_JOB || performance.now() - report.heldSince >= MAX_HOLD) this.sendAnswers();
    if (report.hasExpressLane) {
      this.giveWay();
    } else if (millis >= LONG_JOB) {
      report.hasExpressLane = true;
      this.sendReport();
    }
    return false;
  }

  private giveWay(): void {
    const pausedAt = performance.now();
    if (pausedAt < this.nextExpressTurn || !this.express.takeTurn()) return;
    this.context.board.noteResume(this.runner.slot, this.context.worker);
    this.sendAnswers();
    const now = performance.now();
    this.runner.pausedMillis += now - pausedAt;
    this.nextExpressTurn = now + Math.min(now - pausedAt, MAX_RESUME);
  }

  private sendAnswers(): void {
    if (!this.context.report.isEmpty) this.sendReport();
  }

  private sendReport(): void {
    const report = this.context.report.take();
    this.port.postMessage(report, [report.numbers.buffer as ArrayBuffer]);
  }
}
