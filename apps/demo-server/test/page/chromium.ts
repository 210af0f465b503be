import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { describe, it } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.MOBWISE_CHROMIUM ?? onPath.find((path) => existsSync(path));

export function describeWithChromium(name: string, define: () => void): void {
  if (executablePath !== undefined) {
    describe(name, define);
    return;
  }
  console.warn(`Skipped "${name}": no Chromium on the PATH (install it, or set MOBWISE_CHROMIUM).`);
  it.skip(`${name} (needs Chromium)`);
}

/** It draws in software, so that the picture is the same with or without a graphics card. */
export function launchChromium() {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  return chromium.launch({ executablePath, args });
}

/** What is on screen in a rectangle, as [red, green, blue] for each pixel. */
export async function pixelsOf(page: Page, clip: { x: number; y: number; width: number; height: number }) {
  const png = [...(await page.screenshot({ clip }))];
  const rgba = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height).data.join();
  }, png);
  const channels = rgba.split(',').map(Number);
  return Array.from({ length: channels.length / 4 }, (_, pixel) => channels.slice(pixel * 4, pixel * 4 + 3));
}
