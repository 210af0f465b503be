import { PathResult } from '@mobwise/nav-core';
import { boxCollides } from '@mobwise/world-core';
import { expect, it } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { at, box, openPool, plain, trip, withCost } from './fixtures/scene';

interface Entry {
  readonly key: number | undefined;
  readonly goal: { x: number; y: number; z: number };
  readonly abort: AbortController;
  readonly doomed: boolean;
  /** The pillars that stood when it was submitted. None is ever removed. */
  readonly pillars: number;
  /** What the model says that it must end as, once that is certain. */
  expected?: 'rejected' | 'superseded' | 'cancelled';
  readonly results: PathResult[];
}

const CAPACITY = 6;
const STEPS = 500;

/** Lets promises that have been resolved run their handlers, without letting a worker's message in. */
async function microtasks() {
  for (let turn = 0; turn < 8; turn++) await null;
}

it.each([
  [1, 0],
  [2, 1],
  [3, 1],
  [4, 2],
  [5, 2],
  [6, 3],
])('agrees with a model through random use (seed %i, %i workers)', async (seed, parallelism) => {
  const [random, world] = [seeded(seed), plain(24)];
  const entries: Entry[] = [];
  const pillars: { x: number; y: number; z: number }[] = [];
  /** For each key, the entries that delivered a route, in the order that they did. */
  const routesByKey = new Map<number, number[]>();
  const unsettled = () => entries.filter(({ results, expected }) => results.length === 0 && expected === undefined);

  let paths = openPool({ parallelism, queueCapacity: CAPACITY });
  let [first, closed, deaths] = [0, false, 0];

  function submit() {
    const key = random.next() < 0.5 ? random.int(0, 3) : undefined;
    const death = parallelism > 0 && deaths < 3 && random.next() < 0.02;
    const doomed = death || random.next() < 0.03;
    deaths += Number(death);
    // Pillars stand on odd coordinates, so every goal stays in reach.
    const goal = at(random.int(1, 11) * 2, random.int(-11, 11) * 2);
    const entry: Entry = { key, goal, doomed, abort: new AbortController(), pillars: pillars.length, results: [] };

    for (const older of unsettled()) if (key !== undefined && older.key === key) older.expected = 'superseded';
    if (closed) entry.expected = 'cancelled';
    else if (unsettled().length >= Math.max(parallelism, 1) + CAPACITY) entry.expected = 'rejected';

    const request = trip(world, 0, 0, { goal, ...(doomed && withCost(death ? 'exits' : 'throws')) });
    const options = { signal: entry.abort.signal };
    const index = entries.push(entry) - 1;
    (key === undefined ? paths.submit(request, options) : paths.submitLatest(key, request, options)).then((result) => {
      entry.results.push(result);
      if (key !== undefined && result.found) routesByKey.set(key, [...(routesByKey.get(key) ?? []), index]);
    });
  }

  function abort() {
    const entry = random.pick(entries.slice(-12));
    if (entry?.results.length === 0) entry.expected ??= 'cancelled';
    entry?.abort.abort();
  }

  function edit() {
    const pillar = at(random.int(-11, 11) * 2 + 1, random.int(-11, 11) * 2 + 1);
    world.fill(pillar, { ...pillar, y: 3 }, random.pick(['stone', 'bricks', 'glass']));
    pillars.push(pillar);
  }

  function checkCounters() {
    const mine = entries.slice(first);
    const count = (test: (entry: Entry) => boolean) => mine.filter(test).length;
    const { searches, queue } = paths.metricsSnapshot();
    expect(searches).toMatchObject({
      submitted: mine.length,
      inFlight: count(({ results }) => results.length === 0),
      completed: count(({ results }) => results[0]?.status === 'FOUND'),
      failed: count(({ results }) => results[0]?.status === 'FAILED'),
      rejected: count(({ expected }) => expected === 'rejected'),
      superseded: count(({ expected }) => expected === 'superseded'),
      cancelled: count(({ expected }) => expected === 'cancelled'),
    });
    expect(queue.activeSearches + queue.queuedSearches).toBe(searches.inFlight);
    expect(queue.queuedSearches).toBeLessThanOrEqual(CAPACITY);
  }

  async function close() {
    for (const entry of unsettled()) entry.expected = 'cancelled';
    closed = true;
    const closing = paths.close();
    submit();
    await closing;
    await microtasks();
    checkCounters();
  }

  for (let step = 1; step <= STEPS; step++) {
    for (let acts = random.int(1, 6); acts > 0; acts--) random.pick([submit, submit, submit, submit, abort, edit])();
    if (random.next() < 0.004) {
      await close();
      [paths, first, closed] = [openPool({ parallelism, queueCapacity: CAPACITY }), entries.length, false];
    }
    const pause = random.next();
    if (pause < 0.05) while (unsettled().length > 0) await new Promise((resolve) => setTimeout(resolve, 1));
    else if (pause < 0.7) await new Promise((resolve) => setImmediate(resolve));
    await microtasks();
    checkCounters();
  }
  await close();

  for (const { results, expected, doomed, goal, pillars: standing } of entries) {
    expect(results).toHaveLength(1);
    const result = results[0]!;
    if (expected === 'rejected') expect(result).toBe(PathResult.SHED);
    else expect(result.status).toBe(expected ? 'CANCELLED' : doomed ? 'FAILED' : 'FOUND');
    if (!result.found) continue;
    expect(result.nodes.at(-1)).toMatchObject(goal);
    const blocked = result.nodes.filter((node) => boxCollides(world, node, box));
    expect(blocked.filter(({ x, z }) => pillars.slice(0, standing).some((it) => it.x === x && it.z === z))).toEqual([]);
  }
  for (const order of routesByKey.values()) expect(order).toEqual(order.toSorted((a, b) => a - b));
  const endings = new Set(entries.map(({ expected, results }) => expected ?? results[0]!.status));
  expect([...endings]).toEqual(expect.arrayContaining(['FOUND', 'FAILED', 'superseded', 'cancelled']));
});
