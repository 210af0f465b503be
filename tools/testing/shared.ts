import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, it } from 'vitest';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const folder = resolve(repository, process.env.MOBWISE_SHARED ?? '../shared');

/** A path inside the folder of real saves, courses and workloads, which is not part of the repository. */
export function sharedPath(...parts: string[]): string {
  return join(folder, ...parts);
}

/** A suite that needs the shared folder. Without it, `define` is not called and the suite says that it was skipped. */
export function describeShared(name: string, define: () => void): void {
  if (existsSync(folder)) {
    describe(name, define);
    return;
  }
  console.warn(`Skipped "${name}": no shared folder at ${folder} (set MOBWISE_SHARED).`);
  it.skip(`${name} (needs the shared folder)`);
}
