import type { MessagePort } from 'node:worker_threads';
import type { Goal } from '@mobwise/nav-core';
import type { WorldShare } from '@mobwise/world-core/internal';
import type { FieldLimits } from '../jobs/query';
import type { RequestSettings } from '../jobs/request-kinds';

/** A worker's place in the pool. */
export interface WorkerSetup {
  readonly worker: number;
  readonly board: SharedArrayBuffer;
  /** The buffer of the pool's `RegionLibrary`. A pool of one worker has none. */
  readonly regions: SharedArrayBuffer | undefined;
  /** The owning thread's `clockOffset()`. */
  readonly clockOffset: number;
  /** During a batch, this takes reports that cannot wait for its end, and brings batches for the express lane. */
  readonly port: MessagePort;
}

/**
 * A worker runs its batch in the main lane. Once a job there has run for long, the worker pauses it now and then to
 * try the waiting jobs in the express lane. One that does not finish quickly there yields, and waits again.
 */
export const Lane = { MAIN: 0, EXPRESS: 1 } as const;
export type Lane = (typeof Lane)[keyof typeof Lane];
export const LANES = 2;

/** How long a job may run in the express lane, in milliseconds, by how often it has yielded. */
export const EXPRESS_MILLIS: readonly number[] = [4, 16, 40];

/** A job is a row of numbers in an offer. START and GOAL each begin an x, y, z. */
export const JobRow = { SLOT: 0, TICKET: 1, WORLD: 2, KIND: 3, START: 4, GOAL: 7, YIELDS: 10, LENGTH: 11 } as const;

/** What a row cannot hold, for a job that is not a search from point to point. */
export interface JobExtras {
  readonly goal: Goal;
  readonly field: FieldLimits | undefined;
  readonly wantsRoute: false | undefined;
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
  /** Whether to free the memory of the worlds dropped so far, before any job. */
  collectGarbage?: boolean;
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
  /** The job ran out of time in the express lane. */
  YIELDED: 4,
} as const;
export type AnswerForm = (typeof AnswerForm)[keyof typeof AnswerForm];

/** Answers, one after another, and in the same order whatever in them is not a number. */
export interface Report {
  readonly numbers: Float64Array;
  readonly attachments: unknown[];
  /** Set from the moment at which the job in the main lane counts as long. The batch ends with that job. */
  readonly hasExpressLane: boolean;
}

/** Milliseconds from this thread's `performance.now()` to a clock that all threads share. */
export function clockOffset(): number {
  const now = performance.now();
  return Number(process.hrtime.bigint()) / 1e6 - now;
}
