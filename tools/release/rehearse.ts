// Releases a copy of the working tree to a throwaway registry, and then uses the result as a stranger would.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { conclude, failuresOf, run } from '../run';
import { asCommonJs, asModule, samplesIn } from '../samples';
import { publishedPackages, ROOT, type WorkspacePackage } from '../workspace';
import { useAlias } from './alias';
import { startRegistry } from './registry';
import { watchDemo } from './watch-demo';

const NAV_CORE_MAX_BYTES = 2_000_000;
const NPM_INSTALL = ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline'];
/** What GitHub Actions tells a workflow about its repository. */
const WORKFLOW = { GITHUB_SERVER_URL: 'https://git.invalid', GITHUB_REPOSITORY: 'fork/mobwise' };

const scratch = mkdtempSync(join(tmpdir(), 'mobwise-release-'));
const PACKED = join(scratch, 'packed libraries');
const registry = await startRegistry(join(scratch, 'registry'));

/** The files that git tracks or would track, as a repository of their own. */
async function copyRepository(name: string): Promise<string> {
  const copy = join(scratch, name);
  const files = (await run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])).split('\0');
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(copy, file));
  await run(copy, ['git', 'init', '--quiet', '--initial-branch=main']);
  await run(copy, ['git', 'config', 'user.name', 'Mobwise']);
  await run(copy, ['git', 'config', 'user.email', 'release@mobwise.invalid']);
  await run(copy, ['git', 'add', '--all']);
  await run(copy, ['git', 'commit', '--quiet', '--message', 'Rehearsal']);
  return copy;
}

/** Runs the release's own commands in a copy, which takes its builds from the checkout's cache. */
async function publish(): Promise<void> {
  const copy = await copyRepository('repository');
  registry.writeNpmrc(copy);
  await run(copy, ['pnpm', 'install', '--frozen-lockfile', '--prefer-offline', '--ignore-scripts']);
  const cache = { TURBO_CACHE_DIR: join(ROOT, '.turbo', 'cache') };
  await run(copy, ['pnpm', 'pack:libraries', PACKED], cache);
  await run(copy, ['pnpm', 'release'], { ...cache, ...WORKFLOW });

  // Versioning comes last here, since new versions would miss that cache. There must be a changeset to apply.
  writeFileSync(join(copy, '.changeset', 'rehearsal.md'), '---\n"@mobwise/world-core": patch\n---\n\nA rehearsal.\n');
  await run(copy, ['pnpm', 'release:version']);
  const versions = new Set(publishedPackages(copy).map(({ manifest }) => manifest.version));
  if (versions.size > 1 || versions.has(publishedPackages()[0]!.manifest.version)) {
    throw new Error(`The packages should share one new version, but have ${[...versions].join(', ')}`);
  }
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

async function runExample({ folder: source, manifest: { name } }: WorkspacePackage, folder: string): Promise<void> {
  const [example] = samplesIn(join(source, 'README.md'));
  if (example === undefined) throw new Error(`The README of ${name} has no example`);
  writeFileSync(join(folder, 'example.mjs'), asModule(example));
  writeFileSync(join(folder, 'example.cjs'), asCommonJs(example));
  await run(folder, ['node', 'example.mjs']);
  await run(folder, ['node', 'example.cjs']);
}

async function useLibrary(library: WorkspacePackage, folder = newProject(library.id)): Promise<void> {
  const { name } = library.manifest;
  await run(folder, [...NPM_INSTALL, name]);
  await run(folder, ['node', '--input-type=module', '--eval', `import '${name}'`]);
  await run(folder, ['node', '--eval', `require('${name}')`]);
  const bytes = bytesIn(join(folder, 'node_modules'));
  if (library.id === 'nav-core' && bytes >= NAV_CORE_MAX_BYTES) throw new Error(`nav-core installs ${bytes} bytes`);
  const { repository } = JSON.parse(readFileSync(join(folder, 'node_modules', name, 'package.json'), 'utf8'));
  if (!repository?.url.includes(WORKFLOW.GITHUB_REPOSITORY)) throw new Error(`${name} names no repository`);

  await runExample(library, folder);
  console.log(`${name}: installs ${(bytes / 1e6).toFixed(2)} MB, and its example runs by import and by require`);
}

/** nav-system needs most of its siblings, and a worker's file. */
async function usePacked(): Promise<void> {
  const folder = newProject('from-tarballs');
  const library = publishedPackages().find(({ id }) => id === 'nav-system')!;
  await run(folder, [...NPM_INSTALL, join(PACKED, `${library.id}.tgz`)]);
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  const ours = Object.keys(packages).filter((path) => path.includes('@mobwise/'));
  const fetched = ours.filter((path) => !packages[path].resolved.startsWith('file:'));
  if (fetched.length > 0) throw new Error(`The packed libraries need a registry for ${fetched.join(', ')}`);
  await runExample(library, folder);
  console.log('The packed libraries install with no registry');
}

/** These share one project, because each needs mineflayer, whose game data takes 500 MB to unpack. */
async function useBotLibraries(libraries: readonly WorkspacePackage[]): Promise<void> {
  const folder = newProject('bots');
  for (const library of libraries) await useLibrary(library, folder);
  await useAlias(folder, NPM_INSTALL);
}

async function useDemo(name: string, install: readonly string[]): Promise<void> {
  const folder = newProject(name);
  await run(folder, install);
  await watchDemo(folder);
  console.log(`mobwise-demo, ${name}: guards move`);
}

async function publishAndUse(): Promise<void> {
  await publish();
  const libraries = publishedPackages().filter(({ group }) => group === 'packages');
  const isForBots = ({ id }: WorkspacePackage): boolean => id.startsWith('mineflayer');
  const problems = await failuresOf([
    () => useBotLibraries(libraries.filter(isForBots)),
    () => useDemo('from-npm', [...NPM_INSTALL, '@mobwise/demo-server']),
    () => useDemo('from-pnpm', ['pnpm', 'add', '--prefer-offline', '@mobwise/demo-server']),
    usePacked,
    ...libraries.filter((each) => !isForBots(each)).map((each) => () => useLibrary(each)),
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
