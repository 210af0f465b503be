import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MAX_HEAP_MIB = 256;

/**
 * Feeds each parser damaged input, in a process with a capped heap that is killed if one case takes `hangMillis`.
 * Returns the crashes and hangs, and how many inputs each parser read and refused.
 */
export async function fuzz({ seed = 1, cases = 5000, hangMillis = 5000, only = [] as string[] }) {
  const folder = mkdtempSync(join(tmpdir(), 'mobwise-fuzz-'));
  const child = fork(new URL('cases.ts', import.meta.url), [JSON.stringify({ seed, cases, folder, only })], {
    execArgv: ['--import', import.meta.resolve('tsx'), `--max-old-space-size=${MAX_HEAP_MIB}`],
    // Otherwise tsx follows the workspace's paths to the sources, and the built packages go untested.
    cwd: folder,
  });
  const findings: string[] = [];
  const tally: Record<string, { read: number; refused: number }> = {};
  let running = 'starting';
  let watchdog: NodeJS.Timeout | undefined;
  child.on('message', (message) => {
    clearTimeout(watchdog);
    if (message.running) {
      running = message.running;
      watchdog = setTimeout(() => child.kill('SIGKILL'), hangMillis);
      return;
    }
    tally[message.target] ??= { read: 0, refused: 0 };
    tally[message.target][message.wasRefused ? 'refused' : 'read']++;
    if (message.crash) findings.push(`${running}: ${message.crash}`);
  });
  const [code] = await once(child, 'close');
  clearTimeout(watchdog);
  rmSync(folder, { recursive: true });
  if (code !== 0) findings.push(`${running}: ${child.killed ? 'it hung' : 'the process died'}`);
  return { findings, tally };
}
