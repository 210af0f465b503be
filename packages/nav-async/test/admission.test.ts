import { Admission, poolOf, type Query, SearchJob } from '@mobwise/nav-async/internal';
import { PathResult } from '@mobwise/nav-core';
import { expect, it } from 'vitest';
import { gate, openPool, plain, trip, until } from './fixtures/scene';

/** One worker, held on a first search until `finish`, so that everything entered meanwhile has to wait. */
async function heldAdmission({ concurrent = 1, deferred = 1000, queueCapacity = 256 } = {}) {
  const [paths, world, held] = [openPool({ parallelism: 1, queueCapacity }), plain(), gate()];
  const pool = poolOf(paths);
  const admission = new Admission(pool, { concurrent, deferred });
  const [found, shed]: [string[], string[]] = [[], []];

  class Named extends SearchJob {
    constructor(
      private readonly name: string,
      settings = {},
    ) {
      super(pool.queries.read(trip(world, 10, 0, settings)) as Query, pool.metrics);
    }

    protected deliver(result: PathResult) {
      if (result.found && this.name !== 'held') found.push(this.name);
      if (result === PathResult.SHED) shed.push(this.name);
    }
  }

  function enter(name: string, urgent: boolean, replaces?: SearchJob) {
    const search = new Named(name);
    admission.enter(search, urgent, replaces);
    replaces?.supersede();
    return search;
  }

  async function finish() {
    held.open();
    await until(() => paths.metricsSnapshot().searches.inFlight === 0);
    return found;
  }

  admission.enter(new Named('held', held.settings), true);
  await held.reached();
  return { paths, world, enter, finish, shed };
}

it('puts actors with no route ahead of speculative replans, and otherwise first come first served', async () => {
  const { enter, finish } = await heldAdmission();
  for (const name of ['s1', 'u1', 's2', 'u2', 'u3']) enter(name, name[0] === 'u');
  expect(await finish()).toEqual(['u1', 'u2', 'u3', 's1', 's2']);
});

it('gives a speculative replan one turn in eight, however many urgent ones wait', async () => {
  const { enter, finish } = await heldAdmission();
  for (let n = 0; n < 100; n++) enter('urgent', true);
  enter('s1', false);
  enter('s2', false);
  const order = await finish();
  expect([order.indexOf('s1'), order.indexOf('s2')]).toEqual([7, 15]);
});

it("searches for an actor's newest intent only, in the place of its first", async () => {
  const { paths, enter, finish } = await heldAdmission();
  let intent = enter('a0', true);
  for (let n = 1; n <= 3; n++) {
    enter(`other${n}`, true);
    intent = enter(`a${n}`, true, intent);
  }
  expect(await finish()).toEqual(['a3', 'other1', 'other2', 'other3']);
  expect(paths.metricsSnapshot().searches.superseded).toBe(3);
});

it('sheds the worst intent when it is full, and counts every shed as rejected', async () => {
  const { paths, enter, finish, shed } = await heldAdmission({ deferred: 2 });
  for (const name of ['s1', 's2', 's3', 'u1']) enter(name, name[0] === 'u');
  const u2 = enter('u2', true);
  enter('u3', true);
  enter('u2 again', true, u2);
  expect(shed).toEqual(['s3', 's2', 's1', 'u3']);
  expect(await finish()).toEqual(['u1', 'u2 again']);
  expect(paths.metricsSnapshot().searches).toMatchObject({ submitted: 8, rejected: 4, superseded: 1, completed: 3 });
});

it('keeps to its cap, which direct submissions bypass', async () => {
  const { paths, world, enter, finish } = await heldAdmission({ concurrent: 3 });
  for (let n = 0; n < 20; n++) enter('urgent', true);
  expect(paths.metricsSnapshot().queue).toMatchObject({ activeSearches: 1, queuedSearches: 2 });
  const inFlightAfterDirect = paths.submit(trip(world)).then(() => paths.metricsSnapshot().searches.inFlight);
  expect(paths.metricsSnapshot().queue.queuedSearches).toBe(3);
  expect(await finish()).toHaveLength(20);
  expect(await inFlightAfterDirect).toBeGreaterThan(10);
});

it('waits for room when direct submissions have filled the queue', async () => {
  const { paths, world, enter, finish, shed } = await heldAdmission({ concurrent: 8, queueCapacity: 1 });
  paths.submit(trip(world));
  enter('patient', false);
  expect([await finish(), shed]).toEqual([['patient'], []]);
});
