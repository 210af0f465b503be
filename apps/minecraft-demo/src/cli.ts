import { once } from 'node:events';
import { generateTown, hostTown } from '@mobwise/demo-server';
import { mobwise } from '@mobwise/flying-squid';
import squid, { type Server } from 'flying-squid';
import { Vec3 } from 'vec3';
import { copyTown } from './copy-town';
import { type Options, parseOptions } from './options';

const CREATIVE = 1;
const NOON = 6000;
/** The game has no guards, and no mob that looks like a player. */
const APPEARANCES: Readonly<Record<string, string>> = { guard: 'vindicator', intruder: 'wandering_trader' };

async function listen({ port, version }: Options): Promise<Server> {
  const serv = squid.createMCServer({
    host: '127.0.0.1',
    port,
    version,
    motd: 'The Mobwise town',
    'online-mode': false,
    'everybody-op': true,
    'max-entities': 6000,
    'view-distance': 6,
    'player-list-text': { header: { text: 'Mobwise' }, footer: { text: 'Try /nav siege' } },
    generation: { name: 'empty', options: {} },
    gameMode: CREATIVE,
    difficulty: 2,
    plugins: {},
  });
  await once(serv, 'ready');
  return serv;
}

async function main(): Promise<void> {
  const options = parseOptions(process.argv.slice(2), squid.testedVersions);
  const { world, spawn } = generateTown(options.seed);
  const serv = await listen(options);
  copyTown(world, serv);
  world.close();
  serv.getSpawnPoint = async () => new Vec3(spawn.x, spawn.y, spawn.z);
  serv.time = NOON;

  const mobs = mobwise(serv, { seed: options.seed, appearance: ({ type }) => APPEARANCES[type] });
  const town = hostTown(mobs.levelOf(serv.overworld), {
    spawn,
    seed: options.seed,
    onNotice: (line) => serv.broadcast(line),
  });
  serv.on('tick', () => town.tick());
  serv.commands.add({
    base: 'nav',
    info: "Run one of Mobwise's demonstrations",
    usage: '/nav siege',
    action: (text, { player }) =>
      town.command(`/nav ${text}`, (line) => (player ? player.chat(line) : serv.info(line))),
  });
  console.log(`Join 127.0.0.1:${serv.listeningPort} with Minecraft ${options.version}, and try /nav siege.`);
}

main().catch(({ code, message }: NodeJS.ErrnoException) => {
  console.error(code === 'EADDRINUSE' ? 'That port is in use. Choose another with --port, or 0 for any.' : message);
  // flying-squid holds on to stdin from the moment at which it is imported.
  process.exit(1);
});
