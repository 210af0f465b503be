import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { UserError } from '../../src/errors';
import { connect, guardAt, metricOf, PATIENCE, serve, stillGame } from './harness';

const origin = { x: 0, y: 0, z: 0 };
const UNHURRIED = { limits: { messagesPerSecond: 10_000, actionsPerSecond: 10_000 } };

describe('a bad message', () => {
  it.each<[string, unknown, RegExp]>([
    ['not JSON', '{"type":', /must be JSON/],
    ['binary', Buffer.from('{"type":"step"}'), /not binary/],
    ['null', 'null', /expected object/],
    ['of no known type', { type: 'constructor' }, /at type/],
    ['with a stray field', { type: 'step', ticks: 5 }, /ticks/],
    ['with a field of the wrong type', { type: 'command', text: 7 }, /at text/],
    ['with an endless number', '{"type":"lead","to":{"x":1e999,"y":0,"z":0}}', /at to\.x/],
    ['outside the world', { type: 'lead', to: { ...origin, z: 4e7 } }, /at to\.z/],
    ['with too hard a push', { type: 'steer', x: 2, z: 0, jump: false }, /at x/],
    ['with too long a command', { type: 'command', text: 'a'.repeat(257) }, /256/],
    ['with too large an area', { type: 'subscribe', area: { x: 0, z: 0, radius: 257 } }, /at area\.radius/],
    ['for terrain with no area', { type: 'subscribe', topics: ['terrain'] }, /at area/],
    ['with too large a fill', { type: 'fill', from: origin, to: { x: -16, y: 15, z: 15 }, block: 'air' }, /4096/],
    ['too long', ' '.repeat(4097), /limit is 4096/],
  ])('%s gets an error, and reaches neither the game nor anyone else', async (_, message, error) => {
    const game = stillGame();
    const { url } = await serve(game);
    const [sender, bystander] = [await connect(url), await connect(url)];
    sender.socket.send(typeof message === 'string' || Buffer.isBuffer(message) ? message : JSON.stringify(message));
    expect((await sender.next('error')).message).toMatch(error);
    await Promise.all([sender.next('state'), bystander.next('state')]);
    expect(bystander.all('error')).toEqual([]);
    for (const action of [game.command, game.fill, game.lead, game.steer, game.step]) {
      expect(action).not.toHaveBeenCalled();
    }
  });

  it('of any shape gets exactly one error', async () => {
    const client = await connect((await serve(stillGame(), UNHURRIED)).url);
    const junk = fc.jsonValue({ maxDepth: 2 });
    const type = fc.constantFrom('fill', 'lead', 'steer', 'probe', 'select', 'pause');
    const messages = fc.sample(fc.oneof(junk, fc.record({ type, to: junk, id: junk })), { seed: 1, numRuns: 300 });
    for (const message of messages) client.send(message);
    client.send({ type: 'command', text: '/last' });
    await client.next('reply');
    expect(client.all('error')).toHaveLength(messages.length);
  });

  it('far over the size limit closes only its own connection', async () => {
    const { url } = await serve(stillGame());
    const [sender, bystander] = [await connect(url), await connect(url)];
    sender.socket.send(' '.repeat(100_000));
    expect(await sender.closed).toBe(1009);
    await bystander.next('state');
  });

  it("that the game refuses gets the game's words, but a fault in the game is only logged", async () => {
    const game = stillGame();
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    game.command.mockRejectedValueOnce(new UserError('No such command')).mockRejectedValueOnce(new Error('inner'));
    const client = await connect((await serve(game)).url);
    client.send({ type: 'command', text: '/a' });
    expect((await client.next('error')).message).toBe('No such command');
    client.send({ type: 'command', text: '/b' });
    expect((await client.next('error')).message).not.toContain('inner');
    expect(log).toHaveBeenCalledOnce();
  });
});

describe('limits', () => {
  it('refuse actions over the rate, and go on serving the client', async () => {
    const game = stillGame();
    const client = await connect((await serve(game, { limits: { actionsPerSecond: 1 } })).url);
    for (let sent = 0; sent < 50; sent++) client.send({ type: 'command', text: '/help' });
    await vi.waitUntil(() => client.all('reply').length + client.all('error').length === 50, PATIENCE);
    expect(client.all('error')[0]!.message).toMatch(/limit is 1 a second/);
    expect(game.command).toHaveBeenCalledTimes(client.all('reply').length);
    await client.next('state');
  });

  it.each(['messages', 'pings'])('warn a client that floods with %s, and then drop it', async (kind) => {
    const { url } = await serve(stillGame(), { limits: { messagesPerSecond: 5 } });
    const [flooder, bystander] = [await connect(url), await connect(url)];
    for (let sent = 0; sent < 1000; sent++) {
      if (kind === 'pings') flooder.socket.ping();
      else flooder.send({ type: 'select', id: null });
    }
    await flooder.closed;
    expect(flooder.all('error')[0]!.message).toMatch(/Too many messages/);
    await bystander.next('state');
  });

  it('turn away one client too many, until another leaves', async () => {
    const { url } = await serve(stillGame(), { limits: { clients: 2 } });
    const [first] = [await connect(url), await connect(url)];
    await expect(connect(url)).rejects.toThrow(/503/);
    first.socket.close();
    await vi.waitFor(() => connect(url), PATIENCE);
  });
});

describe('a client that stops reading', () => {
  const crowd = Array.from({ length: 2500 }, (_, id) => guardAt(id, id % 50, id / 50));
  const skippedFrames = (url: string) => metricOf(url, 'mobwise_demo_frames_skipped_total');

  it('costs no encoding and has nothing queued: when it reads again, the frames that it missed are gone', async () => {
    const game = stillGame(crowd);
    const reads = vi.spyOn(game, 'entities');
    const { url } = await serve(game, { limits: { stallMillis: 600_000 } });
    const client = await connect(url);
    client.socket.pause();
    await vi.waitUntil(async () => (await skippedFrames(url)) > 100, PATIENCE);

    const [readsWhenFull, tickWhenFull] = [reads.mock.calls.length, game.tick];
    await vi.waitUntil(() => game.tick > tickWhenFull + 50, PATIENCE);
    expect(reads).toHaveBeenCalledTimes(readsWhenFull);

    client.socket.resume();
    await client.next('state', ({ tick }) => tick > tickWhenFull + 50);
    expect(client.all('state').filter(({ tick }) => tick > tickWhenFull && tick <= tickWhenFull + 50)).toEqual([]);
  });

  it('is dropped in the end', async () => {
    const { url } = await serve(stillGame(), { limits: { stallMillis: 400 } });
    (await connect(url)).socket.pause();
    await vi.waitUntil(async () => (await metricOf(url, 'mobwise_demo_clients_dropped_total')) === 1, PATIENCE);
    expect(await metricOf(url, 'mobwise_demo_clients')).toBe(0);
  });

  it('cannot pile up replies either', async () => {
    const game = stillGame();
    game.command.mockImplementation((_, reply) => reply('a'.repeat(1_000_000)));
    const { url } = await serve(game, { limits: { ...UNHURRIED.limits, stallMillis: 600_000 } });
    const [client, bystander] = [await connect(url), await connect(url)];
    client.socket.pause();
    for (let sent = 0; sent < 200; sent++) client.send({ type: 'command', text: '/long' });
    await vi.waitUntil(async () => (await metricOf(url, 'mobwise_demo_clients_dropped_total')) === 1, PATIENCE);
    expect(game.command.mock.calls.length).toBeLessThan(100);
    await bystander.next('state');
  });
});
