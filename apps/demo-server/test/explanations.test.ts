import { beforeAll, describe, expect, it, vi } from 'vitest';
import { connect, PATIENCE } from './support/command-line';
import { flatSave, manualServer, ofType, run, say, scratchFile } from './support/demo';

const at = (x: number, y: number, z: number) => ({ x, y, z });

let world: string;
beforeAll(async () => {
  world = await flatSave({
    chunks: 6,
    build(blocks) {
      blocks.fill(at(4, 62, 50), at(8, 63, 54), 'water');
      blocks.fill(at(20, 64, 50), at(24, 68, 54), 'bricks');
    },
  });
});

/** One guard who walks from x 10 to x 20 along z 32, and a client. */
async function sentry(sight = 0) {
  const posts = { west: [10, 64, 32], east: [20, 64, 32] };
  const config = scratchFile(
    JSON.stringify({ mobs: { guard: { sight } }, posts, guards: [{ posts: ['west', 'east'] }] }),
  );
  const server = await manualServer({ world, config });
  const client = await connect(server.url);
  /** Beats until the client gets a message that passes the test. */
  const next = (type: string, test: (message) => unknown = () => true) => {
    const from = client.messages.length;
    const arrived = () => {
      for (let beat = 0; beat < 4; beat++) server.beat();
      return client.messages.slice(from).find((message) => message.type === type && test(message));
    };
    return vi.waitUntil(arrived, { ...PATIENCE, interval: 1 });
  };
  return { server, guard: ofType(server, 'guard')[0], next, ...client };
}

describe("a guard's card", () => {
  it('says that it turned away because the intruder was caught, and counts posts from 1 throughout', async () => {
    const { guard, tell, next, messages } = await sentry(14);
    await tell({ type: 'select', id: guard.id });
    await next('inspection', ({ inspection }) => inspection.reason.startsWith('Chasing Intruder,'));
    await next('inspection', ({ inspection }) => /because the intruder was caught/.test(inspection.reason));
    for (const { reason, sight, blackboard } of messages.flatMap(({ inspection }) => inspection ?? [])) {
      if (sight?.clear) expect(reason).not.toContain('nobody to go after');
      const [post] = /post \d+/.exec(reason) ?? [];
      if (post) expect(blackboard).toContainEqual({ key: 'patrol_post', value: post });
    }
  });

  it('says that the intruder is past its leash', async () => {
    const { guard, tell, next } = await sentry(64);
    await tell({ type: 'select', id: guard.id });
    await tell({ type: 'lead', to: at(66.5, 64, 32.5) });
    await next('inspection', ({ inspection }) => /more than 40 blocks from all of its posts/.test(inspection.reason));
  });

  it('says where the guard is when it is outside the area', async () => {
    const { guard, tell, next } = await sentry();
    await tell({ type: 'subscribe', area: { x: 900, z: 900, radius: 16 } });
    await tell({ type: 'select', id: guard.id });
    expect((await next('inspection')).entity).toMatchObject({ id: guard.id, y: 64, z: expect.closeTo(32.5, 0) });
  });
});

describe('a probe', () => {
  it('names what is wrong with its start or its goal', async () => {
    const { ask } = await sentry();
    const [land, pond, roof] = [at(6.5, 64, 44.5), at(6.5, 63.875, 52.5), at(22.5, 69, 52.5)];
    for (const [mob, from, to, cause] of [
      ['bee', land, pond, /goal is in water, which the bee keeps out of/],
      ['cod', land, pond, /start is out of the water, and the cod only swims/],
      ['cod', pond, land, /goal is out of the water/],
      ['zombie', land, roof, /no way there.*stopped as soon as it had shown/],
    ]) {
      expect((await ask({ type: 'probe', from, to, mob }, 'probe')).explanation).toMatch(cause);
    }
  });

  it('that is live runs again after an edit near it, by anyone, until it is ended', async () => {
    const { server, ask, tell, next, messages } = await sentry();
    const probe = { type: 'probe', from: at(40.5, 64, 10.5), to: at(50.5, 64, 10.5), mob: 'zombie', live: true };
    const answersAfter = async (edit: () => void) => {
      const from = messages.length;
      edit();
      await run(server, 30);
      await next('state');
      return messages.slice(from).filter(({ type }) => type === 'probe');
    };
    expect((await ask(probe, 'probe')).nodes.every(({ z }) => z === 10.5)).toBe(true);
    expect(await answersAfter(() => server.world.setBlock(at(90, 64, 90), 'stone'))).toEqual([]);
    server.world.fill(at(45, 64, 7), at(45, 66, 13), 'stone');
    expect((await next('probe')).nodes.some(({ z }) => Math.abs(z - 10.5) > 3)).toBe(true);
    await tell({ type: 'unprobe' });
    expect(await answersAfter(() => server.world.setBlock(at(44, 64, 10), 'stone'))).toEqual([]);
  });
});

it('the intruder says when it cannot get to where it was sent', async () => {
  const { tell, next } = await sentry();
  await tell({ type: 'subscribe', topics: ['notices'] });
  await tell({ type: 'lead', to: at(22.5, 69, 52.5) });
  expect((await next('notice')).text).toMatch(/intruder cannot get there. There is no way/);
});

it("a client that joins during a show gets the show's labels", async () => {
  const { server, tell, next } = await sentry();
  await say(server, '/nav doors');
  await tell({ type: 'subscribe', topics: ['notices'] });
  expect((await next('notice')).markers.map(({ label }) => label)).toContain('Door opener');
});

describe("a user's edits", () => {
  it('are undone one by one, except where someone has built since', async () => {
    const { server, ask, tell } = await sentry();
    const row = () => [40, 41, 42].map((x) => server.world.getBlock(at(x, 63, 5)).slice('minecraft:'.length));
    await tell({ type: 'fill', from: at(40, 63, 5), to: at(42, 63, 5), block: 'glass' });
    await tell({ type: 'fill', from: at(40, 63, 5), to: at(40, 63, 5), block: 'air' });
    server.world.setBlock(at(42, 63, 5), 'sand');
    await tell({ type: 'undo' });
    expect(row()).toEqual(['glass', 'glass', 'sand']);
    await tell({ type: 'undo' });
    expect(row()).toEqual(['stone', 'stone', 'sand']);
    expect((await ask({ type: 'undo' }, 'error')).message).toBe('There is no edit to undo');
  });

  it('under a stage outlast the show', async () => {
    const { server, tell } = await sentry();
    await say(server, '/nav walk');
    const { x, y, z } = ofType(server, 'zombie')[0].position;
    await tell({ type: 'fill', from: at(x, y - 4, z), to: at(x, y - 2, z), block: 'bricks' });
    await say(server, '/nav stop');
    const column = [-4, -3, -2, -1].map((up) => server.world.getBlock(at(x, y + up, z)));
    expect(column).toEqual([...Array(3).fill('minecraft:bricks'), 'minecraft:air']);
  });
});
