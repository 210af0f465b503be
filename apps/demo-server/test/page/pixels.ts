import type { Page } from 'playwright-core';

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
