import type { PathResult } from '@mobwise/nav-core';
import { packedLength, packResult } from '@mobwise/nav-core/internal';
import { AnswerForm, AnswerRow, type Report } from '../threads/protocol';

/** The job that an answer is for, and when it ran on the owning thread's clock. */
export interface Run {
  slot: number;
  ticket: number;
  startedAt: number;
  millis: number;
}

/** Gathers answers until they are sent. */
export class ReportWriter {
  hasExpressLane = false;
  /** When the oldest of the answers was ready, on `performance.now()`. */
  heldSince = 0;
  private numbers = new Float64Array(1 << 14);
  private length = 0;
  private attachments: unknown[] = [];

  get isEmpty(): boolean {
    return this.length === 0;
  }

  addResult(run: Run, result: PathResult, raced: boolean): void {
    if (result.status === 'FAILED') this.addError(run, result.error);
    else if (result.reason !== undefined) this.addOutput(run, result);
    else {
      const at = this.addAnswer(run, raced ? AnswerForm.RACED_ROUTE : AnswerForm.ROUTE, packedLength(result));
      packResult(result, this.numbers, at);
    }
  }

  addOutput(run: Run, output: unknown): void {
    this.addAnswer(run, AnswerForm.ATTACHED, 0);
    this.attachments.push(output);
  }

  addError(run: Run, thrown: unknown): void {
    this.addAnswer(run, AnswerForm.ERROR, 0);
    try {
      this.attachments.push(structuredClone(thrown));
    } catch {
      this.attachments.push(String(thrown));
    }
  }

  addYield(run: Run): void {
    this.addAnswer(run, AnswerForm.YIELDED, 0);
  }

  take(): Report {
    const { attachments, hasExpressLane } = this;
    const report = { numbers: this.numbers.slice(0, this.length), attachments, hasExpressLane };
    this.length = 0;
    this.attachments = [];
    return report;
  }

  /** Returns where the `extra` numbers after the row go. */
  private addAnswer({ slot, ticket, startedAt, millis }: Run, form: AnswerForm, extra: number): number {
    const at = this.length;
    if (at === 0) this.heldSince = performance.now();
    this.length += AnswerRow.LENGTH + extra;
    if (this.length > this.numbers.length) {
      const grown = new Float64Array(this.length * 2);
      grown.set(this.numbers);
      this.numbers = grown;
    }
    this.numbers[at + AnswerRow.SLOT] = slot;
    this.numbers[at + AnswerRow.TICKET] = ticket;
    this.numbers[at + AnswerRow.STARTED_AT] = startedAt;
    this.numbers[at + AnswerRow.MILLIS] = millis;
    this.numbers[at + AnswerRow.FORM] = form;
    return at + AnswerRow.LENGTH;
  }
}
