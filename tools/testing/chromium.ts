import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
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
export function launchChromium(): Promise<Browser> {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  return chromium.launch({ executablePath, args });
}
