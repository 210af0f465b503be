import { once } from 'node:events';
import { request } from 'node:http';
import { decodeCompactState, type ServerMessage } from '@mobwise/protocol';
import { VoxelWorld } from '@mobwise/world-core';
import { onTestFinished, vi } from 'vitest';
import WebSocket from 'ws';
import { type Game, type ListenOptions, listen, type ShownEntity } from '../../src/net';

export const PATIENCE = { timeout: 60_000, interval: 10 };

const QUIET = {
  entities: 1,
  tickMillis: 0,
  worstTickMillis: 0,
  searchesPerSecond: 0,
  p99LatencyMicros: 0,
  queuedSearches: 0,
  peakQueuedSearches: 0,
  shedsPerSecond: 0,
  travelStallRate: 0,
  sharedHitRate: 0,
  samples: { ticks: 0, searches: 0, trips: 0, routes: 0 },
};

export function guardAt(id: number, x: number, z: number): ShownEntity {
  const box = { width: 0.6, height: 1.95 };
  return { id, type: 'guard', position: { x, y: 1, z }, box, yaw: 0, activity: 'patrol' };
}

/** A game that does nothing but record what it is asked, so that the network is tested alone. */
export function stillGame(entities = [guardAt(1, 0.5, 0.5)], world = new VoxelWorld()) {
  const focus = { x: 0, y: 1, z: 0 };
  return {
    world,
    scene: { name: 'test', dimension: 'overworld', minY: -64, height: 384, focus, posts: [], mobs: [], commands: [] },
    tick: 0,
    paused: false,
    viewers: new Set(),
    entities: () => entities,
    entity: (id: number) => entities.find((entity) => entity.id === id),
    routeOf: vi.fn<Game['routeOf']>(),
    inspect: vi.fn<Game['inspect']>(),
    stats: () => QUIET,
    metrics: async () => 'game_metric 1\n',
    command: vi.fn<Game['command']>((text, reply) => reply(`ran ${text}`)),
    fill: vi.fn<Game['fill']>(),
    lead: vi.fn<Game['lead']>(),
    steer: vi.fn<Game['steer']>(),
    probe: vi.fn<Game['probe']>(),
    setPaused: vi.fn<Game['setPaused']>(),
    step: vi.fn<Game['step']>(),
  } satisfies Game;
}

/** Serves the game on a free port, beating faster than a real one, until the test ends. */
export async function serve(game: ReturnType<typeof stillGame> | undefined, options?: ListenOptions) {
  const network = await listen(options);
  if (game) network.attach(game);
  const beat = setInterval(() => {
    if (game) game.tick++;
    network.publish();
  }, 5);
  onTestFinished(async () => {
    clearInterval(beat);
    await network.close();
  });
  return network;
}

type Message<Type> = Extract<ServerMessage, { type: Type }>;

export async function connect(url: string, options?: WebSocket.ClientOptions) {
  const { host, search } = new URL(url);
  const socket = new WebSocket(`ws://${host}/ws${search}`, options);
  const messages: ServerMessage[] = [];
  socket.on('message', (bytes: Buffer, binary) => {
    messages.push(binary ? decodeCompactState(bytes) : JSON.parse(bytes.toString()));
  });
  const closed = new Promise<number>((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  socket.on('error', () => {});
  onTestFinished(() => socket.terminate());

  const all = <Type extends ServerMessage['type']>(type: Type) =>
    messages.filter((message): message is Message<Type> => message.type === type);
  /** The first message from now on that passes the test. */
  const next = <Type extends ServerMessage['type']>(type: Type, test = (_: Message<Type>) => true) => {
    const seen = all(type).length;
    return vi.waitUntil(() => all(type).slice(seen).find(test), PATIENCE);
  };
  return { socket, messages, closed, all, next, send: (message: unknown) => socket.send(JSON.stringify(message)) };
}

/** Unlike `fetch`, this sends the path and the Host header exactly as given. */
export async function get(url: string, path: string, headers: Record<string, string> = {}, method = 'GET') {
  const { hostname, port } = new URL(url);
  const [response] = await once(request({ hostname, port, path, headers, method, agent: false }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: (await response.toArray()).join('') };
}

export async function metricOf(url: string, name: string) {
  return Number(new RegExp(`^${name} (.+)$`, 'm').exec((await get(url, '/metrics')).body)![1]);
}
