// Packs each published package, and has publint and are-the-types-wrong look at what a user would get.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { conclude, failuresOf, run } from '../run';
import { publishedPackages, ROOT } from '../workspace';

const tools = join(ROOT, 'tools');
const scratch = mkdtempSync(join(tmpdir(), 'mobwise-pack-'));

const problems = await failuresOf(
  publishedPackages().map(({ id, folder }) => async () => {
    const tarball = join(scratch, `${id}.tgz`);
    await run(folder, ['pnpm', 'pack', '--out', tarball]);
    await run(tools, ['node_modules/.bin/publint', '--strict', tarball]);
    // The worker is a file for a thread to load, and has nothing to import.
    await run(tools, ['node_modules/.bin/attw', tarball, '--profile', 'node16', '--exclude-entrypoints', 'worker']);
  }),
);
rmSync(scratch, { recursive: true });
conclude(problems, 'publint and are-the-types-wrong accept every package.');
