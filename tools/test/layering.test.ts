import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { layeringProblems } from '../layering';

function problemsOf(folder, source, ...dependencies) {
  const root = mkdtempSync(join(tmpdir(), 'mobwise-layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, folder, 'src'), { recursive: true });
  const manifest = {
    name: `@mobwise/${basename(folder)}`,
    dependencies: Object.fromEntries(dependencies.map((name) => [name, '*'])),
  };
  writeFileSync(join(root, folder, 'package.json'), JSON.stringify(manifest));
  for (const [name, text] of Object.entries(typeof source === 'string' ? { 'index.ts': source } : source)) {
    const file = join(root, folder, 'src', name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return layeringProblems(root);
}

it('accepts an import from a lower layer, through its internal entry too', () => {
  expect(problemsOf('packages/nav-core', "import '@mobwise/world-core/internal';", '@mobwise/world-core')).toEqual([]);
});

it.each([
  [
    'packages/world-core',
    "import type { Goal } from '@mobwise/nav-core';",
    ['@mobwise/nav-core'],
    'may not depend on nav-core',
  ],
  ['packages/nav-core', "await import('@mobwise/nav-async');", ['@mobwise/nav-async'], 'may not depend on nav-async'],
  ['packages/newcomer', "import '@mobwise/world-core';", ['@mobwise/world-core'], 'may not depend on world-core'],
  ['packages/nav-core', "export * from '../../world-core/src/index';", [], 'reaches outside'],
  ['packages/mob-physics', "import 'fs';", [], 'built-ins'],
  ['apps/demo-server', "import '@mobwise/nav-core/internal';", ['@mobwise/nav-core'], 'internal entry'],
  [
    'packages/mobs',
    "import '@mobwise/world-adapters';",
    ['@mobwise/world-adapters'],
    'may not depend on world-adapters',
  ],
  ['packages/world-adapters', "import 'minecraft-data';", [], 'not among its dependencies'],
  ['packages/nav-metrics', 'export {};', ['piscina'], 'never imports it'],
])('refuses in %s: %s', (folder, source, dependencies, cause) => {
  expect(problemsOf(folder, source, ...dependencies)).toEqual([expect.stringContaining(cause)]);
});

it.each([
  [
    'two folders',
    { 'a/one.ts': "import '../b/two';", 'b/two.ts': '', 'b/deep/three.ts': "import '../../a/one';" },
    'a/ -> b/ -> a/',
  ],
  [
    'types alone',
    { 'a/one.ts': "import type { B } from '../b/two';", 'b/two.ts': "export type { A } from '../a/one';" },
    'a/ -> b/ -> a/',
  ],
  [
    'files at the top',
    { 'a.ts': "import './b';", 'b.ts': "import './c';", 'c.ts': "import './a';" },
    'a -> b -> c -> a',
  ],
])('refuses a cycle between %s', (_, files, ring) => {
  expect(problemsOf('packages/nav-core', files)).toEqual([expect.stringContaining(ring)]);
});

it('accepts a cycle within a folder, two ways to one folder, and a file named like a folder', () => {
  const files = {
    'cli.ts': "import './run'; import './cli/one';",
    'run.ts': "import './cli/two';",
    'cli/one.ts': "import './two';",
    'cli/two.ts': "import './one';",
  };
  expect(problemsOf('packages/nav-core', files)).toEqual([]);
});
