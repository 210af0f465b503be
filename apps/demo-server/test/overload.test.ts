import { setTimeout } from 'node:timers/promises';
import { Body } from '@mobwise/mob-physics';
import { NavigationSystem } from '@mobwise/nav-system';
import { VoxelWorld } from '@mobwise/world-core';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { showShedding, WAITING_ROOM } from '../src/nav/shed';
import { connect } from './support/command-line';
import { flatSave, manualServer, ofType, say } from './support/demo';

let world: string;
beforeAll(async () => {
  world = await flatSave();
});

/** Lets the workers' answers in between ticks. */
async function tickUntil(tick: () => void, done: () => unknown) {
  while (!done()) {
    tick();
    await setTimeout(2);
  }
}

describe('with two workers', () => {
  it("/nav shed sheds the walker's own replan, and the stats show the full queue", async () => {
    const server = await manualServer({ world, guards: 0, parallelism: 2 });
    const { messages, tell } = await connect(server.url);
    await tell({ type: 'subscribe', topics: ['stats'] });
    const lines = await say(server, '/nav shed');
    await tickUntil(server.beat, () => lines.some((line) => /Retried|trip ended/.test(line)));
    expect(lines.filter((line) => line.endsWith(': yes.'))).toHaveLength(5);
    expect(lines.at(-1)).toContain('that replan was FOUND');
    await tickUntil(server.beat, () => messages.some(({ shedsPerSecond }) => shedsPerSecond > 0));
    expect(messages.find(({ shedsPerSecond }) => shedsPerSecond > 0).peakQueuedSearches).toBeGreaterThan(WAITING_ROOM);
  });

  it('/nav crowd closes in on the intruder, on shared routes', async () => {
    const server = await manualServer({ world, guards: 0, parallelism: 2 });
    await say(server, '/nav crowd 200');
    const [[{ position }], crowd] = [ofType(server, 'intruder'), ofType(server, 'zombie')];
    const isNear = (zombie) => Math.hypot(zombie.position.x - position.x, zombie.position.z - position.z) < 12;
    expect(crowd.filter(isNear)).toEqual([]);
    await tickUntil(server.beat, () => crowd.filter(isNear).length >= 180);
    expect((await say(server, '/nav metrics')).join('\n')).toMatch(/failed 0.*sharedHitRate [1-9]\d+\.\d%/s);
  });
});

describe('the check that a mob kept its route', () => {
  it.each([
    ['drops it when shed', WAITING_ROOM],
    ['is never shed', 4 * WAITING_ROOM],
  ])('says NO of a mob that %s', async (_, maximumDeferredControllerSearches) => {
    const navigation = new NavigationSystem({ parallelism: 1, maximumDeferredControllerSearches });
    onTestFinished(() => navigation.close());
    const plain = new VoxelWorld();
    plain.fill({ x: -16, y: 0, z: -16 }, { x: 47, y: 0, z: 15 }, 'stone');
    const body = new Body({ world: plain, position: { x: 0.5, y: 1, z: 0.5 }, box: { width: 0.6, height: 1.95 } });
    const controller = navigation.controller(body);
    controller.moveTo({ x: 40.5, y: 1, z: 0.5 });
    const tick = () => {
      controller.tick();
      body.tick();
    };
    await tickUntil(tick, () => body.position.x > 2);

    controller.on('shed', () => controller.cancel());
    const lines = [];
    void showShedding(navigation, { body, controller }, (line) => lines.push(line));
    await tickUntil(tick, () => lines.some((line) => line.includes('kept the route')));
    expect(lines).toContain("The walker's replan was shed, and it kept the route it had: NO.");
  });
});
