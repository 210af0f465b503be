import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { describeShared, sharedPath } from '../../../tools/testing/shared';

const SCRIPT = fileURLToPath(new URL('../src/siege.js', import.meta.url));

describeShared('the siege', () => {
  it('comes to blows in a real village, with no errors', async () => {
    const save = sharedPath('data/anvil/1.21.11-village-siegestopper');
    const { stdout, stderr } = await promisify(execFile)('node', [SCRIPT, save, '155', '-58', '247', '400']);
    expect(stderr).toBe('');
    expect(stdout).toMatch(/Night falls on 250 mobs/);
    expect(stdout).toMatch(/is killed by iron_golem/);
    expect(stdout).toMatch(/\d+ villagers are left/);
  });
});
