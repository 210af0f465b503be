import { createRequire } from 'node:module';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { flatSave, manualServer, ofType, run, say } from './support/demo';

let world: string;
beforeAll(async () => {
  world = await flatSave();
});

const apart = ({ position: a }, { position: b }) => Math.hypot(a.x - b.x, a.z - b.z);

/** How many cells of a chunk are not air. */
function solidCells(world, x, z) {
  const count = ({ palette, indices }) =>
    indices
      ? indices.filter((index) => palette[index] !== 'minecraft:air').length
      : palette[0] === 'minecraft:air'
        ? 0
        : 4096;
  return world.getChunk(x, z).reduce((sum, section) => sum + count(section), 0);
}

describe('/nav', () => {
  it.each([
    ['walk', 'Zombie', undefined],
    ['jump', 'Jumper', 'Cannot jump'],
    ['doors', 'Door opener', 'Cannot open doors'],
    ['climb', 'Climber', 'Cannot climb'],
    ['swim', 'Cod', undefined],
    ['fly', 'Bee', 'Cannot fly'],
  ])('%s stages a course that only the able mob finishes', async (name, able, unable) => {
    const server = await manualServer({ world, guards: 0 });
    const lines = await say(server, `/nav ${name}`);
    await run(server, 700);
    expect(lines).toContainEqual(expect.stringContaining(`${able}: arrived`));
    if (unable)
      expect(lines).toContainEqual(expect.stringContaining(`${unable}: did not arrive (PARTIAL, FRONTIER_EXHAUSTED)`));
  });

  it.each([
    ['dig', 'Digger', 'Cannot dig'],
    ['bridge', 'Builder', 'No blocks'],
  ])('%s has a zombie edit its way there and back, and stop leaves no trace', async (name, able, unable) => {
    const server = await manualServer({ world, guards: 0 });
    const blocks = () => JSON.stringify(server.world.chunks().map(({ x, z }) => solidCells(server.world, x, z)));
    const before = blocks();
    const lines = await say(server, `/nav ${name}`);
    const [mob] = ofType(server, 'zombie');
    const start = { position: { ...mob.position } };
    expect(await run(server, 1500, () => lines.some((line) => line.startsWith(`${able}: arrived`)))).toBe(true);
    expect(lines).toContainEqual(expect.stringContaining(`${unable}: did not arrive (PARTIAL`));
    expect(await run(server, 1500, () => apart(mob, start) < 6)).toBe(true);
    await say(server, '/nav stop');
    expect(blocks()).toBe(before);
  });

  it('custom keeps one zombie off the wool that the other crosses', async () => {
    const server = await manualServer({ world, guards: 0 });
    const lines = await say(server, '/nav custom');
    const zombies = ofType(server, 'zombie');
    const floors = zombies.map(() => new Set());
    await run(server, 400, () => {
      for (const [i, { position }] of zombies.entries()) {
        const { x, y, z } = position;
        const floor = server.world.getBlock({ x, y: y - 0.5, z });
        // A diagonal step may pass over the very corner of a block that is only dear.
        const isAtCorner = [x, z].every((value) => Math.abs(value - Math.round(value)) < 0.15);
        if (!(isAtCorner && floor.includes('blue'))) floors[i].add(floor);
      }
    });
    expect(lines.filter((line) => line.includes(': arrived'))).toHaveLength(2);
    expect(floors.map((blocks) => [...blocks].filter((block) => block.includes('wool')).length)).toEqual([0, 3]);
  });

  it('chase keeps a zombie after a runner', async () => {
    const server = await manualServer({ world, guards: 0 });
    await say(server, '/nav chase');
    const [[runner], [chaser]] = [ofType(server, 'villager'), ofType(server, 'zombie')];
    expect(apart(runner, chaser)).toBeGreaterThan(10);
    expect(await run(server, 600, () => apart(runner, chaser) < 3)).toBe(true);
  });

  it('crowd sends that many after the intruder, on shared routes', async () => {
    const server = await manualServer({ world, guards: 0 });
    await say(server, '/nav crowd 60');
    const [[intruder], crowd] = [ofType(server, 'intruder'), ofType(server, 'zombie')];
    expect(crowd).toHaveLength(60);
    expect(await run(server, 900, () => crowd.every((zombie) => apart(zombie, intruder) < 12))).toBe(true);
    expect((await say(server, '/nav metrics')).join('\n')).toMatch(/sharedHitRate [5-9]\d\.\d%/);
  });

  it.each(['0', '5001', '1e3', '-1', 'many', '3 4'])(
    'refuses a crowd of %s, and keeps the show that is on',
    async (size) => {
      const server = await manualServer({ world, guards: 0 });
      await say(server, '/nav swim');
      await expect(say(server, `/nav crowd ${size}`)).rejects.toThrow(/from 1 to 5000|Usage: \/nav crowd <n>/);
      expect(ofType(server, 'cod')).toHaveLength(1);
    },
  );

  it('stop puts back a world that is smaller than the stage', async () => {
    const server = await manualServer({ world: await flatSave({ chunks: 1 }), guards: 1 });
    const blocks = () =>
      JSON.stringify(
        server.world.chunks().map(({ x, z }) => server.world.getChunk(x, z)!.map(({ palette }) => palette)),
      );
    const before = blocks();
    for (const show of ['swim', 'doors']) await say(server, `/nav ${show}`);
    await run(server, 100);
    expect(blocks()).not.toBe(before);
    await say(server, '/nav stop');
    expect(blocks()).toBe(before);
    expect(server.entities().map(({ type }) => type)).toEqual(['guard', 'intruder']);
  });

  it('lists every command', async () => {
    const lines = await say(await manualServer({ world, guards: 0 }), '/nav');
    expect(lines.map((line) => line.split(' ')[1]).join(' ')).toBe(
      'walk chase jump doors climb swim fly dig bridge custom crowd siege shed metrics stop',
    );
  });
});

it('runs from CommonJS too', async () => {
  const { startServer } = createRequire(import.meta.url)('@mobwise/demo-server');
  const server = await startServer({ world, guards: 2, clock: 'manual', parallelism: 0 });
  onTestFinished(() => server.close());
  const lines = await say(server, '/nav doors');
  expect(await run(server, 300, () => lines.some((line) => line.includes('Door opener: arrived')))).toBe(true);
});
