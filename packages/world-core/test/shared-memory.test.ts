import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { VoxelWorld } from '@mobwise/world-core';
import { BlockReader, storeOf, UNLOADED } from '@mobwise/world-core/internal';
import { expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at, PLAIN_STATES } from './support/cells';

const [STOP, TRUSTED, RACED] = [0, 1, 2];

it('never lets a worker trust a wrong block while sections widen and chunks come and go', async () => {
  const random = seeded(11);
  const world = new VoxelWorld({ minY: 0, height: 16, missingChunks: 'unloaded' });
  const store = storeOf(world);
  // Each chunk has a block of its own in its first cell, which no edit touches.
  const markers = Array.from({ length: 120 }, (_, chunk) => ({
    ...at(chunk * 16, 0, 0),
    state: store.registry.parse(PLAIN_STATES[chunk + 1]),
    mayUnload: chunk >= 8,
  }));
  const indices = Uint8Array.from({ length: 4096 }, (_, cell) => (cell === 0 ? 0 : 1));
  const load = (chunk) => world.setChunk(chunk, 0, [{ y: 0, palette: [PLAIN_STATES[chunk + 1], 'air'], indices }]);
  for (let chunk = 0; chunk < 8; chunk++) load(chunk);

  const signals = new Int32Array(new SharedArrayBuffer(12));
  const worker = new Worker(new URL('./support/racing-reader.mjs', import.meta.url), {
    workerData: { share: store.share(), markers, signals },
  });
  const finished = once(worker, 'message');
  let isRunning = true;
  worker.on('exit', () => {
    isRunning = false;
  });
  let sharedLayout = store.journal.layout;
  const needsMore = () => Atomics.load(signals, TRUSTED) < 200_000 || Atomics.load(signals, RACED) < 2000;
  for (let round = 0; isRunning && (round < 1500 || needsMore()); round++) {
    const chunk = random.int(0, markers.length - 1);
    if (markers[chunk].mayUnload && random.next() < 0.5) world.unloadChunk(chunk, 0);
    else {
      load(chunk);
      for (let edit = random.pick([5, 40, 600]); edit > 0; edit--) {
        const state = edit === 1 ? `mod:thing[round=${round % 500}]` : random.pick(PLAIN_STATES);
        world.setBlock(at(chunk * 16 + random.int(1, 15), random.int(0, 15), random.int(0, 15)), state);
      }
    }
    // Shares are sent late on purpose, so that the worker often lacks a page or a state.
    if (round % 10 !== 0) continue;
    if (store.journal.layout !== sharedLayout) worker.postMessage(store.share());
    sharedLayout = store.journal.layout;
    await setImmediate();
  }
  Atomics.store(signals, STOP, 1);
  expect(await finished).toEqual([[]]);
});

it('shows a reader edits at once, and tells it when it needs another share', () => {
  const world = new VoxelWorld({ missingChunks: 'unloaded' });
  const store = storeOf(world);
  world.setChunk(0, 0, []);
  const reader = BlockReader.open(store.share());
  world.setBlock(at(1, 2, 3), 'stone');
  expect(reader.synchronise()).toBe(2);
  expect(reader.nameOf(reader.storedStateAt(1, 2, 3))).toBe('minecraft:stone');

  world.setBlock(at(1, 2, 3), 'mod:thing');
  expect(reader.synchronise()).toBeLessThan(3);
  expect(reader.stateAt(1, 2, 3)).toBe(UNLOADED);
  reader.accept(store.share({ pages: 1, customStates: 0 }));
  expect(reader.synchronise()).toBe(3);
  expect(reader.nameOf(reader.storedStateAt(1, 2, 3))).toBe('mod:thing');
});

it('works where there is no shared memory', () => {
  const script = `
    delete globalThis.SharedArrayBuffer;
    const world = new (require('@mobwise/world-core').VoxelWorld)();
    world.fill({ x: 0, y: 0, z: 0 }, { x: 20, y: 3, z: 3 }, 'stone');
    process.stdout.write(world.getBlock({ x: 20, y: 3, z: 3 }));`;
  const output = execFileSync(process.execPath, ['-e', script], { cwd: new URL('..', import.meta.url) });
  expect(String(output)).toBe('minecraft:stone');
});
