// The script that each worker thread runs.
import type { Batch, Report } from './threads/protocol';
import { BatchRunner } from './worker/batch-runner';

let runner: BatchRunner | undefined;

export default function runBatch(batch: Batch): Promise<Report> {
  runner ??= new BatchRunner(batch.setup!);
  return runner.runBatch(batch);
}
