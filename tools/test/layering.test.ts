import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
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
  writeFileSync(join(root, folder, 'src', 'index.ts'), source);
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
  ['packages/world-adapters', "import 'minecraft-data';", [], 'not among its dependencies'],
  ['packages/nav-metrics', 'export {};', ['piscina'], 'never imports it'],
])('refuses in %s: %s', (folder, source, dependencies, cause) => {
  expect(problemsOf(folder, source, ...dependencies)).toEqual([expect.stringContaining(cause)]);
});
