import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'tsup';
import { describe, expect, it, onTestFinished } from 'vitest';

const here = fileURLToPath(new URL('..', import.meta.url));

async function node(args: string[], cwd = here) {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd, timeout: 100_000 });
  expect(stderr).toBe('');
  return stdout.trim();
}

const IMPORTS = `import { AsyncEntityPathfindingService } from '@mobwise/nav-async';
  import { VoxelWorld } from '@mobwise/world-core';`;
const REQUIRES = IMPORTS.replaceAll(/import (.*) from (.*);/g, 'const $1 = require($2);');

const scene = (options = '') => `
  const paths = new AsyncEntityPathfindingService({ parallelism: 2, ${options} });
  function request(size = 9) {
    const world = new VoxelWorld();
    world.fill({ x: 0, y: 0, z: 0 }, { x: size, y: 0, z: size }, 'stone');
    return { world, start: { x: 0.5, y: 1, z: 0.5 }, goal: { x: 8.5, y: 1, z: 8.5 }, box: { width: 0.6, height: 1.95 } };
  }`;

/** Never closes the pool, and leaves it idle between two searches. */
const SEARCH_TWICE = `
  const search = () => paths.submit(request()).then((result) => console.log(result.error ?? result.status));
  search().then(() => setTimeout(search, 20));`;

describe('a process', () => {
  it.each([
    ['ESM', ['--input-type=module', '-e', IMPORTS + scene() + SEARCH_TWICE]],
    ['CommonJS', ['--max-old-space-size=512', '--input-type', 'commonjs', '--eval', REQUIRES + scene() + SEARCH_TWICE]],
  ])('in %s finds the worker, lives while the pool is busy, and exits when it is idle', async (_, args) => {
    expect(await node(args)).toBe('FOUND\nFOUND');
  });

  it('exits if the pool is never used', async () => {
    expect(await node(['-e', `${REQUIRES + scene()} console.log('made');`])).toBe('made');
  });

  it('can give an ESM world to the CommonJS pool, and be shed the same result by it', async () => {
    const program = `import { VoxelWorld } from '@mobwise/world-core';
      import { PathResult } from '@mobwise/nav-core';
      import { createRequire } from 'node:module';
      const { AsyncEntityPathfindingService } = createRequire(process.cwd() + '/')('@mobwise/nav-async');
      ${scene('queueCapacity: 0')}
      const results = await Promise.all([1, 2, 3].map(() => paths.submit(request())));
      console.log(results[0].found, results[2] === PathResult.SHED);`;
    expect(await node(['--input-type=module', '-e', program])).toBe('true true');
  });

  it('gets back the memory of worlds that it drops, from every worker', async () => {
    const program = `${IMPORTS + scene()}
      const mebibytes = () => process.memoryUsage.rss() / 2 ** 20;
      async function visit(size) {
        const trip = request(size);
        await Promise.all(Array.from({ length: 50 }, () => paths.submit(trip)));
        return { world: new WeakRef(trip.world), held: trip.world.memoryBytes / 2 ** 20 };
      }
      async function collect() {
        for (let pass = 0; pass < 2; pass++) {
          await new Promise((resolve) => setTimeout(resolve, 20));
          gc();
        }
      }
      await visit(9);
      const before = mebibytes();
      let made = 0, kept = 0;
      while (made < 250) {
        const { world, held } = await visit(1500);
        await collect();
        made += held;
        kept += Number(world.deref() !== undefined);
      }
      console.log(kept, mebibytes() - before < made / 2);`;
    expect(await node(['--expose-gc', '--input-type=module', '-e', program])).toBe('0 true');
  });

  it('runs from a bundle that names its own build of the worker', async () => {
    const [sources, outDir] = [
      await mkdtemp(join(here, 'node_modules/.bundle-')),
      await mkdtemp(join(tmpdir(), 'bundle-')),
    ];
    onTestFinished(async () => void (await Promise.all([sources, outDir].map((it) => rm(it, { recursive: true })))));
    const [main, worker] = [join(sources, 'main.mjs'), join(here, 'dist/worker.js')];
    const program = IMPORTS + scene("workerFile: new URL('./worker.js', import.meta.url)") + SEARCH_TWICE;
    await writeFile(main, program.replace('@mobwise/nav-async', join(here, 'dist/index.js')));
    const piscina = fileURLToPath(new URL('../node_modules/piscina/dist/esm-wrapper.mjs', import.meta.url));
    await build({
      config: false,
      entry: { main, worker },
      outDir,
      format: 'esm',
      silent: true,
      noExternal: [/^@mobwise/],
      outExtension: () => ({ js: '.js' }),
      esbuildOptions: (options) => Object.assign(options, { alias: { piscina }, external: [piscina] }),
    });
    await writeFile(join(outDir, 'package.json'), '{ "type": "module" }');
    expect(await node(['main.js'], outDir)).toBe('FOUND\nFOUND');
  });
});
