import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type Bot, createBot } from 'mineflayer';
import { Vec3 } from 'vec3';

/** Further apart than mobs see. */
const PLOT_SPACING = 512;

/** A flying-squid server on loopback, with the plugin. Each bot that joins has flat land of its own. */
export async function startSquid(version: string, loading: 'mobwise' | 'addPlugin') {
  const child = fork(new URL('server.cjs', import.meta.url), [version, loading], {
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  child.setMaxListeners(0);
  const died = once(child, 'exit').then(() => Promise.reject(new Error('flying-squid exited')));
  died.catch(() => {});
  const [{ port }] = await Promise.race([once(child, 'message'), died]);
  const bots: Bot[] = [];
  let [calls, plots] = [0, 0];

  async function join() {
    const [name, origin] = [`bot${++plots}`, new Vec3(8.5, 5, plots * PLOT_SPACING + 8.5)];
    /** Runs a function in the server. It cannot use this file's variables. */
    const onServer = (work, argument?) => {
      const id = calls++;
      child.send({ id, source: String(work), name, origin, argument });
      const answered = new Promise((resolve) =>
        child.on('message', (reply) => reply.id === id && resolve(reply.result)),
      );
      return Promise.race([answered, died]);
    };
    await onServer(({ spawns, name, at }) => void spawns.set(name, at(0, 0, 0)));
    const bot = createBot({ host: '127.0.0.1', port, version, username: name, checkTimeoutInterval: 120_000 });
    bots.push(bot);
    await once(bot, 'spawn');
    return {
      bot,
      onServer,
      at: (x: number, y: number, z: number) => origin.offset(x, y, z),
      /** The entities of a kind that the client has. */
      sees: (kind: string) => Object.values(bot.entities).filter((entity) => entity.name?.toLowerCase() === kind),
      /** The fields of each packet of a kind, from now on. */
      record(packet: string) {
        const seen = [];
        bot._client.on(packet, (fields) => seen.push(fields));
        return seen;
      },
    };
  }

  async function close() {
    const connected = bots.filter((bot) => !bot._client.ended);
    await Promise.all(connected.map((bot) => Promise.all([once(bot, 'end'), bot.quit()])));
    child.disconnect();
    await once(child, 'exit');
  }
  return { join, close };
}
