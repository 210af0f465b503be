import type { Page } from 'playwright-core';

/** What is on screen in a rectangle, as [red, green, blue] for each pixel. */
export async function pixelsOf(page: Page, clip: { x: number; y: number; width: number; height: number }) {
  // The browser decodes the picture. It crosses both ways as base 64, which is far quicker than an array.
  const png = (await page.screenshot({ clip })).toString('base64');
  const decoded = await page.evaluate(async (text) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
    context.drawImage(image, 0, 0);
    return btoa(
      Array.from(context.getImageData(0, 0, image.width, image.height).data, (byte) => String.fromCharCode(byte)).join(
        '',
      ),
    );
  }, png);
  const rgba = Buffer.from(decoded, 'base64');
  return Array.from({ length: rgba.length / 4 }, (_, pixel) => [...rgba.subarray(pixel * 4, pixel * 4 + 3)]);
}
