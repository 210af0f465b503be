import { once } from 'node:events';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { describeWithChromium, launchChromium } from '../testing/chromium';

const PROGRAM = `
  import { EntityPathfinder, mobPreset } from '@mobwise/nav-core';
  import { VoxelWorld } from '@mobwise/world-core';

  const world = new VoxelWorld();
  world.fill({ x: 0, y: 0, z: 0 }, { x: 20, y: 0, z: 0 }, 'stone');
  const request = { world, start: { x: 0.5, y: 1, z: 0.5 }, goal: { x: 20.5, y: 1, z: 0.5 }, ...mobPreset('zombie') };
  const open = new EntityPathfinder().findPath(request);
  world.fill({ x: 10, y: 1, z: 0 }, { x: 10, y: 2, z: 0 }, 'stone');
  const walled = new EntityPathfinder().findPath(request);
  document.title = [typeof SharedArrayBuffer, open.nodes.length, walled.stop].join(' ');
`;

describeWithChromium('nav-core in an ordinary page', () => {
  it('plans, and sees edits, with no shared memory', async () => {
    const bundle = await build({
      stdin: { contents: PROGRAM, resolveDir: import.meta.dirname },
      bundle: true,
      platform: 'browser',
      write: false,
    });
    const server = createServer((_, response) => {
      response.setHeader('content-type', 'text/html; charset=utf-8');
      response.end(`<script>${bundle.outputFiles[0].text}</script>`);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const browser = await launchChromium();
    onTestFinished(async () => {
      await browser.close();
      server.close();
    });

    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    expect(await page.title()).toBe('undefined 21 FRONTIER_EXHAUSTED');
  });
});
