// flying-squid takes over stdin and the handlers for uncaught errors, so the tests' server has a process of its own.
// It runs the functions that its parent sends, as source text.
const { createRequire } = require('node:module');
const { mobwise, server } = require('@mobwise/flying-squid');
const { createMCServer } = require('flying-squid');
const { Vec3 } = require('vec3');

const [version, loading] = process.argv.slice(2);
const FLOOR_Y = 4;
/** Five times the game's pace. The bots only stand and watch, so nothing depends on it. */
const TICKS_A_SECOND = 100;

const serv = createMCServer({
  host: '127.0.0.1',
  port: 0,
  'online-mode': false,
  version,
  generation: { name: 'empty', options: {} },
  gameMode: 0,
  difficulty: 1,
  'everybody-op': true,
  'view-distance': 2,
  'max-entities': 40,
  maxPlayers: 100,
  'player-list-text': { header: { text: '' }, footer: { text: '' } },
  kickTimeout: 120_000,
  plugins: {},
  noConsoleOutput: true,
  // With this set, flying-squid lets an error end the process, and so fail the test.
  debug() {},
});
if (loading === 'addPlugin') serv.addPlugin('mobwise', { server });
else mobwise(serv, { appearance: ({ type }) => (type === 'guard' ? 'villager' : undefined) });

const errors = [];
serv.err = (message) => errors.push(message);
serv.doDaylightCycle = false;
serv.time = 18_000;
serv.setTickInterval(TICKS_A_SECOND);

const Chunk = createRequire(require.resolve('flying-squid'))('prismarine-chunk')(serv.registry);
function flatLand() {
  const column = new Chunk();
  const stone = serv.registry.blocksByName.stone.defaultState;
  for (let cell = 0; cell < 256; cell++) column.setBlockStateId(new Vec3(cell & 15, FLOOR_Y, cell >> 4), stone);
  return column;
}

const spawns = new Map();
serv.on('newPlayer', (player) => {
  player.view = 2;
  player.findSpawnPoint = async () => {
    player.spawnPoint = spawns.get(player._client.username);
  };
  // Otherwise the player is sent back to its spawn when it first turns on the spot, whenever that may be.
  player.waitPlayerLogin = async () => {};
});

process.on('message', async ({ id, source, name, origin, argument }) => {
  const at = (x, y, z) => new Vec3(origin.x + x, origin.y + y, origin.z + z);
  const until = async (holds) => {
    while (!holds()) await new Promise((resolve) => serv.once('tick', resolve));
  };
  const ticks = (count) => until(() => count-- === 0);
  const level = serv.mobwise.levelOf(serv.overworld);
  const mobs = () => level.mobs.filter(({ position }) => Math.abs(position.z - origin.z) < 100);
  const scope = { serv, level, player: serv.getPlayer(name), at, until, ticks, mobs, errors, spawns, name };
  // biome-ignore lint/security/noGlobalEval: the source is a test's own function
  process.send({ id, result: await eval(source)(scope, argument) });
});
process.on('disconnect', () => process.exit());

// Not 'ready', which gives up after five seconds on a busy machine.
Promise.all(['pluginsReady', 'listening'].map((event) => new Promise((resolve) => serv.once(event, resolve)))).then(
  () => {
    serv.overworld.chunkGenerator = flatLand;
    serv.netherworld.chunkGenerator = flatLand;
    serv.setMaxListeners(0);
    process.send({ port: serv.listeningPort });
  },
);
