import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const ENTRY = '@mobwise/nav-async/worker';

/** Flags that name the parent's program, or a service that only one thread can run. */
const FLAG_WITH_VALUE = /^(?:-e|-p|-pe|--eval|--print|--input-type)$/;
const LOADER_FLAG = /^(?:-r|--require|--import|--loader|--experimental-loader|-C|--conditions)(?:=|$)/;

/** The path of the workers' script: the one given, or else this package's own. Throws if there is no such file. */
export function findWorkerFile(given: string | URL | undefined): string {
  if (given === undefined) return ownWorkerFile();
  const path = given instanceof URL || given.startsWith('file:') ? fileURLToPath(given) : resolve(given);
  if (!existsSync(path)) throw new Error(`workerFile does not exist: ${path}`);
  return path;
}

function ownWorkerFile(): string {
  // In a bundle this module has moved, or has no URL at all, but the package may still be installed beside the host.
  for (const base of [import.meta.url, join(process.cwd(), 'index.js')]) {
    try {
      return createRequire(base).resolve(ENTRY);
    } catch {}
  }
  throw new Error(`Cannot find ${ENTRY}. If this program is bundled, bundle that entry too and pass it as workerFile`);
}

/**
 * The parent's flags that decide how modules load, which a user's cost module may need. Others either hold for the
 * whole process already, or would stop a worker from starting, as `--input-type` does.
 */
export function inheritedFlags(): string[] {
  const flags = process.execArgv;
  return flags.filter((flag, at) => {
    const before = flags[at - 1] ?? '';
    if (FLAG_WITH_VALUE.test(before)) return false;
    return LOADER_FLAG.test(flag) || (LOADER_FLAG.test(before) && !before.includes('='));
  });
}
