import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect } from 'vitest';
import { onServer } from './support/fixture';
import { VERSIONS } from './support/squid';

const SCRIPT = fileURLToPath(new URL('support/two-formats.mjs', import.meta.url));

describe('a process with several bots', () => {
  const it = onServer(VERSIONS[0]);

  it('has one pool for ESM and CommonJS alike, and exits once the bots have quit', async ({ squid, plot, signal }) => {
    const options = await Promise.all([0, 2, 4].map((z) => squid.admit(plot.at(0, 0, z))));
    const { stdout } = await promisify(execFile)(process.execPath, [SCRIPT, JSON.stringify(options)], { signal });
    const { reasons, workersForOne, workersForTwo } = JSON.parse(stdout);
    expect(reasons).toEqual(['ARRIVED', 'ARRIVED', 'ARRIVED']);
    expect(workersForOne).toBeGreaterThan(0);
    expect(workersForTwo).toBe(workersForOne);
  });
});
