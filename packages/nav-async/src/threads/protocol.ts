import type { MessagePort } from 'node:worker_threads';
import type { Goal } from '@mobwise/nav-core';
import type { WorldShare } from '@mobwise/world-core/internal';
import type { FieldLimits } from '../jobs/query';
import type { RequestSettings } from '../jobs/request-kinds';

/** A worker's place in the pool. */
export interface WorkerSetup {
  readonly worker: number;
  readonly board: SharedArrayBuffer;
  /** The owning thread's `clockOffset()`. */
  readonly clockOffset: number;
  /** Where to send reports that cannot wait for the end of a batch. */
  readonly earlyReports: MessagePort;
}

/** A job is a row of numbers in an offer. START and GOAL each begin an x, y, z. */
export const JobRow = { SLOT: 0, TICKET: 1, WORLD: 2, KIND: 3, START: 4, GOAL: 7, LENGTH: 10 } as const;

/** What a row cannot hold, for a job that is not a search from point to point. */
export interface JobExtras {
  readonly goal: Goal;
  readonly field: FieldLimits | undefined;
}

/** The jobs on offer. Every free worker is sent the same. */
export interface Offer {
  readonly rows: Float64Array;
  /** By slot. */
  readonly extras: ReadonlyMap<number, JobExtras> | undefined;
}

/** What one worker lacks in order to run an offer, and what it may let go of. Worlds and kinds go by their ids. */
export interface Briefing {
  /** In the first briefing only. */
  setup?: WorkerSetup;
  worlds?: [id: number, share: WorldShare][];
  kinds?: [id: number, settings: RequestSettings][];
  droppedWorlds?: number[];
  /** Whether to forget every kind before learning these. */
  dropKinds?: boolean;
}

export type Batch = Offer & Briefing;

/** An answer begins with these numbers. */
export const AnswerRow = { SLOT: 0, TICKET: 1, STARTED_AT: 2, MILLIS: 3, FORM: 4, LENGTH: 5 } as const;

export const AnswerForm = {
  /** A packed result follows. */
  ROUTE: 0,
  /** The same, from a search that was cut short because the world had outgrown what this worker was sent. */
  RACED_ROUTE: 1,
  /** The next attachment is the output: a field, or a result that cannot be packed. */
  ATTACHED: 2,
  /** The next attachment is what was thrown. */
  ERROR: 3,
} as const;
export type AnswerForm = (typeof AnswerForm)[keyof typeof AnswerForm];

/** Answers, one after another, and in the same order whatever in them is not a number. */
export interface Report {
  readonly numbers: Float64Array;
  readonly attachments: unknown[];
}

/** Milliseconds from this thread's `performance.now()` to a clock that all threads share. */
export function clockOffset(): number {
  const now = performance.now();
  return Number(process.hrtime.bigint()) / 1e6 - now;
}
