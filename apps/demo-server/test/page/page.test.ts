import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type DemoServer, startServer } from '@mobwise/demo-server';
import type { RouteNode } from '@mobwise/protocol';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import { describeWithChromium, launchChromium } from '../../../../tools/testing/chromium';
import { serve, stillGame } from '../net/harness';
import { pixelsOf } from './pixels';

const PATIENCE = { timeout: 90_000, interval: 100 };
const MARKUP = '<img src=x onerror=alert(1)>';
const VIEWPORT = { width: 1120, height: 640 };
/** The camera looks straight down on the town's south street, through a lens of 38 degrees. */
const CAMERA = { x: 0.5, y: 64, z: 24.5, distance: 60 };
const PIXELS_PER_BLOCK = VIEWPORT.height / (2 * CAMERA.distance * Math.tan((19 * Math.PI) / 180));
const WALL_Z = 24;
/** One guard who paces that street, and is too short-sighted to be drawn off it by the intruder. */
const CONFIG = {
  mobs: { guard: { sight: 0 } },
  posts: { north: [0, 64, 14], south: [0, 64, 34] },
  guards: [{ name: MARKUP, posts: ['north', 'south'] }],
};

function onScreen({ x, z }: { x: number; z: number }): [number, number] {
  return [
    VIEWPORT.width / 2 + (x - CAMERA.x) * PIXELS_PER_BLOCK,
    VIEWPORT.height / 2 + (z - CAMERA.z) * PIXELS_PER_BLOCK,
  ];
}

const isGuardBlue = ([red, green, blue]: number[]) => blue > 190 && red < 90 && green > 110;
const isBrickRed = ([red, green, blue]: number[]) => red > green * 1.5 && red > blue * 1.7;
const crossesWall = ({ x, y, z }: RouteNode) => Math.floor(z) === WALL_Z && Math.abs(Math.floor(x)) <= 2 && y < 67;

// The steps share one page and run in order, since drawing in software makes each load costly.
describeWithChromium('the page, in Chromium', () => {
  const folder = mkdtempSync(join(tmpdir(), 'mobwise-page-'));
  const problems: string[] = [];
  let server: DemoServer;
  let clock: NodeJS.Timeout;
  let browser: Browser;
  let page: Page;
  /** The guard's route, as the page was last told it. */
  let route: RouteNode[] = [];

  const guard = () => server.entities().find(({ type }) => type === 'guard')!;
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const shareAround = async (at: { x: number; z: number }, half: number, test: (pixel: number[]) => boolean) => {
    const [x, y] = onScreen(at);
    const pixels = await pixelsOf(page, { x: x - half, y: y - half, width: half * 2, height: half * 2 });
    return pixels.filter(test).length / pixels.length;
  };
  /** Leaves the game paused, with the guard just there. */
  const stepUntil = async (test: (z: number) => boolean) => {
    await vi.waitUntil(
      async () => {
        await server.command('/step', () => {});
        return test(guard().position.z);
      },
      { ...PATIENCE, interval: 1 },
    );
  };

  beforeAll(async () => {
    writeFileSync(join(folder, 'config.json'), JSON.stringify(CONFIG));
    server = await startServer({
      config: join(folder, 'config.json'),
      clock: 'manual',
      parallelism: 1,
      token: 'secret',
    });
    clock = setInterval(server.beat, 50);
    browser = await launchChromium();
    page = await browser.newPage({ viewport: VIEWPORT });
    page.setDefaultTimeout(PATIENCE.timeout);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on(
      'request',
      (request) => new URL(request.url()).host !== new URL(server.url).host && problems.push(request.url()),
    );
    page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => {
        if (typeof payload !== 'string' || !payload.startsWith('{"type":"routes"')) return;
        route = JSON.parse(payload).routes.find(({ id }) => id === guard().id)?.nodes ?? route;
      }),
    );
    const { x, y, z, distance } = CAMERA;
    await page.goto(`${server.url}&view=top&radius=64&at=${x},${y},${z}&distance=${distance}`);
  });

  afterEach(() => expect(problems.splice(0)).toEqual([]));

  afterAll(async () => {
    await browser?.close();
    clearInterval(clock);
    await server?.close();
    rmSync(folder, { recursive: true });
  });

  it('draws terrain, and takes the token out of the address bar', async () => {
    const isGrass = ([red, green, blue]: number[]) => green > red * 1.2 && green > blue * 1.5;
    await expect.poll(() => shareAround(CAMERA, 200, isGrass), PATIENCE).toBeGreaterThan(0.03);
    expect(page.url()).not.toContain('secret');
  });

  it('draws a guard where it is as it moves', async () => {
    await stepUntil((z) => z > 32);
    const before = { ...guard().position };
    await expect.poll(() => shareAround(before, 12, isGuardBlue), PATIENCE).toBeGreaterThan(0.15);
    await stepUntil((z) => z < 16);
    await expect.poll(() => shareAround(guard().position, 12, isGuardBlue), PATIENCE).toBeGreaterThan(0.15);
    expect(await shareAround(before, 12, isGuardBlue)).toBe(0);
  });

  it('explains a guard that is clicked, with its name as text', async () => {
    await page.mouse.click(...onScreen(guard().position));
    const card = page.getByRole('region', { name: 'Inspector' });
    expect(await card.getByRole('heading', { level: 2 }).textContent()).toContain(MARKUP);
    expect(await card.textContent()).toMatch(/Patrolling.*Blackboard/);
  });

  it('walls off the patrol with a drag, and sees it rerouted', async () => {
    await stepUntil((z) => z > 17);
    await vi.waitUntil(() => route.at(-1)!.z > 34 && route.some(crossesWall), PATIENCE);
    expect(await shareAround({ x: 1.5, z: CAMERA.z }, 5, isBrickRed)).toBe(0);

    await press('Build');
    await page.mouse.move(...onScreen({ x: -1.5, z: CAMERA.z }));
    await page.mouse.down();
    await page.mouse.move(...onScreen({ x: 2.5, z: CAMERA.z }));
    await page.mouse.up();
    await press('Inspect');
    await expect.poll(() => shareAround({ x: 1.5, z: CAMERA.z }, 5, isBrickRed), PATIENCE).toBeGreaterThan(0.5);
    expect(server.world.getBlock({ x: -2, y: 66, z: WALL_Z })).toBe('minecraft:bricks');

    await press('Resume');
    await vi.waitUntil(() => route.at(-1)!.z > 34 && !route.some(crossesWall), PATIENCE);
    await stepUntil((z) => z > 33);
  });

  it('plans between two clicks', async () => {
    await press('Route');
    for (const z of [18.5, 30.5]) await page.mouse.click(...onScreen({ x: 0.5, z }));
    expect(await page.getByRole('region', { name: 'Search' }).textContent()).toMatch(/Route found.*REACHED.*walk \d+/);
  });

  it('breaks a block, and sends and steers the intruder', async () => {
    await press('Break');
    await page.mouse.click(...onScreen({ x: 0.5, z: CAMERA.z }));
    await expect.poll(() => server.world.getBlock({ x: 0, y: 66, z: WALL_Z }), PATIENCE).toBe('minecraft:air');

    const intruder = server.entities().find(({ type }) => type === 'intruder')!;
    const { position } = intruder;
    await press('Intruder');
    await page.mouse.click(...onScreen({ x: 0.5, z: 20.5 }));
    await stepUntil(() => Math.hypot(position.x - 0.5, position.z - 20.5) < 0.6 && intruder.activity === 'idle');
    const startX = position.x;
    await page.keyboard.down('w');
    await vi.waitUntil(() => intruder.activity === 'travel', PATIENCE);
    await stepUntil(() => position.z < 18.5);
    await page.keyboard.up('w');
    expect(position.x).toBeCloseTo(startX, 0);
  });

  it('runs /nav shed, and shows a bad command as text', async () => {
    await press('Resume');
    await press('shed');
    const log = page.getByRole('log');
    await expect.poll(() => log.textContent(), PATIENCE).toMatch(/were shed.*PathResult\.SHED: yes.*FOUND/);
    expect(await log.textContent()).not.toContain('NO');

    await page.getByRole('textbox', { name: 'Command' }).fill(`/${MARKUP}`);
    await page.keyboard.press('Enter');
    expect(await log.locator('.error').textContent()).toContain('<img');
    expect(await page.locator('img').count()).toBe(0);
  });

  it('says that the connection is lost, reconnects, and follows the loading of another world', async () => {
    clearInterval(clock);
    await server.close();
    await page.getByText('Connection lost').waitFor();

    const pageFolder = fileURLToPath(new URL('../../dist/page', import.meta.url));
    const network = await serve(undefined, { port: Number(new URL(server.url).port), token: 'secret', pageFolder });
    network.progress({ stage: 'Reading chunks', fraction: 0.42 });
    await page.getByText('Reading chunks: 42%').waitFor();
    const game = stillGame();
    game.scene.name = MARKUP;
    network.attach(game);
    await page.getByRole('region', { name: 'Summary' }).getByText(MARKUP).waitFor();
    expect(await page.getByText('Loading the world').isVisible()).toBe(false);
    expect(await page.locator('img').count()).toBe(0);
    // The browser itself reports each attempt made while the server was away.
    expect(problems.splice(0).filter((problem) => !problem.startsWith('WebSocket connection to'))).toEqual([]);
  });
});
