import { setTimeout } from 'node:timers/promises';
import { ACTIVITIES, decodeCompactState, encodeCompactState, type ServerMessage } from '@mobwise/protocol';
import { VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it, vi } from 'vitest';
import { seeded } from '../../../../tools/testing/random';
import { connect, get, guardAt, PATIENCE, serve, stillGame } from './harness';

/** The world as a client would rebuild it from docs/protocol.md. */
function rebuild(messages: readonly ServerMessage[]): VoxelWorld {
  const world = new VoxelWorld({ missingChunks: 'unloaded' });
  const palette: string[] = [];
  for (const message of messages) {
    if (message.type === 'palette') palette.push(...message.blocks.map(({ state }) => state));
    if (message.type === 'unload') world.unloadChunk(message.x, message.z);
    if (message.type === 'chunk') {
      const sections = message.sections.map(({ y, runs }) => {
        const indices = runs.flatMap((count, at) => (at % 2 === 0 ? new Array(count).fill(runs[at + 1]) : []));
        return { y, palette, indices };
      });
      world.setChunk(message.x, message.z, sections);
    }
    for (let at = 0; message.type === 'edits' && at < message.cells.length; at += 4) {
      const [x, y, z, block] = message.cells.slice(at, at + 4) as [number, number, number, number];
      world.setBlock({ x, y, z }, palette[block]!);
    }
  }
  return world;
}

function blocksOf(world: VoxelWorld): string {
  const blocks = [];
  for (let x = -16; x < 16; x++) {
    for (let z = -16; z < 16; z++) for (let y = -4; y < 4; y++) blocks.push(world.getBlock({ x, y, z }));
  }
  return blocks.join();
}

describe('a plain client', () => {
  it('gets hello and then nothing but JSON states', async () => {
    const network = await serve(stillGame());
    const client = await connect(network.url);
    network.notify({ text: 'only for subscribers' });
    await client.next('state', ({ tick }) => tick > 20);
    expect(client.messages[0]).toMatchObject({ type: 'hello', protocol: 1, scene: { name: 'test' } });
    expect(new Set(client.messages.slice(1).map(({ type }) => type))).toEqual(new Set(['state']));
    expect(client.all('state')[0]!.entities).toMatchObject([{ id: 1, type: 'guard', x: 0.5, y: 1, z: 0.5 }]);
  });

  it('that comes early follows the loading, as /healthz does', async () => {
    const network = await serve(undefined);
    const client = await connect(network.url);
    network.progress({ stage: 'Reading', fraction: 0.5 });
    await client.next('loading', ({ stage, fraction }) => stage === 'Reading' && fraction === 0.5);
    client.send({ type: 'step' });
    expect((await client.next('error')).message).toMatch(/still loading/);
    expect((await get(network.url, '/healthz')).status).toBe(503);

    network.attach(stillGame());
    await Promise.all([client.next('scene'), client.next('state')]);
    expect((await get(network.url, '/healthz')).status).toBe(200);
    expect((await get(network.url, '/metrics')).body).toMatch(/mobwise_demo_clients 1\n.*game_metric 1\n$/s);
  });
});

it("a client's area counts as a viewer until the client leaves", async () => {
  const game = stillGame();
  const client = await connect((await serve(game)).url);
  const viewers = () => [...game.viewers];
  for (const x of [5, 300]) {
    client.send({ type: 'subscribe', area: { x, z: -7, radius: 16 } });
    await expect.poll(viewers, PATIENCE).toEqual([{ x, y: 1, z: -7 }]);
  }
  client.socket.close();
  await expect.poll(viewers, PATIENCE).toEqual([]);
});

describe('entities', () => {
  it.each(['json', 'compact'])('outside the area are left out, in %s', async (encoding) => {
    const game = stillGame([guardAt(1, 100, -20), guardAt(2, 110, -10), guardAt(3, 110.5, -20), guardAt(4, 0, 0)]);
    const client = await connect((await serve(game)).url);
    client.send({ type: 'subscribe', area: { x: 100, z: -20, radius: 10 }, encoding });
    const { entities } = await client.next('state', (state) => state.entities.length < 4);
    expect(entities.map(({ id }) => id)).toEqual([1, 2]);
  });

  it('in a crowd, which a worker encodes, reach each client in its own area and encoding', async () => {
    const crowd = Array.from({ length: 900 }, (_, id) => ({
      ...guardAt(id, (id % 30) + 0.25, Math.floor(id / 30)),
      type: id % 2 === 0 ? 'zombie' : 'bee',
      activity: ACTIVITIES[id % ACTIVITIES.length],
      yaw: id % 3,
    }));
    const { url } = await serve(stillGame(crowd));
    const [plain, narrow] = [await connect(url), await connect(url)];
    narrow.send({ type: 'subscribe', area: { x: 5, z: 1, radius: 1 }, encoding: 'compact' });
    const views = crowd.map(({ position, box, yaw, ...rest }) => ({
      ...rest,
      ...position,
      ...box,
      yaw: expect.closeTo(yaw, 1),
    }));
    expect((await plain.next('state')).entities).toEqual(views);
    const { entities } = await narrow.next('state', (state) => state.entities.length < 900);
    expect(entities).toEqual([4, 5, 34, 35, 64, 65].map((id) => views[id]));
  });

  it.each([2, 900])('have heads, among %i, only for the clients that ask', async (length) => {
    const crowd = Array.from({ length }, (_, id) => ({ ...guardAt(id, 0.5, 0.5), headYaw: -1, pitch: 0.5 }));
    const { url } = await serve(stillGame(crowd));
    expect((await (await connect(url)).next('state')).entities[1]).not.toHaveProperty('headYaw');
    for (const encoding of ['json', 'compact']) {
      const client = await connect(url);
      client.send({ type: 'subscribe', encoding, heads: true });
      const { entities } = await client.next('state', (state) => 'headYaw' in state.entities[1]);
      expect(entities[1]).toMatchObject({ id: 1, headYaw: expect.closeTo(-1, 1), pitch: expect.closeTo(0.5, 1) });
    }
  });

  it('survive the compact encoding at the edge of the world, in 24 bytes each', () => {
    const random = seeded(1);
    const entities = Array.from({ length: 500 }, (_, index) => ({
      ...guardAt(2 ** 32 - 1 - index, -29_999_000 + random.next() * 500, 29_999_000 + random.next() * 500),
      type: random.pick(['guard', 'bee', 'ゴーレム']),
      activity: random.pick(ACTIVITIES),
      yaw: random.next() * 20 - 10,
    }));
    const bytes = encodeCompactState(2 ** 40, true, entities);
    const state = decodeCompactState(bytes);
    expect(bytes.length).toBeLessThan(500 * 24 + 64);
    expect(state).toMatchObject({ tick: 2 ** 40, paused: true });
    entities.forEach(({ id, type, activity, box, position, yaw }, index) => {
      const near = { x: expect.closeTo(position.x, 3), y: 1, z: expect.closeTo(position.z, 3) };
      expect(state.entities[index]).toMatchObject({ id, type, activity, ...box, ...near });
      expect(Math.cos(state.entities[index]!.yaw - yaw)).toBeCloseTo(1, 3);
    });
  });

  it("have a route's nodes sent once, and again when it changes", async () => {
    const game = stillGame();
    const [first, second] = [1, 2].map((x) => [{ x, y: 1, z: 0, movement: 'WALK' }]);
    game.routeOf.mockReturnValue({ nodes: first!, next: 0 });
    const client = await connect((await serve(game)).url);
    client.send({ type: 'subscribe', area: { x: 0, z: 0, radius: 16 }, topics: ['routes'] });
    await client.next('routes', ({ routes }) => routes[0]!.nodes === undefined);
    game.routeOf.mockReturnValue({ nodes: second!, next: 0 });
    await client.next('routes', ({ routes }) => routes[0]!.nodes !== undefined);
    expect(client.all('routes').flatMap(({ routes }) => routes[0]!.nodes ?? [])).toEqual([...first!, ...second!]);
  });
});

describe('terrain', () => {
  const topics = ['terrain'];

  it('stays equal to the world through edits small and large, and a chunk that comes and goes', async () => {
    const world = new VoxelWorld();
    const random = seeded(2);
    const cell = () => ({ x: random.int(-16, 15), y: random.int(-4, 3), z: random.int(-16, 15) });
    const block = () => random.pick(['air', 'stone', 'water', 'oak_stairs[facing=east]', 'torch', 'oak_door']);
    world.fill(cell(), cell(), 'dirt');
    const client = await connect((await serve(stillGame([], world))).url);
    client.send({ type: 'subscribe', area: { x: 0, z: 0, radius: 15 }, topics });
    await vi.waitUntil(() => client.all('chunk').length === 4, PATIENCE);
    for (let round = 0; round < 30; round++) {
      if (round % 5 === 0) world.fill(cell(), cell(), block());
      for (let edit = 0; edit < 20; edit++) world.setBlock(cell(), block());
      if (round === 12) {
        world.unloadChunk(-1, 0);
        await client.next('unload');
        world.setChunk(-1, 0, [{ y: 0, palette: ['sand'] }]);
      }
      await client.next('state');
    }
    await vi.waitUntil(() => blocksOf(rebuild(client.messages)) === blocksOf(world), { ...PATIENCE, interval: 200 });
    expect(client.all('edits').length).toBeGreaterThan(0);
    const palette = client.all('palette').flatMap(({ blocks }) => blocks);
    for (const { state, shape } of palette) expect(shape).toEqual(world.collisionShape(state));
  });

  it('comes nearest first, and is unloaded when the area moves away', async () => {
    const client = await connect((await serve(stillGame())).url);
    client.send({ type: 'subscribe', area: { x: 40, z: -24, radius: 16 }, topics });
    await vi.waitUntil(() => client.all('chunk').length === 9, PATIENCE);
    expect(client.all('chunk')[0]).toMatchObject({ x: 2, z: -2 });
    client.send({ type: 'subscribe', area: { x: 30_000_000, z: -30_000_000, radius: 16 }, topics });
    await vi.waitUntil(() => client.all('chunk').length === 13, PATIENCE);
    expect(client.all('unload')).toHaveLength(9);
  });

  it('is read on another thread, and is right although chunks are rewritten while they are encoded', async () => {
    const game = stillGame();
    const { world } = game;
    const reads = vi.spyOn(world, 'getChunk');
    const client = await connect((await serve(game)).url);
    client.send({ type: 'subscribe', area: { x: 0, z: 0, radius: 15 }, topics });
    await client.next('chunk');
    const random = seeded(3);
    const corner = () => ({ x: random.int(-16, 15), y: random.int(-4, 3), z: random.int(-16, 15) });
    for (let round = 0; round < 300; round++) {
      world.fill(corner(), corner(), random.pick(['air', 'stone', 'glass', `mod:block_${round}`]));
      await setTimeout(round % 3);
    }
    await vi.waitUntil(() => blocksOf(rebuild(client.messages)) === blocksOf(world), { ...PATIENCE, interval: 200 });
    expect(reads).not.toHaveBeenCalled();
  });
});
