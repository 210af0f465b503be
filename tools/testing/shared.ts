import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';
import { NEEDS_SHARED, SHARED_FOLDER } from './shared-folder';

export function sharedPath(...parts: string[]): string {
  return join(SHARED_FOLDER, ...parts);
}

/** A suite that needs the shared folder. Without it, `define` is not called and the suite says that it was skipped. */
export function describeShared(name: string, define: () => void): void {
  if (existsSync(SHARED_FOLDER)) {
    describe(name, define);
    return;
  }
  console.warn(`Skipped "${name}": no shared folder at ${SHARED_FOLDER} (set MOBWISE_SHARED).`);
  it.skip(`${name} ${NEEDS_SHARED}`);
}
