import type { SearchControl } from '@mobwise/nav-core';
import { buildTargetField, searchBlocks } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import { fieldRequestOf, requestOf } from '../jobs/query';
import type { ClaimBoard } from '../threads/claim-board';
import { JobRow, type Lane, type Offer } from '../threads/protocol';
import type { ReportWriter, Run } from './report-writer';
import { moduleUrlsOf, type UserCode } from './user-code';
import type { WorkerCache } from './worker-cache';

/** What the lanes of one worker share. */
export interface WorkerContext {
  readonly worker: number;
  readonly board: ClaimBoard;
  /** From this thread's clock to the owning thread's. */
  readonly toOwnerClock: number;
  readonly cache: WorkerCache;
  readonly userCode: UserCode;
  readonly report: ReportWriter;
}

function pointAt(rows: Float64Array, at: number): Point {
  return { x: rows[at]!, y: rows[at + 1]!, z: rows[at + 2]! };
}

/** Runs one job at a time in one lane, and writes its answer. A job is named by where its row begins in an offer. */
export class JobRunner {
  /** The milliseconds for which the present job has been paused. They are no part of its search time. */
  pausedMillis = 0;
  private readonly run: Run = { slot: 0, ticket: 0, startedAt: 0, millis: 0 };
  private readonly control: SearchControl;
  private began = 0;
  private hasYielded = false;

  /** A search calls `checkIn` now and then. If that returns true, the job stops and is offered again. */
  constructor(
    private readonly context: WorkerContext,
    private readonly lane: Lane,
    checkIn: () => boolean,
  ) {
    const shouldStop = (): boolean => {
      this.hasYielded ||= checkIn();
      return this.hasYielded || !context.board.isHeldBy(this.run.slot, context.worker);
    };
    this.control = {
      signal: {
        get aborted() {
          return shouldStop();
        },
      },
    };
  }

  get slot(): number {
    return this.run.slot;
  }

  /** How long the present job has run. */
  get millis(): number {
    return performance.now() - this.began - this.pausedMillis;
  }

  /** The modules of the user's that the job needs. */
  moduleUrlsOf({ rows, extras }: Offer, at: number): string[] {
    return moduleUrlsOf(this.context.cache.kind(rows[at + JobRow.KIND]!), extras?.get(rows[at + JobRow.SLOT]!)?.goal);
  }

  /** False if the job is no longer on offer. Otherwise `search` or `fail` must follow. */
  claim({ rows }: Offer, at: number): boolean {
    const { board, worker } = this.context;
    this.run.slot = rows[at + JobRow.SLOT]!;
    this.run.ticket = rows[at + JobRow.TICKET]!;
    return board.claim(this.run.slot, this.run.ticket, worker, this.lane);
  }

  /** The user's modules, if it has any, must have been imported. */
  search(offer: Offer, at: number, hasUserCode: boolean): void {
    const { board, worker, toOwnerClock } = this.context;
    this.began = performance.now();
    this.pausedMillis = 0;
    this.hasYielded = false;
    this.run.startedAt = this.began + toOwnerClock;
    board.noteStart(this.run.slot, this.run.startedAt);
    try {
      this.answer(offer, at, hasUserCode);
      board.noteEnd(worker, this.lane);
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error: unknown): void {
    const { board, worker, report } = this.context;
    report.addError(this.run, error);
    board.noteEnd(worker, this.lane);
  }

  private answer({ rows, extras }: Offer, at: number, hasUserCode: boolean): void {
    const { cache, userCode, report } = this.context;
    const reader = cache.world(rows[at + JobRow.WORLD]!, this.lane);
    const extra = extras?.get(this.run.slot);
    let settings = cache.kind(rows[at + JobRow.KIND]!);
    let goal = extra?.goal ?? pointAt(rows, at + JobRow.GOAL);
    if (hasUserCode) [settings, goal] = [userCode.withCostFunctions(settings), userCode.withGoalFunctions(goal)];

    if (extra?.field !== undefined) {
      const field = buildTargetField(reader, fieldRequestOf(settings, goal, extra.field), this.control);
      if (!this.hasYielded) report.addOutput(this.timed(), field);
    } else {
      const request = requestOf(undefined, settings, pointAt(rows, at + JobRow.START), goal);
      const { result, raced } = searchBlocks(reader, request, this.control, extra?.wantsRoute);
      if (!this.hasYielded) report.addResult(this.timed(), result, raced);
    }
    if (this.hasYielded) report.addYield(this.run);
  }

  private timed(): Run {
    this.run.millis = this.millis;
    return this.run;
  }
}
