// Releases a copy of the working tree to a throwaway registry, and then uses the result as a stranger would.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { conclude, failuresOf, run } from '../run';
import { asCommonJs, asModule, samplesIn } from '../samples';
import { publishedPackages, ROOT, type WorkspacePackage } from '../workspace';
import { startRegistry } from './registry';
import { watchDemo } from './watch-demo';

const NAV_CORE_MAX_BYTES = 2_000_000;
const NPM_INSTALL = ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline'];
const AUTHOR = ['-c', 'user.name=Mobwise', '-c', 'user.email=release@mobwise.invalid'];

const scratch = mkdtempSync(join(tmpdir(), 'mobwise-release-'));
const registry = await startRegistry(join(scratch, 'registry'));

/** The files that git tracks or would track, as a repository of their own. */
async function copyRepository(name: string): Promise<string> {
  const copy = join(scratch, name);
  const files = (await run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])).split('\0');
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(copy, file));
  await run(copy, ['git', 'init', '--quiet', '--initial-branch=main']);
  await run(copy, ['git', 'add', '--all']);
  await run(copy, ['git', ...AUTHOR, 'commit', '--quiet', '--message', 'Rehearsal']);
  return copy;
}

async function publish(): Promise<void> {
  const copy = await copyRepository('repository');
  registry.writeNpmrc(copy);
  // Just after a release there is no changeset, and there must be something to version.
  writeFileSync(join(copy, '.changeset', 'rehearsal.md'), '---\n"@mobwise/world-core": patch\n---\n\nA rehearsal.\n');
  await run(copy, ['pnpm', 'install', '--frozen-lockfile', '--prefer-offline', '--ignore-scripts']);
  await run(copy, ['pnpm', 'release:version']);
  // A new version changes nothing that is built, so this is `pnpm release` with the checkout's own build.
  for (const { group, id, folder } of publishedPackages())
    cpSync(join(folder, 'dist'), join(copy, group, id, 'dist'), { recursive: true });
  await run(copy, ['pnpm', 'exec', 'changeset', 'publish', '--no-git-tag']);
}

function newProject(name: string): string {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  registry.writeNpmrc(folder);
  return folder;
}

function bytesIn(folder: string): number {
  const stats = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => statSync(join(folder, file)));
  return stats.reduce((sum, stat) => sum + (stat.isFile() ? stat.size : 0), 0);
}

async function useLibrary({ id, folder: source, manifest: { name } }: WorkspacePackage): Promise<void> {
  const folder = newProject(id);
  await run(folder, [...NPM_INSTALL, name]);
  await run(folder, ['node', '--input-type=module', '--eval', `import '${name}'`]);
  await run(folder, ['node', '--eval', `require('${name}')`]);
  const bytes = bytesIn(join(folder, 'node_modules'));
  if (id === 'nav-core' && bytes >= NAV_CORE_MAX_BYTES) throw new Error(`nav-core installs ${bytes} bytes`);

  const [example] = samplesIn(join(source, 'README.md'));
  if (example === undefined) throw new Error(`The README of ${name} has no example`);
  writeFileSync(join(folder, 'example.mjs'), asModule(example));
  writeFileSync(join(folder, 'example.cjs'), asCommonJs(example));
  await run(folder, ['node', 'example.mjs']);
  await run(folder, ['node', 'example.cjs']);
  console.log(`${name}: installs ${(bytes / 1e6).toFixed(2)} MB, and its example runs by import and by require`);
}

async function useDemo(name: string, install: readonly string[]): Promise<void> {
  const folder = newProject(name);
  await run(folder, install);
  await watchDemo(folder);
  console.log(`mobwise-demo, ${name}: guards move`);
}

async function publishAndUse(): Promise<void> {
  await publish();
  const problems = await failuresOf([
    () => useDemo('from-npm', [...NPM_INSTALL, '@mobwise/demo-server']),
    () => useDemo('from-pnpm', ['pnpm', 'add', '--prefer-offline', '@mobwise/demo-server']),
    ...publishedPackages().flatMap((each) => (each.group === 'packages' ? [() => useLibrary(each)] : [])),
  ]);
  if (problems.length > 0) throw new Error(problems.join('\n'));
}

try {
  // Installing from git takes longest and needs no registry, so it runs beside all the rest.
  const problems = await failuresOf([
    async () => useDemo('from-git', [...NPM_INSTALL, `git+${pathToFileURL(await copyRepository('clone'))}`]),
    publishAndUse,
  ]);
  conclude(problems, 'The release works from outside the checkout.');
} finally {
  registry.close();
  rmSync(scratch, { recursive: true, force: true });
}
