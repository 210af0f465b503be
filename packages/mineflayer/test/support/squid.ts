import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { navigator } from '@mobwise/mineflayer';
import { type Bot, createBot } from 'mineflayer';
import { Vec3 } from 'vec3';

/** One from before jumping climbed ladders and worlds grew tall, and the newest that flying-squid has. */
export const VERSIONS = ['1.13.2', '1.21.4'];

/** Where a bot's feet are on the flat land. */
const GROUND_Y = 5;
/** Further apart than bots see. */
const PLOT_SPACING = 256;

type Cell = readonly [x: number, y: number, z: number];

/** A flying-squid server on loopback. See server.cjs for its commands. */
export class Squid {
  private calls = 0;
  private plots = 0;
  private names = 0;

  private constructor(
    private readonly child: ChildProcess,
    readonly port: number,
    readonly version: string,
  ) {}

  static async start(version: string) {
    const child = fork(new URL('server.cjs', import.meta.url), [version], {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const died = once(child, 'exit').then(() => Promise.reject(new Error('flying-squid exited')));
    const [{ port }] = await Promise.race([once(child, 'message'), died]);
    child.setMaxListeners(0);
    return new Squid(child, port, version);
  }

  call<Result = void>(name: string, ...args: unknown[]) {
    const id = this.calls++;
    this.child.send({ id, name, args });
    return new Promise<Result>((resolve) => {
      const listener = (reply: { id: number; result: Result }) => {
        if (reply.id !== id) return;
        this.child.off('message', listener);
        resolve(reply.result);
      };
      this.child.on('message', listener);
    });
  }

  /** Fresh land, so that tests can share the server and run at once. */
  plot() {
    return new Plot(this, new Vec3(1024 + 4, GROUND_Y, ++this.plots * PLOT_SPACING + 8));
  }

  /** The options with which a new bot will spawn at a point, with these items in its hotbar. */
  async admit(spawn: Vec3, items: Record<string, number> = {}) {
    const username = `bot${this.names++}`;
    await this.call('expect', username, spawn, items);
    const { port, version } = this;
    return { host: '127.0.0.1', port, version, username, auth: 'offline', checkTimeoutInterval: 120_000 } as const;
  }

  async close() {
    if (!this.child.connected) return;
    this.child.disconnect();
    await once(this.child, 'exit');
  }
}

/** Coordinates are relative to the cell in which bots spawn. */
export class Plot {
  private readonly bots: Bot[] = [];

  constructor(
    private readonly squid: Squid,
    private readonly origin: Vec3,
  ) {}

  /** Where to stand in a cell. */
  at(x: number, y: number, z: number) {
    return this.origin.offset(x + 0.5, y, z + 0.5);
  }

  fill(from: Cell, to: Cell, state: string, dimension?: 'netherworld') {
    const [min, max] = [this.origin.offset(...from), this.origin.offset(...to)];
    return this.squid.call('fill', min, max, state, dimension ?? 'overworld');
  }

  /** A passage one block wide and open above, from the spawn to `length` blocks east of it. */
  async corridor(length: number, height = 3) {
    await this.fill([-1, 0, -1], [length + 1, height - 1, 1], 'stone');
    await this.fill([0, 0, 0], [length, height - 1, 0], 'air');
  }

  /** A bot that is still connecting, and has no plugin. */
  async connect(spawn = this.at(0, 0, 0), items = {}) {
    const bot = createBot({ ...(await this.squid.admit(spawn, items)), hideErrors: true });
    this.bots.push(bot);
    return bot;
  }

  /** A bot that has the plugin, and stands on the ground with the chunks to its east and west. */
  async join(spawn?: Vec3, items = {}) {
    const bot = await this.connect(spawn, items);
    bot.loadPlugin(navigator);
    await once(bot, 'spawn');
    await until(bot, () => bot.entity.onGround && bot.inventory.items().length === Object.keys(items).length);
    await until(bot, () => [-16, 16].every((dx) => bot.blockAt(bot.entity.position.offset(dx, 0, 0))));
    return bot;
  }

  async leave() {
    const ending = this.bots.filter((bot) => !bot._client.ended);
    await Promise.all(ending.map((bot) => Promise.all([once(bot, 'end'), bot.quit()])));
  }
}

/** Checked on each of the bot's ticks, so that a slow machine slows the test and the bot alike. */
export async function until(bot: Bot, holds: () => unknown) {
  while (!holds()) await once(bot, 'physicsTick');
}

export function ticks(bot: Bot, count: number) {
  let left = count;
  return until(bot, () => left-- === 0);
}

/** Has the server act now, but keeps the news from the bot until the returned function is called. */
export async function heldBack(bot: Bot, act: () => Promise<unknown>) {
  bot._client.socket.pause();
  await act();
  return () => void bot._client.socket.resume();
}

/** Where the bot is on every tick from now on. */
export function trailOf(bot: Bot) {
  const trail: Vec3[] = [];
  bot.on('physicsTick', () => trail.push(bot.entity.position.clone()));
  return trail;
}

export function keysDown(bot: Bot) {
  const keys = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak'] as const;
  return keys.filter((key) => bot.getControlState(key));
}
