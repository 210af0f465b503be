// A flying-squid server for the tests, in a process of its own, since flying-squid takes over stdin and the handlers
// for uncaught errors, and leaves timers running. It answers the parent's calls to `commands`.
const { createRequire } = require('node:module');
const { createMCServer } = require('flying-squid');
const { Vec3 } = require('vec3');

const version = process.argv[2];
const FLOOR_Y = 4;
const REACH = 4.5;
const NETHER = -1;

const serv = createMCServer({
  host: '127.0.0.1',
  port: 0,
  'online-mode': false,
  version,
  generation: { name: 'empty', options: {} },
  gameMode: 0,
  difficulty: 1,
  'view-distance': 2,
  'max-players': 100,
  maxPlayers: 100,
  'max-entities': 100,
  'player-list-text': { header: { text: '' }, footer: { text: '' } },
  kickTimeout: 120_000,
  plugins: {},
  noConsoleOutput: true,
  // With this set, flying-squid lets an error end the process, and so fail the test.
  debug() {},
});
// flying-squid moves dropped items by the time since its last tick. After a pause on a busy machine they leap, and the
// packet for a leap is malformed on 1.21.4, which disconnects the players near by. So every tick counts as 50 ms.
serv.stopTickInterval();
setInterval(() => serv.emit('tick', 0.05, ++serv.tickCount), 50);

const { registry } = serv;
const requireAsSquid = createRequire(require.resolve('flying-squid'));
const Chunk = requireAsSquid('prismarine-chunk')(registry);
const Block = createRequire(requireAsSquid.resolve('prismarine-chunk'))('prismarine-block')(registry);
const Item = requireAsSquid('prismarine-item')(registry);

const vector = ({ x, y, z }) => new Vec3(x, y, z);
const spawns = new Map();
const kits = new Map();
const plainFloor = registry.blocksByName.stone.defaultState;

function withProperties(block, changes) {
  return Block.fromProperties(block.name, { ...block.getProperties(), ...changes }, 0).stateId;
}

function stateIdOf(text) {
  const [name, ...pairs] = text.split(/[[,\]]/).filter(Boolean);
  const block = Block.fromStateId(registry.blocksByName[name].defaultState, 0);
  return withProperties(block, Object.fromEntries(pairs.map((pair) => pair.split('='))));
}

/** flying-squid forgets a column that no player is near, so the generator keeps them. */
function flatLand(shape) {
  const columns = new Map();
  return (chunkX, chunkZ) => {
    const key = `${chunkX},${chunkZ}`;
    if (!columns.has(key)) {
      const column = new Chunk(shape);
      for (let cell = 0; cell < 256; cell++)
        column.setBlockStateId(new Vec3(cell & 15, FLOOR_Y, cell >> 4), plainFloor);
      columns.set(key, column);
    }
    return columns.get(key);
  };
}

/** flying-squid's doors do not open. These do, for a player who is within reach and has not been locked out. */
async function useDoor({ block, player }) {
  player.doorUses++;
  const distance = player.position.offset(0, 1.62, 0).distanceTo(block.position.offset(0.5, 0.5, 0.5));
  if (player.lockedOut || distance > REACH) return true;
  const { open, half } = block.getProperties();
  for (const position of [block.position, block.position.offset(0, half === 'lower' ? 1 : -1, 0)]) {
    await serv.setBlock(player.world, position, withProperties(await player.world.getBlock(position), { open: !open }));
  }
  return true;
}

/** flying-squid's own respawn packet names no dimension, and lacks the fields of 1.20.5. */
function sendRespawn(player, dimension) {
  const name = dimension === NETHER ? 'minecraft:the_nether' : 'minecraft:overworld';
  const types = registry.loginPacket?.dimensionCodec['minecraft:dimension_type'].entries;
  player._client.write('respawn', {
    dimension,
    difficulty: 1,
    gamemode: 0,
    levelType: 'flat',
    worldState: types && {
      ...registry.loginPacket.worldState,
      name,
      dimension: types.findIndex(({ key }) => key === name),
    },
    copyMetadata: 0,
  });
}

const FACES = [
  [0, -1, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 1],
  [-1, 0, 0],
  [1, 0, 0],
].map((face) => new Vec3(...face));

/** flying-squid accepts any click. This notes those that a strict server would refuse. */
function referee(player) {
  const client = player._client;
  const gaze = { yaw: 0, pitch: 0 };
  let feet;
  let sneaks = false;
  player.fouls = [];
  const judge = (location, face) => {
    const [yaw, pitch] = [gaze.yaw, gaze.pitch].map((degrees) => (degrees * Math.PI) / 180);
    const sight = new Vec3(-Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch));
    const hit = player.world.sync.raycast(feet.offset(0, 1.62, 0), sight, REACH);
    if (hit?.position.equals(vector(location)) && hit.face === face) return;
    player.fouls.push(`Face ${FACES[face]} of ${vector(location)} was not under the cursor from ${feet}`);
  };
  client.prependListener('packet', (packet, { name }) => {
    if (name === 'position' || name === 'position_look') feet = vector(packet);
    if (name === 'look' || name === 'position_look') Object.assign(gaze, packet);
    if (name === 'entity_action' && /^[01]$|sneak/.test(packet.actionId)) sneaks = /^0$|start/.test(packet.actionId);
    if (name === 'block_dig' && packet.status !== 1) judge(packet.location, packet.face);
    if (name !== 'block_place') return;
    judge(packet.location, packet.direction);
    if (!sneaks) player.fouls.push(`It did not sneak to click ${vector(packet.location)}`);
  });
}

serv.on('newPlayer', (player) => {
  referee(player);
  player.on('spawned', () => {
    for (const [index, [name, count]] of Object.entries(kits.get(player._client.username)).entries()) {
      player.inventory.updateSlot(36 + index, new Item(registry.itemsByName[name].id, count));
    }
  });
  player.doorUses = 0;
  player.view = 2;
  player.findSpawnPoint = async () => {
    player.spawnPoint = vector(spawns.get(player._client.username));
  };
  // Otherwise the player is sent back to its spawn when it first turns on the spot, whenever that may be.
  player.waitPlayerLogin = async () => {};
  player._sendRespawn = (_difficulty, _gameMode, dimension = 0) => sendRespawn(player, dimension);
  // flying-squid expects a number here, which minecraft-protocol no longer gives it.
  player._client.prependListener('client_command', (packet) => {
    if (packet.actionId === 'perform_respawn') packet.actionId = 0;
  });
  player.on('move_cancel', ({ position }, cancel) => {
    if (position.x > player.barrierX) cancel();
  });
});

const commands = {
  async fill(from, to, state, dimension = 'overworld') {
    const id = stateIdOf(state);
    for (let x = from.x; x <= to.x; x++) {
      for (let y = from.y; y <= to.y; y++) {
        for (let z = from.z; z <= to.z; z++) await serv.setBlock(serv[dimension], new Vec3(x, y, z), id);
      }
    }
  },
  expect(name, spawn, items) {
    spawns.set(name, spawn);
    kits.set(name, items);
  },
  foulsOf: (name) => serv.getPlayer(name).fouls,
  positionOf: (name) => serv.getPlayer(name).position,
  doorUsesOf: (name) => serv.getPlayer(name).doorUses,
  teleport: (name, position) => serv.getPlayer(name).sendSelfPosition(vector(position)),
  /** In blocks a tick. */
  knockBack(name, velocity) {
    const player = serv.getPlayer(name);
    player._client.write('entity_velocity', { entityId: player.id, velocity: vector(velocity).scaled(8000) });
  },
  /** From now on, puts the player back whenever it moves east of `x`. */
  holdWestOf: (name, x) => void Object.assign(serv.getPlayer(name), { barrierX: x }),
  /** From now on, refuses the player's digs at this z, as the game's server does: it sends the block again. */
  protectRow(name, z) {
    const player = serv.getPlayer(name);
    player.on('dug_cancel', ({ position, block }, cancel) => {
      if (position.z !== z) return;
      cancel(false);
      player._client.write('block_change', { location: position, type: block.stateId });
    });
  },
  /** Sends the player nothing from its next dig until `catchUp`. */
  lagAtNextDig(name) {
    const client = serv.getPlayer(name)._client;
    client.once('block_dig', () => client.socket.cork());
  },
  catchUp: (name) => serv.getPlayer(name)._client.socket.uncork(),
  lockOut: (name) => void Object.assign(serv.getPlayer(name), { lockedOut: true }),
  stopSendingChunks: (name) => void Object.assign(serv.getPlayer(name), { sendingChunks: true }),
  setFood: (name, food) => serv.getPlayer(name).updateFood(food),
  kill: (name) => serv.getPlayer(name).updateHealth(0),
  kick: (name) => serv.getPlayer(name).kick('Goodbye'),
  async sendToNether(name) {
    const player = serv.getPlayer(name);
    await player.changeWorld(serv.netherworld, { dimension: NETHER });
    player.updateHealth(20);
  },
};

process.on('message', async ({ id, name, args }) => process.send({ id, result: await commands[name](...args) }));
process.on('disconnect', () => process.exit());

// Not 'ready', which gives up after five seconds on a busy machine.
Promise.all(['pluginsReady', 'listening'].map((event) => new Promise((resolve) => serv.once(event, resolve)))).then(
  () => {
    serv.overworld.chunkGenerator = flatLand();
    serv.netherworld.chunkGenerator = flatLand({ minY: 0, worldHeight: 256 });
    serv.onBlockInteraction('oak_door', useDoor);
    process.send({ port: serv.listeningPort });
  },
);
