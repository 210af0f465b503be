// Fails if the given vitest JSON report has skipped tests, apart from those that need a shared folder which is absent.
import { existsSync, readFileSync } from 'node:fs';
import { conclude } from '../run';
import { NEEDS_SHARED, SHARED_FOLDER } from '../testing/shared-folder';

interface Report {
  readonly testResults: readonly { readonly assertionResults: readonly { fullName: string; status: string }[] }[];
}

const report: Report = JSON.parse(readFileSync(process.argv[2]!, 'utf8'));
const skipped = report.testResults
  .flatMap((file) => file.assertionResults)
  .filter(({ status }) => status !== 'passed' && status !== 'failed')
  .filter(({ fullName }) => existsSync(SHARED_FOLDER) || !fullName.endsWith(NEEDS_SHARED));
conclude(
  skipped.map(({ fullName }) => `Skipped: ${fullName}`),
  'No test that could run was skipped.',
);
