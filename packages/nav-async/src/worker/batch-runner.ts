import type { MessagePort } from 'node:worker_threads';
import type { SearchControl } from '@mobwise/nav-core';
import { buildTargetField, customGoalsOf, searchBlocks } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import { fieldRequestOf, requestOf } from '../jobs/query';
import type { RequestSettings } from '../jobs/request-kinds';
import { ClaimBoard } from '../threads/claim-board';
import { type Batch, clockOffset, type JobExtras, JobRow, type Report, type WorkerSetup } from '../threads/protocol';
import { collectGarbage } from './collect-garbage';
import { withGoalFunctions } from './load-goal';
import { ReportWriter, type Run } from './report-writer';
import { WorkerCache } from './worker-cache';

/** Each message wakes the owning thread, so an answer waits up to this many milliseconds for others to share it. */
const MAX_HOLD = 10;
/** Answers are sent at once when the present search has run for this many milliseconds. */
const LONG_SEARCH = 1;

function pointAt(rows: Float64Array, at: number): Point {
  return { x: rows[at]!, y: rows[at + 1]!, z: rows[at + 2]! };
}

/** Runs in a worker: claims the jobs that it can from each offer, runs them, and reports their results. */
export class BatchRunner {
  private readonly worker: number;
  private readonly board: ClaimBoard;
  /** From this thread's clock to the owning thread's. */
  private readonly toOwnerClock: number;
  private readonly cache = new WorkerCache();
  private readonly report = new ReportWriter();
  private readonly run: Run = { slot: 0, ticket: 0, startedAt: 0, millis: 0 };
  private readonly control: SearchControl;
  private readonly earlyReports: MessagePort;
  /** When the oldest unsent answer was ready, and when the present job began. */
  private heldSince = 0;
  private began = 0;

  constructor(setup: WorkerSetup) {
    this.worker = setup.worker;
    this.board = new ClaimBoard(setup.board);
    this.earlyReports = setup.earlyReports;
    this.toOwnerClock = clockOffset() - setup.clockOffset;
    const checkIn = (): boolean => this.checkIn();
    this.control = {
      signal: {
        get aborted() {
          return checkIn();
        },
      },
    };
  }

  async runBatch(batch: Batch): Promise<Report> {
    const { run, cache } = this;
    const { rows } = batch;
    cache.learn(batch);
    if (batch.droppedWorlds !== undefined) await collectGarbage();

    for (let at = 0; at < rows.length; at += JobRow.LENGTH) {
      run.slot = rows[at + JobRow.SLOT]!;
      run.ticket = rows[at + JobRow.TICKET]!;
      if (!this.board.claim(run.slot, run.ticket, this.worker)) continue;
      const kind = rows[at + JobRow.KIND]!;
      const extra = batch.extras?.get(run.slot);
      try {
        const settings = cache.kind(kind) ?? (await this.loadKind(kind));
        const isCustom = extra !== undefined && customGoalsOf(extra.goal).length > 0;
        this.runJob(rows, at, settings, isCustom ? await this.loadGoal(extra) : extra);
      } catch (error) {
        this.report.addError(run, error);
      }
    }
    return this.report.take();
  }

  private loadKind(kind: number): Promise<RequestSettings> {
    this.sendReport();
    return this.cache.loadKind(kind);
  }

  private async loadGoal(extra: JobExtras): Promise<JobExtras> {
    this.sendReport();
    return { ...extra, goal: await withGoalFunctions(extra.goal) };
  }

  private runJob(rows: Float64Array, at: number, settings: RequestSettings, extra: JobExtras | undefined): void {
    const reader = this.cache.world(rows[at + JobRow.WORLD]!);
    const goal = extra?.goal ?? pointAt(rows, at + JobRow.GOAL);
    // A user's code may take any time between check-ins, so earlier answers are sent first.
    if (settings.influences.some(({ type }) => type === 'custom')) this.sendReport();

    this.began = performance.now();
    this.board.noteStart(this.run.slot, this.began + this.toOwnerClock);
    if (extra?.field !== undefined) {
      const field = buildTargetField(reader, fieldRequestOf(settings, goal, extra.field), this.control);
      this.report.addOutput(this.timed(), field);
    } else {
      const request = requestOf(undefined, settings, pointAt(rows, at + JobRow.START), goal);
      const { result, raced } = searchBlocks(reader, request, this.control);
      this.report.addResult(this.timed(), result, raced);
    }
  }

  private timed(): Run {
    const now = performance.now();
    if (this.report.isEmpty) this.heldSince = now;
    this.run.startedAt = this.began + this.toOwnerClock;
    this.run.millis = now - this.began;
    return this.run;
  }

  /** A search calls this now and then. It keeps a long one from holding back earlier answers, and says if it should stop. */
  private checkIn(): boolean {
    const now = performance.now();
    if (now - this.heldSince >= MAX_HOLD || now - this.began >= LONG_SEARCH) this.sendReport();
    return !this.board.isHeldBy(this.run.slot, this.worker);
  }

  private sendReport(): void {
    if (this.report.isEmpty) return;
    const report = this.report.take();
    this.earlyReports.postMessage(report, [report.numbers.buffer as ArrayBuffer]);
  }
}
