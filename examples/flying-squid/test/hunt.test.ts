import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createBot } from 'mineflayer';
import type { Vec3 } from 'vec3';
import { it } from 'vitest';

const SERVER = fileURLToPath(new URL('../src/server.js', import.meta.url));
const DITCH = { x: 14.5, fromZ: 4, toZ: 13 };

async function portOf(server: ReturnType<typeof spawn>) {
  let output = '';
  for await (const [text] of on(server.stdout!, 'data', { close: ['end'] })) {
    output += text;
    const port = /Join 127\.0\.0\.1:(\d+) /.exec(output)?.[1];
    if (port !== undefined) return Number(port);
  }
  throw new Error(`The example did not start:\n${output}`);
}

it.concurrent.for(['1.13.2', '1.21.4'])(
  'the zombie comes round the lava and strikes a bot on %s',
  async (version, { expect, onTestFinished }) => {
    const server = spawn(process.execPath, [SERVER, '--port', '0', '--version', version], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void server.kill('SIGKILL'));
    const port = await portOf(server);
    const bot = createBot({ host: '127.0.0.1', port, version, username: 'prey', auth: 'offline' });
    await once(bot, 'spawn');

    const trail: Vec3[] = [];
    bot.on('entityMoved', (entity) => void (entity.name === 'zombie' && trail.push(entity.position.clone())));
    while (bot.health === 20) await once(bot, 'health');

    expect(trail.at(-1)!.distanceTo(bot.entity.position)).toBeLessThan(3);
    const crossing = trail.filter(({ x }) => Math.abs(x - DITCH.x) < 0.3);
    expect(crossing.length).toBeGreaterThan(0);
    expect(crossing.filter(({ z }) => z > DITCH.fromZ + 0.5 && z < DITCH.toZ - 0.5)).toEqual([]);
    await Promise.all([once(bot, 'end'), bot.quit()]);
  },
);
