import { startServer } from '@mobwise/demo-server';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { describeWithChromium, launchChromium } from '../../../../tools/testing/chromium';
import { describeShared, sharedPath } from '../../../../tools/testing/shared';
import { pixelsOf } from './pixels';

const PATIENCE = { timeout: 90_000, interval: 200 };
const VIEWPORT = { width: 560, height: 320 };
/** What villages' walls and roofs are made of. A tree's trunk stands upright. */
const BUILDING = /planks|_stairs|_slab|cobblestone|_log\[axis=[xz]/;

const isGuardBlue = ([red, green, blue]: number[]) => blue > 230 && red < 70 && green > 140 && green < 190;

/** Clicks all over the picture with the Intruder tool, and returns the places in the world that the clicks hit. */
function placesOnScreen(page: Page) {
  return page.evaluate(() => {
    const places = [];
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = (text) => places.push(JSON.parse(text).to);
    for (let clientX = 10; clientX < innerWidth; clientX += 25) {
      for (let clientY = 10; clientY < innerHeight; clientY += 25) {
        for (const type of ['pointerdown', 'pointerup']) {
          document
            .querySelector('canvas')
            .dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerId: 1, bubbles: true }));
        }
      }
    }
    WebSocket.prototype.send = send;
    return places;
  });
}

describeShared('the first view of a save', () => {
  describeWithChromium('in Chromium', () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());

    it.each(['1.18.2-village-bontech', '1.21.11-village-siegestopper', '26.2-village-modded-archblocks'])(
      'has buildings and guards in it, for %s',
      async (save) => {
        const server = await startServer({ world: sharedPath('data/anvil', save), clock: 'manual', parallelism: 0 });
        // The guards set off and then stand still, which spares drawing them again and again.
        for (let tick = 0; tick < 5; tick++) server.beat();
        await server.command('/pause', () => {});
        const clock = setInterval(server.beat, 50);
        const page = await browser.newPage({ viewport: VIEWPORT });
        onTestFinished(async () => {
          clearInterval(clock);
          await Promise.all([page.close(), server.close()]);
        });
        await page.goto(`${server.url}/?radius=64`);
        await page.getByRole('button', { name: 'Intruder', exact: true }).click();

        const bluePixels = async () =>
          (await pixelsOf(page, { x: 0, y: 90, width: 560, height: 170 })).filter(isGuardBlue).length;
        // A pin has about 90.
        await expect.poll(bluePixels, PATIENCE).toBeGreaterThan(200);
        const roofs = async () =>
          (await placesOnScreen(page)).filter(({ x, y, z }) =>
            BUILDING.test(server.world.getBlock({ x, y: y - 0.1, z }) ?? ''),
          );
        await expect.poll(async () => (await roofs()).length, PATIENCE).toBeGreaterThan(5);
      },
    );
  });
});
