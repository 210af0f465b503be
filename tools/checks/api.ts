// Compares each published entry's types with its report under `api/`. With --update, rewrites the reports.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Extractor, ExtractorConfig, type ExtractorLogLevel } from '@microsoft/api-extractor';
import { conclude } from '../run';
import { publishedPackages, ROOT, type WorkspacePackage } from '../workspace';

const UNRELEASED_ENTRIES = ['./internal', './worker', './package.json'];
const updates = process.argv.includes('--update');
const scratch = mkdtempSync(join(tmpdir(), 'mobwise-api-'));
const silent = { default: { logLevel: 'none' as ExtractorLogLevel, addToApiReportFile: false } };

function reportProblems({ id, folder }: WorkspacePackage, entry: string): string[] {
  const name = entry === '.' ? id : `${id}.${entry.slice(2)}`;
  const types = join(folder, 'dist', `${entry === '.' ? 'index' : entry}.d.ts`);
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { extends: join(ROOT, 'tsconfig.base.json'), files: [types] } },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: name,
        reportFolder: join(ROOT, 'api'),
        reportTempFolder: scratch,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
  const { apiReportChanged } = Extractor.invoke(config, {
    localBuild: updates,
    messageCallback: (message) => {
      message.handled = true;
    },
  });
  return apiReportChanged && !updates
    ? [`api/${name}.api.md is out of date. If that is meant, run pnpm check:api --update and add a changeset.`]
    : [];
}

mkdirSync(join(ROOT, 'api'), { recursive: true });
const problems = publishedPackages().flatMap((each) =>
  Object.keys(each.manifest.exports ?? {})
    .filter((entry) => !UNRELEASED_ENTRIES.includes(entry))
    .flatMap((entry) => reportProblems(each, entry)),
);
rmSync(scratch, { recursive: true });
conclude(problems, updates ? 'The API reports are written.' : 'The public API is as reported.');
