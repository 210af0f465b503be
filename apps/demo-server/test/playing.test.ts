import { boxCollides } from '@mobwise/world-core';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { connect, PATIENCE } from './support/command-line';
import { flatSave, manualServer, ofType, patrolLegs, run, scratchFile } from './support/demo';

let world: string;
beforeAll(async () => {
  world = await flatSave();
});

/** One guard who walks from x 10 to x 40 along z 32, and a client. */
async function sentry(sight = 0) {
  const config = scratchFile(
    JSON.stringify({
      mobs: { guard: { sight } },
      posts: { west: [10, 64, 32], east: [40, 64, 32] },
      guards: [{ posts: ['west', 'east'] }],
    }),
  );
  const server = await manualServer({ world, config });
  return {
    server,
    guard: ofType(server, 'guard')[0],
    intruder: ofType(server, 'intruder')[0],
    ...(await connect(server.url)),
  };
}

const WALL = { type: 'fill', from: { x: 25, y: 64, z: 24 }, to: { x: 25, y: 66, z: 40 } };

describe('playing with the demo', () => {
  it('reroutes a patrol round a wall, caches the new way, and goes straight again once the wall is broken', async () => {
    const { server, guard, tell } = await sentry();
    const widestDetour = async () => {
      let widest = 0;
      await run(server, 800, () => {
        widest = Math.max(widest, Math.abs(guard.position.z - 32.5));
      });
      return widest;
    };
    await tell({ ...WALL, block: 'stone' });
    expect(await widestDetour()).toBeGreaterThan(8);
    const before = await patrolLegs(server);
    await widestDetour();
    const after = await patrolLegs(server);
    expect(after.total).toBeGreaterThan(before.total);
    expect(after.cached - before.cached).toBe(after.total - before.total);

    await tell({ ...WALL, block: 'air' });
    await run(server, 300);
    expect(await widestDetour()).toBeLessThan(3);
  });

  it('lifts a guard out of blocks that are placed on it', async () => {
    const { server, guard, tell } = await sentry();
    const { x, y, z } = guard.position;
    const cell = { x: Math.floor(x), y, z: Math.floor(z) };
    await tell({ type: 'fill', from: cell, to: { ...cell, y: y + 1 }, block: 'stone' });
    expect(guard.position.y).toBe(y + 2);
    expect(boxCollides(server.world, guard.position, guard.box)).toBe(false);
  });

  it.each([
    [{ ...WALL, block: 'stnoe' }, /stnoe/],
    [{ type: 'fill', from: { x: 60, y: 64, z: 0 }, to: { x: 70, y: 64, z: 0 }, block: 'stone' }, /not loaded/],
    [{ type: 'lead', to: { x: -500, y: 64, z: 0 } }, /outside the loaded world/],
    [{ type: 'probe', from: WALL.from, to: WALL.to, mob: 'dragon' }, /No mob is called "dragon"/],
    [{ type: 'command', text: '/nav dance' }, /Unknown command/],
  ])('refuses %j, and changes nothing', async (message, cause) => {
    const { server, ask } = await sentry();
    const { revision } = server.world;
    expect((await ask(message, 'error')).message).toMatch(cause);
    expect(server.world.revision).toBe(revision);
  });

  it('probes a route for any mob, and says why it stopped', async () => {
    const { ask, tell } = await sentry();
    await tell({ ...WALL, block: 'stone' });
    const probe = (mob: string) =>
      ask({ type: 'probe', from: { x: 20, y: 64, z: 32 }, to: { x: 25, y: 67, z: 32 }, mob }, 'probe');
    const spider = await probe('spider');
    expect(spider).toMatchObject({ status: 'FOUND', explanation: 'It found a way to the goal.' });
    expect(spider.nodes.map(({ movement }) => movement)).toContain('CLIMB');
    expect(spider.searched.slice(0, 3)).toEqual([expect.closeTo(20, -0.5), 64, expect.closeTo(32, -0.5)]);
    expect(await probe('zombie')).toMatchObject({ status: 'PARTIAL', explanation: expect.stringContaining('no way') });
  });

  it('leads and steers the intruder, and lets go when the pushes stop', async () => {
    const { server, intruder, tell } = await sentry();
    const { position } = intruder;
    await tell({ type: 'lead', to: { x: 30.5, y: 64, z: 50.5 } });
    expect(await run(server, 300, () => Math.hypot(position.x - 30.5, position.z - 50.5) < 0.6)).toBe(true);
    await run(server, 20);
    await tell({ type: 'steer', x: 1, z: 0, jump: false });
    await run(server, 40);
    const { x } = position;
    expect(x).toBeGreaterThan(34);
    await run(server, 40);
    expect(position.x).toBeCloseTo(x, 2);
  });

  it('brings back an intruder who is left at the bottom of a pit', async () => {
    const { server, intruder, tell } = await sentry();
    await tell({ type: 'fill', from: { x: 50, y: 61, z: 50 }, to: { x: 52, y: 63, z: 52 }, block: 'air' });
    await tell({ type: 'lead', to: { x: 51.5, y: 61, z: 51.5 } });
    expect(await run(server, 400, () => intruder.position.y === 61)).toBe(true);
    expect(await run(server, 900, () => intruder.position.y === 64)).toBe(true);
  });

  it('brings back a guard who has fallen where there is no way up', async () => {
    const { server, guard, tell } = await sentry(14);
    await tell({ type: 'lead', to: { x: 25.5, y: 64, z: 42.5 } });
    expect(await run(server, 600, () => guard.activity === 'chase' && guard.position.z > 38)).toBe(true);
    const [x, z] = [Math.floor(guard.position.x), Math.floor(guard.position.z)];
    await tell({ type: 'fill', from: { x: x - 2, y: 55, z: z - 2 }, to: { x: x + 2, y: 63, z: z + 2 }, block: 'air' });
    await run(server, 600);
    expect(guard.position.y).toBeLessThan(58);
    expect(await run(server, 2000, () => guard.position.y >= 64)).toBe(true);
  });

  it('pauses and steps', async () => {
    const { server, guard, tell } = await sentry();
    await run(server, 10);
    await tell({ type: 'pause', paused: true });
    const { x } = guard.position;
    await run(server, 20);
    expect(guard.position.x).toBe(x);
    await tell({ type: 'step' });
    await run(server, 20);
    expect(guard.position.x - x).toBeCloseTo(0.2, 1);
  });

  it("lays open a chasing guard's mind", async () => {
    const { server, guard, messages, tell } = await sentry(14);
    expect(await run(server, 600, () => guard.activity === 'chase')).toBe(true);
    await tell({ type: 'pause', paused: true });
    await tell({ type: 'select', id: guard.id });
    const { inspection } = await vi.waitUntil(() => {
      server.beat();
      return messages.find(({ type }) => type === 'inspection');
    }, PATIENCE);
    expect(inspection).toMatchObject({
      reason: expect.stringMatching(/intruder/),
      sight: { clear: true },
      senseRange: 14,
    });
    expect(inspection.blackboard).toContainEqual({ key: 'target', value: 'Intruder' });
  });
});
