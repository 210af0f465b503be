import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { NavigationSystem } from '@mobwise/nav-system';
import { mirrorWorld } from '@mobwise/world-adapters';
import { EntityIndex } from '@mobwise/world-core';
import { createMCServer } from 'flying-squid';
import { Vec3 } from 'vec3';
import { spawnZombie } from './zombie.js';

const { values: options } = parseArgs({
  options: { port: { type: 'string', default: '25565' }, version: { type: 'string', default: '1.21.4' } },
});

const serv = createMCServer({
  host: '127.0.0.1',
  port: Number(options.port),
  version: options.version,
  'online-mode': false,
  generation: { name: 'superflat', options: {} },
  gameMode: 0,
  difficulty: 1,
  'view-distance': 3,
  'player-list-text': { header: { text: 'Mobwise' }, footer: { text: 'Run!' } },
  plugins: {},
});
await once(serv, 'ready');

// Players start behind a ditch of lava. It is dug for each, as a server with no save forgets the land that all have left.
serv.getSpawnPoint = async () => {
  const lava = serv.registry.blocksByName.lava.defaultState;
  for (let z = 4; z <= 12; z++) await serv.setBlock(serv.overworld, new Vec3(14, 4, z), lava);
  return new Vec3(8.5, 5, 8.5);
};

// Mobwise's copy of the blocks follows the server's from here on.
const { world } = mirrorWorld(serv.overworld, { registry: serv.registry });
const level = { world, tick: 0, entities: new EntityIndex() };
const navigation = new NavigationSystem();
const tickZombie = spawnZombie(serv, level, navigation, new Vec3(20.5, 5, 8.5));

// Sensors read entities through a few fields, so a view of each player will do.
const views = new Set();
serv.on('newPlayer', (player) => {
  const view = { id: player.id, type: 'player', box: { width: 0.6, height: 1.8 }, velocity: player.velocity, player };
  player.once('spawned', () => {
    level.entities.add(refresh(view));
    views.add(view);
  });
  player.once('disconnected', () => views.delete(view) && level.entities.remove(view));
});

function refresh(view) {
  const { position, gameMode, health, world } = view.player;
  return Object.assign(view, { position, gameMode, alive: health > 0 && world === serv.overworld });
}

serv.on('tick', () => {
  level.tick++;
  for (const view of views) level.entities.update(refresh(view));
  tickZombie();
});

console.log(`Join 127.0.0.1:${serv.listeningPort} with Minecraft ${options.version}. A zombie is waiting.`);
