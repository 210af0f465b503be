import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createBot } from 'mineflayer';
import { expect, it, onTestFinished, vi } from 'vitest';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const until = <T>(holds: () => T) => vi.waitUntil(holds, { timeout: 100_000, interval: 50 });

async function startDemo() {
  const demo = spawn(process.execPath, [CLI, '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void demo.kill('SIGKILL'));
  let output = '';
  for await (const [text] of on(demo.stdout, 'data', { close: ['end'] })) {
    output += text;
    const [, port, version] = /Join 127\.0\.0\.1:(\d+) with Minecraft ([\d.]+),/.exec(output) ?? [];
    if (port !== undefined) return { port: Number(port), version };
  }
  throw new Error(`The demo did not start:\n${output}`);
}

it('a client stands in the town, sees guards on patrol, and starts a siege', async () => {
  const bot = createBot({
    host: '127.0.0.1',
    ...(await startDemo()),
    username: 'visitor',
    checkTimeoutInterval: 120_000,
  });
  await once(bot, 'spawn');
  await until(() => bot.findBlock({ matching: ({ name }) => name.endsWith('_door'), maxDistance: 24 }));
  expect(bot.blockAt(bot.entity.position.offset(0, -1, 0)).boundingBox).toBe('block');

  const named = (name: string) => Object.values(bot.entities).filter((entity) => entity.name === name);
  const guards = (await until(() => named('vindicator').length > 3 && named('vindicator'))).map((guard) => ({
    guard,
    start: guard.position.clone(),
  }));
  await until(() => guards.some(({ guard, start }) => guard.position.distanceTo(start) > 3));

  bot.chat('/nav siege');
  await until(() => named('zombie').length > 0 && !bot.time.isDay);
  await Promise.all([once(bot, 'end'), bot.quit()]);
});
