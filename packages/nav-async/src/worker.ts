// The script that each worker thread runs.
import { move, transferableSymbol, valueSymbol } from 'piscina';
import type { Batch } from './threads/protocol';
import { BatchRunner } from './worker/batch-runner';

let runner: BatchRunner | undefined;

export default async function runBatch(batch: Batch): Promise<unknown> {
  runner ??= new BatchRunner(batch.setup!);
  const report = await runner.runBatch(batch);
  return move({ [transferableSymbol]: [report.numbers.buffer], [valueSymbol]: report });
}
