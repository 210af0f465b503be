// Compiles and runs every code sample in the README files and the docs, against the built packages.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { conclude, failuresOf, run } from '../run';
import { asModule, samplesIn } from '../samples';
import { ROOT, workspacePackages } from '../workspace';

/** Inside `tools`, which depends on everything that a sample may import. */
const scratch = join(ROOT, 'tools', '.samples');
const pages = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).map((page) => `docs/${page}`),
  ...workspacePackages().map(({ group, id }) => `${group}/${id}/README.md`),
].filter((page) => page.endsWith('.md') && existsSync(join(ROOT, page)));

rmSync(scratch, { recursive: true, force: true });
const folders = pages.flatMap((page) =>
  samplesIn(join(ROOT, page)).map((sample) => {
    const folder = join(scratch, `${page.replaceAll('/', '_')}_line_${sample.line}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `sample.${sample.language}`), sample.code);
    writeFileSync(join(folder, 'run.mjs'), asModule(sample));
    return folder;
  }),
);

const compilerOptions = {
  noEmit: true,
  module: 'NodeNext',
  target: 'ES2023',
  lib: ['ESNext'],
  types: ['node'],
  skipLibCheck: true,
  moduleDetection: 'force',
};
const projects = {
  ts: { ...compilerOptions, strict: true },
  js: { ...compilerOptions, allowJs: true, checkJs: true, maxNodeModuleJsDepth: 0 },
};
const problems = await failuresOf([
  ...Object.entries(projects).map(([language, options]) => () => {
    const project = join(scratch, `tsconfig.${language}.json`);
    writeFileSync(project, JSON.stringify({ compilerOptions: options, include: [`*/sample.${language}`] }));
    return run(ROOT, ['node_modules/.bin/tsc', '--project', project]);
  }),
  ...folders.map((folder) => () => run(folder, ['node', 'run.mjs'])),
]);
if (problems.length === 0) rmSync(scratch, { recursive: true });
conclude(problems, `All ${folders.length} code samples compile and run.`);
