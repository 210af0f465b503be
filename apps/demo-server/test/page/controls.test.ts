import { type DemoServer, type ServerOptions, startServer } from '@mobwise/demo-server';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeWithChromium, launchChromium } from '../../../../tools/testing/chromium';
import { flatSave, ofType, say } from '../support/demo';
import { pixelsOf } from './pixels';

const PATIENCE = { timeout: 90_000, interval: 100 };
const VIEWPORT = { width: 1120, height: 600 };

// The steps share one page and run in order. The world is a small plain, which is quick to draw in software.
describeWithChromium("the page's controls, in Chromium", () => {
  const errors: string[] = [];
  /** What the page has told the server. */
  const sent = [];
  let world: string;
  let server: DemoServer;
  let clock: NodeJS.Timeout;
  let browser: Browser;
  let page: Page;

  const poll = <T>(read: () => T) => expect.poll(read, PATIENCE);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const region = (name: string) => page.getByRole('region', { name });
  const lastSent = (type: string) => sent.findLast((message) => message.type === type);
  const cameraFrom = ({ x, z }) => Math.hypot(lastSent('subscribe').area.x - x, lastSent('subscribe').area.z - z);
  const drag = async (from: readonly [number, number], to: readonly [number, number], options = {}) => {
    await page.mouse.move(...from);
    await page.mouse.down(options);
    await page.mouse.move(...to);
    await page.mouse.up(options);
  };
  const start = async (options: ServerOptions) => {
    const port = server && Number(new URL(server.url).port);
    clearInterval(clock);
    await server?.close();
    server = await startServer({ world, guards: 2, clock: 'manual', parallelism: 0, port, ...options });
    server.beat();
    await say(server, '/pause');
    clock = setInterval(server.beat, 50);
  };

  beforeAll(async () => {
    world = await flatSave({ chunks: 14, spawn: { x: 56, y: 64, z: 56 } });
    await start({});
    browser = await launchChromium();
    page = await browser.newPage({ viewport: VIEWPORT });
    page.setDefaultTimeout(PATIENCE.timeout);
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(JSON.parse(String(payload)))));
    await page.addInitScript(() => {
      globalThis.WebSocket = class extends WebSocket {
        constructor(url) {
          super(url);
          globalThis.socket = this;
        }
      };
    });
    await page.goto(`${server.url}/?radius=64`);
    await page.getByText(/· [3-9]\d chunks/).waitFor();
  });

  afterAll(async () => {
    await browser?.close();
    clearInterval(clock);
    await server?.close();
    expect(errors).toEqual([]);
  });

  it('sends keys to the world after a list, a button or a command', async () => {
    await page.keyboard.press('3');
    const blocks = page.getByRole('combobox', { name: 'Block' });
    await blocks.focus();
    await page.keyboard.press('w');
    expect(await blocks.inputValue()).toBe('bricks');
    await blocks.focus();
    await page.keyboard.press('Escape');
    expect(await button('Inspect').getAttribute('aria-pressed')).toBe('true');

    await button('metrics').click();
    await page.keyboard.press('Space');
    await page.keyboard.type('//nav help\nw');
    await poll(() => sent.filter(({ type }) => type === 'steer').length).toBeGreaterThanOrEqual(6);
    expect(sent.flatMap(({ text }) => text ?? [])).toEqual(['/nav metrics', '/nav help']);
    expect(sent.some(({ jump }) => jump)).toBe(true);
    expect(await page.getByRole('textbox').inputValue()).toBe('');
  });

  it('breaks a wall with the drag that built it, spares the street, and undoes that', async () => {
    const ends = [
      [480, 330],
      [640, 350],
    ] as const;
    const blocksAt = (y: number) =>
      Array.from({ length: 60 * 60 }, (_, at) => server.world.getBlock({ x: 26 + (at % 60), y, z: 26 + at / 60 }));
    const bricks = () => [64, 65, 66].flatMap(blocksAt).filter((block) => block === 'minecraft:bricks').length;
    const isBrickRed = ([red, green, blue]: number[]) => red > green * 1.5 && red > blue * 1.7;
    await button('Build').click();
    await drag(...ends);
    await poll(bricks).toBeGreaterThan(20);
    const built = bricks();
    await button('Break').click();
    await poll(async () => (await pixelsOf(page, { x: 540, y: 300, width: 40, height: 50 })).some(isBrickRed)).toBe(
      true,
    );
    await drag(...ends);
    await poll(bricks).toBe(0);
    expect(new Set(blocksAt(63))).toEqual(new Set(['minecraft:stone']));
    await page.keyboard.press('Control+z');
    await poll(bricks).toBe(built);
    await button('Undo').click();
    await poll(bricks).toBe(0);
  });

  it("runs a probe again after another's edit", async () => {
    await button('Route').click();
    await page.mouse.click(480, 330);
    await page.mouse.click(640, 350);
    await poll(() => region('Search').textContent()).toContain('Route found');
    const { x, y, z } = lastSent('probe').to;
    const corners = [-2, 2].map((side) => ({ x: x + side, y: y + Math.max(0, 2 * side), z: z + side }));
    server.world.fill(corners[0], corners[1], 'glass');
    await poll(() => region('Search').textContent()).toContain('No complete route');
    server.world.fill(corners[0], corners[1], 'air');
    await page.keyboard.press('Escape');
  });

  it('goes back to a distant guard on Follow, and keeps to it until its card is closed', async () => {
    await region('Summary').getByRole('button', { name: 'patrolling' }).click();
    const name = await region('Inspector').getByRole('heading', { level: 2 }).textContent();
    const { id, position } = ofType(server, 'guard').find((guard) => guard.name === name)!;
    while (cameraFrom(position) < 100) await drag([900, 450], [250, 450], { button: 'right' });
    await poll(() => region('Summary').textContent()).toContain('patrolling0');
    expect(await region('Inspector').textContent()).toMatch(/walk \d+/);

    await button('Follow').click();
    await poll(() => cameraFrom(position)).toBeLessThan(10);
    await page.mouse.click(300, 400);
    expect(lastSent('select').id).toBe(id);
  });

  it('keeps the selection, and text that is selected on the card, through updates and a reconnection', async () => {
    const { id } = lastSent('select');
    await region('Inspector').getByText('controller').dblclick();
    const selections = () => sent.filter(({ type }) => type === 'select').length;
    const before = selections();
    await page.evaluate(() => globalThis.socket.close());
    await poll(selections).toBeGreaterThan(before);
    expect(lastSent('select').id).toBe(id);
    const card = await region('Inspector').textContent();
    for (let tick = 0; tick < 10; tick++) await say(server, '/step');
    await poll(() => region('Inspector').textContent()).not.toBe(card);
    expect(await page.evaluate(() => String(getSelection()).trim())).toBe('controller');

    await region('Inspector').getByRole('button', { name: 'Close' }).click();
    expect(await button('Orbit').getAttribute('aria-pressed')).toBe('true');
    await poll(() => lastSent('select').id).toBe(null);
  });

  it('lifts the cut for a show, and has its labels after a reload', async () => {
    await page.getByRole('slider').fill('65');
    await button('doors').click();
    await poll(() => page.locator('output').textContent()).toBe('off');
    await page.getByText('Cannot open doors', { exact: true }).waitFor();
    await page.reload();
    await page.getByText('Cannot open doors', { exact: true }).waitFor();
    // What the cut takes away takes its labels with it.
    await page.getByRole('slider').fill('65');
    await page.getByText('Cannot open doors', { exact: true }).waitFor({ state: 'hidden' });
  });

  it('goes to the guards of a restarted server, with fresh charts', async () => {
    await say(server, '/step');
    await poll(() => region('Charts').textContent()).toMatch(/tick time[\d.]+ /);
    await start({ at: { x: 190, z: 190 } });
    await poll(() => cameraFrom({ x: 190, z: 190 })).toBeLessThan(30);
    expect(await page.locator('output').textContent()).toBe('off');
    await poll(() => region('Summary').textContent()).toContain('patrolling2');
    expect((await page.locator('polyline').first().getAttribute('points')).split(' ')).toHaveLength(1);
  });

  it('stops the camera above a hill that it is dragged into', async () => {
    const { x, z } = lastSent('subscribe').area;
    server.world.fill({ x: x - 20, y: 64, z: z + 8 }, { x: x + 25, y: 71, z: z + 30 }, 'sand');
    await button('Intruder').click();
    const heightAt = async (clientY: number) => {
      sent.push({ type: 'lead' });
      await page.mouse.click(560, clientY);
      await page.evaluate(() => globalThis.socket.send('{"type":"unprobe"}'));
      await poll(() => sent.at(-1).type).toBe('unprobe');
      return lastSent('lead').to?.y;
    };
    await poll(() => heightAt(440)).toBe(72);
    await page.mouse.wheel(0, -2500);
    await drag([560, 440], [560, 120]);
    // From inside the hill, a click would pass through to the plain.
    await poll(() => heightAt(440)).toBe(72);
  });

  it.each([
    [390, 750],
    [844, 390],
  ])('leaves most of a screen of %i x %i to the world', async (width, height) => {
    await page.setViewportSize({ width, height });
    const shareOfWorld = () =>
      page.evaluate(() => {
        const points = Array.from({ length: 400 }, (_, at) => [
          ((at % 20) + 0.5) / 20,
          (Math.floor(at / 20) + 0.5) / 20,
        ]);
        return (
          points.filter(([x, y]) => document.elementFromPoint(x * innerWidth, y * innerHeight).tagName === 'CANVAS')
            .length / 400
        );
      });
    expect(await shareOfWorld()).toBeGreaterThan(0.75);
    for (const tab of ['Mobs', 'View', 'Commands', 'Charts']) {
      await button(tab).click();
      expect(await shareOfWorld()).toBeGreaterThan(0.5);
    }
    expect(await region('Charts').isVisible()).toBe(true);
    await button('Charts').click();
  });

  it('asks for the new address when the server wants a token', async () => {
    await start({ token: 'secret' });
    await page.getByText('Open the new address').waitFor();
  });
});
