import type { Bot } from 'mineflayer';
import type { Vec3 } from 'vec3';
import { afterAll, beforeAll, test, vi } from 'vitest';
import { type Plot, Squid, ticks } from './squid';

// Bots spend nearly all their time waiting for the next tick.
vi.setConfig({ maxConcurrency: 8 });

interface Fixtures {
  squid: Squid;
  plot: Plot;
  /** How far from a point the server has the bot, once it has come to rest. */
  distanceTo(bot: Bot, point: Vec3): Promise<number>;
}

/** Starts a server for the enclosing suite. Returns a `test` that gives each case a plot on it. */
export function onServer(version: string) {
  let squid: Squid;
  beforeAll(async () => {
    squid = await Squid.start(version);
  });
  afterAll(() => squid?.close());
  return test.extend<Fixtures>({
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's dependencies from this pattern
    squid: ({}, use) => use(squid),
    async plot({ squid }, use) {
      const plot = squid.plot();
      await use(plot);
      await plot.leave();
    },
    distanceTo: ({ squid }, use) =>
      use(async (bot, point) => {
        // A busy server may answer before it has read the bot's last moves.
        for (let tries = 1; ; tries++) {
          await ticks(bot, 10);
          const position = await squid.call<Vec3>('positionOf', bot.username);
          if (bot.entity.position.distanceTo(position) < 0.05 || tries === 10) return point.distanceTo(position);
        }
      }),
  });
}

export const ARRIVED = { state: 'COMPLETED', reason: 'ARRIVED' };
